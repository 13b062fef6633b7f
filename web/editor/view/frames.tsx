import type { JSX } from "preact";
import type { Box } from "./textview";

export function Frames({ boxes, kind, colour }: { boxes: Box[]; kind: string; colour?: string }): JSX.Element {
  return (
    <g class={kind} style={{ color: colour }}>
      {boxes.map(({ left, right, top, bottom }) => (
        <rect key={`${left} ${top}`} x={left - 2.5} y={top} width={right - left + 5} height={bottom - top} rx="4" />
      ))}
    </g>
  );
}
