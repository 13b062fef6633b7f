import { newId } from "../api";
import type { Editor } from "../editor";
import { firstReading } from "../model/layer";
import type { Mention, Range, Reading } from "../model/types";
import { canPointTo } from "./links";
import { decide } from "./move";

export function setReadings(editor: Editor, mention: Mention, readings: Reading[]): void {
  editor.edit({ op: "read", mentions: [mention.id], readings, entity: newId("e") });
}

/** Changes one reading, and leaves an implied first one implied. */
export function changeReading(editor: Editor, mention: Mention, position: number, fields: Reading): void {
  const readings = mention.readings?.length ? mention.readings : [{}];
  setReadings(editor, mention, readings.with(position, { ...readings[position], ...fields }));
}

function replaceFirst(editor: Editor, mention: Mention, reading: Reading): void {
  const [first, ...rest] = mention.readings ?? [];
  setReadings(editor, mention, [{ ...reading, bridges: first?.bridges }, ...rest]);
}

export function addReading(editor: Editor, mention: Mention, reading: Reading): void {
  setReadings(editor, mention, [...editor.layer.readings(mention), reading]);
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
  editor.ask({ asks: "mention", title: "What else could it refer to?", forReading: true, answer });
}

/** Adds a part to a split antecedent. What the mention was the same as becomes its first part. */
export function askPart(editor: Editor): void {
  askTarget(editor, "It refers to several things together. Choose one of them.", (mention, target) => {
    const [first] = editor.layer.readings(mention);
    const parts = first?.kind === "sum" || !mention.status ? (first?.antecedents ?? []) : [];
    const antecedents = [...new Set([...parts, target.id])];
    replaceFirst(editor, mention, { kind: "sum", antecedents });
    if (antecedents.length < 2) askPart(editor);
  });
}

export function askAnchor(editor: Editor): void {
  askTarget(editor, "What is it related to?", (mention, target) => {
    const others = firstReading(mention).bridges?.filter((bridge) => bridge.anchor !== target.id) ?? [];
    changeReading(editor, mention, 0, { bridges: [...others, { anchor: target.id }] });
  });
}

export function askSegment(editor: Editor): void {
  const answer = (range: Range): void => {
    const { mention } = editor;
    if (!mention) return;
    replaceFirst(editor, mention, { kind: "deixis", segments: [...(firstReading(mention).segments ?? []), [range]] });
  };
  editor.ask({ asks: "words", title: "Select the stretch of text that it refers to", answer });
}

export function toggleNonReferring(editor: Editor, mention: Mention): void {
  decide(editor, () => replaceFirst(editor, mention, { kind: mention.entity ? "non-referring" : "new" }));
}
