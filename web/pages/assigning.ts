import { count } from "../words";

/** Keeps the button that assigns saying which documents it means. */
export function enableAssigning(button: HTMLButtonElement): void {
  const boxes = (): HTMLInputElement[] => [...document.querySelectorAll<HTMLInputElement>("input[name=document]")];
  const update = (): void => {
    const ticked = boxes().filter((box) => box.checked).length;
    const untaken = Number(button.dataset.untaken);
    button.textContent =
      ticked > 0 ? `Assign ${count(ticked, "ticked document")}` : `Assign ${count(untaken, "unassigned document")}`;
    button.disabled = ticked + untaken === 0;
    if (button.disabled) button.textContent = "Assign";
  };
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.id === "tick-all")
      for (const box of boxes()) box.checked = target.checked;
    // What is there may be the answers.
    if (target instanceof HTMLInputElement && target.value === "practice")
      document.querySelector<HTMLInputElement>("input[name=start][value=blank]")?.click();
    update();
  });
  addEventListener("htmx:afterSettle", update);
  update();
}
