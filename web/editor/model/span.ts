import type { Range, Span } from "./types";

export function extent(span: Span): Range {
  return { start: span[0]?.start ?? 0, end: span.at(-1)?.end ?? 0 };
}

export function length(range: Range): number {
  return range.end - range.start;
}

export function contains(outer: Span, inner: Span): boolean {
  return inner.every((part) => outer.some((range) => range.start <= part.start && part.end <= range.end));
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.length === b.length && a.every((range, i) => range.start === b[i]?.start && range.end === b[i]?.end);
}

/** Sorts ranges and joins those that touch. */
export function normalised(ranges: Range[]): Span {
  const span: Span = [];
  for (const range of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = span.at(-1);
    if (last && range.start <= last.end) last.end = Math.max(last.end, range.end);
    else span.push({ ...range });
  }
  return span;
}

/** Returns the first position below count at which reached holds, or count. */
export function firstWhere(count: number, reached: (position: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
