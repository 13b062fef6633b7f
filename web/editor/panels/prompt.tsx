import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addReading, askPart, askSegment, offeredClauses } from "../actions/readings";
import { chooseWords } from "../actions/spans";
import type { Choice } from "../candidates";
import type { Prompt } from "../editor";
import { extent } from "../model/span";
import type { Mention, ReadingKind } from "../model/types";
import { neighbours } from "../relations/actions";
import { findChains } from "./entities";
import { focusText, Key, type Props, Quoted, Swatch } from "./parts";
import { Reasons } from "./reasons";

const shown = 8;

function Finder({
  editor,
  answer,
  without,
}: Props & { answer(mention: Mention): void; without?: string }): JSX.Element {
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    return focusText;
  }, []);

  const { mention, layer, prompt } = editor;
  const near = mention && prompt?.offers === "neighbours" ? neighbours(editor, mention) : undefined;
  const offered =
    near?.slice(0, 5).flatMap((antecedent): Choice[] => {
      const chain = layer.chain(antecedent.entity);
      return chain ? [{ chain, antecedent }] : [];
    }) ?? editor.choices;
  const matching: Choice[] = typed.trim()
    ? findChains(editor, typed)
        .filter((chain) => chain.entity.id !== without)
        .slice(0, shown)
        .flatMap((chain) => {
          const antecedent =
            near?.find((m) => m.entity === chain.entity.id) ?? (mention && layer.nearestIn(chain.entity.id, mention));
          return antecedent ? [{ chain, antecedent }] : [];
        })
    : (offered ?? []);
  // A digit may also begin a word, such as a year, so it offers its candidate and does not take it.
  const numbered = /^[1-5]$/.test(typed) && offered?.[Number(typed) - 1];
  const found = numbered ? [numbered, ...matching.filter(({ chain }) => chain !== numbered.chain)] : matching;
  const choose = (choice: Choice | undefined): void => {
    if (!choice) return;
    editor.ask(undefined);
    answer(choice.antecedent);
    setTyped("");
    setActive(0);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Escape") editor.ask(undefined);
    else if (event.key === "Enter") choose(found[active]);
    else if (event.key === "ArrowDown") setActive(Math.min(active + 1, found.length - 1));
    else if (event.key === "ArrowUp") setActive(Math.max(active - 1, 0));
    else return;
    event.preventDefault();
  };

  return (
    <>
      <input
        ref={input}
        id="finder"
        dir="auto"
        placeholder="Type its words, or click it in the text"
        aria-label="Find an entity"
        value={typed}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <ul class="plain-list">
        {found.map((choice, i) => (
          <li key={choice.chain.entity.id}>
            <button type="button" class="found" aria-current={i === active} onClick={() => choose(choice)}>
              <span class="row">
                <Swatch editor={editor} entity={choice.chain.entity.id} />
                <strong class="clipped">{choice.chain.label}</strong>
                {i === active && <Key name="Enter" />}
                {!typed && <kbd>{i + 1}</kbd>}
              </span>
              <Quoted {...editor.text.excerpt(extent(choice.antecedent.span))} />
              <Reasons editor={editor} entity={choice.chain.entity.id} />
            </button>
          </li>
        ))}
      </ul>
      {typed && found.length === 0 && <p class="muted">No entity has those words. Drag across the text to mark one.</p>}
    </>
  );
}

/** Offers the readings that are not the same as one mention. */
function OtherReadings({ editor, mention }: Props & { mention: Mention }): JSX.Element {
  const kinds: [ReadingKind, string][] = [["new", "Something new"]];
  const { readings } = editor.session.scheme;
  const next = editor.layer.readings(mention).length;
  if (readings?.includes("non-referring")) kinds.push(["non-referring", "Nothing"]);
  const add = (kind: ReadingKind): void => {
    editor.ask(undefined);
    addReading(editor, mention, { kind });
  };
  return (
    <div class="buttons">
      {kinds
        .filter(([kind]) => !editor.layer.readings(mention).some((reading) => reading.kind === kind))
        .map(([kind, label]) => (
          <button key={kind} type="button" onClick={() => add(kind)}>
            {label}
          </button>
        ))}
      {readings?.includes("sum") && (
        <button type="button" onClick={() => askPart(editor, next)}>
          Several together…
        </button>
      )}
      {readings?.includes("deixis") && (
        <button type="button" onClick={() => askSegment(editor, next)}>
          A passage…
        </button>
      )}
    </div>
  );
}

function Clauses({ editor }: Props): JSX.Element {
  return (
    <ul class="plain-list">
      {offeredClauses(editor).map((range, i) => (
        <li key={`${range.start} ${range.end}`}>
          <button type="button" class="found" onClick={() => chooseWords(editor, range)}>
            <span class="quoted passage" dir="auto">
              <kbd>{i + 1}</kbd> {editor.text.slice(range)}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Options({ editor, options }: Props & { options: string[] }): JSX.Element {
  return (
    <ul class="plain-list">
      {options.map((option, i) => (
        <li key={option}>
          <button type="button" class="entity" onClick={() => editor.choose(option)}>
            {i < 9 && <kbd>{i + 1}</kbd>}
            {option}
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Takes the place of the details while the editor waits for a choice. */
export function PromptPanel({ editor, prompt }: Props & { prompt?: Prompt }): JSX.Element {
  return (
    <section class="panel asking">
      <h2>{prompt?.title ?? "Choose the words of a new mention"}</h2>
      {prompt?.asks === "mention" ? (
        <Finder editor={editor} answer={prompt.answer} without={prompt.without} />
      ) : prompt?.asks === "option" ? (
        <Options editor={editor} options={prompt.options} />
      ) : (
        <p>
          Drag across them. Or move with the arrow keys, extend with <kbd>Shift</kbd> and finish with{" "}
          <Key name="Enter" />.
        </p>
      )}
      {prompt?.offers === "clauses" && <Clauses editor={editor} />}
      {prompt?.offers === "readings" && editor.mention && <OtherReadings editor={editor} mention={editor.mention} />}
      <div class="buttons">
        <button type="button" onClick={() => editor.ask(undefined)}>
          Cancel <kbd>Esc</kbd>
        </button>
      </div>
    </section>
  );
}
