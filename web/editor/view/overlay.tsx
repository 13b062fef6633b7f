import type { JSX } from "preact";
import { cursorRange } from "../actions/cursor";
import type { Editor } from "../editor";
import { QuestionMarks } from "../inquiry/marks";
import { extent } from "../model/span";
import type { Mention, Span } from "../model/types";
import { highlightOf } from "./colours";
import { Frames } from "./frames";
import type { Box, TextView } from "./textview";

interface Props {
  editor: Editor;
  view: TextView;
}

interface Pointer {
  kind: "same" | "or" | "and" | "bridge" | "deixis" | "relation";
  /** What the arc says in place of its kind. */
  label?: string;
  span: Span;
  entity?: string;
}

/** Lists where the selected mention points, each with the style of its arc. */
function pointersOf({ layer }: Editor, mention: Mention): Pointer[] {
  const readings = layer.readings(mention);
  return readings.flatMap((reading): Pointer[] => {
    const to = (kind: Pointer["kind"], id: string): Pointer[] => {
      const target = layer.mentions.get(id);
      return target ? [{ kind, span: target.span, entity: target.entity }] : [];
    };
    const kind = reading.kind === "sum" ? "and" : readings.length > 1 ? "or" : "same";
    return [
      ...(reading.antecedents ?? []).flatMap((id) => to(kind, id)),
      ...(reading.bridges ?? []).flatMap((bridge) => to("bridge", bridge.anchor)),
      ...(reading.segments ?? []).map((span): Pointer => ({ kind: "deixis", span })),
    ];
  });
}

function Arc({ from, to, pointer, colour }: { from: Box; to: Box; pointer: Pointer; colour: string }): JSX.Element {
  const middle = (box: Box): number => Math.min((box.left + box.right) / 2, box.left + 60);
  const [x1, y1, x2] = [middle(from), from.top, middle(to)];
  const y2 = to.top;
  // The arc rises over both ends, and bows aside when one is right above the other.
  const peak = Math.min(y1, y2) - 14 - Math.min(Math.abs(x2 - x1) / 25, 10);
  const bow = Math.abs(y2 - y1) > 8 && Math.abs(x2 - x1) < 60 ? 70 : 0;
  const [c1, c2] = y2 < y1 ? [Math.max(peak, y1 - 90), peak] : [peak, Math.max(peak, y2 - 90)];
  return (
    <g class={`arc ${pointer.kind}`} style={{ color: colour }}>
      <path d={`M${x1} ${y1}C${x1 + bow} ${c1} ${x2 + bow / 2} ${c2} ${x2} ${y2}`} />
      <circle cx={x2} cy={y2} r="3" />
      {pointer.kind !== "same" && (
        <text x={(x1 + x2) / 2 + (9 * bow) / 16} y={(y1 + y2 + 3 * (c1 + c2)) / 8}>
          {pointer.label ?? pointer.kind}
        </text>
      )}
    </g>
  );
}

function RelationMarks({ editor, boxesOf }: { editor: Editor; boxesOf(span: Span): Box[] }): JSX.Element | null {
  if (!editor.relation) return null;
  const { relation, from, to } = editor.relation;
  const [start, end] = [from, to].map((m) => boxesOf(m.head ?? m.span)[0]);
  const pointer: Pointer = { kind: "relation", label: relation.type, span: to.span };
  return (
    <>
      {[from, to].map((m, i) => (
        <Frames key={i} kind="selected" boxes={boxesOf(m.span)} colour={highlightOf(editor.layer, m.entity)} />
      ))}
      {start && end && <Arc from={start} to={end} pointer={pointer} colour="var(--accent)" />}
    </>
  );
}

/** Draws the selection over the text: its entity, its arcs and the handles that resize it. */
export function Overlay({ editor, view }: Props): JSX.Element {
  const { layer, mention, chain } = editor;
  const boxesOf = (span: Span): Box[] => span.flatMap((range) => view.boxes(range));
  const colour = highlightOf(layer, mention?.entity);
  const nearby = new Set([...view.near].flatMap((block) => layer.inBlock(block)));
  const siblings = [...nearby]
    .filter((m) => chain && m.entity === chain.entity.id)
    .map((m) => ({ m, boxes: boxesOf(m.span) }));
  const own = mention ? boxesOf(editor.stretch ? [editor.stretch] : mention.span) : [];
  const [first, last] = [own[0], own.at(-1)];
  const cursor = cursorRange(editor);
  const rightToLeft = mention && view.isRightToLeft(extent(mention.span).start);

  return (
    <svg aria-hidden="true">
      {siblings.map(({ m, boxes }) => (
        <Frames key={m.id} kind="sibling" boxes={boxes} colour={colour} />
      ))}
      {editor.selected.slice(1).map((m) => (
        <Frames key={m.id} kind="selected" boxes={boxesOf(m.span)} colour={highlightOf(layer, m.entity)} />
      ))}
      <Frames kind="selected" boxes={own} colour={colour} />
      {mention &&
        pointersOf(editor, mention).map((pointer) => {
          const boxes = boxesOf(pointer.span);
          const tone = pointer.kind === "deixis" ? "var(--accent)" : highlightOf(layer, pointer.entity);
          return (
            <g key={`${pointer.kind} ${JSON.stringify(pointer.span)}`}>
              {pointer.entity !== mention.entity && <Frames kind="target" boxes={boxes} colour={tone} />}
              {first && boxes[0] && <Arc from={first} to={boxes[0]} pointer={pointer} colour={tone} />}
            </g>
          );
        })}
      {siblings.map(
        ({ m, boxes: [box] }) =>
          box &&
          chain &&
          m !== mention &&
          !editor.text.phrase(m.span).includes(chain.label) && (
            <text key={m.id} class="name" x={box.left} y={box.top - 2} style={{ color: colour }}>
              {chain.label.length > 24 ? `${[...chain.label].slice(0, 22).join("")}…` : chain.label}
            </text>
          ),
      )}
      {editor.session.present.map(({ name, own, mention: id }, i) => {
        const boxes = boxesOf(layer.mentions.get(id ?? "")?.span ?? []);
        const end = boxes.at(-1);
        return (
          end && (
            <g key={i} class="other">
              <Frames kind="" boxes={boxes} />
              <text x={end.right + 2} y={end.top - 2} text-anchor="end">
                {own ? "other window" : name}
              </text>
            </g>
          )
        );
      })}
      <RelationMarks editor={editor} boxesOf={boxesOf} />
      {editor.inquiry && <QuestionMarks inquiry={editor.inquiry} boxesOf={boxesOf} />}
      {cursor && <Frames kind="cursor" boxes={view.boxes(cursor)} />}
      {first && last && !editor.prompt && (
        <g style={{ color: colour }}>
          <Handle edge="start" x={rightToLeft ? first.right + 2 : first.left - 2} box={first} />
          <Handle edge="end" x={rightToLeft ? last.left - 2 : last.right + 2} box={last} />
        </g>
      )}
    </svg>
  );
}

function Handle({ edge, x, box }: { edge: "start" | "end"; x: number; box: Box }): JSX.Element {
  return <circle class="handle" data-edge={edge} cx={x} cy={box.bottom} r="3.5" />;
}
