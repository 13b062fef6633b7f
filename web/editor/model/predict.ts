import { firstReading, type Layer } from "./layer";
import { contains } from "./span";
import type { Change, Delta, Edit, Entity, Mention, Reading, Relation, Values } from "./types";

/**
 * Applies what edits will most likely do, so that they show at once, and returns that change. The server's answer
 * replaces it, so it leaves out the checks and the repair of pointers.
 */
export function predict(layer: Layer, edits: Edit[]): Change {
  const draft = new Draft(layer);
  for (const edit of edits) draft.apply(edit);
  return draft.finish();
}

class Draft {
  private readonly mentions = new Map<string, Mention | undefined>();
  private readonly entities = new Map<string, Entity | undefined>();
  private readonly relations = new Map<string, Relation | undefined>();

  constructor(private readonly layer: Layer) {}

  apply(edit: Edit): void {
    const { layer } = this;
    switch (edit.op) {
      case "add":
        this.ensureEntity(edit.mention.entity, undefined);
        this.putMention(edit.mention.id, edit.mention);
        break;
      case "resize":
        this.update(edit.mentions, (m) => ({
          ...amended(m),
          span: edit.span,
          head: contains(edit.span, m.head ?? []) ? m.head : undefined,
        }));
        break;
      case "remove":
        for (const id of edit.mentions) this.putMention(id, undefined);
        break;
      case "accept":
        this.update(edit.mentions, confirmed);
        break;
      case "link":
        this.link(edit.mentions, edit.entity ?? layer.mentions.get(edit.antecedent ?? "")?.entity, edit.antecedent);
        break;
      case "merge": {
        const moved = layer.chain(edit.entity)?.members.map((m) => m.id) ?? [];
        if (layer.entities.has(edit.into)) this.update(moved, (m) => ({ ...m, entity: edit.into }));
        break;
      }
      case "read":
        this.update(edit.mentions, (m) => {
          const entity = this.entityAfter(m, edit.readings[0] ?? {}, edit.entity);
          return { ...confirmed(m), readings: edit.readings, entity };
        });
        break;
      case "describe-mentions":
        this.update(edit.mentions, (m) => withValues(amended(m), edit.values));
        break;
      case "relate":
      case "unrelate":
        this.putRelation(edit.relation.id, edit.op === "relate" ? edit.relation : undefined);
        break;
      case "describe-entity": {
        const entity = layer.entities.get(edit.entity);
        if (entity) this.putEntity(entity.id, withValues(entity, edit.values));
      }
    }
  }

  private link(ids: string[], entity: string | undefined, antecedent: string | undefined): void {
    if (!entity) return;
    const left = new Set(ids.map((id) => this.layer.chain(this.layer.mentions.get(id)?.entity)));
    this.update(ids, (m) => {
      this.ensureEntity(entity, m.entity);
      const [first = {}, ...rest] = m.readings ?? [];
      const kept = { bridges: first.bridges, attributes: first.attributes };
      const stays = m.entity === entity || first.kind === "sum" || first.kind === "deixis";
      const reading: Reading = antecedent ? { ...kept, kind: "same", antecedents: [antecedent] } : stays ? first : kept;
      return { ...confirmed(m), entity, readings: [reading, ...rest] };
    });
    // Suggestions point backwards, so one pass in text order finds all that come along.
    const moved = new Set(ids);
    for (const member of [...left].flatMap((chain) => (chain?.entity.id === entity ? [] : (chain?.members ?? [])))) {
      const { kind, antecedents: [leader = ""] = [] } = firstReading(member);
      if (!member.status || kind !== "same" || !moved.has(leader) || moved.has(member.id)) continue;
      moved.add(member.id);
      this.update([member.id], (m) => ({ ...m, entity }));
    }
  }

  private entityAfter(mention: Mention, first: Reading, unused: string): string | undefined {
    if (first.kind === "non-referring") return undefined;
    if (first.kind === "same" && first.antecedents?.[0]) return this.layer.mentions.get(first.antecedents[0])?.entity;
    const introduces = first.kind && first.kind !== "same" && first.kind !== firstReading(mention).kind;
    const leads = this.layer.chain(mention.entity)?.members[0] === mention;
    if (mention.entity && (leads || !introduces)) return mention.entity;
    this.ensureEntity(unused, mention.entity);
    return unused;
  }

  private ensureEntity(id: string | undefined, like: string | undefined): void {
    if (!id || this.layer.entities.has(id)) return;
    this.putEntity(id, { ...this.layer.entities.get(like ?? ""), id, name: undefined });
  }

  private update(ids: string[], change: (mention: Mention) => Mention): void {
    for (const id of ids) {
      const mention = this.layer.mentions.get(id);
      if (mention) this.putMention(id, change(mention));
    }
  }

  private putMention(id: string, mention: Mention | undefined): void {
    if (!this.mentions.has(id)) this.mentions.set(id, this.layer.mentions.get(id));
    this.layer.setMention(id, mention);
  }

  private putEntity(id: string, entity: Entity | undefined): void {
    if (!this.entities.has(id)) this.entities.set(id, this.layer.entities.get(id));
    this.layer.setEntity(id, entity);
  }

  private putRelation(id: string, after: Relation | undefined): void {
    const before = this.layer.relations.get(id);
    if (!this.relations.has(id)) this.relations.set(id, before);
    this.layer.apply({ relations: [{ before, after }] });
  }

  finish(): Change {
    for (const was of this.mentions.values()) {
      if (was?.entity && this.layer.size(was.entity) === 0) this.putEntity(was.entity, undefined);
    }
    return {
      mentions: deltas(this.mentions, this.layer.mentions),
      entities: deltas(this.entities, this.layer.entities),
      relations: deltas(this.relations, this.layer.relations),
    };
  }
}

function deltas<T>(before: Map<string, T | undefined>, after: Map<string, T>): Delta<T>[] {
  return [...before].map(([id, was]) => ({ before: was, after: after.get(id) })).filter((d) => d.before !== d.after);
}

function confirmed(mention: Mention): Mention {
  return { ...mention, status: undefined, confidence: undefined };
}

function amended(mention: Mention): Mention {
  return mention.status ? { ...mention, status: "amended" } : mention;
}

/** An empty value clears a field or an attribute. */
function withValues<T extends Mention | Entity>(record: T, values: Values): T {
  const filled = (fields: object): object =>
    Object.fromEntries(Object.entries(fields).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value)));
  const attributes = filled({ ...("attributes" in record ? record.attributes : {}), ...values.attributes });
  return filled({ ...record, ...values, attributes }) as T;
}
