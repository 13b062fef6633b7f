import { cursorRange, moveCursor, startCursor } from "./actions/cursor";
import { linkTo } from "./actions/links";
import { addAlternative } from "./actions/readings";
import { chooseWords } from "./actions/spans";
import { type Command, commands } from "./commands";
import type { Editor } from "./editor";

/** Turns keys into commands. firstVisible gives the offset at the top of the screen. */
export function listenToKeys(editor: Editor, firstVisible: () => number): void {
  // A digit waits for the resolver's list, and the keys typed after it wait their turn.
  let waiting: Promise<void> | undefined;

  const press = (event: KeyboardEvent): Promise<void> | undefined => {
    const digit = Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]);
    const command = commandFor(event);
    if (editor.prompt?.asks === "words" && !editor.cursor && event.key.startsWith("Arrow")) {
      startCursor(editor, firstVisible());
    } else if (event.key === "Escape") {
      if (editor.prompt || editor.cursor) editor.ask(undefined);
      else editor.select(undefined);
    } else if (editor.cursor) pressAtCursor(editor, event);
    else if (event.key === "w") startCursor(editor, firstVisible());
    else if (editor.prompt) return undefined;
    else if (command?.available(editor)) command.run(editor);
    else if (digit && !command) {
      // Some layouts need Shift for a digit, so the character decides.
      return editor.ranked.then(() => pick(editor, digit, event.key !== String(digit)));
    }
    return undefined;
  };

  addEventListener("keydown", (event) => {
    if (editor.dialog || !isOurs(editor, event)) return;
    event.preventDefault();
    const turn = waiting ? waiting.then(() => press(event)) : press(event);
    waiting = turn;
    void turn?.then(() => {
      if (waiting === turn) waiting = undefined;
    });
  });
}

function commandFor(event: KeyboardEvent): Command | undefined {
  // Windows reports AltGr, which types brackets on many layouts, as Ctrl and Alt.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const key = event.key.toLowerCase();
    if (key === "z") return event.shiftKey ? commands.redo : commands.undo;
    return key === "y" ? commands.redo : undefined;
  }
  return Object.values<Command>(commands).find((command) => command.keys.includes(event.key));
}

/** Leaves keys to the browser and to the control that has the focus, where they mean something there. */
function isOurs(editor: Editor, event: KeyboardEvent): boolean {
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("input, textarea, select")) return false;
  if ((event.key === "Enter" || event.key === " ") && target.closest("button, a, summary")) return false;
  if (event.altKey && event.key.startsWith("Arrow")) return false;
  if (commandFor(event)) return true;
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const choosingWords = editor.cursor !== undefined || editor.prompt?.asks === "words";
  return (
    /^(Escape|w)$/.test(event.key) ||
    /^(Digit|Numpad)[1-9]$/.test(event.code) ||
    (choosingWords && /^Arrow/.test(event.key))
  );
}

function pressAtCursor(editor: Editor, event: KeyboardEvent): void {
  const range = cursorRange(editor);
  if (!moveCursor(editor, event.key, event.shiftKey) && range && commandFor(event) === commands.accept) {
    chooseWords(editor, range);
  }
}

function pick(editor: Editor, number: number, asAlternative: boolean): void {
  const choice = editor.choices?.[number - 1];
  if (!choice || !editor.mention) return;
  if (!asAlternative) linkTo(editor, choice.antecedent);
  else if (commands.alternative.available(editor)) addAlternative(editor, editor.mention, choice.antecedent);
}
