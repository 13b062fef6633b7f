import { extent, firstWhere, length } from "./span";
import type { DocumentText } from "./text";
import type { Change, Delta, Entity, Mention, Reading, Relation, Ruling } from "./types";

export function inTextOrder(a: Mention, b: Mention): number {
  const [first, second] = [extent(a.span), extent(b.span)];
  return first.start - second.start || second.end - first.end || Number(a.id > b.id) - Number(a.id < b.id);
}

export function firstReading(mention: Mention): Reading {
  return mention.readings?.[0] ?? {};
}

export function inverse(change: Change): Change {
  const swap = <T>({ before, after }: Delta<T>): Delta<T> => ({ before: after, after: before });
  return {
    mentions: change.mentions?.map(swap),
    entities: change.entities?.map(swap),
    relations: change.relations?.map(swap),
    rulings: change.rulings?.map(swap),
  };
}

function replace<T extends { id: string }>(records: Map<string, T>, deltas: Delta<T>[] = []): void {
  for (const { before, after } of deltas) {
    if (after) records.set(after.id, after);
    else records.delete(before?.id ?? "");
  }
}

/** What lists and labels show of an entity. */
export interface Chain {
  entity: Entity;
  /** In text order. */
  members: Mention[];
  label: string;
}

/** The annotation on screen. Records are replaced and never changed, so they compare by identity. */
export class Layer {
  readonly mentions = new Map<string, Mention>();
  readonly entities = new Map<string, Entity>();
  readonly relations = new Map<string, Relation>();
  readonly rulings = new Map<string, Ruling>();
  readonly ordered: Mention[];
  /** How many mentions are still suggestions. */
  open = 0;
  /** Grows when the order of the entities may have changed, which accepting a mention does not do. */
  shape = 0;
  /** The entities that have more than one mention. */
  readonly chained = new Set<string>();
  private readonly members = new Map<string, Set<Mention>>();
  private readonly byBlock = new Map<number, Set<Mention>>();
  private readonly chains = new Map<string, Chain>();

  constructor(
    private readonly text: DocumentText,
    contents: { mentions: Mention[]; entities: Entity[]; relations?: Relation[]; rulings?: Ruling[] },
  ) {
    for (const ruling of contents.rulings ?? []) this.rulings.set(ruling.id, ruling);
    for (const relation of contents.relations ?? []) this.relations.set(relation.id, relation);
    for (const entity of contents.entities) this.entities.set(entity.id, entity);
    for (const mention of contents.mentions) this.index(mention, true);
    this.ordered = contents.mentions.toSorted(inTextOrder);
  }

  apply(change: Change): void {
    for (const { before, after } of change.entities ?? []) this.setEntity((after ?? before)?.id ?? "", after);
    for (const { before, after } of change.mentions ?? []) this.setMention((after ?? before)?.id ?? "", after);
    replace(this.relations, change.relations);
    replace(this.rulings, change.rulings);
  }

  /** Reports whether the layer holds what a change expects to replace. */
  fits(change: Change): boolean {
    const holds = <T extends { id: string }>(records: Map<string, T>, deltas: Delta<T>[] = []): boolean =>
      deltas.every((d) => JSON.stringify(records.get((d.after ?? d.before)?.id ?? "")) === JSON.stringify(d.before));
    return (
      holds(this.mentions, change.mentions) &&
      holds(this.entities, change.entities) &&
      holds(this.relations, change.relations)
    );
  }

  setEntity(id: string, entity: Entity | undefined): void {
    if (entity) this.entities.set(id, entity);
    else this.entities.delete(id);
    this.chains.delete(id);
    this.shape++;
  }

  setMention(id: string, mention: Mention | undefined): void {
    const old = this.mentions.get(id);
    if (
      !old ||
      !mention ||
      old.entity !== mention.entity ||
      old.level !== mention.level ||
      inTextOrder(old, mention) !== 0
    )
      this.shape++;
    if (old) this.index(old, false);
    if (mention) this.index(mention, true);
    if (old && mention && inTextOrder(old, mention) === 0) {
      this.ordered[this.position(old)] = mention;
      return;
    }
    if (old) this.ordered.splice(this.position(old), 1);
    if (mention) this.ordered.splice(this.position(mention), 0, mention);
  }

  private index(mention: Mention, present: boolean): void {
    const file = <K>(sets: Map<K, Set<Mention>>, key: K): void => {
      const set = sets.get(key) ?? new Set();
      if (present) sets.set(key, set.add(mention));
      else set.delete(mention);
    };
    if (present) this.mentions.set(mention.id, mention);
    else this.mentions.delete(mention.id);
    if (mention.status) this.open += present ? 1 : -1;
    if (mention.entity) {
      file(this.members, mention.entity);
      this.chains.delete(mention.entity);
      this.chained[this.size(mention.entity) > 1 ? "add" : "delete"](mention.entity);
    }
    const { start, end } = extent(mention.span);
    const last = this.text.blockAt(Math.max(start, end - 1));
    for (let block = this.text.blockAt(start); block <= last; block++) file(this.byBlock, block);
  }

  /** Returns where a mention stands, or would stand, in ordered. */
  position(mention: Mention): number {
    return firstWhere(this.ordered.length, (i) => inTextOrder(this.ordered[i] ?? mention, mention) >= 0);
  }

  inBlock(block: number): Mention[] {
    return [...(this.byBlock.get(block) ?? [])].sort(inTextOrder);
  }

  size(entity: string | undefined): number {
    return this.members.get(entity ?? "")?.size ?? 0;
  }

  chain(id: string | undefined): Chain | undefined {
    const entity = this.entities.get(id ?? "");
    if (!entity || this.size(id) === 0) return undefined;
    let chain = this.chains.get(entity.id);
    if (!chain) {
      const members = [...(this.members.get(entity.id) ?? [])].sort(inTextOrder);
      chain = { entity, members, label: entity.name ?? this.wordsFor(members) };
      this.chains.set(entity.id, chain);
    }
    return chain;
  }

  allChains(): Chain[] {
    return [...this.entities.keys()].flatMap((id) => this.chain(id) ?? []);
  }

  /** The longest name, else the first mention that is no pronoun, as on the server. */
  private wordsFor(members: Mention[]): string {
    const [name] = members
      .filter((m) => m.level === "name")
      .map((m) => m.head ?? m.span)
      .sort((a, b) => length(extent(b)) - length(extent(a)));
    return this.text.phrase(name ?? (members.find((m) => m.level !== "pronoun") ?? members[0])?.span ?? []);
  }

  /** Returns the member of an entity that is nearest before a mention, else after it. */
  nearestIn(entity: string | undefined, to: Mention): Mention | undefined {
    const others = this.chain(entity)?.members.filter((m) => m.id !== to.id) ?? [];
    const earlier = others.filter((m) => inTextOrder(m, to) < 0);
    // A pointer to an ambiguous mention would change its meaning with the order of that one's readings.
    return earlier.findLast((m) => !m.readings?.[1]) ?? earlier.at(-1) ?? others[0];
  }

  /** Returns a mention's readings, with an implied first one spelt out. */
  readings(mention: Mention): Reading[] {
    const [first = {}, ...rest] = mention.readings ?? [];
    if (first.kind) return [first, ...rest];
    const previous = this.nearestIn(mention.entity, mention);
    const follows = previous && inTextOrder(previous, mention) < 0;
    return [follows ? { ...first, kind: "same", antecedents: [previous.id] } : { ...first, kind: "new" }, ...rest];
  }
}
