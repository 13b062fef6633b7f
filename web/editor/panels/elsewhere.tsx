import type { ComponentChildren, JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { pathOf } from "../../site";
import { count } from "../../words";
import { get } from "../api";
import { commands } from "../commands";
import type { Editor } from "../editor";
import type { Chain } from "../model/layer";
import type { Card, Decision, Standing } from "../model/types";
import { CommandButton, type Props, Quoted, useFetched } from "./parts";

interface ChainProps extends Props {
  chain: Chain;
}

function standingsOf(editor: Editor, chain: Chain): Standing[] {
  return editor.session.standings.filter((link) => link.entity === chain.entity.id);
}

function decide(editor: Editor, chain: Chain, decision: Omit<Decision, "entity">): void {
  editor.session.submit({ decision: { ...decision, entity: chain.entity.id } });
}

function Verdict({ editor, chain, link }: ChainProps & { link: Standing }): JSX.Element {
  const say = (same: boolean) => () => decide(editor, chain, { corpusEntity: link.corpusEntity.id, same });
  return (
    <span class="row">
      <button type="button" class="yes" aria-pressed={link.state === "confirmed"} onClick={say(true)}>
        Same
      </button>
      <button type="button" class="no" aria-pressed={link.state === "rejected"} onClick={say(false)}>
        Not the same
      </button>
    </span>
  );
}

/** One link of the selected entity, with a sentence from another document to judge it by. */
function LinkCard({ editor, chain, link }: ChainProps & { link: Standing }): JSX.Element {
  const { project, document } = editor.session.identity;
  const { id, label, documents } = link.corpusEntity;
  const { value } = useFetched(`${id} ${editor.session.linksVersion}`, () =>
    get<{ cards: Card[] }>(`/projects/${project}/corpus-entity`, { id, limit: 6 }),
  );
  const other = value?.cards.find((card) => card.document !== document && card.link?.state !== "rejected");
  return (
    <div class="reading-card link-card" data-state={link.state}>
      <div class="row">
        <a class="clipped" dir="auto" href={pathOf(`/projects/${project}/entity?id=${encodeURIComponent(id)}`)}>
          {label}
        </a>
        <span class="muted small">{count(documents, "document")}</span>
        {link.state === "suggested" && <span class="pill open">Suggested</span>}
      </div>
      {other?.excerpts[0] && <Quoted {...other.excerpts[0]} />}
      <Verdict editor={editor} chain={chain} link={link} />
    </div>
  );
}

export function Standings({ editor, chain }: ChainProps): JSX.Element {
  return (
    <section class="panel">
      <div class="row">
        <h2 class="panel-title">In other documents</h2>
        <CommandButton editor={editor} command={commands.elsewhere}>
          Find…
        </CommandButton>
      </div>
      {standingsOf(editor, chain).map((link) => (
        <LinkCard key={link.corpusEntity.id} editor={editor} chain={chain} link={link} />
      ))}
    </section>
  );
}

/** Search hits that are one corpus entity already, or one that is in none. */
function Group({ cards, children }: { cards: Card[]; children: ComponentChildren }): JSX.Element {
  const [first] = cards;
  const known = first?.link?.corpusEntity;
  return (
    <li class="card entity-card">
      <header>
        <div class="entity-card-title">
          <h3 dir="auto">{known?.label ?? first?.label}</h3>
          <p class="muted facts">
            {first?.type && <span>{`${first.type} ${first.subtype ?? ""}`}</span>}
            <span>{known ? `linked in ${count(known.documents, "document")}` : "not linked yet"}</span>
            {known?.description && <span>{known.description}</span>}
          </p>
        </div>
        {children}
      </header>
      {cards.slice(0, 3).map(
        ({ document, layer, entity, documentName, excerpts: [excerpt] }) =>
          excerpt && (
            <a
              key={`${document} ${entity}`}
              class="excerpt"
              href={pathOf(`/documents/${document}?layer=${layer}#${encodeURIComponent(excerpt.mention)}`)}
              target="_blank"
              rel="noopener"
            >
              <Quoted {...excerpt} /> <span class="source">{documentName}</span>
            </a>
          ),
      )}
    </li>
  );
}

function Offer({ editor, chain, card }: ChainProps & { card: Card }): JSX.Element {
  const own = standingsOf(editor, chain);
  const link = own.find(({ corpusEntity }) => corpusEntity.id === card.link?.corpusEntity.id);
  if (link) return <Verdict editor={editor} chain={chain} link={link} />;

  const other = { document: card.document, entity: card.entity };
  const say = (same: boolean, merge?: boolean) => () => decide(editor, chain, { other, same, merge });
  const current = own.find(({ state, corpusEntity }) => state !== "rejected" && corpusEntity.members > 1);
  // When both sides have company, "the same" can mean two things.
  const rival = card.link && current?.corpusEntity.label;
  return (
    <span class="row">
      {rival && (
        <button
          type="button"
          class="yes"
          title={`Everything linked as “${rival}” is this too`}
          onClick={say(true, true)}
        >
          Same: merge both
        </button>
      )}
      <button type="button" class="yes" title={rival && `It is this, and not “${rival}”`} onClick={say(true, !rival)}>
        {rival ? "Same: move here" : "Same"}
      </button>
      <button type="button" class="no" onClick={say(false)}>
        Not the same
      </button>
    </span>
  );
}

/** Asks until the index has caught up with a recent import. */
async function searchWhole(project: number, query: Parameters<typeof get>[1]): Promise<{ cards: Card[] }> {
  const hits = await get<{ cards: Card[]; partial?: boolean }>(`/projects/${project}/search`, query);
  return hits.partial ? searchWhole(project, query) : hits;
}

/** The arrows move between the search field and each candidate's first answer, which Enter then gives. */
function stepThroughOffers(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.target instanceof HTMLSelectElement) return;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .entity-card button:first-child")];
  const at = stops.findIndex((stop) => (stop.closest("li") ?? stop).contains(document.activeElement));
  event.preventDefault();
  stops[at + step]?.focus();
}

