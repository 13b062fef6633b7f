import { newId } from "../api";
import type { Editor } from "../editor";
import { contains, extent, normalised, sameSpan } from "../model/span";
import type { Edit, Level, Mention, Range, Span } from "../model/types";
import { decide } from "./move";

const pronouns = new Set(
  `i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it its itself
  we us our ours ourselves they them their theirs themselves this that these those who whom whose which`.split(/\s+/),
);

/** A first guess for English, which the panel shows and can change. */
function likelyLevel(words: string): Level {
  if (pronouns.has(words.toLowerCase()) && words !== "US") return "pronoun";
  return /^([Tt]he )?(?!(The|An?) )\p{Lu}\S*(( (of|de|van|von|and))? \p{Lu}\S*)*$/u.test(words) ? "name" : "nominal";
}

function existing(editor: Editor, span: Span): Mention | undefined {
  return editor.layer.inBlock(editor.text.blockAt(extent(span).start)).find((m) => sameSpan(m.span, span));
}

/** Returns the mention that has just these words, or else the shortest that they head. */
export function mentionOn(editor: Editor, range: Range): Mention | undefined {
  const inBlock = editor.layer.inBlock(editor.text.blockAt(range.start));
  return existing(editor, [range]) ?? inBlock.findLast((m) => m.head && sameSpan(m.head, [range]));
}

function newMention(editor: Editor, range: Range, entity: string): Mention {
  const words = editor.text.slice(range);
  const level = words ? likelyLevel(words.replace(/\s+/g, " ")) : "pronoun";
  const article = level === "name" ? (/^the\s+/i.exec(words)?.[0].length ?? 0) : 0;
  const head = article > 0 ? [{ start: range.start + article, end: range.end }] : undefined;
  return { id: newId("m"), span: [range], head, level, entity };
}

function mentionAt(editor: Editor, range: Range): Mention {
  const known = existing(editor, [range]);
  if (known) return known;
  const mention = newMention(editor, range, newId("e"));
  editor.edit({ op: "add", mention });
  return mention;
}

/** Gives the mentions on some ranges to an entity, in one step, and marks those that are not mentions yet. */
export function assignWords(editor: Editor, ranges: Range[], entity: string): void {
  const marked = ranges.flatMap((range) => mentionOn(editor, range) ?? []);
  const added = ranges.filter((range) => !mentionOn(editor, range)).map((range) => newMention(editor, range, entity));
  const edits = added.map((mention): Edit => ({ op: "add", mention }));
  if (marked.length > 0) edits.unshift({ op: "link", mentions: marked.map((m) => m.id), entity });
  editor.edit(...edits);
  editor.select(editor.mention?.entity === entity ? editor.mention : editor.layer.chain(entity)?.members[0]);
}

/** Marks something left unsaid, such as a dropped subject, after the selected mention. */
export function addEmpty(editor: Editor, after: Mention): void {
  const { end } = extent(after.span);
  chooseWords(editor, { start: end, end });
}

/** Moves an edge of the selected mention inwards by one character, which can take it inside a token. */
export function trim(editor: Editor, mention: Mention, edge: "start" | "end"): void {
  const whole = extent(mention.span);
  const step = editor.text.edgeCharacters(whole)[edge];
  const span = withEdge(mention.span, edge, whole[edge] + (edge === "start" ? step : -step));
  if (span) resize(editor, mention, span);
}

/** Takes words that were chosen by mouse or keyboard: they answer the prompt, or else become a mention. */
export function chooseWords(editor: Editor, range: Range): void {
  const { prompt } = editor;
  editor.ask(undefined);
  if (prompt?.asks === "words") prompt.answer(range);
  else if (prompt?.asks === "mention") prompt.answer(mentionAt(editor, range));
  else editor.select(mentionAt(editor, range), false);
}

export function resize(editor: Editor, mention: Mention, ranges: Range[]): void {
  const span = normalised(ranges);
  if (sameSpan(span, mention.span)) return;
  if (existing(editor, span)) editor.notify({ message: "Another mention now has the same words." });
  else if (!contains(span, mention.head ?? []))
    editor.notify({ message: "The head fell outside the mention, and was cleared." });
  editor.edit({ op: "resize", mentions: [mention.id], span });
  // Other words have other candidates.
  editor.select(editor.layer.mentions.get(mention.id), false);
}

/** Returns a span with one of its outer edges moved, or undefined if it would pass the other edge of its range. */
export function withEdge(span: Span, edge: "start" | "end", offset: number | undefined): Span | undefined {
  const position = edge === "start" ? 0 : span.length - 1;
  const range = span[position];
  if (!range || offset === undefined) return undefined;
  const moved = { ...range, [edge]: offset };
  return moved.start < moved.end ? span.with(position, moved) : undefined;
}

/** Moves an edge of the selected mention by one token. */
export function nudge(editor: Editor, edge: "start" | "end", outwards: boolean): void {
  const { mention, text } = editor;
  if (!mention) return;
  const at = extent(mention.span)[edge];
  const [before, from] = [text.tokenBefore(at), text.tokenFrom(at)];
  const token = edge === "start" ? (outwards ? before : from + 1) : outwards ? from : before - 1;
  const span = withEdge(mention.span, edge, text.tokens[token]?.[edge]);
  if (span) resize(editor, mention, span);
}

export function addPart(editor: Editor, mention: Mention): void {
  const answer = (range: Range): void => resize(editor, mention, [...mention.span, range]);
  editor.ask({ asks: "words", title: "Select the words to add to this mention", answer });
}

export function setHead(editor: Editor, mention: Mention): void {
  const answer = (range: Range): void => {
    if (!contains(mention.span, [range])) editor.notify({ message: "The head must lie inside the mention." });
    else editor.edit({ op: "describe-mentions", mentions: [mention.id], values: { head: [range] } });
  };
  editor.ask({ asks: "words", title: "Select the head of this mention", answer });
}

export function remove(editor: Editor): void {
  const mentions = editor.selected.map((m) => m.id);
  decide(editor, () => editor.edit({ op: "remove", mentions }));
}
