import type { Command } from "../commands";
import type { Editor } from "../editor";
import {
  acceptRelation,
  askEnd,
  askRelation,
  goToRelations,
  nextOpenRelation,
  removeRelation,
  retype,
  reverse,
  stepInRelations,
  suggestRelations,
} from "./actions";
import { hasRelations, type Placed } from "./model";

const writable = ({ session }: Editor): boolean => !["past", "reading"].includes(session.state) && !session.finished;
const typed = (editor: Editor): boolean => writable(editor) && Boolean(editor.session.scheme.relationTypes?.length);

/** The ways in to relations, which are among the editor's own commands. */
export const relatingCommands = {
  relate: {
    keys: ["g"],
    group: "Relations",
    title: "Relate the mention to another",
    available: (e) => typed(e) && e.chain !== undefined && e.selected.length === 1,
    run: (e) => e.mention && askRelation(e, e.mention),
  },
  relations: {
    keys: ["G"],
    group: "Relations",
    title: "Go to its relations, or review them all",
    available: hasRelations,
    run: goToRelations,
  },
  suggestRelations: {
    keys: ["S"],
    group: "Relations",
    title: "Suggest relations",
    available: (e) => typed(e) && e.session.live && !e.session.unaided,
    run: (e) => void suggestRelations(e),
  },
} satisfies Record<string, Command>;

function onRelation(
  keys: string[],
  title: string,
  run: (editor: Editor, placed: Placed) => void,
  allowed: (editor: Editor) => boolean = writable,
): Command {
  return {
    keys,
    group: "Relations",
    title,
    available: (editor) => editor.relation !== undefined && allowed(editor),
    run: (editor) => editor.relation && run(editor, editor.relation),
  };
}

const always = (): boolean => true;

/** These come before the editor's own commands while a relation is selected. */
export const relationCommands = {
  accept: onRelation(["Enter", " "], "Confirm it, and go to the next suggestion", acceptRelation),
  remove: onRelation(["Delete", "Backspace"], "Delete the relation", removeRelation),
  retype: onRelation(["t"], "Change its type", retype, typed),
  reverse: onRelation(["r"], "Reverse its direction", reverse),
  from: onRelation(["<"], "Change what it leads from", (e, placed) => askEnd(e, placed, "from")),
  to: onRelation([">"], "Change what it leads to", (e, placed) => askEnd(e, placed, "to")),
  skip: onRelation(["."], "Skip to the next suggested relation", nextOpenRelation, always),
  next: onRelation(["ArrowRight", "ArrowDown"], "Next relation", (e) => stepInRelations(e, 1), always),
  previous: onRelation(["ArrowLeft", "ArrowUp"], "Previous relation", (e) => stepInRelations(e, -1), always),
} satisfies Record<string, Command>;
