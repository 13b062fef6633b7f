import { newId } from "../api";
import type { Editor } from "../editor";
import { sameSpan } from "../model/span";
import type { Edit, Mention, Range, Reading } from "../model/types";

/** Tells the user when a mention cannot stand as the target of a pointer from another. */
export function canPointTo(editor: Editor, from: Mention, target: Mention): boolean {
  if (target.id === from.id) editor.notify({ message: "Choose another mention than the selected one." });
  else if (!target.entity) editor.notify({ message: "That mention is non-referring, so nothing can point to it." });
  return target.id !== from.id && target.entity !== undefined;
}

/** Returns the position of the reading that makes a mention the same as an entity, or -1. */
export function readingOf({ layer }: Editor, mention: Mention, entity: string | undefined): number {
  return layer
    .readings(mention)
    .findIndex((r) => r.kind === "same" && layer.mentions.get(r.antecedents?.[0] ?? "")?.entity === entity);
}

export function setReadings(editor: Editor, mention: Mention, readings: Reading[]): void {
  editor.edit({ op: "read", mentions: [mention.id], readings, entity: newId("e") });
}

/** Changes one reading, or adds one after the last. An implied first one stays implied while it is alone. */
export function changeReading(editor: Editor, mention: Mention, position: number, fields: Reading): void {
  const readings = position > 0 ? editor.layer.readings(mention) : [...(mention.readings ?? [])];
  readings[position] = { ...readings[position], ...fields };
  setReadings(editor, mention, readings);
}

/** Changes what a reading refers to, and keeps its bridges and attributes. */
function refer(editor: Editor, mention: Mention, position: number, reading: Reading): void {
  changeReading(editor, mention, position, {
    antecedents: undefined,
    segments: undefined,
    detail: undefined,
    ...reading,
  });
}

export function addReading(editor: Editor, mention: Mention, reading: Reading): void {
  setReadings(editor, mention, [...editor.layer.readings(mention), reading]);
}

/** Moves a reading to the front, where it decides the entity. */
export function putFirst(editor: Editor, mention: Mention, position: number): void {
  const all = editor.layer.readings(mention);
  const [chosen, former] = [all[position], all[0]];
  if (!chosen || !former) return;
  // The first reading's own values are the mention's, so they change places too.
  const names = (editor.session.scheme.attributes ?? []).filter((a) => a.perReading).map((a) => a.name);
  const own = Object.entries(mention.attributes ?? {}).filter(([name]) => names.includes(name));
  const rest = all.with(0, { ...former, attributes: Object.fromEntries(own) }).toSpliced(position, 1);
  const attributes = { ...Object.fromEntries(own.map(([name]) => [name, ""])), ...chosen.attributes };
  editor.edit(
    {
      op: "read",
      mentions: [mention.id],
      readings: [{ ...chosen, attributes: undefined }, ...rest],
      entity: newId("e"),
    },
    { op: "describe-mentions", mentions: [mention.id], values: { attributes } },
  );
}

export function addAlternative(editor: Editor, mention: Mention, target: Mention): void {
  if (!canPointTo(editor, mention, target)) return;
  if (readingOf(editor, mention, target.entity) >= 0) editor.notify({ message: "It has that reading already." });
  else addReading(editor, mention, { kind: "same", antecedents: [target.id] });
}

/** Asks for a mention, and hands on the selected one as it is by then. */
function askTarget(editor: Editor, title: string, use: (mention: Mention, target: Mention) => void): void {
  const answer = (target: Mention): void => {
    if (editor.mention && canPointTo(editor, editor.mention, target)) use(editor.mention, target);
  };
  editor.ask({ asks: "mention", title, answer });
}

export function askAlternative(editor: Editor): void {
  const answer = (target: Mention): void => editor.mention && addAlternative(editor, editor.mention, target);
  editor.ask({ asks: "mention", title: "What else could it refer to?", offers: "readings", answer });
}

/** Adds a part to a split antecedent. A new one is stored only once it has two. */
export function askPart(editor: Editor, position = 0, first?: Mention): void {
  const { layer } = editor;
  const title = first
    ? `“${layer.chain(first.entity)?.label}” and what?`
    : "It refers to several things together. Choose one.";
  askTarget(editor, title, (mention, target) => {
    const reading = mention.readings?.[position];
    const parts = first ? [first.id] : (reading?.kind === "sum" && reading.antecedents) || [];
    if (parts.some((id) => layer.mentions.get(id)?.entity === target.entity)) {
      editor.notify({ message: "That entity is one of its parts already." });
      askPart(editor, position, first);
    } else if (parts.length === 0) askPart(editor, position, target);
    else refer(editor, mention, position, { kind: "sum", antecedents: [...parts, target.id] });
  });
}

export function askAnchor(editor: Editor, position = 0): void {
  askTarget(editor, "What is it related to?", (mention, target) => {
    const others = mention.readings?.[position]?.bridges?.filter((bridge) => bridge.anchor !== target.id) ?? [];
    changeReading(editor, mention, position, { bridges: [...others, { anchor: target.id }] });
    if (editor.session.scheme.bridgeRelations?.length)
      editor.focus(`.reading-card:nth-child(${position + 1}) .bridge:nth-last-child(1 of .bridge) select`);
  });
}

export function askSegment(editor: Editor, position = 0): void {
  const answer = (range: Range): void => {
    const { mention } = editor;
    if (!mention) return;
    refer(editor, mention, position, {
      kind: "deixis",
      segments: [...(mention.readings?.[position]?.segments ?? []).filter((span) => !sameSpan(span, [range])), [range]],
    });
  };
  editor.ask({ asks: "words", title: "Select the stretch of text that it refers to", offers: "clauses", answer });
}

export function toggleNonReferring(editor: Editor, mention: Mention): void {
  const kind = mention.entity ? "non-referring" : "new";
  const edits = editor.selected.map((m): Edit => {
    const [first, ...rest] = m.readings ?? [];
    return { op: "read", mentions: [m.id], readings: [{ kind, bridges: first?.bridges }, ...rest], entity: newId("e") };
  });
  editor.edit(...edits);
}

export function offeredClauses({ mention, text }: Editor): Range[] {
  return text.clausesBefore(mention?.span[0]?.start ?? 0).slice(0, 9);
}
