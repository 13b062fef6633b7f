import type { Editor } from "../editor";
import type { Chain } from "../model/layer";

/** The digits after those of the ranked candidates. */
export const pinKeys = ["6", "7", "8", "9", "0"];

/** A pin holds a mention, so it stays with its entity through merges. */
export function pinned(editor: Editor, key: string): Chain | undefined {
  return editor.layer.chain(editor.layer.mentions.get(editor.pins.value[key] ?? "")?.entity);
}

export function pinOf(editor: Editor, chain: Chain | undefined): string | undefined {
  return chain && pinKeys.find((key) => pinned(editor, key) === chain);
}

export function togglePin(editor: Editor): void {
  const { chain } = editor;
  const own = pinOf(editor, chain);
  const key = own ?? pinKeys.find((candidate) => !pinned(editor, candidate));
  if (!chain || !key) {
    editor.notify({ message: "All five keys are taken. Unpin an entity first." });
    return;
  }
  editor.pins.value = { ...editor.pins.value, [key]: own ? "" : (chain.members[0]?.id ?? "") };
  editor.notify({ message: own ? `Unpinned “${chain.label}”.` : `The key ${key} now links to “${chain.label}”.` });
}
