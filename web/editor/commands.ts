import { accept, acceptParagraph, askLink, askMerge, unlink } from "./actions/links";
import { nextSuggestion, revert, step, stepInChain } from "./actions/move";
import { askAlternative, askAnchor, askPart, askSegment, toggleNonReferring } from "./actions/readings";
import { addPart, nudge, remove, setHead } from "./actions/spans";
import type { Editor } from "./editor";
import type { Mention, ReadingKind } from "./model/types";

/** Something that both a key and a button do. */
export interface Command {
  /** As KeyboardEvent.key gives them. The first is the one shown. */
  keys: string[];
  group: "Review" | "Move" | "Link" | "Mentions" | "Other";
  title: string;
  available(editor: Editor): boolean;
  run(editor: Editor): void;
}

type Options = Pick<Command, "keys" | "group" | "title">;

function always(options: Options, run: Command["run"]): Command {
  return { ...options, available: () => true, run };
}

function onMention(
  options: Options,
  run: (editor: Editor, mention: Mention) => void,
  allowed: (editor: Editor) => unknown = () => true,
): Command {
  return {
    ...options,
    available: (editor) => Boolean(editor.mention && allowed(editor)),
    run: (editor) => editor.mention && run(editor, editor.mention),
  };
}

const inEntity = (editor: Editor): unknown => editor.chain;
const inScheme = (kind: ReadingKind) => (editor: Editor) => editor.session.scheme.readings?.includes(kind);

export const commands = {
  accept: always({ keys: ["Enter", " "], group: "Review", title: "Accept, and go to the next suggestion" }, (e) =>
    accept(e, e.selected),
  ),
  acceptChain: onMention(
    { keys: ["A"], group: "Review", title: "Accept the whole chain" },
    (e) => accept(e, e.chain?.members ?? []),
    inEntity,
  ),
  acceptParagraph: onMention(
    { keys: ["P"], group: "Review", title: "Accept the rest of the paragraph" },
    acceptParagraph,
  ),
  skip: always({ keys: ["."], group: "Review", title: "Skip to the next suggestion" }, nextSuggestion),
  flag: onMention({ keys: ["f"], group: "Review", title: "Flag as doubtful" }, (e, m) =>
    e.edit({ op: "describe-mentions", mentions: e.selected.map(({ id }) => id), values: { doubtful: !m.doubtful } }),
  ),

  next: always({ keys: ["ArrowRight"], group: "Move", title: "Next mention" }, (e) => step(e, 1)),
  previous: always({ keys: ["ArrowLeft"], group: "Move", title: "Previous mention" }, (e) => step(e, -1)),
  nextInChain: onMention({ keys: ["j"], group: "Move", title: "Next mention of this entity" }, (e) =>
    stepInChain(e, 1),
  ),
  previousInChain: onMention({ keys: ["k"], group: "Move", title: "Previous mention of this entity" }, (e) =>
    stepInChain(e, -1),
  ),

  link: onMention({ keys: ["l", "/"], group: "Link", title: "Link to any entity, by typing or clicking" }, askLink),
  unlink: onMention({ keys: ["n"], group: "Link", title: "Unlink: make it a new entity" }, unlink),
  alternative: onMention(
    { keys: ["o"], group: "Link", title: "Add a reading: “A or B”" },
    askAlternative,
    (e) => e.session.scheme.ambiguity,
  ),
  sum: onMention({ keys: ["a"], group: "Link", title: "Split antecedent: “A and B”" }, askPart, inScheme("sum")),
  bridge: onMention(
    { keys: ["b"], group: "Link", title: "Bridge to a related entity" },
    askAnchor,
    (e) => e.session.scheme.bridging,
  ),
  deixis: onMention(
    { keys: ["d"], group: "Link", title: "Point to a stretch of text" },
    askSegment,
    inScheme("deixis"),
  ),
  nonReferring: onMention(
    { keys: ["x"], group: "Link", title: "Mark as non-referring, or as referring again" },
    toggleNonReferring,
    inScheme("non-referring"),
  ),
  merge: onMention({ keys: ["m"], group: "Link", title: "Merge this entity with another" }, askMerge, inEntity),
  elsewhere: onMention(
    { keys: ["c"], group: "Link", title: "Find this entity in other documents" },
    (e) => e.open("elsewhere"),
    inEntity,
  ),

  growStart: onMention({ keys: ["["], group: "Mentions", title: "Start a word earlier" }, (e) =>
    nudge(e, "start", true),
  ),
  shrinkStart: onMention({ keys: ["{"], group: "Mentions", title: "Start a word later" }, (e) =>
    nudge(e, "start", false),
  ),
  growEnd: onMention({ keys: ["]"], group: "Mentions", title: "End a word later" }, (e) => nudge(e, "end", true)),
  shrinkEnd: onMention({ keys: ["}"], group: "Mentions", title: "End a word earlier" }, (e) => nudge(e, "end", false)),
  addPart: onMention({ keys: ["+"], group: "Mentions", title: "Add words that are not adjacent" }, addPart),
  head: onMention({ keys: ["h"], group: "Mentions", title: "Set the head" }, setHead),
  remove: onMention({ keys: ["Delete", "Backspace"], group: "Mentions", title: "Delete the mention" }, remove),

  undo: {
    ...always({ keys: ["u"], group: "Other", title: "Undo, also with Ctrl+Z" }, (e) => revert(e, "undo")),
    available: (e) => e.session.reverts.undo !== undefined,
  },
  redo: {
    ...always({ keys: ["U"], group: "Other", title: "Redo, also with Ctrl+Shift+Z" }, (e) => revert(e, "redo")),
    available: (e) => e.session.reverts.redo !== undefined,
  },
  keys: always({ keys: ["?"], group: "Other", title: "Show the keys" }, (e) => e.open("keys")),
} satisfies Record<string, Command>;
