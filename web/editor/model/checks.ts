import { kindOf, type Placed, relationsWhere } from "../relations/model";
import type { Layer } from "./layer";
import type { DocumentText } from "./text";
import type { Attribute, Attributes, Mention, Scheme } from "./types";

export interface Finding {
  mention: Mention;
  note?: string;
  /** The id of the relation that it is about. */
  relation?: string;
}

export interface Check {
  title: string;
  findings: Finding[];
}

/** Reports whether an attribute's conditions hold for a set of values. */
export function applies(attribute: Attribute, values: Attributes = {}): boolean {
  return attribute.when?.some((condition) => condition.values.includes(values[condition.attribute] ?? "")) ?? true;
}

function missingValues(mention: Mention, scheme: Scheme): string[] {
  const readings = mention.readings ?? [];
  const kindless = scheme.nonReferringKinds?.length && readings.some((r) => r.kind === "non-referring" && !r.detail);
  const unnamed = scheme.bridgeRelations?.length && readings.some((r) => r.bridges?.some((bridge) => !bridge.relation));
  return (scheme.attributes ?? [])
    .filter((a) => a.required && applies(a, mention.attributes) && !mention.attributes?.[a.name])
    .map((a) => a.label ?? a.name)
    .concat(kindless ? ["Kind"] : [], unnamed ? ["Relation"] : []);
}

/** Finds the first mention of each entity whose own category or gender contradicts the rest. */
function clashes(layer: Layer, text: DocumentText): Finding[] {
  const genderOf = (m: Mention): string | undefined => {
    const sign = m.attributes?.gender ?? text.phrase(m.span);
    return /^(male|masc|he|him|his|himself)$/i.test(sign)
      ? "male"
      : /^(female|fem|she|hers?|herself)$/i.test(sign)
        ? "female"
        : undefined;
  };
  return layer.allChains().flatMap(({ entity, members, label }) => {
    const clash = (valueOn: (m: Mention) => string | undefined, known?: string): Finding[] => {
      const first = known ?? members.map(valueOn).find(Boolean);
      const mention = members.find((m) => valueOn(m) && valueOn(m) !== first);
      return mention ? [{ mention, note: `${valueOn(mention)}, but “${label}” is ${first}` }] : [];
    };
    return [...clash((m) => m.attributes?.category, entity.type), ...clash(genderOf)];
  });
}

function relationChecks(layer: Layer): Check[] {
  if (layer.relations.size === 0) return [];
  const where = (test: (placed: Placed) => unknown): Finding[] =>
    relationsWhere(layer, test).map(({ relation, from }) => ({
      mention: from,
      note: kindOf(relation),
      relation: relation.id,
    }));
  return [
    { title: "Suggested relations", findings: where(({ relation }) => relation.status) },
    {
      title: "Relations that do not join two entities",
      findings: where(({ from, to }) => !from.entity || !to.entity || from.entity === to.entity),
    },
  ];
}

/** Lists what an annotator should look at before calling a document finished. */
export function runChecks(layer: Layer, text: DocumentText, scheme: Scheme): Check[] {
  const where = (test: (m: Mention) => unknown): Finding[] =>
    layer.ordered.filter(test).map((mention) => ({ mention }));
  const reading = (kind: string, needed: number) => (m: Mention) =>
    m.readings?.some((r) => r.kind === kind && (r.antecedents ?? r.segments ?? []).length < needed);
  const undescribed = layer.allChains().flatMap(({ entity, members: [mention] }): Finding[] => {
    const subtyped = scheme.types?.find((type) => type.name === entity.type)?.subtypes?.length;
    const lacks = {
      type: !entity.type,
      subtype: subtyped && !entity.subtype,
      class: subtyped && scheme.classes?.length && !entity.class,
    };
    const note = Object.entries(lacks)
      .flatMap(([name, lacking]) => (lacking ? `no ${name}` : []))
      .join(", ");
    return mention && note ? [{ mention, note }] : [];
  });
  return [
    { title: "Open suggestions", findings: where((m) => m.status) },
    {
      title: "Missing required values",
      findings: layer.ordered
        .map((mention) => ({ mention, note: missingValues(mention, scheme).join(", ") }))
        .filter((f) => f.note),
    },
    { title: "Clashing types in one entity", findings: clashes(layer, text) },
    {
      title: "Old mentions with no antecedent",
      findings: where((m) => reading("same", 1)(m) || reading("deixis", 1)(m)),
    },
    { title: "Split antecedents with fewer than two parts", findings: where(reading("sum", 2)) },
    { title: "Entities without a type, subtype or class", findings: scheme.types?.length ? undescribed : [] },
    ...relationChecks(layer),
    { title: "Flagged as doubtful", findings: where((m) => m.doubtful) },
  ];
}
