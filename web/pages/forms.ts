/** Gives forms the few behaviours that HTML has no attribute for. */
export function enhanceForms(): void {
  addEventListener("click", (event) => {
    const target = event.target instanceof Element ? event.target : undefined;
    const question = target?.closest<HTMLElement>("[data-confirm]")?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
    if (target?.matches("#copy-link")) copyLink(target);
  });
  addEventListener("change", ({ target }) => {
    if (target instanceof Element) target.closest<HTMLFormElement>("form[data-submit-on-change]")?.requestSubmit();
    if (target instanceof HTMLInputElement && target.dataset.ticks) tickAll(target);
  });
}

function tickAll(all: HTMLInputElement): void {
  for (const box of all.form?.querySelectorAll("input") ?? []) {
    if (box.name === all.dataset.ticks) box.checked = all.checked;
  }
}

function copyLink(button: Element): void {
  const field = document.querySelector<HTMLInputElement>("#link");
  field?.select();
  // Without HTTPS there is no clipboard, and the selection is left to copy by hand.
  void navigator.clipboard?.writeText(field?.value ?? "").then(() => button.replaceChildren("Copied"));
}
