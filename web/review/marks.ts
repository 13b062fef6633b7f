import type { EntityRef } from "../editor/model/types";
import { count } from "../words";
import type { Group, MembersQuestion, Regrouping } from "./types";

/** Another corpus entity, or an entity that is in none. */
export interface Destination {
  key: string;
  label: string;
  into?: string;
  beside?: EntityRef;
}

/** Where a member goes. One without a mark stays. */
export type Mark = "out" | Destination;

/** The marks of a question's members, by position. */
export type Marks = Record<number, Mark | undefined>;

export function newEntity(digit: number): Destination {
  return { key: `new ${digit}`, label: `New entity ${digit}` };
}

export function sameMark(a: Mark | undefined, b: Mark | undefined): boolean {
  return typeof a === "object" && typeof b === "object" ? a.key === b.key : a === b;
}

export function regroupingOf({ corpusEntity, asked }: MembersQuestion, marks: Marks): Regrouping {
  const groups = new Map<string, Group>();
  const out: EntityRef[] = [];
  for (const [position, { document, entity }] of asked.entries()) {
    const mark = marks[position] ?? { key: "", label: "", into: corpusEntity.id };
    if (mark === "out") {
      out.push({ document, entity });
      continue;
    }
    const group = groups.get(mark.key) ?? { into: mark.into, entities: mark.beside ? [mark.beside] : [] };
    group.entities.push({ document, entity });
    groups.set(mark.key, group);
  }
  return { from: corpusEntity.id, groups: [...groups.values()], out };
}

export function countLeaving(marks: Marks): number {
  return Object.values(marks).filter(Boolean).length;
}

export function summaryOf({ corpusEntity, asked }: MembersQuestion, marks: Marks): string {
  const leaving = countLeaving(marks);
  return leaving === 0
    ? `Confirmed ${count(asked.length, "link")} to “${corpusEntity.label}”.`
    : `Took ${leaving} out of “${corpusEntity.label}”.`;
}
