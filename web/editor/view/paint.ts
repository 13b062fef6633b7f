import type { Layer } from "../model/layer";
import { extent, length } from "../model/span";
import type { Block } from "../model/text";
import type { Mention, Range } from "../model/types";
import { colourOf } from "./colours";

/** A stretch of a block under one set of mentions. Cutting at every edge lets mentions nest and cross freely. */
export interface Segment extends Range {
  /** The CSS background that draws its underlines. */
  lines: string;
  /** The sign after a mention that ends here, if any. */
  sign: string;
  /** The ids of its mentions, the shortest first. */
  mentions: string[];
}

// In pixels below the text. The style sheet's padding and line height leave this room.
const room = 15;
const lanePitch = 4;

export function segmentsOf(layer: Layer, block: Block, mentions: Mention[]): Segment[] {
  const shortestFirst = mentions.toSorted((a, b) => length(extent(a.span)) - length(extent(b.span)));
  const lanes = assignLanes(shortestFirst);
  const pitch = Math.min(lanePitch, (room - 2) / Math.max(1, ...lanes.values()));
  const ranges = mentions.flatMap((m) => m.span);
  const edges = [block.start, block.end, ...ranges.flatMap((range) => [range.start, range.end])]
    .filter((edge) => block.start <= edge && edge <= block.end)
    .sort((a, b) => a - b);

  const segments: Segment[] = [];
  const add = (start: number, end: number, over: Mention[]): void => {
    const lines = over.map((m) => underline(layer, m, room - 2 - (lanes.get(m) ?? 0) * pitch)).join();
    const signs = over.filter((m) => extent(m.span).end === end).map(signOf);
    segments.push({
      start,
      end,
      lines,
      sign: (start === end ? "∅" : "") + signs.join(""),
      mentions: over.map((m) => m.id),
    });
  };
  const covering = (test: (range: Range) => boolean): Mention[] => shortestFirst.filter((m) => m.span.some(test));
  [...new Set(edges)].forEach((start, i, distinct) => {
    const empty = covering((range) => range.start === start && range.end === start);
    if (empty.length > 0) add(start, start, empty);
    const end = distinct[i + 1];
    if (end !== undefined)
      add(
        start,
        end,
        covering((range) => range.start <= start && end <= range.end),
      );
  });
  return segments;
}

/** Puts each mention one lane below the shorter ones that it overlaps. */
function assignLanes(shortestFirst: Mention[]): Map<Mention, number> {
  const lanes = new Map<Mention, number>();
  for (const mention of shortestFirst) {
    const { start, end } = extent(mention.span);
    let lane = 0;
    for (const [other, taken] of lanes) {
      if (other.span.some((range) => range.start < end && start < range.end)) lane = Math.max(lane, taken + 1);
    }
    lanes.set(mention, lane);
  }
  return lanes;
}

function underline(layer: Layer, mention: Mention, bottom: number): string {
  const colour = colourOf(layer, mention.entity);
  const dashes = (on: number, period: number): string =>
    `repeating-linear-gradient(90deg,${colour} 0 ${on}px,transparent ${on}px ${period}px)`;
  const stroke = mention.status ? dashes(5, 8) : mention.entity ? `linear-gradient(${colour} 0 0)` : dashes(2, 4);
  return `${stroke} left 0 bottom ${bottom}px/100% 2px no-repeat`;
}

function signOf(mention: Mention): string {
  return ((mention.readings?.length ?? 0) > 1 ? "or" : "") + (mention.doubtful ? "?" : "");
}
