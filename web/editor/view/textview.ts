import type { Layer } from "../model/layer";
import type { DocumentText } from "../model/text";
import type { Range as TextRange } from "../model/types";
import { colourOf } from "./colours";
import { segmentsOf } from "./paint";

/** A rectangle in the coordinates of the text's container. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

// Sections are laid out only when they come near, and until then have an estimated height.
const linesPerSection = 60;
const charactersPerLine = 75;

/** Shows the text. Only the blocks near the screen carry marks, so length costs next to nothing. */
export class TextView {
  /** The positions of the blocks on or near the screen. */
  readonly near = new Set<number>();
  private readonly elements: HTMLElement[];
  private readonly positions = new Map<Element, number>();
  private readonly painted = new Map<number, unknown[]>();
  private readonly looks = new Map<number, string>();
  private readonly mentionsOf = new WeakMap<Element, string[]>();

  constructor(
    readonly container: HTMLElement,
    readonly scroller: HTMLElement,
    private readonly text: DocumentText,
    moved: () => void,
  ) {
    const margin = { root: scroller, rootMargin: "500px 0px" };
    const blockWatcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        this.near[isIntersecting ? "add" : "delete"](this.positions.get(target) ?? 0);
      }
      moved();
    }, margin);
    // The browser tests everything that is watched at every frame, so blocks are watched only near the screen.
    const sectionWatcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting, intersectionRect: area } of entries) {
        for (const element of target.children) {
          blockWatcher[isIntersecting ? "observe" : "unobserve"](element);
          // Waiting for the other watcher would show a frame without marks after a jump.
          const box = isIntersecting && element.getBoundingClientRect();
          this.near[box && box.top < area.bottom && area.top < box.bottom ? "add" : "delete"](
            this.positions.get(element) ?? 0,
          );
        }
      }
      moved();
    }, margin);

    const sections: { element: HTMLElement; lines: number }[] = [];
    this.elements = text.blocks.map((block, position) => {
      const element = Object.assign(document.createElement("p"), { dir: "auto", textContent: text.slice(block) });
      if (block.speaker) element.dataset.speaker = block.speaker;
      this.positions.set(element, position);
      let section = sections.at(-1);
      if (!section || section.lines > linesPerSection) {
        section = { element: Object.assign(document.createElement("div"), { className: "section" }), lines: 0 };
        sections.push(section);
      }
      section.lines += Math.ceil((block.end - block.start) / charactersPerLine) + 0.35;
      return section.element.appendChild(element);
    });
    for (const { element, lines } of sections) {
      element.style.containIntrinsicBlockSize = `auto ${lines}lh`;
      sectionWatcher.observe(element);
    }
    container.replaceChildren(...sections.map(({ element }) => element));
    new ResizeObserver(moved).observe(container);
  }

  paint(layer: Layer): void {
    for (const position of this.near) {
      const block = this.text.blocks[position];
      if (!block) continue;
      const mentions = layer.inBlock(position);
      const picture = mentions.flatMap((m) => [m, colourOf(layer, m.entity)]);
      const painted = this.painted.get(position) ?? [];
      if (picture.length === painted.length && picture.every((part, i) => part === painted[i])) continue;
      this.painted.set(position, picture);
      const segments = segmentsOf(layer, block, mentions);
      // The server's answer brings new records that look the same.
      const look = JSON.stringify(segments);
      if (this.looks.get(position) === look) continue;
      this.looks.set(position, look);
      this.elements[position]?.replaceChildren(
        ...segments.map((segment) => {
          if (segment.mentions.length === 0) return this.text.slice(segment);
          const mark = Object.assign(document.createElement("span"), { textContent: this.text.slice(segment) });
          mark.style.background = segment.lines;
          if (segment.sign) mark.dataset.sign = segment.sign;
          this.mentionsOf.set(mark, segment.mentions);
          return mark;
        }),
      );
    }
  }

  /** Returns the ids of the mentions under an element, the shortest first. */
  mentionsAt(target: EventTarget | null): string[] {
    return (target instanceof Element && this.mentionsOf.get(target)) || [];
  }

  /** Converts a place in the page to an offset, if it is in the text. */
  offsetAt(node: Node, within: number): number | undefined {
    const element = (node instanceof Element ? node : node.parentElement)?.closest("p");
    const block = element && this.text.blocks[this.positions.get(element) ?? -1];
    if (!element || !block) return undefined;
    const lead = new Range();
    lead.setStart(element, 0);
    lead.setEnd(node, within);
    return this.text.offset(this.text.units(block.start) + lead.toString().length);
  }

  /** Returns a box for each line of a range, in the blocks that are near the screen. */
  boxes(range: TextRange): Box[] {
    const origin = this.container.getBoundingClientRect();
    const boxes: Box[] = [];
    for (let position = this.text.blockAt(range.start); position <= this.text.blockAt(range.end); position++) {
      if (!this.near.has(position)) continue;
      for (const rect of this.rects(position, range)) {
        const box = {
          left: rect.left - origin.left,
          right: rect.right - origin.left,
          top: rect.top - origin.top,
          bottom: rect.bottom - origin.top,
        };
        const last = boxes.at(-1);
        // Pieces of a line join unless text of the other direction lies between them.
        if (last && Math.abs(last.top - box.top) < 8 && box.left < last.right + 2 && last.left < box.right + 2) {
          Object.assign(last, { left: Math.min(last.left, box.left), right: Math.max(last.right, box.right) });
        } else boxes.push(box);
      }
    }
    return boxes;
  }

  private *rects(position: number, range: TextRange): Generator<DOMRect> {
    const [from, to] = [this.text.units(range.start), this.text.units(range.end)];
    let at = this.text.units(this.text.blocks[position]?.start ?? 0);
    for (const child of this.elements[position]?.childNodes ?? []) {
      const node = child instanceof Text ? child : child.firstChild;
      const size = node?.textContent?.length ?? 0;
      const [start, end] = [Math.max(from - at, 0), Math.min(to - at, size)];
      if (node && start < end) {
        const piece = new Range();
        piece.setStart(node, start);
        piece.setEnd(node, end);
        yield* [...piece.getClientRects()].filter((rect) => rect.width > 0);
      } else if (from === to && at === from && size === 0 && child instanceof Element) {
        const { x, y, width, height } = child.getBoundingClientRect();
        yield new DOMRect(x, y, width, height - Number.parseFloat(getComputedStyle(child).paddingBottom));
      }
      at += size;
    }
  }

  /** Scrolls, if need be, so that a range is in view with some text around it. */
  reveal(range: TextRange, layer: Layer): void {
    const position = this.text.blockAt(range.start);
    if (!this.near.has(position)) {
      this.elements[position]?.scrollIntoView({ block: "center" });
      this.near.add(position);
      this.paint(layer);
    }
    const [box] = this.boxes(range);
    const { scrollTop, clientHeight } = this.scroller;
    const top = (box?.top ?? scrollTop) + this.container.offsetTop;
    if (box && (top < scrollTop + clientHeight * 0.12 || top > scrollTop + clientHeight * 0.8)) {
      this.scroller.scrollTop = top - clientHeight * 0.4;
    }
  }

  isRightToLeft(offset: number): boolean {
    return this.elements[this.text.blockAt(offset)]?.matches(":dir(rtl)") ?? false;
  }

  /** Returns the offset of the first block on the screen. */
  firstVisible(): number {
    const top = this.scroller.getBoundingClientRect().top;
    const visible = [...this.near].filter((i) => (this.elements[i]?.getBoundingClientRect().bottom ?? 0) > top + 40);
    return this.text.blocks[Math.min(...visible)]?.start ?? 0;
  }
}
