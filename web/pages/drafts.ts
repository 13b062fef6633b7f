/** Warns before leaving the scheme or the guidelines, the only forms that wait for a Save button. */
export function guardDrafts(): void {
  let submitting = false;
  addEventListener("submit", (event) => {
    submitting = !event.defaultPrevented;
  });
  addEventListener("beforeunload", (event) => {
    const guidelines = document.querySelector<HTMLTextAreaElement>("textarea#guidelines");
    const changed = document.querySelector(".save-bar.changed, #scheme :user-valid") !== null;
    if (!submitting && (changed || guidelines?.value !== guidelines?.defaultValue)) event.preventDefault();
  });
}
