import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { get } from "../editor/api";
import type { Card } from "../editor/model/types";
import { Quoted } from "../editor/panels/parts";
import { count } from "../words";
import type { Destination } from "./marks";

interface Props {
  project: number;
  member: Card;
  /** The corpus entity that the member leaves. */
  from: string;
  close(destination?: Destination): void;
}

function destinationOf({ link, document, entity, label }: Card): Destination {
  return link
    ? { key: link.corpusEntity.id, label: link.corpusEntity.label, into: link.corpusEntity.id }
    : { key: `${document} ${entity}`, label, beside: { document, entity } };
}

/** Finds the entity that a member really is. */
export function Picker({ project, member, from, close }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState("");
  const [found, setFound] = useState<{ typed: string; cards?: Card[] }>();
  const [cursor, setCursor] = useState(0);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => dialog.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }));
  useEffect(() => {
    let wanted = true;
    const query = { q: typed || member.label.slice(0, 200), any: !typed, notIn: member.document, limit: 100 };
    get<{ cards: Card[] }>(`/projects/${project}/search`, query).then(
      ({ cards }) => wanted && setFound({ typed, cards }),
      () => wanted && setFound({ typed }),
    );
    return () => {
      wanted = false;
    };
  }, [project, member, typed]);

  const distinct = new Map<string, Card>();
  for (const card of found?.cards ?? []) {
    const { key } = destinationOf(card);
    if (key !== from && !distinct.has(key)) distinct.set(key, card);
  }
  const cards = [...distinct.values()].slice(0, 20);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = found?.typed === typed ? cards[cursor] : undefined;
    if (step) setCursor(Math.max(0, Math.min(cursor + step, cards.length - 1)));
    else if (event.key === "Enter" && chosen) close(destinationOf(chosen));
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <dialog ref={dialog} aria-labelledby="picker-title" onClose={() => close()}>
      <header class="row">
        <h2 id="picker-title" class="clipped">
          What is “{member.label}” in {member.documentName}?
        </h2>
        <button type="button" class="quiet" onClick={() => close()}>
          Cancel <kbd>Esc</kbd>
        </button>
      </header>
      <input
        type="search"
        dir="auto"
        aria-label="Name"
        placeholder="Type a name"
        autofocus
        value={typed}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setCursor(0);
        }}
      />
      {found && !found.cards && <p class="notice problem">The search did not reach the server.</p>}
      {found?.cards && cards.length === 0 && <p class="empty">No other entity matches. Try another name.</p>}
      <div class="stack">
        {cards.map((card, position) => (
          <button
            key={destinationOf(card).key}
            type="button"
            class="card choice"
            aria-current={position === cursor || undefined}
            onClick={() => close(destinationOf(card))}
          >
            <span class="facts">
              <strong>{destinationOf(card).label}</strong>{" "}
              <span class="muted">
                {card.link ? count(card.link.corpusEntity.documents, "document") : card.documentName}
              </span>
              {card.type && <span class="muted">{card.type}</span>}
            </span>
            {card.excerpts[0] && <Quoted {...card.excerpts[0]} />}
          </button>
        ))}
      </div>
    </dialog>
  );
}
