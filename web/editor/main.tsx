import { render } from "preact";
import { pathOf } from "../site";
import { applyTheme } from "../theme";
import { followAddress } from "./address";
import { get } from "./api";
import { rank } from "./candidates";
import { Editor } from "./editor";
import { type Adjudication, type Comparison, Inquiry } from "./inquiry/inquiry";
import { InquiryList } from "./inquiry/list";
import { listenToKeys } from "./keyboard";
import { Banner } from "./panels/banner";
import { Details } from "./panels/details";
import { Dialogs } from "./panels/dialogs";
import { prepareFinding } from "./panels/entities";
import { Toolbar } from "./panels/toolbar";
import { Lists } from "./relations/list";
import { openSession } from "./session/open";
import { sendLeftovers } from "./session/outbox";
import type { Session } from "./session/session";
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

const query = new URLSearchParams(location.search);

/** Fetches the questions of the comparison or the adjudication that the address asks for. */
function fetchQuestions({ identity, at, live }: Session): Promise<Adjudication | Comparison> | undefined {
  const [path, against] = [`/documents/${identity.document}`, query.get("against")];
  if (against) return get(`${path}/comparison`, { ...at, against });
  return live && identity.layer === "adjudicated" ? get(`${path}/adjudication`) : undefined;
}

async function start(session: Session): Promise<void> {
  const questions = await fetchQuestions(session);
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
    const { inquiry } = editor;
    render(
      inquiry ? <InquiryList editor={editor} inquiry={inquiry} /> : <Lists editor={editor} />,
      element("entities"),
    );
    render(<Details editor={editor} />, element("details"));
    render(<Dialogs editor={editor} />, element("dialogs"));
    render(<Banner editor={editor} />, element("banner"));
    updateAddress();
  });
  const view = new TextView(element("text"), element("scroller"), session.text, drawText);
  view.container.append(overlay);
  editor.firstVisible = () => view.firstVisible();
  assignColours(session.layer);
  editor.inquiry = questions && new Inquiry(editor, questions);
  editor.inquiry?.begin(query.has("at") ? Number(query.get("at")) : undefined);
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
    for (const { name, document, layer = "" } of stuck) {
      const offer = { label: "Open it", run: () => location.assign(pathOf(`/documents/${document}?layer=${layer}`)) };
      editor.notify({ message: `Some of your changes to “${name}” are not saved yet.`, problem: true, offer });
    }
  });
  // The server loads its model at the first question, which should not be the user's.
  if (!editor.mention && session.layer.ordered[0]) void rank(session, session.layer.ordered[0].id);
}

applyTheme();
const { project, document: id, name = "", user } = element("editor").dataset;
const layer = query.get("layer") || undefined;
openSession({ project: Number(project), document: Number(id), name, user: Number(user), layer })
  .then(start)
  .catch((error: unknown) => {
    element("text").textContent = `This document could not be loaded. ${error instanceof Error ? error.message : ""}`;
  });
