import { newId } from "../api";
import type { Editor } from "../editor";
import { type Chain, firstReading, inTextOrder } from "../model/layer";
import type { Mention } from "../model/types";
import { decide, nextSuggestion, step } from "./move";
import { canPointTo, putFirst, readingOf } from "./readings";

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
  const further = mentions.length === 1 ? readingOf(editor, mention, antecedent.entity) : -1;
  const left = editor.chain;
  decide(editor, () =>
    further > 0 ? putFirst(editor, mention, further) : editor.edit({ op: "link", mentions, ...target }),
  );
  if (left && antecedent.entity && left.entity.id !== antecedent.entity)
    pointOutSurprises(editor, mention, left, antecedent.entity);
}

function pointOutSurprises(editor: Editor, moved: Mention, left: Chain, into: string): void {
  const stayed = editor.layer.chain(left.entity.id)?.members.filter((m) => !m.status) ?? [];
  const [from, to] = [left.entity.type, editor.layer.entities.get(into)?.type];
  if (left.members[0] === moved && stayed.length > 0) {
    const run = (): void => editor.edit({ op: "merge", entity: left.entity.id, into });
    editor.notify({ message: "The rest of its chain stayed behind.", offer: { label: "Bring them too", run } });
  } else if (!moved.status && from && to && from !== to)
    editor.notify({ message: `It was of type ${from}, and is now ${to}.` });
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
  editor.ask({ asks: "mention", title: "Merge this whole entity with which other?", without: mention.entity, answer });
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
