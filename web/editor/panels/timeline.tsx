import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../words";
import { get, newId, post } from "../api";
import type { Editor } from "../editor";
import type { Happening, Reading } from "../model/types";
import { kindOf, labelOf } from "../relations/model";
import { type Props, useFetched } from "./parts";

const pageSize = 50;

const verbs: Record<string, string> = {
  add: "Marked",
  resize: "Resized",
  remove: "Deleted",
  link: "Linked",
  accept: "Accepted",
};

function valuesIn({ values: { attributes, head, doubtful, ...fields } = {} }: Happening, editor: Editor): string {
  const all = { ...fields, ...attributes, ...(head && { head: editor.text.phrase(head) }) };
  const flag = doubtful === undefined ? [] : [doubtful ? "doubtful" : "no longer doubtful"];
  return [...flag, ...Object.entries(all).map(([name, value]) => (value ? `${name} ${value}` : `no ${name}`))].join(
    ", ",
  );
}

function readingsIn({ readings = [] }: Happening, { layer }: Editor): string {
  const label = (id: string): string => layer.chain(layer.mentions.get(id)?.entity)?.label ?? "a deleted mention";
  const words = ({ kind, antecedents = [], bridges = [] }: Reading): string =>
    [
      antecedents.map(label).join(" and ") || (kind === "deixis" ? "a passage" : (kind ?? "itself")),
      ...bridges.map(({ anchor }) => `related to ${label(anchor)}`),
    ].join(", ");
  return readings.map(words).join(" or ");
}

/** Says what a step did. Entities go by their present labels. */
function describe(editor: Editor, step: Happening): string {
  const { text, layer } = editor;
  const quoted = (words: string): string => `“${words.replace(/^(.{50}\S*)\s.*/u, "$1 …")}”`;
  const more = step.mentions > 1 ? ` and ${count(step.mentions - 1, "more mention")}` : "";
  const subject = step.span ? quoted(text.phrase(step.span)) + more : "a mention";
  const label = layer.chain(step.entity)?.label;
  const entity = label ? quoted(label) : "an entity";
  const ends = [step.relation?.from ?? "", step.relation?.to ?? ""].map((id) => quoted(labelOf(editor, id)));
  const relation = step.relation ? `the relation ${kindOf(step.relation)} from ${ends.join(" to ")}` : "a relation";
  switch (step.action) {
    case "relate":
      return `Set ${relation}`;
    case "unrelate":
      return `Deleted ${relation}`;
    case "link":
      return step.newEntity ? `Made ${subject} a new entity` : `Linked ${subject} to ${entity}`;
    case "merge":
      return `Merged ${subject} into ${entity}`;
    case "describe-entity":
      return `Gave the entity ${entity} ${valuesIn(step, editor)}`;
    case "describe-mentions":
      return `Marked ${subject}: ${valuesIn(step, editor)}`;
    case "read":
      return `Read ${subject} as ${readingsIn(step, editor)}`;
    case "decide":
      return `Decided on a link from ${entity} to other documents`;
    case "answer": {
      const [{ question = "", answer = "", from = [] } = {}, ...others] = step.rulings ?? [];
      const whose = from.length > 0 ? ` (with ${from.join(", ")})` : "";
      return others.length > 0 ? "Answered several questions at once" : `${question} ${answer}${whose}`;
    }
    case "suggest":
      if (step.mentions === 0 && step.relations) return `Renewed ${count(step.relations, "suggested relation")}`;
      return `${step.author ? "Had the resolver suggest" : "Suggested"} ${count(step.mentions, "mention")}`;
    case "restore":
      return "Restored an earlier version";
    case "revert":
      if (step.mentions === 0 && step.relations === 1) return `Took back a change to ${relation}`;
      return step.mentions > 0 ? `Took back a change to ${subject}` : "Took back a change";
    default:
      return `${verbs[step.action] ?? "Changed"} ${subject}`;
  }
}

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Timeline({ editor }: Props): JSX.Element {
  const { session } = editor;
  const [offset, setOffset] = useState(0);
  const { value: steps, failed } = useFetched(`${offset} ${session.revision} ${session.linksVersion}`, () =>
    get<Happening[]>(`/documents/${session.identity.document}/history`, { ...session.at, offset, limit: pageSize + 1 }),
  );
  if (failed) return <p class="notice problem">The history did not arrive from the server.</p>;
  if (!steps) return <p class="empty">Loading…</p>;
  return (
    <>
      <p class="muted">
        Reverting takes back one step and keeps what came after it. Both reverting and restoring can be undone.
      </p>
      <table class="list timeline">
        <tbody>
          {steps.slice(0, pageSize).map((step) => (
            <tr key={step.id}>
              <td class="muted">{clock.format(step.time * 1000)}</td>
              <td class="muted">{step.author ?? "Referent"}</td>
              <td class="wide">
                {editor.layer.mentions.has(step.mention ?? "") ? (
                  <button
                    type="button"
                    class="found"
                    title="Go there"
                    onClick={() => {
                      editor.open(undefined);
                      editor.select(editor.layer.mentions.get(step.mention ?? ""));
                    }}
                  >
                    {describe(editor, step)}
                  </button>
                ) : (
                  describe(editor, step)
                )}
              </td>
              <td>
                {step.revertible && (
                  <button
                    type="button"
                    disabled={session.unsent > 0}
                    onClick={() => session.submit({ revert: step.id })}
                  >
                    Revert
                  </button>
                )}
                {step.reverted && <span class="pill">Taken back</span>}
              </td>
              <td>
                {step.revision > 0 && (
                  <a
                    href={`?layer=${session.at.layer}&revision=${step.revision}&time=${step.time}#${encodeURIComponent(step.mention ?? "")}`}
                  >
                    View
                  </a>
                )}
              </td>
            </tr>
          ))}
          {steps.length <= pageSize && (
            <tr>
              <td colSpan={2} />
              <td class="wide" colSpan={2}>
                At the start
              </td>
              <td>
                <a href={`?layer=${session.at.layer}&revision=0`}>View</a>
              </td>
            </tr>
          )}
        </tbody>
      </table>
      {(offset > 0 || steps.length > pageSize) && (
        <div class="pager">
          <button type="button" disabled={offset === 0} onClick={() => setOffset(offset - pageSize)}>
            ← Newer
          </button>
          <button type="button" disabled={steps.length <= pageSize} onClick={() => setOffset(offset + pageSize)}>
            Older →
          </button>
        </div>
      )}
    </>
  );
}

export function PastBanner({ editor }: Props): JSX.Element {
  const { identity, revision } = editor.session;
  const time = Number(new URLSearchParams(location.search).get("time"));
  const now = location.pathname + (identity.layer ? `?layer=${identity.layer}` : "");
  const restore = (): Promise<void> =>
    post(`/projects/${identity.project}/edits`, {
      id: newId(""),
      document: identity.document,
      layer: identity.layer,
      restore: revision,
    }).then(
      () => location.assign(now),
      (error: Error) => editor.notify({ message: `It was not restored. ${error.message}`, problem: true }),
    );
  return (
    <section class="banner" aria-label="Earlier version">
      <p>
        You are looking at the annotation as it was{" "}
        {revision === 0 ? "at the start" : time ? `on ${clock.format(time * 1000)}` : `at revision ${revision}`}.
      </p>
      <button type="button" class="primary" onClick={restore}>
        Restore this version
      </button>
      <a class="button" href={now}>
        Back to now
      </a>
    </section>
  );
}
