import type { JSX } from "preact";
import { percent } from "../../words";
import type { Command } from "../commands";
import { inTextOrder } from "../model/layer";
import { extent } from "../model/span";
import type { Mention, Statement } from "../model/types";
import { CommandButton, type Props, Swatch } from "../panels/parts";
import { relationCommands } from "./commands";
import { labelOf, type Placed } from "./model";

function End({
  editor,
  title,
  mention,
  change,
}: Props & { title: string; mention: Mention; change: Command }): JSX.Element {
  return (
    <div class="property">
      <span>{title}</span>
      <span class="row">
        <button type="button" class="quiet end" title="Select this mention" onClick={() => editor.select(mention)}>
          <Swatch editor={editor} entity={mention.entity} />
          <strong class="clipped" dir="auto">
            {labelOf(editor, mention.id)}
          </strong>
        </button>
        <CommandButton editor={editor} command={change}>
          Change…
        </CommandButton>
      </span>
    </div>
  );
}

/** Shows a statement with the heads of both its mentions marked. */
function Stated({ editor, statement }: Props & { statement: Statement }): JSX.Element | null {
  const { layer, text } = editor;
  const mentions = [statement.from, statement.to].flatMap((id) => layer.mentions.get(id) ?? []).sort(inTextOrder);
  const [first, second] = mentions.map((m) => extent(m.head ?? m.span)).sort((a, b) => a.start - b.start);
  if (!first || !second) return null;
  const rest = { start: Math.max(first.end, second.start), end: Math.max(first.end, second.end) };
  const show = (): void => {
    editor.reveal = first;
    editor.changed();
  };
  return (
    <button type="button" class="found" title="Show it in the text" onClick={show}>
      <span class="quoted" dir="auto">
        {text.excerpt(first).before}
        <mark>{text.slice(first)}</mark>
        {text.slice({ start: first.end, end: rest.start })}
        <mark>{text.slice(rest)}</mark>
        {text.excerpt(rest).after}
      </span>
    </button>
  );
}

/** Takes the place of the details while a relation is selected. */
export function RelationPanel({ editor, placed }: Props & { placed: Placed }): JSX.Element {
  const { relation, from, to } = placed;
  const button = (command: Command, label: string, primary = false): JSX.Element => (
    <CommandButton editor={editor} command={command} primary={primary}>
      {label}
    </CommandButton>
  );
  return (
    <>
      <section class="panel heading">
        <div class="row">
          <h2 id="selection" class="selection clipped" aria-live="polite">
            {relation.type}
          </h2>
          {relation.status && (
            <span class="pill open">Suggested{relation.confidence ? ` · ${percent(relation.confidence)}` : ""}</span>
          )}
        </div>
        <div class="buttons">
          {relation.status && button(relationCommands.accept, "Confirm", true)}
          {button(relationCommands.remove, "Delete")}
          {relation.status && button(relationCommands.skip, "Skip")}
        </div>
      </section>
      <section id="relation" class="panel">
        <End editor={editor} title="From" mention={from} change={relationCommands.from} />
        <div class="property">
          <span>Type</span>
          <span class="row">
            <span class="kind">{relation.subtype ?? relation.type}</span>
            {button(relationCommands.retype, "Change…")}
          </span>
        </div>
        <End editor={editor} title="To" mention={to} change={relationCommands.to} />
        {from.entity === to.entity && <p class="notice problem">Both ends are now one entity.</p>}
        <div class="buttons">
          {button(relationCommands.reverse, "Reverse")}
          {editor.layer.relations.size > 1 && button(relationCommands.previous, "Previous")}
          {editor.layer.relations.size > 1 && button(relationCommands.next, "Next")}
        </div>
      </section>
      <section class="panel">
        <h2 class="panel-title">Where the text says so</h2>
        {relation.statements?.map((statement) => (
          <Stated key={statement.id} editor={editor} statement={statement} />
        ))}
        {!relation.statements?.length && <p class="muted">In no one sentence.</p>}
      </section>
    </>
  );
}
