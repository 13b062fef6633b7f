import { cursorRange, moveCursor, startCursor } from "./actions/cursor";
import { linkTo } from "./actions/links";
import { pinKeys, pinned } from "./actions/pins";
import { addAlternative, offeredClauses } from "./actions/readings";
import { chooseWords } from "./actions/spans";
import { pause } from "./api";
import { type Command, commands } from "./commands";
import type { Editor } from "./editor";
import { questionCommands } from "./inquiry/commands";
import type { Mention } from "./model/types";
import { relationCommands } from "./relations/commands";

/** Turns keys into commands. */
export function listenToKeys(editor: Editor): void {
  // A digit may wait for the resolver's list, and the keys typed after it wait their turn.
  let waiting: Promise<void> | undefined;
  addEventListener("keydown", (event) => {
    // Whether a key is a command or text depends on those that wait before it.
    const queued = waiting && !event.ctrlKey && !event.metaKey && (event.key.length === 1 || event.key === "Enter");
    if (event.defaultPrevented || (!queued && (editor.dialog || !isOurs(editor, event)))) return;
    event.preventDefault();
    const turn = waiting ? waiting.then(() => pressLate(editor, event)) : press(editor, event);
    waiting = turn;
    void turn?.finally(() => {
      if (waiting === turn) waiting = undefined;
    });
  });
}

/** Presses a key that has waited. By now an earlier one may have opened a field, for which it was meant. */
async function pressLate(editor: Editor, event: KeyboardEvent): Promise<void> {
  await pause(0);
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement)) return editor.dialog ? undefined : press(editor, event);
  if (event.key.length === 1) {
    field.setRangeText(event.key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.dispatchEvent(new Event("input"));
  } else if (
    field.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, cancelable: true })) &&
    event.key === "Enter"
  ) {
    field.form?.requestSubmit();
  }
}

function press(editor: Editor, event: KeyboardEvent): Promise<void> | undefined {
  const command = commandFor(event);
  const digit = digitOf(event);
  const { inquiry } = editor;
  const foremost = foremostCommandFor(editor, event);
  if (event.key === "Escape") {
    if (editor.prompt || editor.cursor) editor.ask(undefined);
    else if (inquiry) inquiry.show(inquiry.current);
    else editor.select(undefined);
  } else if (foremost) {
    if (foremost.available(editor)) foremost.run(editor);
  } else if (digit && inquiry?.active && inquiry.current) {
    const option = inquiry.current.options[Number(digit) - 1];
    if (option) inquiry.choose(inquiry.current, option);
  } else if (editor.cursor) pressAtCursor(editor, event);
  else if (editor.prompt?.asks === "option") {
    const option = editor.prompt.options[Number(digit) - 1];
    if (option) editor.choose(option);
  } else if (editor.prompt) {
    const offered = editor.prompt.offers === "clauses" ? offeredClauses(editor)[Number(digit) - 1] : undefined;
    if (offered) chooseWords(editor, offered);
    else if (event.key.startsWith("Arrow") || command === commands.words) startCursor(editor);
  } else if (command) {
    if (command.available(editor)) command.run(editor);
  } else if (digit) {
    // Some layouts need Shift for a digit, so the character decides.
    const meant = editor.mention?.id;
    const pickIt = (): void => {
      if (editor.mention?.id === meant) pick(editor, digit, event.key !== digit);
      else editor.notify({ message: "Nothing was linked: the selection moved before its candidates arrived." });
    };
    if (!pinKeys.includes(digit) && editor.mention && !editor.choices) return editor.ranked.then(pickIt);
    pickIt();
  }
  return undefined;
}

function digitOf(event: KeyboardEvent): string | undefined {
  return /^\d$/.test(event.key) ? event.key : event.shiftKey ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
}

/** Gives a letter as a Latin keyboard without Caps Lock would, so that the keys work in any script. */
function latin(event: KeyboardEvent): string {
  const foreign = /^\p{L}$/u.test(event.key) && !/\p{sc=Latin}/u.test(event.key);
  const locked = event.getModifierState("CapsLock") && /^[a-z]$/i.test(event.key);
  const letter = foreign ? /^Key(.)$/.exec(event.code)?.[1] : locked ? event.key : undefined;
  return letter?.[event.shiftKey ? "toUpperCase" : "toLowerCase"]() ?? event.key;
}

function commandFor(event: KeyboardEvent): Command | undefined {
  // Windows reports AltGr, which types brackets on many layouts, as Ctrl and Alt.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const key = latin(event).toLowerCase();
    if (key === "z") return event.shiftKey ? commands.redo : commands.undo;
    return key === "y" ? commands.redo : undefined;
  }
  if (event.altKey && !event.ctrlKey && /^[a-z]$/i.test(event.key)) return undefined;
  if (event.shiftKey && event.key.startsWith("Arrow")) {
    return { ArrowRight: commands.alsoNext, ArrowLeft: commands.alsoPrevious }[event.key];
  }
  const key = latin(event);
  return Object.values<Command>(commands).find((command) => command.keys.includes(key));
}

/** Finds a command of the question or the relation that is on screen. */
function foremostCommandFor(editor: Editor, event: KeyboardEvent): Command | undefined {
  if (editor.prompt || editor.cursor || event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const foremost = editor.relation ? relationCommands : editor.inquiry?.active ? questionCommands : {};
  return Object.values<Command>(foremost).find((command) => command.keys.includes(latin(event)));
}

/** Leaves keys to the browser and to the control that has the focus, where they mean something there. */
function isOurs(editor: Editor, event: KeyboardEvent): boolean {
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("input, textarea, select")) return false;
  if ((event.key === "Enter" || event.key === " ") && target.closest("button, a, summary")) return false;
  if (event.altKey && event.key.startsWith("Arrow")) return false;
  if (commandFor(event) || foremostCommandFor(editor, event)) return true;
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const choosingWords = editor.cursor !== undefined || editor.prompt?.asks === "words";
  return event.key === "Escape" || digitOf(event) !== undefined || (choosingWords && event.key.startsWith("Arrow"));
}

function pressAtCursor(editor: Editor, event: KeyboardEvent): void {
  const range = cursorRange(editor);
  if (moveCursor(editor, event.key, event.shiftKey) || !range) return;
  if (commandFor(event) === commands.accept) chooseWords(editor, range);
  if (commandFor(event) === commands.empty) chooseWords(editor, { start: range.start, end: range.start });
}

function pick(editor: Editor, digit: string, asAlternative: boolean): void {
  const { mention } = editor;
  const chain = pinned(editor, digit);
  if (!mention) {
    if (chain) editor.select(chain.members[0]);
    return;
  }
  const target: Mention | undefined = chain
    ? editor.layer.nearestIn(chain.entity.id, mention)
    : editor.choices?.[Number(digit) - 1]?.antecedent;
  if (!target) return;
  if (!asAlternative) linkTo(editor, target);
  else if (commands.alternative.available(editor)) addAlternative(editor, mention, target);
}
