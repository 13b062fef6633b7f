import type { JSX } from "preact";
import { pathOf } from "../../site";
import { count } from "../../words";
import { commands } from "../commands";
import type { Props } from "./parts";

function SaveMark({ editor }: Props): JSX.Element {
  const { state, unsent } = editor.session;
  const kept = unsent > 0 ? `: ${count(unsent, "change")} kept in this browser` : "";
  const words = {
    saved: "Saved",
    saving: "Saving…",
    offline: `Offline${kept}`,
    "signed-out": `Signed out${kept}`,
    full: `The server's disk is full${kept}`,
    practice: "Practice: nothing is saved",
    past: "Earlier version",
    reading: "Read only",
  };
  return (
    <span class="save-mark" data-state={state} role="status">
      {words[state]}
      {state === "signed-out" && (
        <a href={pathOf(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`)}>Sign in</a>
      )}
    </span>
  );
}

export function Toolbar({ editor }: Props): JSX.Element {
  const { open } = editor.layer;
  const { present, scheme, identity } = editor.session;
  const { undo, redo, occurrences, checks, history, keys, finish } = commands;
  const questions = editor.inquiry?.adjudication ? editor.inquiry.open : [];
  return (
    <>
      {open > 0 && editor.session.state !== "reading" && (
        <button type="button" class="pill open" title={commands.skip.title} onClick={() => commands.skip.run(editor)}>
          {open.toLocaleString("en")} to review
        </button>
      )}
      {questions.length > 0 && (
        <button type="button" class="pill open" onClick={() => editor.inquiry?.show(questions[0])}>
          {count(questions.length, "open question")}
        </button>
      )}
      {present.length > 0 && (
        <span id="present" class="pill good" title="They see each edit as it is made">
          Also here: {[...new Set(present.map(({ name, own }) => (own ? "you, in another window" : name)))].join(", ")}
        </span>
      )}
      <SaveMark editor={editor} />
      <span class="row tight">
        {Object.entries({
          Undo: undo,
          Redo: redo,
          Find: occurrences,
          Checks: checks,
          History: history,
          Keys: keys,
        }).map(([label, command]) => (
          <button
            key={label}
            type="button"
            class="quiet"
            title={command.title}
            disabled={!command.available(editor)}
            onClick={() => command.run(editor)}
          >
            {label}
          </button>
        ))}
        {scheme.guidelines && (
          <a
            class="button quiet"
            href={pathOf(`/projects/${identity.project}/guidelines`)}
            target="_blank"
            rel="noopener"
          >
            Guidelines
          </a>
        )}
        <button
          type="button"
          class="quiet icon"
          title={commands.theme.title}
          aria-label={commands.theme.title}
          onClick={() => commands.theme.run(editor)}
        >
          ◐
        </button>
      </span>
      {finish.available(editor) && (
        <button id="finish" type="button" title={finish.title} onClick={() => finish.run(editor)}>
          Finish…
        </button>
      )}
    </>
  );
}
