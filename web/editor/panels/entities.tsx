import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { stepInChain } from "../actions/move";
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
      searchable.set(chain, folded([chain.label, ...chain.members.map((m) => text.phrase(m.span))].join("\n")));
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

function Row({ editor, chain, link }: Props & { chain: Chain; link?: Standing }): JSX.Element {
  return (
    <li>
      <button type="button" class="entity" aria-current={editor.chain === chain} onClick={() => choose(editor, chain)}>
        <Swatch editor={editor} entity={chain.entity.id} />
        <span class="clipped" dir="auto">
          {chain.label}
        </span>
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

function byFrequency(a: Chain, b: Chain): number {
  const [first, second] = [a.members[0], b.members[0]];
  return b.members.length - a.members.length || (first && second ? inTextOrder(first, second) : 0);
}

export function EntityList({ editor }: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(pageSize);
  const [singles, setSingles] = useState(false);
  const { layer } = editor;
  const live = editor.session.standings.filter((link) => link.state !== "rejected");
  const links = new Map(live.toReversed().map((link) => [link.entity, link]));
  const prominent = (id: string): boolean => singles || layer.size(id) > 1 || links.has(id);
  const listed = typed
    ? findChains(editor, typed)
    : [...layer.entities.keys()]
        .filter(prominent)
        .flatMap((id) => layer.chain(id) ?? [])
        .sort(byFrequency);
  const hidden = typed ? 0 : layer.entities.size - listed.length;

  return (
    <div class="panel">
      <h2 class="panel-title">{count(layer.entities.size, "entity", "entities")}</h2>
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
          <Row key={chain.entity.id} editor={editor} chain={chain} link={links.get(chain.entity.id)} />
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
