import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { count } from "../../words";
import { stepInChain } from "../actions/move";
import { pinKeys, pinned, pinOf } from "../actions/pins";
import { pause } from "../api";
import type { Editor } from "../editor";
import { type Chain, inTextOrder } from "../model/layer";
import { firstWhere } from "../model/span";
import type { Standing } from "../model/types";
import { focusText, type Props, Swatch } from "./parts";

const pageSize = 80;

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

const searchable = new WeakMap<Chain, string>();

function wordsOf({ text }: Editor, chain: Chain): string {
  let words = searchable.get(chain);
  if (words === undefined) {
    words = folded([chain.label, chain.entity.type, ...chain.members.map((m) => text.phrase(m.span))].join("\n"));
    searchable.set(chain, words);
  }
  return words;
}

/** Does the work of the first search ahead of it, a little at a time. */
export async function prepareFinding(editor: Editor): Promise<void> {
  for (const [i, id] of [...editor.layer.entities.keys()].entries()) {
    if (i % 200 === 0) await pause(30);
    const chain = editor.layer.chain(id);
    if (chain) wordsOf(editor, chain);
  }
}

/** Finds the chains in whose mentions each typed word occurs. Those whose label has them all come first. */
export function findChains(editor: Editor, typed: string): Chain[] {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  const matches = (haystack: string): boolean => words.every((word) => haystack.includes(word));
  const found = editor.layer.allChains().filter((chain) => matches(wordsOf(editor, chain)));
  const here = editor.mention?.span[0]?.start ?? 0;
  const distance = ({ members }: Chain): number => Math.abs((members[0]?.span[0]?.start ?? 0) - here);
  const fit = new Map(found.map((chain) => [chain, Number(matches(wordsOf(editor, chain).split("\n", 1)[0] ?? ""))]));
  return found.sort(
    (a, b) => (fit.get(b) ?? 0) - (fit.get(a) ?? 0) || b.members.length - a.members.length || distance(a) - distance(b),
  );
}

function choose(editor: Editor, chain: Chain): void {
  const { prompt, mention } = editor;
  const target = mention && editor.layer.nearestIn(chain.entity.id, mention);
  if (prompt?.asks === "mention" && target) {
    editor.ask(undefined);
    prompt.answer(target);
  } else if (editor.mention?.entity === chain.entity.id) stepInChain(editor, 1);
  else editor.select(chain.members[0]);
}

function Row({
  editor,
  chain,
  link,
  withType,
}: Props & { chain: Chain; link?: Standing; withType: boolean }): JSX.Element {
  const [current, pin] = [editor.chain === chain, pinOf(editor, chain)];
  // Preact skips a row that it has seen, and most rows are the same from key to key.
  return useMemo(
    () => (
      <li>
        <button type="button" class="entity" aria-current={current} onClick={() => choose(editor, chain)}>
          <Swatch editor={editor} entity={chain.entity.id} />
          <span class="clipped" dir="auto">
            {chain.label}
          </span>
          {pin && <kbd title="Press it to link the selected mention here">{pin}</kbd>}
          {withType && <span class="muted small">{chain.entity.type}</span>}
          {link && (
            <span class={`linked ${link.state}`} title={`Linked across documents: ${link.state}`}>
              {link.state === "suggested" ? "⇄?" : "⇄"}
            </span>
          )}
          <span class="muted number">{chain.members.length}</span>
        </button>
      </li>
    ),
    [chain, link, withType, current, pin],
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

/** Finds the start of a sorted list without sorting thousands of chains at every key. */
function firstInOrder(chains: Chain[], limit: number, order: Order): Chain[] {
  const first: Chain[] = [];
  for (const chain of chains) {
    const last = first[limit - 1];
    if (last && order(chain, last) >= 0) continue;
    first.splice(
      firstWhere(first.length, (i) => order(first[i] ?? chain, chain) > 0),
      0,
      chain,
    );
    first.length = Math.min(first.length, limit);
  }
  return first;
}

export function EntityList({ editor }: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(pageSize);
  const [singles, setSingles] = useState(false);
  const [order, setOrder] = useState("Most mentions");
  const { layer } = editor;
  const { standings } = editor.session;
  const links = useMemo(
    () =>
      new Map(
        standings
          .filter((link) => link.state !== "rejected")
          .reverse()
          .map((link) => [link.entity, link]),
      ),
    [standings],
  );
  const pins = new Set(pinKeys.flatMap((key) => pinned(editor, key) ?? []));
  const { ids, total } = useMemo(() => {
    const chains = typed ? findChains(editor, typed) : [];
    if (!typed) {
      const linkedSingles = [...links.keys()].filter((id) => !layer.chained.has(id));
      for (const id of singles ? layer.entities.keys() : [...layer.chained, ...linkedSingles]) {
        const chain = layer.chain(id);
        if (chain && !pins.has(chain)) chains.push(chain);
      }
    }
    const first = typed ? chains.slice(0, limit) : [...pins, ...firstInOrder(chains, limit, orders[order] ?? byPlace)];
    return { ids: first.map((chain) => chain.entity.id), total: chains.length };
  }, [layer, layer.shape, links, editor.pins.value, typed, singles, order, limit]);
  const listed = ids.flatMap((id) => layer.chain(id) ?? []);
  const hidden = typed ? 0 : layer.entities.size - total - pins.size;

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
        {listed.map((chain) => (
          <Row
            key={chain.entity.id}
            editor={editor}
            chain={chain}
            link={links.get(chain.entity.id)}
            withType={order === "Type"}
          />
        ))}
      </ul>
      {total > limit && (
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
