import type { JSX } from "preact";
import { commands } from "../commands";
import { count, type Props } from "./parts";

function SaveMark({ editor }: Props): JSX.Element {
  const { state, unsent } = editor.session;
  const kept = unsent > 0 ? `: ${count(unsent, "change")} kept in this browser` : "";
  const words = { saved: "Saved", saving: "Saving…", offline: `Offline${kept}`, "signed-out": `Signed out${kept}` };
  return (
    <span class="save-mark" data-state={state} role="status">
      {words[state]}
      {state === "signed-out" && <a href={`/sign-in?next=${location.pathname}`}>Sign in</a>}
    </span>
  );
}

export function Toolbar({ editor }: Props): JSX.Element {
  const { open } = editor.layer;
  return (
    <>
      {open > 0 && (
        <button type="button" class="pill open" title={commands.skip.title} onClick={() => commands.skip.run(editor)}>
          {open.toLocaleString("en")} to review
        </button>
      )}
      <SaveMark editor={editor} />
      <span class="row tight">
        {Object.entries({ Undo: commands.undo, Redo: commands.redo, Keys: commands.keys }).map(([label, command]) => (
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
      </span>
    </>
  );
}
