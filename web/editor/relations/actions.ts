import { count } from "../../words";
import { canPointTo } from "../actions/readings";
import { patience } from "../actions/suggest";
import { newId, post } from "../api";
import type { Editor } from "../editor";
import { inTextOrder } from "../model/layer";
import type { Entry, Mention, Relation } from "../model/types";
import { between, inRelationOrder, labelOf, type Placed, relationsOf, relationsWhere, reversed } from "./model";

/** Whatever a person does to a suggestion confirms it. */
function store(editor: Editor, relation: Relation): void {
  editor.edit({ op: "relate", relation: { ...relation, status: undefined, confidence: undefined } });
  editor.selectRelation(relation.id);
}

/** Selects the next or the previous relation that passes a test, going round at the ends. */
export function stepInRelations(
  editor: Editor,
  direction: 1 | -1,
  wanted?: (placed: Placed) => unknown,
  after: Placed | undefined = editor.relation,
): boolean {
  const all = relationsWhere(editor.layer, wanted);
  if (direction === -1) all.reverse();
  const next = all.find((placed) => after && direction * inRelationOrder(placed, after) > 0) ?? all[0];
  if (next) editor.selectRelation(next.relation.id);
  return next !== undefined;
}

const isOpen = ({ relation }: Placed): unknown => relation.status;

export function nextOpenRelation(editor: Editor, after?: Placed): void {
  if (!stepInRelations(editor, 1, isOpen, after)) editor.notify({ message: "No suggested relations are left." });
}

/** Goes to a relation of the selected mention or its entity, else to the first suggested one, else to the first. */
export function goToRelations(editor: Editor): void {
  const { mention, layer } = editor;
  const own = relationsOf(layer, mention?.entity);
  const nearest = own.find(({ from, to }) => from === mention || to === mention) ?? own[0];
  editor.listsRelations = true;
  if (nearest) editor.selectRelation(nearest.relation.id);
  else if (!stepInRelations(editor, 1, isOpen)) stepInRelations(editor, 1);
  editor.changed();
}

export function acceptRelation(editor: Editor, placed: Placed): void {
  if (placed.relation.status) store(editor, placed.relation);
  nextOpenRelation(editor);
}

export function removeRelation(editor: Editor, placed: Placed): void {
  editor.edit({ op: "unrelate", relation: placed.relation });
  editor.select(placed.relation.status ? undefined : placed.from, false);
  if (placed.relation.status) nextOpenRelation(editor, placed);
}

export function reverse(editor: Editor, { relation }: Placed): void {
  store(editor, reversed(relation));
}

/** Asks for a type, and then for a subtype if there is a choice. */
function askKind(editor: Editor, from: Mention, to: Mention, use: (type: string, subtype?: string) => void): void {
  const types = editor.session.scheme.relationTypes ?? [];
  const answer = (type: string): void => {
    const subtypes = types.find(({ name }) => name === type)?.subtypes ?? [];
    if (subtypes.length <= 1) use(type, subtypes[0]);
    else
      editor.ask({ asks: "option", title: `Which kind of ${type}?`, options: subtypes, answer: (s) => use(type, s) });
  };
  const title = `How is “${labelOf(editor, from.id)}” related to “${labelOf(editor, to.id)}”?`;
  editor.ask({ asks: "option", title, options: types.map(({ name }) => name), answer });
}

export function retype(editor: Editor, { from, to }: Placed): void {
  askKind(editor, from, to, (type, subtype) => {
    if (editor.relation) store(editor, { ...editor.relation.relation, type, subtype });
  });
}

function askOtherEnd(editor: Editor, mention: Mention, use: (other: Mention) => void): void {
  const answer = (other: Mention): void => {
    if (other.entity === mention.entity) editor.notify({ message: "A relation joins two different entities." });
    else if (canPointTo(editor, mention, other)) use(other);
  };
  const title = `Relate “${labelOf(editor, mention.id)}” to what?`;
  editor.ask({ asks: "mention", title, offers: "neighbours", without: mention.entity, answer });
}

export function askRelation(editor: Editor, from: Mention): void {
  askOtherEnd(editor, from, (to) =>
    askKind(editor, from, to, (type, subtype) => {
      // The same relation gains a statement, and a suggestion for these two gives way.
      const known = relationsOf(editor.layer, from.entity).find((placed) => {
        const { relation } = placed;
        if (relation.status) return placed.from.entity === to.entity || placed.to.entity === to.entity;
        return placed.to.entity === to.entity && relation.type === type && relation.subtype === subtype;
      })?.relation;
      const relation = { id: newId("r"), from: from.id, to: to.id, ...known, type, subtype };
      store(editor, between(editor, relation, from, to, newId("s")));
    }),
  );
}

export function askEnd(editor: Editor, placed: Placed, end: "from" | "to"): void {
  const kept = end === "from" ? placed.to : placed.from;
  editor.select(kept, false);
  askOtherEnd(editor, kept, (other) => {
    const [from, to] = end === "from" ? [other, kept] : [kept, other];
    const relation = editor.layer.relations.get(placed.relation.id);
    if (relation) store(editor, between(editor, relation, from, to, newId("s")));
  });
}

/** Lists a mention of each other entity in the same sentence, the nearest first. */
export function neighbours({ layer, text }: Editor, mention: Mention): Mention[] {
  const startOf = (m: Mention): number => (m.head ?? m.span)[0]?.start ?? 0;
  const here = startOf(mention);
  const sentence = text.sentenceAt(here);
  return layer
    .inBlock(text.blockAt(here))
    .filter((m) => m.entity && m.entity !== mention.entity && text.sentenceAt(startOf(m)) === sentence)
    .sort((a, b) => Math.abs(startOf(a) - here) - Math.abs(startOf(b) - here) || inTextOrder(a, b))
    .filter((m, i, all) => all.findIndex(({ entity }) => entity === m.entity) === i);
}

/** Has the extractor suggest relations over the chains as they stand. Its change arrives over the socket. */
export async function suggestRelations(editor: Editor): Promise<void> {
  const { session } = editor;
  editor.listsRelations = true;
  editor.notify({ message: "Looking for relations…" });
  try {
    await session.flush();
    const path = `/documents/${session.identity.document}/relation-suggestions?${new URLSearchParams(session.at)}`;
    const entry = await post<Entry>(path, {}, patience);
    const deltas = entry.change?.relations ?? [];
    const [made, withdrawn] = [deltas.filter((d) => d.after).length, deltas.filter((d) => !d.after).length];
    const message = `Suggested ${count(made, "relation")}${withdrawn > 0 ? `, and withdrew ${withdrawn}` : ""}.`;
    if (deltas.length === 0) editor.notify({ message: "There are no new relations to suggest." });
    else editor.notify({ message, offer: { label: "Undo", run: () => session.submit({ revert: entry.id }) } });
  } catch (error) {
    editor.notify({ message: `Nothing was suggested. ${error instanceof Error ? error.message : ""}`, problem: true });
  }
}
