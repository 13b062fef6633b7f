import type { Editor } from "../editor";
import { inTextOrder, type Layer } from "../model/layer";
import { extent } from "../model/span";
import type { Mention, Relation, Statement } from "../model/types";

/** A relation with its two mentions. */
export interface Placed {
  relation: Relation;
  from: Mention;
  to: Mention;
}

/** Fails between deleting one of its mentions and hearing what the server made of the relation. */
export function place(layer: Layer, relation: Relation | undefined): Placed | undefined {
  const [from, to] = [layer.mentions.get(relation?.from ?? ""), layer.mentions.get(relation?.to ?? "")];
  return relation && from && to ? { relation, from, to } : undefined;
}

export function inRelationOrder(a: Placed, b: Placed): number {
  return inTextOrder(a.from, b.from) || inTextOrder(a.to, b.to) || a.relation.id.localeCompare(b.relation.id);
}

/** Lists the relations that pass a test, in the order of the text. */
export function relationsWhere(layer: Layer, wanted: (placed: Placed) => unknown = () => true): Placed[] {
  return [...layer.relations.values()]
    .flatMap((relation) => place(layer, relation) ?? [])
    .filter(wanted)
    .sort(inRelationOrder);
}

export function relationsOf(layer: Layer, entity: string | undefined): Placed[] {
  return entity ? relationsWhere(layer, ({ from, to }) => from.entity === entity || to.entity === entity) : [];
}

/** Whether the editor shows anything of relations. */
export function hasRelations({ session, layer }: Editor): boolean {
  return Boolean(session.scheme.relationTypes?.length) || layer.relations.size > 0;
}

export function kindOf({ type, subtype }: Pick<Relation, "type" | "subtype">): string {
  return subtype ? `${type} · ${subtype}` : type;
}

export function labelOf({ layer, text }: Pick<Editor, "layer" | "text">, id: string): string {
  const mention = layer.mentions.get(id);
  return layer.chain(mention?.entity)?.label ?? (mention ? text.phrase(mention.span) : "a deleted mention");
}

/** Returns a relation between two mentions, with the statements that still fit it, and theirs if they share a sentence. */
export function between({ layer, text }: Editor, relation: Relation, from: Mention, to: Mention, id: string): Relation {
  const entityOf = (mention: string): string | undefined => layer.mentions.get(mention)?.entity;
  const sentenceOf = (mention: Mention): number => text.sentenceAt(extent(mention.head ?? mention.span).start).start;
  const statements: Statement[] =
    relation.statements?.filter((s) => entityOf(s.from) === from.entity && entityOf(s.to) === to.entity) ?? [];
  if (sentenceOf(from) === sentenceOf(to) && !statements.some((s) => s.from === from.id && s.to === to.id))
    statements.push({ id, from: from.id, to: to.id });
  return { ...relation, from: from.id, to: to.id, statements };
}

export function reversed(relation: Relation): Relation {
  const swap = <T extends Relation | Statement>(ends: T): T => ({ ...ends, from: ends.to, to: ends.from });
  return { ...swap(relation), statements: relation.statements?.map(swap) };
}
