import { switchTheme } from "../theme";
import { startCursor } from "./actions/cursor";
import { accept, acceptParagraph, askLink, askMerge, unlink } from "./actions/links";
import { decide, extend, nextSuggestion, revert, step, stepInChain, switchReviewOrder } from "./actions/move";
import { togglePin } from "./actions/pins";
import { askAlternative, askAnchor, askPart, askSegment, putFirst, toggleNonReferring } from "./actions/readings";
import { addEmpty, addPart, nudge, remove, setHead, trim } from "./actions/spans";
import { closeSecond, keepCloseSecond, resuggest } from "./actions/suggest";
import type { Editor } from "./editor";
import type { Mention, ReadingKind } from "./model/types";
import { relatingCommands } from "./relations/commands";

/** Something that both a key and a button do. */
export interface Command {
  /** As KeyboardEvent.key gives them. The first is the one shown. */
  keys: string[];
  group: "Review" | "Move" | "Link" | "Mentions" | "Entities" | "Relations" | "Other" | "Questions";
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
const live = (editor: Editor): boolean => editor.session.live;
const inScheme = (kind: ReadingKind) => (editor: Editor) => editor.session.scheme.readings?.includes(kind);
const alone = (editor: Editor): boolean => editor.selected.length === 1;
const pointsWith = (kind: ReadingKind) => (editor: Editor) => alone(editor) && inScheme(kind)(editor);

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
  reviewOrder: {
    ...always(
      { keys: ["L"], group: "Review", title: "Review the least sure first, or in order again" },
      switchReviewOrder,
    ),
    available: (e) => e.layer.open > 0,
  },
  resuggest: {
    ...always(
      { keys: ["R"], group: "Review", title: "Suggest afresh, around your decisions" },
      (e) => void resuggest(e),
    ),
    available: (e) => live(e) && !e.session.unaided && !e.session.finished,
  },
  closeSecond: onMention(
    { keys: ["O"], group: "Review", title: "Accept it with its close second, as an ambiguity" },
    keepCloseSecond,
    closeSecond,
  ),
  flag: onMention({ keys: ["f"], group: "Review", title: "Flag as doubtful" }, (e, m) =>
    e.edit({ op: "describe-mentions", mentions: e.selected.map(({ id }) => id), values: { doubtful: !m.doubtful } }),
  ),
  comment: onMention(
    { keys: ["F"], group: "Review", title: "Flag as doubtful, and comment" },
    (e, m) => {
      if (!m.doubtful) e.edit({ op: "describe-mentions", mentions: [m.id], values: { doubtful: true } });
      e.focus("#comment");
    },
    live,
  ),
  finish: {
    ...always({ keys: ["D"], group: "Review", title: "Done: check and finish this document" }, (e) => e.open("checks")),
    available: (e) => live(e) && !e.session.identity.layer && !e.session.finished,
  },
  checks: always({ keys: ["C"], group: "Review", title: "Run the checks" }, (e) => e.open("checks")),

  alsoNext: onMention({ keys: ["⇧→"], group: "Move", title: "Select the next mention too" }, (e) => extend(e, 1)),
  alsoPrevious: onMention({ keys: ["⇧←"], group: "Move", title: "Select the previous mention too" }, (e) =>
    extend(e, -1),
  ),
  next: always({ keys: ["ArrowRight"], group: "Move", title: "Next mention" }, (e) => step(e, 1)),
  previous: always({ keys: ["ArrowLeft"], group: "Move", title: "Previous mention" }, (e) => step(e, -1)),
  nextInChain: onMention({ keys: ["j"], group: "Move", title: "Next mention of this entity" }, (e) =>
    stepInChain(e, 1),
  ),
  previousInChain: onMention({ keys: ["k"], group: "Move", title: "Previous mention of this entity" }, (e) =>
    stepInChain(e, -1),
  ),

