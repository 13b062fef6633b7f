import { newId } from "../api";
import type { Editor } from "../editor";
import type { Edit, Mention, Range, Reading } from "../model/types";
import { canPointTo } from "./links";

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
  const known = editor.layer
    .readings(mention)
    .some((r) => r.kind === "same" && editor.layer.mentions.get(r.antecedents?.[0] ?? "")?.entity === target.entity);
  if (known) editor.notify({ message: "It has that reading already." });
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

/** Adds a part to a split antecedent, and goes on asking until it has two. */
export function askPart(
  editor: Editor,
  position = 0,
  title = "It refers to several things together. Choose one.",
): void {
  askTarget(editor, title, (mention, target) => {
    const reading = mention.readings?.[position];
    const antecedents = [...new Set([...((reading?.kind === "sum" && reading.antecedents) || []), target.id])];
    refer(editor, mention, position, { kind: "sum", antecedents });
    if (antecedents.length < 2) askPart(editor, position, `“${editor.layer.chain(target.entity)?.label}” and what?`);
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
      segments: [...(mention.readings?.[position]?.segments ?? []), [range]],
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
