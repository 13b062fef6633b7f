import { render } from "preact";
import { applyTheme } from "../theme";
import { followAddress } from "./address";
import { rank } from "./candidates";
import { Editor } from "./editor";
import { listenToKeys } from "./keyboard";
import { Details } from "./panels/details";
import { Dialogs } from "./panels/dialogs";
import { EntityList, prepareFinding } from "./panels/entities";
import { PastBanner } from "./panels/timeline";
import { Toolbar } from "./panels/toolbar";
import { openSession } from "./session/open";
import { sendLeftovers } from "./session/outbox";
import type { Session } from "./session/session";
import { Tutorial } from "./tutorial/tutorial";
import { assignColours } from "./view/colours";
import { Overlay } from "./view/overlay";
import { listenToPointer } from "./view/pointer";
import { TextView } from "./view/textview";
import { drawTicks } from "./view/ticks";

function element<T extends HTMLElement>(id: string): T {
  const found = document.querySelector<T>(`#${id}`);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

function start(session: Session): void {
  const overlay = Object.assign(document.createElement("div"), { className: "overlay" });
  const drawText = (): void => {
    view.paint(editor.layer);
    if (editor.reveal) view.reveal(editor.reveal, editor.layer);
    editor.reveal = undefined;
    render(<Overlay editor={editor} view={view} />, overlay);
  };
  const editor: Editor = new Editor(session, () => {
    drawText();
    drawTicks(element("ticks"), editor, view);
    view.container.classList.toggle("asking", editor.prompt !== undefined);
    render(<Toolbar editor={editor} />, element("toolbar"));
    render(<EntityList editor={editor} />, element("entities"));
    render(<Details editor={editor} />, element("details"));
    render(<Dialogs editor={editor} />, element("dialogs"));
    if (session.state === "practice") render(<Tutorial editor={editor} />, element("banner"));
    if (session.state === "past") render(<PastBanner editor={editor} />, element("banner"));
    updateAddress();
  });
  const view = new TextView(element("text"), element("scroller"), session.text, drawText);
  view.container.append(overlay);
  editor.firstVisible = () => view.firstVisible();
  assignColours(session.layer);
  const updateAddress = followAddress(editor);
  listenToKeys(editor);
  listenToPointer(editor, view);
  // After a click, keys belong to the text again, or Enter would press that button a second time.
  addEventListener("click", ({ target, detail }) => {
    const pressed = target instanceof Element && target.closest("button, summary");
    const typing = document.activeElement?.matches("input, textarea");
    if (pressed && detail > 0 && !typing && !editor.dialog) view.scroller.focus({ preventScroll: true });
  });
  // Fields save when they lose the focus, which leaving the page does not do.
  addEventListener("beforeunload", () => view.scroller.focus({ preventScroll: true }));
  view.scroller.focus();
  editor.changed();
  void prepareFinding(editor);
  void sendLeftovers(session.identity.user, session.live ? session.identity.document : undefined).then((stuck) => {
    for (const { name, document } of stuck) {
      const offer = { label: "Open it", run: () => location.assign(`/documents/${document}`) };
      editor.notify({ message: `Some of your changes to “${name}” are not saved yet.`, problem: true, offer });
    }
  });
  // The server loads its model at the first question, which should not be the user's.
  if (!editor.mention && session.layer.ordered[0]) void rank(session, session.layer.ordered[0].id);
}

applyTheme();
const { project, document: id, name = "", user } = element("editor").dataset;
openSession({ project: Number(project), document: Number(id), name, user: Number(user) }).then(
  start,
  (error: unknown) => {
    element("text").textContent = `This document could not be loaded. ${error instanceof Error ? error.message : ""}`;
  },
);
