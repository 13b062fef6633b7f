import type { Sorting } from "./sorting";

const stopsIn = (root: HTMLElement): HTMLElement[] => [
  ...root.querySelectorAll<HTMLElement>("[data-documents], [data-unfold]"),
];

/**
 * Lets keys move through the documents and correct them. Returns what to call after each drawing, which gives the
 * focus back to the same place in the list when the control that had it has gone.
 */
export function enableKeys(root: HTMLElement, sorting: Sorting): () => void {
  let place = -1;
  root.addEventListener("focusin", ({ target }) => {
    const stop = target instanceof HTMLElement && (target.closest("li, header")?.querySelector("input") ?? target);
    if (stop && stopsIn(root).includes(stop)) place = stopsIn(root).indexOf(stop);
  });
  const step = (by: number): void => stopsIn(root)[Math.max(place + by, 0)]?.focus();
  /** The ticked documents, or else those at the focus. */
  const chosen = (): Set<number> => {
    const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.documents;
    return sorting.ticked.size > 0 || !focused ? sorting.ticked : new Set(focused.split(",").map(Number));
  };
  const actions: Record<string, () => unknown> = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    j: () => step(1),
    k: () => step(-1),
    m: () => {
      sorting.tick([...chosen()], true);
      root.querySelector<HTMLElement>("#move-to")?.focus();
    },
    n: () => sorting.move(chosen(), "new"),
    g: () => sorting.merge(),
    x: () => sorting.move(chosen(), "out"),
    u: () => sorting.undo(),
    Escape: () => sorting.tick([...sorting.ticked], false),
  };
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const commanded = event.ctrlKey || event.metaKey;
    let action = commanded || event.altKey ? undefined : actions[key];
    if (target instanceof HTMLSelectElement) {
      action = key === "Enter" ? () => target.form?.requestSubmit() : key === "Escape" ? action : undefined;
    } else if (target instanceof HTMLInputElement && target.type !== "checkbox") {
      action = undefined;
    } else if (commanded && key === "z") {
      action = actions.u;
    }
    if (commanded && key === "s") {
      action = () => {
        if (target instanceof HTMLElement) target.blur(); // A name that is being typed counts from then on.
        return sorting.save();
      };
    }
    if (!action) return;
    event.preventDefault();
    action();
  });
  return () => {
    const focused = document.activeElement;
    if (place < 0 || (focused !== document.body && !focused?.matches(":disabled"))) return;
    const stops = stopsIn(root);
    stops[Math.min(place, stops.length - 1)]?.focus({ preventScroll: true });
  };
}
