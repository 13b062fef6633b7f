import type { JSX } from "preact";
import type { Span } from "../model/types";
import { Frames } from "../view/frames";
import type { Box } from "../view/textview";
import type { Inquiry } from "./inquiry";

/** Shows in the text what the question is about, and where each option leads. */
export function QuestionMarks({
  inquiry,
  boxesOf,
}: {
  inquiry: Inquiry;
  boxesOf(span: Span): Box[];
}): JSX.Element | null {
  const { current, pointed } = inquiry;
  if (!current || !inquiry.active) return null;
  const onSpan = current.topic === "span";
  return (
    <g>
      {!onSpan && <Frames kind="asked" boxes={current.spans.flatMap(boxesOf)} />}
      {current.options.flatMap((option, i) =>
        (pointed && pointed !== option ? [] : (option.spans ?? [])).map((span) => {
          // Spans that differ at one end would hide each other's frames.
          const margin = onSpan ? 2 * i : 0;
          const boxes = boxesOf(span).map((box) => ({ ...box, top: box.top - margin, bottom: box.bottom + margin }));
          const [first] = boxes;
          return (
            first && (
              <g key={`${option.id} ${span[0]?.start}`} class="offered">
                <Frames kind="" boxes={boxes} />
                <text x={first.left + (onSpan ? 12 * i : 0)} y={first.top - 3}>
                  {i + 1}
                </text>
              </g>
            )
          );
        }),
      )}
    </g>
  );
}
