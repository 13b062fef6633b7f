import type { Layer } from "../model/layer";

/** How many --chain-N colours the style sheet has. */
const paletteSize = 10;

const assigned = new Map<string, number>();

/** Gives the longest chains different colours. Later chains take the next in turn, and keep it. */
export function assignColours(layer: Layer): void {
  const unseen = [...layer.chained].filter((id) => !assigned.has(id));
  for (const id of unseen.sort((a, b) => layer.size(b) - layer.size(a))) colourOf(layer, id);
}

/** Returns a CSS colour. Mentions with no link are grey. */
export function colourOf(layer: Layer, entity: string | undefined): string {
  if (!entity || layer.size(entity) < 2) return "var(--single)";
  if (!assigned.has(entity)) assigned.set(entity, assigned.size % paletteSize);
  return `var(--chain-${assigned.get(entity)})`;
}

/** Like colourOf, with a grey that is dark enough to stand out. */
export function highlightOf(layer: Layer, entity: string | undefined): string {
  return layer.size(entity) < 2 ? "var(--muted)" : colourOf(layer, entity);
}
