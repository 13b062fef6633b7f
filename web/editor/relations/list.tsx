import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { count } from "../../words";
import { EntityList } from "../panels/entities";
import { CommandButton, Key, type Props, Swatch } from "../panels/parts";
import { relatingCommands } from "./commands";
import { hasRelations, kindOf, labelOf, type Placed, relationsOf, relationsWhere } from "./model";

const pageSize = 60;

function Row({ editor, placed: { relation, from, to } }: Props & { placed: Placed }): JSX.Element {
  const end = (id: string, entity: string | undefined): JSX.Element => (
    <span class="row">
      <Swatch editor={editor} entity={entity} />
      <span class="clipped" dir="auto">
        {labelOf(editor, id)}
      </span>
    </span>
  );
  return (
    <li>
      <button
        type="button"
        class="found relation"
        data-status={relation.status}
        aria-current={editor.relation?.relation === relation}
        onClick={() => editor.selectRelation(relation.id)}
      >
        {end(from.id, from.entity)}
        <span class="kind clipped" title={kindOf(relation)}>
          {relation.status && <span class="open">Suggested </span>}
          {kindOf(relation)}
        </span>
        {end(to.id, to.entity)}
      </button>
    </li>
  );
}

/** Shows a page more than it takes to reach the selected relation. */
function Rows({ editor, all }: Props & { all: Placed[] }): JSX.Element {
  const [wanted, setWanted] = useState(pageSize);
  const list = useRef<HTMLUListElement>(null);
  const current = editor.relation?.relation;
  useLayoutEffect(
    () => list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }),
    [current?.id],
  );
  const at = all.findIndex(({ relation }) => relation === current);
  const first = at < wanted ? 0 : at - pageSize / 2;
  return (
    <>
      <ul ref={list} class="plain-list relations">
        {all.slice(first, first + wanted).map((placed) => (
          <Row key={placed.relation.id} editor={editor} placed={placed} />
        ))}
      </ul>
      {all.length > wanted && (
        <button type="button" class="quiet" onClick={() => setWanted(wanted + pageSize)}>
          Show more
        </button>
      )}
    </>
  );
}

function RelationList({ editor }: Props): JSX.Element {
  const all = relationsWhere(editor.layer);
  const open = all.filter(({ relation }) => relation.status).length;
  return (
    <section id="relations" class="panel">
      <h2 class="panel-title">
        {count(all.length, "relation")}
        {open > 0 && ` · ${open.toLocaleString("en")} to review`}
      </h2>
      <div class="buttons">
        {open > 0 && !editor.relation && !editor.mention && (
          <CommandButton editor={editor} command={relatingCommands.relations}>
            Review
          </CommandButton>
        )}
        <CommandButton editor={editor} command={relatingCommands.suggestRelations}>
          Suggest
        </CommandButton>
      </div>
      {all.length === 0 && (
        <p class="muted">
          To add one, select a mention and press <Key name="g" />.
        </p>
      )}
      <Rows editor={editor} all={all} />
    </section>
  );
}

/** The side panel: the entities and, where there can be any, a tab for the relations. */
export function Lists({ editor }: Props): JSX.Element {
  if (!hasRelations(editor)) return <EntityList editor={editor} />;
  const { size } = editor.layer.relations;
  const tab = (relations: boolean, label: string): JSX.Element => (
    <button
      type="button"
      class="quiet"
      aria-current={editor.listsRelations === relations}
      onClick={() => {
        editor.listsRelations = relations;
        editor.changed();
      }}
    >
      {label}
    </button>
  );
  return (
    <>
      <div class="side-tabs">
        {tab(false, "Entities")}
        {tab(true, size > 0 ? `Relations · ${size.toLocaleString("en")}` : "Relations")}
      </div>
      {editor.listsRelations ? <RelationList editor={editor} /> : <EntityList editor={editor} />}
    </>
  );
}

/** The relations of the selected mention's entity, the mention's own first. */
export function EntityRelations({ editor }: Props): JSX.Element | null {
  const { mention, layer } = editor;
  const all = relationsOf(layer, mention?.entity);
  if (all.length === 0 && !relatingCommands.relate.available(editor)) return null;
  const isOwn = ({ relation }: Placed): number =>
    Number(
      [relation, ...(relation.statements ?? [])].some(({ from, to }) => from === mention?.id || to === mention?.id),
    );
  return (
    <section id="entity-relations" class="panel">
      <div class="row">
        <h2 class="panel-title">Relations</h2>
        <CommandButton editor={editor} command={relatingCommands.relate}>
          Relate to…
        </CommandButton>
      </div>
      {all.length > 0 && <Rows editor={editor} all={all.sort((a, b) => isOwn(b) - isOwn(a))} />}
    </section>
  );
}
