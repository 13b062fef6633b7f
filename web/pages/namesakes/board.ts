/** The groups as the user has them, and the corrections that can be made. Each returns a new board. */

export interface CorpusEntity {
  id: string;
  label: string;
}

/** A document that says the name. */
export interface Naming {
  document: number;
  documentName: string;
  entity?: string;
  excerpt: { mention: string; before: string; text: string; after: string };
  confirmed?: string;
  closed?: string;
}

export interface Namesake {
  words: string[];
  corpusEntity?: CorpusEntity;
  documents: Naming[];
}

export interface Group extends Namesake {
  /** It stays the same through corrections, so that it can be typed. */
  number: number;
  label: string;
}

export interface Board {
  groups: Group[];
  out: Naming[];
}

export type Target = number | "new" | "out";

export function boardOf(name: string, namesakes: Namesake[]): Board {
  const labelOf = ({ corpusEntity, words }: Namesake): string =>
    corpusEntity?.label ??
    (namesakes.length > 1 && words.length > 0 ? `${name} (${words.slice(0, 2).join(", ")})` : name);
  return { groups: namesakes.map((n, i) => ({ ...n, number: i + 1, label: labelOf(n).slice(0, 200) })), out: [] };
}

export function nextNumber(board: Board): number {
  return Math.max(0, ...board.groups.map((group) => group.number)) + 1;
}

/** Puts documents at the top of their target, where they show even if it is folded. */
export function move(board: Board, ids: Set<number>, target: Target, name: string): Board {
  const moves = (naming: Naming): boolean => ids.has(naming.document);
  const moved = [...board.groups.flatMap((group) => group.documents), ...board.out].filter(moves);
  const refill = (documents: Naming[], isTarget: boolean): Naming[] => [
    ...(isTarget ? moved : []),
    ...documents.filter((naming) => !moves(naming)),
  ];
  const groups = board.groups.map((group) => ({
    ...group,
    documents: refill(group.documents, group.number === target),
  }));
  if (target === "new") {
    const after = board.groups.findIndex((group) => group.documents.some(moves));
    groups.splice(after + 1, 0, { number: nextNumber(board), label: name, words: [], documents: moved });
  }
  // A corpus entity stays when it is emptied, so that documents can go back to it.
  return {
    groups: groups.filter((group) => group.documents.length > 0 || group.corpusEntity),
    out: refill(board.out, target === "out"),
  };
}

export function groupsWith(board: Board, ids: Set<number>): Group[] {
  return board.groups.filter((group) => group.documents.some((naming) => ids.has(naming.document)));
}

/** Joins groups into the first that is a corpus entity already, or else the first. */
export function merge(board: Board, parts: Group[]): { board: Board; into?: Group } {
  const into = parts.find((group) => group.corpusEntity) ?? parts[0];
  if (!into) return { board };
  const others = parts.filter((group) => group !== into).flatMap((group) => group.documents);
  return { board: move(board, new Set(others.map((naming) => naming.document)), into.number, ""), into };
}

export function rename(board: Board, number: number, label: string): Board {
  return { ...board, groups: board.groups.map((group) => (group.number === number ? { ...group, label } : group)) };
}

export interface Saving {
  groups: { documents: number[]; into?: string; label: string }[];
  out: number[];
}

export function savingOf(board: Board): Saving {
  const groups = board.groups.map((group) => ({
    documents: group.documents.filter((naming) => !naming.closed).map((naming) => naming.document),
    into: group.corpusEntity?.id,
    label: group.label.trim(),
  }));
  return {
    groups: groups.filter((group) => group.documents.length > 0),
    out: board.out.filter((naming) => naming.confirmed).map((naming) => naming.document),
  };
}

/** Whether saving would change nothing. */
export function isSaved(board: Board): boolean {
  const settled = ({ documents, corpusEntity, label }: Group): boolean => {
    const open = documents.filter((naming) => !naming.closed);
    return open.every((naming) => corpusEntity && naming.confirmed === corpusEntity.id && label === corpusEntity.label);
  };
  return board.groups.every(settled) && !board.out.some((naming) => naming.confirmed);
}
