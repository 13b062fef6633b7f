import type { Editor } from "../editor";
import type { Range } from "../model/types";

/** Puts the word cursor on the selected mention, or else at the top of the screen. */
export function startCursor(editor: Editor): void {
  const { text } = editor;
  const token = Math.min(
    text.tokenFrom(editor.mention?.span[0]?.start ?? editor.firstVisible()),
    text.tokens.length - 1,
  );
  editor.cursor = { anchor: token, focus: token };
  editor.reveal = text.tokens[token];
  editor.changed();
}

export function cursorRange({ cursor, text }: Editor): Range | undefined {
  if (!cursor) return undefined;
  const first = text.tokens[Math.min(cursor.anchor, cursor.focus)];
  const last = text.tokens[Math.max(cursor.anchor, cursor.focus)];
  return first && last && { start: first.start, end: last.end };
}

/** Moves the cursor by a word or a sentence for an arrow key, and reports whether it was one. */
export function moveCursor(editor: Editor, key: string, extend: boolean): boolean {
  const { cursor, text } = editor;
  const at = cursor && text.tokens[cursor.focus];
  if (!cursor || !at) return false;
  const targets: Record<string, number> = {
    ArrowLeft: cursor.focus - 1,
    ArrowRight: cursor.focus + 1,
    ArrowUp: text.tokenFrom(text.sentenceAt(at.start - 1).start),
    ArrowDown: text.tokenFrom(text.sentenceAt(at.start).end),
  };
  const target = targets[key];
  if (target === undefined) return false;
  const focus = Math.min(Math.max(target, 0), text.tokens.length - 1);
  editor.cursor = { anchor: extend ? cursor.anchor : focus, focus };
  editor.reveal = text.tokens[focus];
  editor.changed();
  return true;
}
