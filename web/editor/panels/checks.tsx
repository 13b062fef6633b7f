import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { finish } from "../actions/finish";
import { commands } from "../commands";
import { type Finding, runChecks } from "../model/checks";
import { extent } from "../model/span";
import { type Props, Quoted } from "./parts";

export function Checks({ editor }: Props): JSX.Element {
  const [shown, setShown] = useState(5);
  const checks = runChecks(editor.layer, editor.text, editor.session.scheme);
  const go = ({ mention, relation }: Finding): void => {
    editor.open(undefined);
    if (relation) editor.selectRelation(relation);
    else editor.select(mention);
  };
  return (
    <>
      {commands.finish.available(editor) && (
        <div class="row">
          <button id="finish-now" type="button" class="primary" autofocus onClick={() => finish(editor)}>
            Mark as finished
          </button>
          <span class="muted">You can reopen it later.</span>
        </div>
      )}
      {checks.every((check) => check.findings.length === 0) && (
        <p class="notice success">Nothing is left to look at in this document.</p>
      )}
      <ul class="card plain-list checks">
        {checks.map(({ title, findings }) => (
          <li key={title}>
            <div class="row">
              <h3 class="clipped">{title}</h3>
              <span class={findings.length > 0 ? "pill open" : "pill good"}>
                {findings.length > 0 ? findings.length.toLocaleString("en") : "None"}
              </span>
            </div>
            {findings.slice(0, shown).map((finding) => (
              <button
                key={finding.relation ?? finding.mention.id + finding.note}
                type="button"
                class="found excerpt"
                onClick={() => go(finding)}
              >
                <span>
                  <Quoted {...editor.text.excerpt(extent(finding.mention.span))} />{" "}
                  <span class="source">{finding.note}</span>
                </span>
              </button>
            ))}
            {findings.length > shown && (
              <button type="button" class="quiet" onClick={() => setShown(shown + 50)}>
                Show more
              </button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
