import { linkTo } from "../actions/links";
import { chooseWords, resize, withEdge } from "../actions/spans";
import type { Editor } from "../editor";
import { extent } from "../model/span";
import type { Range, Span } from "../model/types";
import type { TextView } from "./textview";

/** Turns clicks and drags in the text into selections and edits. */
export function listenToPointer(editor: Editor, view: TextView): void {
  view.container.addEventListener("mousedown", (down) => {
    if (down.button !== 0) return;
    view.scroller.focus({ preventScroll: true });
    const edge = down.target instanceof SVGElement ? down.target.dataset.edge : undefined;
    // Left alone, these would stretch the browser's own selection.
    if (edge || down.shiftKey || down.detail > 2) down.preventDefault();
    if (edge === "start" || edge === "end") dragEdge(editor, view, edge);
    else {
      const from = offsetUnder(view, down);
      const released = (up: MouseEvent): void => {
        // The browser's own selection does not outlive a redrawing of the marks, which news can bring at any time.
        const to = Math.hypot(up.x - down.x, up.y - down.y) > 4 && up.detail < 2 ? offsetUnder(view, up) : undefined;
        const swept = from !== undefined && to !== undefined && from !== to;
        release(editor, view, up, swept ? { start: Math.min(from, to), end: Math.max(from, to) } : selectedRange(view));
      };
      addEventListener("mouseup", released, { once: true });
    }
  });
}

function release(editor: Editor, view: TextView, event: MouseEvent, dragged: Range | undefined): void {
  getSelection()?.removeAllRanges();
  const under = view.mentionsAt(event.target).flatMap((id) => editor.layer.mentions.get(id) ?? []);
  // Quick clicks on a mention step outwards; on plain text they mark a word.
  if (dragged && (event.detail < 2 || under.length === 0)) {
    const range = event.altKey ? dragged : editor.text.snapped(dragged);
    if (range) chooseWords(editor, range);
    return;
  }
  const between = event.altKey ? offsetUnder(view, event) : undefined;
  if (between !== undefined) {
    chooseWords(editor, { start: between, end: between });
    return;
  }
  const { prompt } = editor;
  const [innermost] = under;
  if (prompt?.asks === "words") {
    const word = editor.text.tokens[editor.text.tokenFrom(offsetUnder(view, event) ?? Infinity)];
    if (word) chooseWords(editor, word);
  } else if (prompt?.asks === "mention") {
    const target = under.find((m) => m !== editor.mention);
    editor.focus("#finder");
    if (!target) return;
    editor.ask(undefined);
    prompt.answer(target);
  } else if (innermost && event.shiftKey && editor.mention) linkTo(editor, innermost);
  else if (innermost && (event.ctrlKey || event.metaKey)) editor.toggle(innermost);
  else editor.select(under[editor.mention ? under.indexOf(editor.mention) + 1 : 0] ?? innermost, false);
}

function selectedRange(view: TextView): Range | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const [start, end] = [view.offsetAt(startContainer, startOffset), view.offsetAt(endContainer, endOffset)];
  return start !== undefined && end !== undefined && start < end ? { start, end } : undefined;
}

function offsetUnder(view: TextView, event: MouseEvent): number | undefined {
  const caret = document.caretPositionFromPoint(event.clientX, event.clientY);
  return caret ? view.offsetAt(caret.offsetNode, caret.offset) : undefined;
}

function dragEdge(editor: Editor, view: TextView, edge: "start" | "end"): void {
  const { mention, text } = editor;
  if (!mention) return;
  let span: Span = mention.span;
  const dragging = new AbortController();
  const move = (event: MouseEvent): void => {
    const offset = offsetUnder(view, event);
    if (offset === undefined) return;
    const token = text.tokens[edge === "start" ? text.tokenFrom(offset) : text.tokenBefore(offset)];
    span = withEdge(mention.span, edge, event.altKey ? offset : token?.[edge]) ?? span;
    editor.stretch = extent(span);
    editor.changed();
  };
  const drop = (): void => {
    dragging.abort();
    view.container.classList.remove("resizing");
    editor.stretch = undefined;
    resize(editor, mention, span);
    editor.changed();
  };
  view.container.classList.add("resizing");
  addEventListener("mousemove", move, { signal: dragging.signal });
  addEventListener("mouseup", drop, { signal: dragging.signal });
}
