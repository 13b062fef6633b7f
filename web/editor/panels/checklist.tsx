import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { count } from "../../words";
import type { Range } from "../model/types";
import type { Props } from "./parts";

export interface Line {
  id: string;
  range: Range;
  note?: string;
}

interface ChecklistProps extends Props {
  lines: Line[];
  chosen: Set<string>;
  choose(chosen: Set<string>): void;
  children: ComponentChildren;
}

const pageSize = 200;

/** Places in the text, aligned on their words, to tick and then act on with the buttons given as children. */
export function Checklist({ editor, lines, chosen, choose, children }: ChecklistProps): JSX.Element {
  const [limit, setLimit] = useState(pageSize);
  const list = useRef<HTMLDivElement>(null);
  const moveFocus = (event: KeyboardEvent): void => {
    const boxes = [...(list.current?.querySelectorAll("input") ?? [])];
    const at = boxes.findIndex((box) => box.matches(":focus"));
    const primary = list.current?.parentElement?.querySelector<HTMLElement>(".row > .primary");
    if (event.key === "Enter" && at >= 0) primary?.click();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp")
      boxes[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    else return;
    event.preventDefault();
  };
  const all = lines.length > 0 && lines.every((line) => chosen.has(line.id));
  const toggle = (id: string): void =>
    choose(new Set(chosen.has(id) ? [...chosen].filter((other) => other !== id) : [...chosen, id]));
  return (
    <>
      <div class="row">
        <label class="check clipped">
          <input
            type="checkbox"
            checked={all}
            onChange={() => choose(new Set(all ? [] : lines.map((line) => line.id)))}
          />
          {chosen.size.toLocaleString("en")} of {count(lines.length, "place")} chosen
        </label>
        {children}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the boxes inside. */}
      <div ref={list} class="card concordance" onKeyDown={moveFocus}>
        {lines.slice(0, limit).map(({ id, range, note }, i) => {
          const { before, text, after } = editor.text.excerpt(range);
          return (
            <label key={id}>
              <input type="checkbox" autofocus={i === 0} checked={chosen.has(id)} onChange={() => toggle(id)} />
              <span class="line" dir="auto">
                <span class="before">
                  <span>{before}</span>
                </span>
                <span class="clipped">
                  <mark>{text}</mark>
                  {after}
                </span>
              </span>
              <span class="clipped muted small">{note}</span>
            </label>
          );
        })}
        {lines.length > limit && (
          <button type="button" class="quiet" onClick={() => setLimit(limit + pageSize)}>
            Show more
          </button>
        )}
      </div>
      <p class="muted small">
        In the list, <kbd>↑</kbd> <kbd>↓</kbd> move, <kbd>Space</kbd> ticks and <kbd>↵</kbd> presses the green button.
      </p>
    </>
  );
}
