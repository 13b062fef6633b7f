import { render } from "preact";
import { get } from "./api";
import { Editor } from "./editor";
import { listenToKeys } from "./keyboard";
import { DocumentText } from "./model/text";
import type { StoredText, WorkingLayer } from "./model/types";
import { Details } from "./panels/details";
import { Dialogs } from "./panels/dialogs";
import { EntityList } from "./panels/entities";
import { Toolbar } from "./panels/toolbar";
import { type Identity, Session } from "./session";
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

async function openSession(): Promise<Session> {
  const { project, document, name = "", user } = element("editor").dataset;
  const identity: Identity = { project: Number(project), document: Number(document), name, user: Number(user) };
  const [text, layer] = await Promise.all([
    get<StoredText>(`/documents/${document}/text`),
    get<WorkingLayer>(`/documents/${document}/layer`),
  ]);
  return new Session(identity, new DocumentText(text), layer);
}

/** Keeps the selected mention in the address, so that it can be shared and returned to. */
function followAddress(editor: Editor): () => void {
  const open = (): void => {
    const mention = editor.layer.mentions.get(decodeURIComponent(location.hash.slice(1)));
    if (mention) editor.select(mention);
  };
  addEventListener("hashchange", open);
  open();
  let timer = 0;
  return () => {
    // Browsers limit how often a page may change its address.
    clearTimeout(timer);
    timer = setTimeout(() => {
      history.replaceState(null, "", editor.mention ? `#${encodeURIComponent(editor.mention.id)}` : location.pathname);
    }, 150);
  };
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
    drawTicks(element("ticks"), editor);
    view.container.classList.toggle("asking", editor.prompt !== undefined);
    render(<Toolbar editor={editor} />, element("toolbar"));
    render(<EntityList editor={editor} />, element("entities"));
    render(<Details editor={editor} />, element("details"));
    render(<Dialogs editor={editor} />, element("dialogs"));
    updateAddress();
  });
  const view = new TextView(element("text"), element("scroller"), session.text, drawText);
  view.container.append(overlay);
  assignColours(session.layer);
  const updateAddress = followAddress(editor);
  listenToKeys(editor, () => view.firstVisible());
  listenToPointer(editor, view);
  addEventListener("beforeunload", (event) => session.atRisk && event.preventDefault());
  // After a click, keys belong to the text again, or Enter would press that button a second time.
  addEventListener("click", ({ target, detail }) => {
    const pressed = target instanceof Element && target.closest("button, summary");
    if (pressed && detail > 0 && !editor.dialog && !editor.prompt) view.scroller.focus({ preventScroll: true });
  });
  view.scroller.focus();
  editor.changed();
}

openSession().then(start, (error: unknown) => {
  element("text").textContent = `This document could not be loaded. ${error instanceof Error ? error.message : ""}`;
});
