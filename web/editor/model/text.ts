import { firstWhere, sameSpan } from "./span";
import type { Excerpt, Range, Span, StoredText } from "./types";

/** A paragraph, or part of a long one: what is drawn at a time. Blocks tile the text. */
export interface Block extends Range {
  speaker?: string;
}

const longestBlock = 2500;

/** White space between Han characters is only layout, as where a line was wrapped. */
const spaceInHan = /(?<=\p{sc=Han})\s+(?=\p{sc=Han})/gu;

/** A document's text. Every offset counts code points, and only this class knows UTF-16. */
export class DocumentText {
  readonly length: number;
  readonly blocks: Block[] = [];
  readonly tokens: Range[] = [];
  private readonly sentences: Range[];
  private readonly text: string;
  /** The offsets of the characters that take two UTF-16 units. */
  private readonly astral: number[] = [];

  constructor(stored: StoredText) {
    this.text = stored.text;
    for (const match of this.text.matchAll(/[\u{10000}-\u{10ffff}]/gu))
      this.astral.push(match.index - this.astral.length);
    this.length = this.text.length - this.astral.length;

    const offset = (i: number): number => stored.tokens[i] ?? 0;
    for (let i = 0; i < stored.tokens.length; i += 2) {
      if (offset(i) < offset(i + 1)) this.tokens.push({ start: offset(i), end: offset(i + 1) });
    }
    this.sentences = stored.sentences.map(({ from, to }) => ({ start: offset(2 * from), end: offset(2 * to - 1) }));
    this.cutBlocks(stored);
  }

  private cutBlocks({ paragraphs, sentences }: StoredText): void {
    let block: Block = { start: 0, end: this.length, speaker: sentences[0]?.speaker };
    let [paragraph, speaker] = [0, block.speaker];
    this.blocks.push(block);
    this.sentences.forEach(({ start }, i) => {
      const before = paragraph;
      while ((paragraphs[paragraph]?.start ?? Infinity) <= start) paragraph++;
      const turn = sentences[i]?.speaker !== speaker;
      speaker = sentences[i]?.speaker;
      if (i > 0 && start > block.start && (turn || paragraph > before || start - block.start > longestBlock)) {
        block.end = start;
        block = { start, end: this.length, speaker: turn ? speaker : undefined };
        this.blocks.push(block);
      }
    });
  }

  /** Converts an offset to UTF-16 units. */
  units(offset: number): number {
    return offset + firstWhere(this.astral.length, (i) => (this.astral[i] ?? 0) >= offset);
  }

  /** Converts UTF-16 units to an offset. */
  offset(units: number): number {
    return units - firstWhere(this.astral.length, (i) => (this.astral[i] ?? 0) + i >= units);
  }

  slice(range: Range): string {
    return this.text.slice(this.units(range.start), this.units(range.end));
  }

  phrase(span: Span): string {
    return (
      span.map((range) => this.slice(range).replace(spaceInHan, "").replace(/\s+/g, " ").trim()).join(" … ") || "∅"
    );
  }

  blockAt(offset: number): number {
    return Math.max(0, firstWhere(this.blocks.length, (i) => (this.blocks[i]?.start ?? 0) > offset) - 1);
  }

  /** Returns the position of the first token that ends after offset. */
  tokenFrom(offset: number): number {
    return firstWhere(this.tokens.length, (i) => (this.tokens[i]?.end ?? 0) > offset);
  }

  /** Returns the position of the last token that starts before offset, or -1. */
  tokenBefore(offset: number): number {
    return firstWhere(this.tokens.length, (i) => (this.tokens[i]?.start ?? 0) >= offset) - 1;
  }

  /** Widens or trims a range to whole tokens. One that touches none has no such form. */
  snapped(range: Range): Range | undefined {
    const [first, last] = [this.tokens[this.tokenFrom(range.start)], this.tokens[this.tokenBefore(range.end)]];
    return first && last && first.start < last.end ? { start: first.start, end: last.end } : undefined;
  }

  sentenceAt(offset: number): Range {
    const after = firstWhere(this.sentences.length, (i) => (this.sentences[i]?.start ?? 0) > offset);
    return this.sentences[Math.max(after - 1, 0)] ?? { start: offset, end: offset };
  }

  /** Finds where some words occur as whole tokens, whatever their case and the space between them. */
  occurrences(words: string): Range[] {
    const pattern = words
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/\s+/g, "\\s+")
      .replace(/(?<=\p{sc=Han})(?=\p{sc=Han})/gu, "\\s*");
    if (!pattern) return [];
    return [...this.text.matchAll(new RegExp(pattern, "giu"))]
      .map((match) => ({ start: this.offset(match.index), end: this.offset(match.index + match[0].length) }))
      .filter((range) => sameSpan([range], [this.snapped(range) ?? { start: 0, end: 0 }]));
  }

  /** Returns the lengths of the first and the last character of a range, as a reader sees characters. */
  edgeCharacters(range: Range): Record<"start" | "end", number> {
    const lengths = [...new Intl.Segmenter().segment(this.slice(range))].map(({ segment }) => [...segment].length);
    return { start: lengths[0] ?? 0, end: lengths.at(-1) ?? 0 };
  }

  /** Lists the clauses and sentences before an offset, the nearest first. Punctuation stands in for syntax. */
  clausesBefore(offset: number): Range[] {
    const own = this.sentenceAt(offset);
    const previous = this.sentenceAt(own.start - 1);
    const clauses = (sentence: Range): Range[] => {
      const from = this.units(sentence.start);
      return [...this.slice(sentence).matchAll(/[^,;:—“”"，；：.!?。！？]+/gu)]
        .flatMap(
          ({ index, 0: words }) =>
            this.snapped({ start: this.offset(from + index), end: this.offset(from + index + words.length) }) ?? [],
        )
        .filter((clause) => this.tokenBefore(clause.end) > this.tokenFrom(clause.start))
        .reverse();
    };
    const parts = previous === own ? [] : clauses(previous);
    const earlier = [...(parts.length > 1 ? parts : []), this.sentenceAt(previous.start - 1)];
    const found = [...clauses(own), previous, ...earlier];
    return [...new Set(found)].filter((range) => range.end <= offset);
  }

  /** Shows a range with a few words of its sentence on each side. */
  excerpt(range: Range): Omit<Excerpt, "mention"> {
    const margin = 7;
    const from = this.tokens[this.tokenFrom(range.start) - margin]?.start ?? 0;
    const to = this.tokens[this.tokenBefore(range.end) + margin]?.end ?? this.length;
    const start = Math.min(this.sentenceAt(range.start).start, range.start);
    const end = Math.max(this.sentenceAt(range.end - 1).end, range.end);
    return {
      before:
        (from > start ? "… " : "") +
        this.slice({ start: Math.max(from, start), end: range.start }).replace(spaceInHan, ""),
      text: this.phrase([range]),
      after: this.slice({ start: range.end, end: Math.min(to, end) }).replace(spaceInHan, "") + (to < end ? " …" : ""),
    };
  }
}
