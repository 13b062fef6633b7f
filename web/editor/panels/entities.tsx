import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { stepInChain } from "../actions/move";
import { pinKeys, pinned, pinOf } from "../actions/pins";
import type { Editor } from "../editor";
import { type Chain, inTextOrder } from "../model/layer";
import type { Standing } from "../model/types";
import { count, focusText, type Props, Swatch } from "./parts";

const pageSize = 80;

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

const searchable = new WeakMap<Chain, string>();

/** Finds the chains in whose mentions each typed word occurs. Those whose label has them all come first. */
export function findChains({ layer, text }: Editor, typed: string): Chain[] {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  const matches = (haystack: string): boolean => words.every((word) => haystack.includes(word));
  const found = layer.allChains().filter((chain) => {
    if (!searchable.has(chain)) {
      searchable.set(
        chain,
        folded([chain.label, chain.entity.type, ...chain.members.map((m) => text.phrase(m.span))].join("\n")),
      );
    }
    return matches(searchable.get(chain) ?? "");
  });
  const fit = new Map(found.map((chain) => [chain, Number(matches(folded(chain.label)))]));
  return found.sort(
    (a, b) =>
      (fit.get(b) ?? 0) - (fit.get(a) ?? 0) || b.members.length - a.members.length || a.label.length - b.label.length,
  );
}

function choose(editor: Editor, chain: Chain): void {
  const { prompt, mention } = editor;
  const target = mention && editor.layer.nearestIn(chain.entity.id, mention);
  if (prompt?.asks === "mention" && target) {
    editor.ask(undefined);
    prompt.answer(target);
  } else if (editor.chain === chain) stepInChain(editor, 1);
  else editor.select(chain.members[0]);
}

function Row({
  editor,
  chain,
  link,
  withType,
}: Props & { chain: Chain; link?: Standing; withType: boolean }): JSX.Element {
  return (
    <li>
      <button type="button" class="entity" aria-current={editor.chain === chain} onClick={() => choose(editor, chain)}>
        <Swatch editor={editor} entity={chain.entity.id} />
        <span class="clipped" dir="auto">
          {chain.label}
        </span>
        {pinOf(editor, chain) && <kbd title="Press it to link the selected mention here">{pinOf(editor, chain)}</kbd>}
        {withType && <span class="muted small">{chain.entity.type}</span>}
        {link && (
          <span class={`linked ${link.state}`} title={`Linked across documents: ${link.state}`}>
            {link.state === "suggested" ? "⇄?" : "⇄"}
          </span>
        )}
        <span class="muted number">{chain.members.length}</span>
      </button>
    </li>
  );
}

type Order = (a: Chain, b: Chain) => number;

const collator = new Intl.Collator();
const byPlace: Order = ({ members: [a] }, { members: [b] }) => (a && b ? inTextOrder(a, b) : 0);
const orders: Record<string, Order> = {
  "Most mentions": (a, b) => b.members.length - a.members.length || byPlace(a, b),
  "Text order": byPlace,
  Name: (a, b) => collator.compare(a.label, b.label),
  Type: (a, b) => collator.compare(a.entity.type ?? "", b.entity.type ?? "") || byPlace(a, b),
};

export function EntityList({ editor }: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(pageSize);
  const [singles, setSingles] = useState(false);
  const [order, setOrder] = useState("Most mentions");
  const { layer } = editor;
  const live = editor.session.standings.filter((link) => link.state !== "rejected");
  const links = new Map(live.toReversed().map((link) => [link.entity, link]));
  const pins = new Set(pinKeys.flatMap((key) => pinned(editor, key) ?? []));
  const listed = typed ? findChains(editor, typed) : [];
  if (!typed) {
    for (const id of layer.entities.keys()) {
      const chain = (singles || layer.size(id) > 1 || links.has(id)) && layer.chain(id);
      if (chain && !pins.has(chain)) listed.push(chain);
    }
    listed.sort(orders[order]).unshift(...pins);
  }
  const hidden = typed ? 0 : layer.entities.size - listed.length;

  return (
    <div class="panel">
      <div class="row">
        <h2 class="panel-title">{count(layer.entities.size, "entity", "entities")}</h2>
        <select
          class="order"
          aria-label="Order"
          value={order}
          onChange={({ currentTarget }) => setOrder(currentTarget.value)}
        >
          {Object.keys(orders).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      <input
        type="search"
        placeholder="Filter"
        aria-label="Filter entities"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={({ key }) => key === "Escape" && focusText()}
      />
      <ul class="plain-list">
        {listed.slice(0, limit).map((chain) => (
          <Row
            key={chain.entity.id}
            editor={editor}
            chain={chain}
            link={links.get(chain.entity.id)}
            withType={order === "Type"}
          />
        ))}
      </ul>
      {listed.length > limit && (
        <button type="button" class="quiet" onClick={() => setLimit(limit + pageSize)}>
          Show more
        </button>
      )}
      {(hidden > 0 || singles) && (
        <button type="button" class="quiet" onClick={() => setSingles(!singles)}>
          {singles ? "Hide those mentioned once" : `Show ${hidden.toLocaleString("en")} mentioned once`}
        </button>
      )}
    </div>
  );
}
