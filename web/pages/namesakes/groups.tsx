import type { ComponentChildren, JSX } from "preact";
import { pathOf } from "../../site";
import { count } from "../../words";
import type { Group, Naming, Target } from "./board";
import type { Sorting } from "./sorting";

const shownWhenFolded = 5;
/** A type of our own, so that a row cannot be dropped into a text field. */
const dragged = "application/x-referent-documents";

export function GroupCard({ sorting, group }: { sorting: Sorting; group: Group }): JSX.Element {
  const { number, corpusEntity } = group;
  return (
    <Pile
      sorting={sorting}
      target={number}
      title={`Group ${number}`}
      documents={group.documents}
      entity={corpusEntity?.id}
    >
      <h2 class="namesake-number">{number}</h2>
      <input
        class="namesake-label"
        dir="auto"
        aria-label={`Name of group ${number}`}
        maxLength={200}
        value={group.label}
        onChange={({ currentTarget }) => sorting.rename(number, currentTarget.value)}
      />
      {corpusEntity && (
        <a
          class="pill good"
          href={pathOf(`/projects/${sorting.project}/entity?id=${encodeURIComponent(corpusEntity.id)}`)}
        >
          Corpus entity
        </a>
      )}
      <p class="namesake-words" dir="auto">
        {group.words.join(" · ")}
      </p>
    </Pile>
  );
}

export function LeftOut({ sorting, documents }: { sorting: Sorting; documents: Naming[] }): JSX.Element {
  return (
    <Pile sorting={sorting} target="out" title="Left out" documents={documents}>
      <h2 class="clipped">Left out</h2>
    </Pile>
  );
}

interface PileProps {
  sorting: Sorting;
  target: Target;
  title: string;
  documents: Naming[];
  /** The corpus entity that saving would put the documents in, if it exists. */
  entity?: string;
  children: ComponentChildren;
}

function Pile({ sorting, target, title, documents, entity, children }: PileProps): JSX.Element {
  const ids = documents.map((naming) => naming.document);
  const ticked = ids.filter((id) => sorting.ticked.has(id)).length;
  const folded = !sorting.unfolded.has(target) && documents.length > shownWhenFolded + 1;
  return (
    <section
      class={target === "out" ? "card namesake out" : "card namesake"}
      aria-label={title}
      onDragOver={(event) => event.dataTransfer?.types.includes(dragged) && event.preventDefault()}
      onDrop={({ dataTransfer }) => {
        const moved: number[] = JSON.parse(dataTransfer?.getData(dragged) || "[]");
        if (moved.some((id) => !ids.includes(id))) sorting.move(new Set(moved), target);
      }}
    >
      <header>
        <input
          type="checkbox"
          data-documents={ids.join()}
          aria-label={`All of ${title.toLowerCase()}`}
          checked={ticked > 0 && ticked === ids.length}
          indeterminate={ticked > 0 && ticked < ids.length}
          onChange={({ currentTarget }) => sorting.tick(ids, currentTarget.checked)}
        />
        {children}
        {sorting.ticked.size > ticked && (
          <button type="button" class="namesake-take" onClick={() => sorting.move(sorting.ticked, target)}>
            Move here
          </button>
        )}
        <span class="muted small namesake-count">{count(ids.length, "document")}</span>
      </header>
      <ul class="plain-list">
        {documents.slice(0, folded ? shownWhenFolded : undefined).map((naming) => (
          <Row key={naming.document} sorting={sorting} naming={naming} entity={entity} />
        ))}
      </ul>
      {folded && (
        <button type="button" class="quiet" data-unfold onClick={() => sorting.unfold(target)}>
          Show {documents.length - shownWhenFolded} more
        </button>
      )}
    </section>
  );
}

function Row({ sorting, naming, entity }: { sorting: Sorting; naming: Naming; entity?: string }): JSX.Element {
  const { document: id, excerpt, confirmed, closed } = naming;
  const ticked = sorting.ticked.has(id);
  return (
    <li
      class="naming"
      draggable
      onDragStart={({ dataTransfer }) =>
        dataTransfer?.setData(dragged, JSON.stringify(ticked ? [...sorting.ticked] : [id]))
      }
    >
      <label>
        <input
          type="checkbox"
          data-documents={id}
          checked={ticked}
          onChange={({ currentTarget }) => sorting.tick([id], currentTarget.checked)}
        />
        <span dir="auto">
          {excerpt.before}
          <mark>{excerpt.text}</mark>
          {excerpt.after}
          {closed && <span class="naming-note">Will not be saved: {closed}.</span>}
        </span>
      </label>
      {confirmed && (
        <span class={confirmed === entity ? "pill good" : "pill open"}>
          {confirmed === entity ? "Confirmed" : "Will be unlinked"}
        </span>
      )}
      <a
        class="small"
        href={pathOf(`/documents/${id}${excerpt.mention && `#${encodeURIComponent(excerpt.mention)}`}`)}
        target="_blank"
        rel="noopener"
        title={naming.documentName}
        draggable={false}
      >
        {naming.documentName}
      </a>
    </li>
  );
}
