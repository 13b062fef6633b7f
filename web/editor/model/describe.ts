import { labelOf } from "../relations/model";
import type { Layer } from "./layer";
import type { DocumentText } from "./text";
import type { Action, Edit } from "./types";

/** What to tell the user, and what to offer them, should an action be refused. It is fixed while they can see its subject. */
export interface Intent {
  words: string;
  /** The action that does the same over someone else's change. */
  insisting: Action;
}

const verbs: Record<Edit["op"], string> = {
  add: "Marking",
  resize: "Resizing",
  remove: "Deleting",
  accept: "Accepting",
  link: "Linking",
  merge: "Merging",
  read: "Changing the readings of",
  "describe-mentions": "Changing",
  "describe-entity": "Changing",
  relate: "Setting",
  unrelate: "Deleting",
};

export function intentOf(action: Action, layer: Layer, text: DocumentText, unusedId: () => string): Intent {
  const [edit] = "edits" in action ? action.edits : [];
  if ("answers" in action) return { words: "Your answer", insisting: action };
  if (!edit)
    return { words: "revert" in action ? "Taking back a change" : "Your decision on a link", insisting: action };

  if ("relation" in edit) {
    const { type, from, to } = edit.relation;
    const ends = [from, to].map((id) => `“${labelOf({ layer, text }, id)}”`).join(" to ");
    return { words: `${verbs[edit.op]} the relation ${type} from ${ends}`, insisting: action };
  }
  const mentions = "mentions" in edit ? edit.mentions.flatMap((id) => layer.mentions.get(id) ?? []) : [];
  const span = edit.op === "add" ? edit.mention.span : mentions[0]?.span;
  const subject = span ? text.phrase(span) : layer.chain("entity" in edit ? edit.entity : "")?.label;
  const others = mentions.length > 1 ? ` and ${mentions.length - 1} more` : "";
  const words = `${verbs[edit.op]} “${subject}”${others}${objectOf(edit, layer)}`;
  if (edit.op !== "accept") return { words, insisting: action };
  // Accepting again would confirm the other person's reading, not the one that was on screen.
  const edits = mentions.map(
    (m): Edit => ({ op: "read", mentions: [m.id], readings: layer.readings(m), entity: unusedId() }),
  );
  return { words, insisting: { edits } };
}

function objectOf(edit: Edit, layer: Layer): string {
  if ("values" in edit) {
    const values = Object.values({ ...edit.values, ...edit.values.attributes }).filter(
      (v) => v && typeof v === "string",
    );
    return values.length > 0 ? ` to “${values.join(", ")}”` : "";
  }
  const target = edit.op === "link" ? (edit.entity ?? layer.mentions.get(edit.antecedent ?? "")?.entity) : undefined;
  const label = layer.chain(edit.op === "merge" ? edit.into : target)?.label;
  return label ? ` with “${label}”` : "";
}
