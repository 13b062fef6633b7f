import { count } from "../../words";
import { post } from "../api";
import type { Editor } from "../editor";
import type { Entry, Mention, Reading } from "../model/types";
import { decide } from "./move";
import { addReading } from "./readings";

/** Has the resolver suggest afresh around the decisions so far. Its change arrives over the socket. */
export async function resuggest(editor: Editor): Promise<void> {
  const { session } = editor;
  editor.notify({ message: "Suggesting…" });
  try {
    await session.flush();
    const path = `/documents/${session.identity.document}/suggestions?${new URLSearchParams(session.at)}`;
    const entry = await post<Entry>(path, {}, patience);
    const deltas = entry.change?.mentions ?? [];
    const parts = [
      [deltas.filter((d) => !d.before).length, "new suggestion"] as const,
      [deltas.filter((d) => d.before && d.after && d.before.entity !== d.after.entity).length, "changed link"] as const,
      [deltas.filter((d) => !d.after).length, "withdrawn suggestion"] as const,
    ].flatMap(([n, noun]) => (n > 0 ? [count(n, noun)] : []));
    if (parts.length === 0) editor.notify({ message: "The resolver has nothing new to suggest." });
    else
      editor.notify({
        message: `${parts.join(", ")}.`,
        offer: { label: "Undo", run: () => session.submit({ revert: entry.id }) },
      });
  } catch (error) {
    editor.notify({ message: `Nothing was suggested. ${error instanceof Error ? error.message : ""}`, problem: true });
  }
}

/** A book takes the resolver about half a minute. */
export const patience = 300_000;

/** Returns the reading that the resolver finds nearly as likely as the one that a suggestion has. */
export function closeSecond(editor: Editor): { label: string; reading: Reading } | undefined {
  const { layer, mention, candidates } = editor;
  const [first, second] = candidates ?? [];
  if (!mention?.status || !first || !second?.close || mention.readings?.[1] || !editor.session.scheme.ambiguity) return;
  const own = layer.readings(mention)[0]?.kind === "same" ? mention.entity : undefined;
  const other = first.entity === own ? second : second.entity === own ? first : undefined;
  if (other && !other.entity) return { label: "something new", reading: { kind: "new" } };
  const label = layer.chain(other?.entity)?.label;
  return label && other?.antecedent ? { label, reading: { kind: "same", antecedents: [other.antecedent] } } : undefined;
}

export function keepCloseSecond(editor: Editor, mention: Mention): void {
  const second = closeSecond(editor);
  if (second) decide(editor, () => addReading(editor, mention, second.reading));
}
