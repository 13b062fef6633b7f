import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { count } from "../../words";
import { assignWords, mentionOn } from "../actions/spans";
import { newId } from "../api";
import { Checklist, type Line } from "./checklist";
import type { Props } from "./parts";

/** Finds every occurrence of some words, marked or not, to give the chosen ones to one entity. */
export function Occurrences({ editor }: Props): JSX.Element {
  const { text, layer, mention, chain } = editor;
  const [typed, setTyped] = useState(mention ? text.phrase(mention.span) : "");
  const [ticked, setTicked] = useState<Set<string>>();
  const ranges = useMemo(() => text.occurrences(typed), [typed]);
  const free = new Set<string>();
  const lines = ranges.map((range): Line => {
    const [id, marked] = [String(range.start), mentionOn(editor, range)];
    // What a person has put in a chain is left out until they tick it.
    if (!marked || marked.status || (marked.entity !== chain?.entity.id && layer.size(marked.entity) === 1))
      free.add(id);
    return { id, range, note: marked ? (layer.chain(marked.entity)?.label ?? "non-referring") : "not marked" };
  });
  const chosen = ticked ?? free;
  const assign = (entity: string) => () => {
    editor.open(undefined);
    assignWords(
      editor,
      lines.filter((line) => chosen.has(line.id)).map((line) => line.range),
      entity,
    );
    editor.notify({ message: `Assigned ${count(chosen.size, "mention")}.` });
  };
  return (
    <>
      <input
        type="search"
        dir="auto"
        aria-label="Words to find"
        placeholder="Words to find"
        autofocus
        value={typed}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setTicked(undefined);
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing || chosen.size === 0) return;
          event.preventDefault();
          assign(chain?.entity.id ?? newId("e"))();
        }}
      />
      {typed.trim() && lines.length === 0 && <p class="empty">Those words are not in this document.</p>}
      {lines.length > 0 && (
        <Checklist editor={editor} lines={lines} chosen={chosen} choose={setTicked}>
          <button
            type="button"
            class={chain ? "" : "primary"}
            disabled={chosen.size === 0}
            onClick={assign(newId("e"))}
          >
            Make them a new entity
          </button>
          {chain && (
            <button type="button" class="primary assign" disabled={chosen.size === 0} onClick={assign(chain.entity.id)}>
              <span class="clipped">Assign to “{chain.label}”</span>
            </button>
          )}
        </Checklist>
      )}
    </>
  );
}
