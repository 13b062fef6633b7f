import { newId } from "../api";
import type { Editor } from "../editor";
import { firstReading, inTextOrder } from "../model/layer";
import type { Mention } from "../model/types";
import { decide, nextSuggestion, step } from "./move";

/** Tells the user when a mention cannot stand as the target of a pointer from another. */
export function canPointTo(editor: Editor, from: Mention, target: Mention): boolean {
  if (target.id === from.id) editor.notify({ message: "Choose another mention than the selected one." });
  else if (!target.entity) editor.notify({ message: "That mention is non-referring, so nothing can point to it." });
  return target.id !== from.id && target.entity !== undefined;
}

export function linkTo(editor: Editor, antecedent: Mention): void {
  const { mention } = editor;
  if (!mention || !canPointTo(editor, mention, antecedent)) return;
  // Pointing forwards within a chain would have two mentions point at each other.
  if (editor.selected.length === 1 && antecedent.entity === mention.entity && inTextOrder(mention, antecedent) < 0) {
    if (mention.status) accept(editor, [mention]);
    else editor.notify({ message: "They are one entity already." });
    return;
  }
  const mentions = editor.selected.map((m) => m.id).filter((id) => id !== antecedent.id);
  // Only a single mention is said to point to this very antecedent.
  const target = mentions.length === 1 ? { antecedent: antecedent.id } : { entity: antecedent.entity };
  decide(editor, () => editor.edit({ op: "link", mentions, ...target }));
}

export function askLink(editor: Editor): void {
  editor.ask({ asks: "mention", title: "What does it refer to?", answer: (target) => linkTo(editor, target) });
}

export function askMerge(editor: Editor, mention: Mention): void {
  const answer = (target: Mention): void => {
    if (!canPointTo(editor, mention, target) || !mention.entity || !target.entity) return;
    const [from, into] = [
      editor.layer.entities.get(mention.entity)?.type,
      editor.layer.entities.get(target.entity)?.type,
    ];
    editor.edit({ op: "merge", entity: mention.entity, into: target.entity });
    if (from && into && from !== into) editor.notify({ message: `Their types differed: ${from} gave way to ${into}.` });
  };
  editor.ask({ asks: "mention", title: "Merge this whole entity with which other?", answer });
}

/** Takes the selection out of its entities, into one of its own. */
export function unlink(editor: Editor): void {
  const { selected, mention, chain } = editor;
  const mentions = selected.map((m) => m.id);
  // A suggested chain's first mention is new already; its followers are decided in their turn.
  const startsChain = selected.length === 1 && mention?.status && chain?.members[0] === mention;
  const isWholeChain = chain?.members.length === selected.length && selected.every((m) => m.entity === mention?.entity);
  const kind = mention && firstReading(mention).kind;
  decide(editor, () => {
    if (mention && selected.length === 1 && (kind === "sum" || kind === "deixis")) {
      const [first, ...rest] = mention.readings ?? [];
      const readings = [{ kind: "new" as const, bridges: first?.bridges }, ...rest];
      editor.edit({ op: "read", mentions: [mention.id], readings, entity: newId("e") });
    } else if (startsChain || isWholeChain) editor.edit({ op: "accept", mentions });
    else editor.edit({ op: "link", mentions, entity: newId("e") });
  });
}

export function accept(editor: Editor, mentions: Mention[]): void {
  const open = mentions.filter((m) => m.status).map((m) => m.id);
  if (open.length > 0) editor.edit({ op: "accept", mentions: open });
  if (open.length > 0 || editor.layer.open > 0) nextSuggestion(editor);
  else step(editor, 1);
}

export function acceptParagraph(editor: Editor, from: Mention): void {
  const mentions = editor.layer.inBlock(editor.text.blockAt(from.span[0]?.start ?? 0));
  accept(editor, mentions.slice(mentions.indexOf(from)));
}
