import "htmx.org";
import { sendLeftovers } from "../editor/session/outbox";
import { applyTheme } from "../theme";
import { enableAssigning } from "./assigning";
import { guardDrafts } from "./drafts";
import { enhanceForms } from "./forms";
import { showNamesakes } from "./namesakes/main";
import { enableUpload } from "./upload";

applyTheme();
guardDrafts();
enhanceForms();

const upload = document.querySelector<HTMLFormElement>("form#upload");
if (upload) enableUpload(upload);
const namesakes = document.querySelector<HTMLElement>("#namesakes");
if (namesakes) showNamesakes(namesakes);
const assign = document.querySelector<HTMLButtonElement>("button#assign");
if (assign) enableAssigning(assign);

// htmx leaves the page as it is when a request fails, which would look like success.
function reportFailure(message: string): void {
  document.querySelector(".toast")?.remove();
  const toast = Object.assign(document.createElement("p"), { className: "toast failure", textContent: message });
  toast.setAttribute("role", "alert");
  document.body.append(toast);
}

const user = document.querySelector<HTMLElement>("[data-user]")?.dataset.user;
if (user) {
  void sendLeftovers(Number(user)).then(([stuck]) => {
    if (stuck) reportFailure(`Some of your changes to “${stuck.name}” are not saved yet. Open it to see why.`);
  });
}

addEventListener("htmx:sendError", () => reportFailure("The server cannot be reached, so that did not go through."));
addEventListener("htmx:responseError", () =>
  reportFailure("The server could not do that. Reload the page to see why."),
);
addEventListener("htmx:afterSwap", () => document.querySelector(".toast.failure")?.remove());
