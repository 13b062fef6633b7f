import type { Editor } from "../editor";
import { colourOf } from "./colours";
import type { TextView } from "./textview";

let drawn: unknown[] = [];

/** Marks along the scrollbar where the selected entity is mentioned. */
export function drawTicks(canvas: HTMLCanvasElement, editor: Editor, view: TextView): void {
  const subject = [editor.chain, editor.mention, document.documentElement.style.colorScheme, innerHeight];
  if (subject.every((part, i) => part === drawn[i])) return;
  drawn = subject;
  canvas.style.color = colourOf(editor.layer, editor.mention?.entity);
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.fillStyle = getComputedStyle(canvas).color;
  const { container, scroller } = view;
  const scale = scroller.clientHeight / scroller.scrollHeight;
  const [top, height] = [scroller.offsetTop + container.offsetTop * scale, container.offsetHeight * scale];
  for (const mention of editor.chain?.members ?? []) {
    const y = Math.round(top + ((mention.span[0]?.start ?? 0) / editor.text.length) * height);
    pen.fillRect(mention === editor.mention ? 0 : canvas.width / 3, y, canvas.width, 3);
  }
}
