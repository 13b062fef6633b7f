import { useLayoutEffect } from "preact/hooks";

export type Keys = Record<string, (() => void) | undefined>;

const repeatable = new Set(["ArrowUp", "ArrowDown", "j", "k"]);

/** Listens for keys anywhere on the page, except where they have a meaning of their own. */
export function useKeys(keys: Keys): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const target = event.target instanceof Element ? event.target : undefined;
      if (event.altKey || target?.closest(event.key === "Enter" ? "dialog, a, button, summary" : "dialog")) return;
      const plain = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const run = keys[event.ctrlKey || event.metaKey ? `Mod+${plain}` : plain];
      if (!run) return;
      event.preventDefault();
      // A key that is held down must not answer item after item.
      if (!event.repeat || repeatable.has(plain)) run();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
