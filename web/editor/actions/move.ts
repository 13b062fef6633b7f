import type { Editor } from "../editor";
import { inTextOrder } from "../model/layer";
import type { Change, Mention } from "../model/types";

/** Selects the next or the previous mention that passes a test, going round at the ends. */
export function step(editor: Editor, direction: 1 | -1, wanted: (mention: Mention) => boolean = () => true): boolean {
  const { ordered } = editor.layer;
  const from = editor.mention ?? editor.place;
  let position = from ? editor.layer.position(from) : 0;
  // With nothing selected, the mention at the place has not been passed yet.
  if (!editor.mention && direction === 1) position--;
  for (let tried = 0; tried < ordered.length; tried++) {
    position = (position + direction + ordered.length) % ordered.length;
    const mention = ordered[position];
    if (mention && wanted(mention)) {
      editor.select(mention);
      return true;
    }
  }
  return false;
}

/** Adds the next or the previous mention to the selection. */
export function extend(editor: Editor, direction: 1 | -1): void {
  const { selected, layer } = editor;
  const positions = selected.map((m) => layer.position(m));
  const added = layer.ordered[direction === 1 ? Math.max(...positions) + 1 : Math.min(...positions) - 1];
  if (!added) return;
  editor.selectAll([...selected, added], false);
  editor.reveal = added.span[0];
}

export function stepInChain(editor: Editor, direction: 1 | -1): void {
  const entity = editor.mention?.entity;
  if (entity) step(editor, direction, (mention) => mention.entity === entity);
}

function byConfidence(a: Mention, b: Mention): number {
  return (a.confidence ?? 0) - (b.confidence ?? 0) || inTextOrder(a, b);
}

/** Selects the least sure suggestion, of those that are surer than one that is being skipped. */
function stepByDoubt(editor: Editor): boolean {
  const { mention, layer } = editor;
  const open = layer.ordered.filter((m) => m.status);
  const onward = mention?.status ? open.filter((m) => byConfidence(m, mention) > 0) : [];
  if (open.length > 0)
    editor.select((onward.length > 0 ? onward : open).reduce((least, m) => (byConfidence(m, least) < 0 ? m : least)));
  return open.length > 0;
}

export function switchReviewOrder(editor: Editor): void {
  const { leastSureFirst } = editor;
  leastSureFirst.value = !leastSureFirst.value;
  editor.select(undefined);
  editor.place = undefined;
  nextSuggestion(editor);
  editor.notify({
    message: leastSureFirst.value ? "Reviewing the least sure first." : "Reviewing in the order of the text.",
  });
}

export function nextSuggestion(editor: Editor): void {
  if (
    !(editor.leastSureFirst.value ? stepByDoubt(editor) : step(editor, 1, (mention) => mention.status !== undefined))
  ) {
    const offer = editor.session.live ? { label: "Run the checks", run: () => editor.open("checks") } : undefined;
    editor.notify({ message: "No suggestions are left in this document.", offer });
  }
}

/** Runs a decision, and moves on if it settled a suggestion. */
export function decide(editor: Editor, decision: () => void): void {
  const reviewing = editor.mention?.status !== undefined;
  decision();
  if (reviewing) nextSuggestion(editor);
  else editor.select(editor.mention, false);
}

export function revert(editor: Editor, direction: "undo" | "redo"): void {
  const id = editor.session.reverts[direction];
  if (!id) return;
  const { session } = editor;
  // Show where it happened, unless that is the selection already.
  const show = ({ mentions = [], relations = [], rulings = [] }: Change): boolean => {
    const answered = rulings.map((delta) => (delta.after ?? delta.before)?.id);
    const question = editor.inquiry?.subject.questions.find(({ id }) => answered.includes(id));
    if (question) {
      editor.inquiry?.show(question);
      return true;
    }
    const [{ after: relation } = {}, other] = mentions.length > 0 ? [] : relations;
    if (relation && !other) {
      editor.selectRelation(relation.id);
      return true;
    }
    const restored = mentions
      .flatMap((delta) => editor.layer.mentions.get(delta.after?.id ?? "") ?? [])
      .sort(inTextOrder);
    if (restored.length > 0) editor.select(restored.find((m) => m.id === editor.mention?.id) ?? restored[0]);
    else editor.reveal = mentions[0]?.before?.span[0];
    editor.changed();
    return mentions.length > 0;
  };
  // Only the server knows what a step from before this visit did.
  const selected = editor.mention?.id;
  if (!show(session.submit({ revert: id })))
    void session.flush().then(() => editor.mention?.id === selected && show(session.lastChange()));
}