  link: onMention({ keys: ["/", "l"], group: "Link", title: "Link to any entity, by typing or clicking" }, askLink),
  unlink: onMention({ keys: ["n"], group: "Link", title: "Unlink: make it a new entity" }, unlink),
  alternative: onMention(
    { keys: ["o"], group: "Link", title: "Add a reading: “A or B”" },
    askAlternative,
    (e) => alone(e) && e.session.scheme.ambiguity,
  ),
  sum: onMention(
    { keys: ["a"], group: "Link", title: "Split antecedent: “A and B”" },
    (e) => askPart(e),
    pointsWith("sum"),
  ),
  bridge: onMention(
    { keys: ["b"], group: "Link", title: "Bridge to a related entity" },
    (e) => askAnchor(e),
    (e) => alone(e) && e.session.scheme.bridging,
  ),
  deixis: onMention(
    { keys: ["d"], group: "Link", title: "Point to a stretch of text" },
    (e) => askSegment(e),
    pointsWith("deixis"),
  ),
  nonReferring: onMention(
    { keys: ["x"], group: "Link", title: "Mark as non-referring, or as referring again" },
    (e, m) => decide(e, () => toggleNonReferring(e, m)),
    inScheme("non-referring"),
  ),
  nonReferringKind: onMention(
    { keys: ["X"], group: "Link", title: "Mark as non-referring, and choose the kind" },
    (e, m) => {
      if (m.entity) toggleNonReferring(e, m);
      e.focus(".reading-card select");
    },
    (e) => pointsWith("non-referring")(e) && e.session.scheme.nonReferringKinds?.length,
  ),
  rotate: onMention(
    { keys: ["r"], group: "Link", title: "Put the last reading first" },
    (e, m) => putFirst(e, m, (m.readings?.length ?? 1) - 1),
    (e) => e.mention?.readings?.[1],
  ),

  merge: onMention({ keys: ["m"], group: "Entities", title: "Merge this entity with another" }, askMerge, inEntity),
  concordance: onMention(
    { keys: ["v"], group: "Entities", title: "View all its mentions, to split or move some" },
    (e) => e.open("concordance"),
    inEntity,
  ),
  pin: onMention(
    { keys: ["p"], group: "Entities", title: "Pin it to a key from 6 to 0, or unpin it" },
    togglePin,
    inEntity,
  ),
  type: onMention({ keys: ["t"], group: "Entities", title: "Set its type" }, (e) => e.focus("#entity-type"), inEntity),
  occurrences: always({ keys: ["s"], group: "Entities", title: "Find words everywhere, and assign them" }, (e) =>
    e.open("occurrences"),
  ),
  elsewhere: onMention(
    { keys: ["c"], group: "Entities", title: "Find this entity in other documents" },
    (e) => e.open("elsewhere"),
    (e) => inEntity(e) && live(e),
  ),

  ...relatingCommands,

  words: always({ keys: ["w"], group: "Mentions", title: "Choose words with the arrow keys" }, startCursor),
  growStart: onMention({ keys: ["["], group: "Mentions", title: "Start a word earlier" }, (e) =>
    nudge(e, "start", true),
  ),
  shrinkStart: onMention({ keys: ["{"], group: "Mentions", title: "Start a word later" }, (e) =>
    nudge(e, "start", false),
  ),
  growEnd: onMention({ keys: ["]"], group: "Mentions", title: "End a word later" }, (e) => nudge(e, "end", true)),
  shrinkEnd: onMention({ keys: ["}"], group: "Mentions", title: "End a word earlier" }, (e) => nudge(e, "end", false)),
  trimStart: onMention({ keys: ["<"], group: "Mentions", title: "Drop the first character" }, (e, m) =>
    trim(e, m, "start"),
  ),
  trimEnd: onMention({ keys: [">"], group: "Mentions", title: "Drop the last character" }, (e, m) => trim(e, m, "end")),
  empty: onMention({ keys: ["e"], group: "Mentions", title: "Add an empty mention here" }, addEmpty),
  addPart: onMention({ keys: ["+"], group: "Mentions", title: "Add words that are not adjacent" }, addPart),
  head: onMention({ keys: ["h"], group: "Mentions", title: "Set the head" }, setHead),
  attributes: onMention(
    { keys: ["i"], group: "Mentions", title: "Go to its attributes; Tab moves, Enter returns" },
    (e) => e.focus("#attributes :is(select, input)", "#level"),
  ),
  remove: onMention({ keys: ["Delete", "Backspace"], group: "Mentions", title: "Delete the mention" }, remove),

  undo: {
    ...always({ keys: ["u"], group: "Other", title: "Undo, also with Ctrl+Z" }, (e) => revert(e, "undo")),
    available: (e) => e.session.reverts.undo !== undefined,
  },
  redo: {
    ...always({ keys: ["U"], group: "Other", title: "Redo, also with Ctrl+Shift+Z" }, (e) => revert(e, "redo")),
    available: (e) => e.session.reverts.redo !== undefined,
  },
  history: {
    ...always({ keys: ["H"], group: "Other", title: "Show the history" }, (e) => e.open("history")),
    available: live,
  },
  theme: always({ keys: ["T"], group: "Other", title: "Switch between light and dark" }, (e) => {
    switchTheme();
    e.changed();
  }),
  keys: always({ keys: ["?"], group: "Other", title: "Show the keys" }, (e) => e.open("keys")),
} satisfies Record<string, Command>;
