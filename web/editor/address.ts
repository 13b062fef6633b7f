import { Remembered } from "../remembered";
import type { Editor } from "./editor";

/**
 * Selects the mention that the address names, or else the one where the user stopped. Returns what keeps both
 * up to date.
 */
export function followAddress(editor: Editor): () => void {
  const { session } = editor;
  const stopped = new Remembered(`place:${session.key}`, "");
  const open = (id: string): void => {
    const mention = editor.layer.mentions.get(id);
    if (mention) editor.select(mention);
  };
  const named = (): string =>
    new URLSearchParams(`id=${location.hash.slice(1)}`.replaceAll("+", "%2B")).get("id") ?? "";
  addEventListener("hashchange", () => open(named()));
  open(named() || (editor.inquiry ? "" : stopped.value));

  let timer = 0;
  let shown = editor.mention?.id;
  const update = (): void => {
    const id = editor.mention?.id;
    history.replaceState(null, "", location.pathname + location.search + (id ? `#${encodeURIComponent(id)}` : ""));
    if (id && session.live) stopped.value = id;
  };
  return () => {
    session.announce(editor.mention?.id);
    if (editor.mention?.id === shown) return;
    shown = editor.mention?.id;
    // Browsers limit how often a page may change its address.
    clearTimeout(timer);
    timer = setTimeout(update, 150);
  };
}
