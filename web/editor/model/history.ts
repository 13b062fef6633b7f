import type { Entry } from "./types";

export type Step = Pick<Entry, "id" | "reverts">;

/** Replays a user's steps to find what undo and redo would take back next. */
export function nextReverts(steps: Step[]): { undo?: string; redo?: string } {
  const undo: string[] = [];
  let redo: string[] = [];
  for (const { id, reverts } of steps) {
    if (reverts && reverts === undo.at(-1)) {
      undo.pop();
      redo.push(id);
    } else if (reverts && reverts === redo.at(-1)) {
      redo.pop();
      undo.push(id);
    } else {
      undo.push(id);
      redo = [];
    }
  }
  return { undo: undo.at(-1), redo: redo.at(-1) };
}
