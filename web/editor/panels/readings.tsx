import type { ComponentChildren, JSX } from "preact";
import { askAnchor, askPart, changeReading, putFirst, setReadings } from "../actions/readings";
import { applies } from "../model/checks";
import { extent } from "../model/span";
import type { Bridge, Mention, Reading } from "../model/types";
import { Field, type Props, Quoted, Swatch } from "./parts";
import { Reasons } from "./reasons";

interface ReadingProps extends Props {
  mention: Mention;
  reading: Reading;
  position: number;
}

function Remove({ label, run }: { label: string; run(): void }): JSX.Element {
  return (
    <button type="button" class="quiet icon" title={label} aria-label={label} onClick={run}>
      ×
    </button>
  );
}

/** Shows what a pointer leads to, in its sentence, since it may be far off the screen. */
function Target({ editor, id, children }: Props & { id: string; children?: ComponentChildren }): JSX.Element | null {
  const target = editor.layer.mentions.get(id);
  if (!target) return null;
  return (
    <div class="target">
      <button type="button" class="found" title="Go there" onClick={() => editor.select(target)}>
        <span class="row">
          <Swatch editor={editor} entity={target.entity} />
          <strong class="clipped" dir="auto">
            {editor.layer.chain(target.entity)?.label ?? editor.text.phrase(target.span)}
          </strong>
        </span>
        <Quoted {...editor.text.excerpt(extent(target.span))} />
      </button>
      {children}
    </div>
  );
}

function Bridges({ editor, mention, reading, position }: ReadingProps): JSX.Element {
  const { bridges = [] } = reading;
  const set = (changed: Bridge[]): void => changeReading(editor, mention, position, { bridges: changed });
  return (
    <>
      {bridges.map((bridge, i) => (
        <div key={bridge.anchor} class="bridge">
          <h3>Related to</h3>
          <Target editor={editor} id={bridge.anchor}>
            <Remove label="Remove this bridge" run={() => set(bridges.toSpliced(i, 1))} />
          </Target>
          <Field
            label="Relation"
            value={bridge.relation}
            options={editor.session.scheme.bridgeRelations}
            set={(relation) => set(bridges.with(i, { ...bridge, relation }))}
          />
        </div>
      ))}
    </>
  );
}

function heading({ kind, antecedents }: Reading): string {
  if (kind === "same") return antecedents?.length ? "Same as" : "Mentioned before, with no antecedent named";
  return {
    new: "A new entity",
    "non-referring": "Refers to nothing",
    sum: "These together",
    deixis: "What this passage says",
  }[kind ?? "new"];
}

/** What the rest of the panel does for the first reading. */
function FurtherReading({ editor, mention, reading, position }: ReadingProps): JSX.Element {
  const { attributes = [], bridging } = editor.session.scheme;
  const set = (name: string, value: string): void => {
    const values = Object.entries({ ...reading.attributes, [name]: value }).filter(([, kept]) => kept);
    changeReading(editor, mention, position, { attributes: Object.fromEntries(values) });
  };
  return (
    <details>
      <summary>More about this reading</summary>
      <div class="stack">
        {attributes
          .filter((a) => (a.perReading && applies(a, reading.attributes)) || reading.attributes?.[a.name])
          .map(({ name, label, values }) => (
            <Field
              key={name}
              label={label ?? name}
              value={reading.attributes?.[name]}
              options={values}
              set={(value) => set(name, value)}
            />
          ))}
        <div class="buttons">
          {reading.kind === "sum" && (
            <button type="button" onClick={() => askPart(editor, position)}>
              And…
            </button>
          )}
          {bridging && (
            <button type="button" onClick={() => askAnchor(editor, position)}>
              Bridge…
            </button>
          )}
        </div>
      </div>
    </details>
  );
}

function ReadingCard(props: ReadingProps): JSX.Element {
  const { editor, mention, reading, position } = props;
  const all = editor.layer.readings(mention);
  const { antecedents = [], segments = [] } = reading;
  const change = (fields: Reading): void => changeReading(editor, mention, position, fields);
  const title = heading(reading);
  return (
    <li class="reading-card">
      <div class="row">
        <h3>{position > 0 ? `Or ${title.toLowerCase()}` : title}</h3>
        {position > 0 && (
          <button
            type="button"
            class="quiet"
            title="The first reading decides the entity"
            onClick={() => putFirst(editor, mention, position)}
          >
            Put first
          </button>
        )}
        {all.length > 1 && (
          <Remove label="Remove this reading" run={() => setReadings(editor, mention, all.toSpliced(position, 1))} />
        )}
      </div>
      {antecedents.map((id, i) => (
        <Target key={id} editor={editor} id={id}>
          {antecedents.length > 1 && (
            <Remove label="Remove this part" run={() => change({ antecedents: antecedents.toSpliced(i, 1) })} />
          )}
        </Target>
      ))}
      {position === 0 && reading.kind === "same" && <Reasons editor={editor} entity={mention.entity} />}
      {segments.map((span, i) => (
        <div key={JSON.stringify(span)} class="target">
          <span class="quoted passage" dir="auto">
            {editor.text.phrase(span)}
          </span>
          {segments.length > 1 && (
            <Remove label="Remove this passage" run={() => change({ segments: segments.toSpliced(i, 1) })} />
          )}
        </div>
      ))}
      {reading.kind === "non-referring" && (
        <Field
          label="Kind"
          value={reading.detail}
          options={editor.session.scheme.nonReferringKinds}
          set={(detail) => change({ detail })}
        />
      )}
      <Bridges {...props} />
      {position > 0 && <FurtherReading {...props} />}
    </li>
  );
}

export function Readings({ editor, mention }: Props & { mention: Mention }): JSX.Element {
  return (
    <ol class="plain-list readings">
      {editor.layer.readings(mention).map((reading, position) => (
        <ReadingCard key={position} editor={editor} mention={mention} reading={reading} position={position} />
      ))}
    </ol>
  );
}