/** Searches the other documents for the selected entity. */
export function Elsewhere({ editor, chain }: ChainProps): JSX.Element {
  const { session } = editor;
  const [typed, setTyped] = useState<string>();
  const [type, setType] = useState("");
  // At first the entity itself is the query; typed words must all match.
  const query = {
    q: typed ?? chain.label.slice(0, 200),
    any: typed === undefined,
    like: chain.entity.id,
    type,
    notIn: session.identity.document,
    limit: 40,
  };
  const { value, failed } = useFetched(JSON.stringify([query, session.linksVersion]), () =>
    searchWhole(session.identity.project, query),
  );
  const groups = new Map<string, Card[]>();
  for (const card of value?.cards ?? []) {
    const key = card.link?.corpusEntity.id ?? `${card.document} ${card.entity}`;
    groups.set(key, [...(groups.get(key) ?? []), card]);
  }
  return (
    <search class="offers" onKeyDown={stepThroughOffers}>
      <div class="filter">
        <input
          type="search"
          dir="auto"
          aria-label="Words"
          autofocus
          value={query.q}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <select aria-label="Type" value={type} onChange={({ currentTarget }) => setType(currentTarget.value)}>
          {[...new Set(["", ...(session.scheme.types ?? []).map(({ name }) => name), type])].map((name) => (
            <option key={name} value={name}>
              {name || "Any type"}
            </option>
          ))}
        </select>
      </div>
      {!value && !failed && <p class="empty">Searching…</p>}
      {failed && <p class="notice problem">The search did not reach the server.</p>}
      {value && groups.size === 0 && (
        <p class="empty">No entity in another document matches. Try other words{type && ", or any type"}.</p>
      )}
      <ul class="plain-list stack">
        {[...groups].map(([key, cards]) => (
          <Group key={key} cards={cards}>
            {cards[0] && <Offer editor={editor} chain={chain} card={cards[0]} />}
          </Group>
        ))}
      </ul>
    </search>
  );
}
