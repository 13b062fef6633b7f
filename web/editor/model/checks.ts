import type { Layer } from "./layer";
import type { Attribute, Attributes, Mention, Scheme } from "./types";

export interface Finding {
  mention: Mention;
  note?: string;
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
function clashes(layer: Layer): Finding[] {
  const genders: Record<string, string> = { male: "male", masc: "male", female: "female", fem: "female" };
  return layer.allChains().flatMap(({ entity, members, label }) => {
    const clash = (valueOn: (m: Mention) => string | undefined, known?: string): Finding[] => {
      const first = known ?? members.map(valueOn).find(Boolean);
      const mention = members.find((m) => valueOn(m) && valueOn(m) !== first);
      return mention ? [{ mention, note: `${valueOn(mention)}, but “${label}” is ${first}` }] : [];
    };
    return [...clash((m) => m.attributes?.category, entity.type), ...clash((m) => genders[m.attributes?.gender ?? ""])];
  });
}

/** Lists what an annotator should look at before calling a document finished. */
export function runChecks(layer: Layer, scheme: Scheme): Check[] {
  const where = (test: (m: Mention) => unknown): Finding[] =>
    layer.ordered.filter(test).map((mention) => ({ mention }));
  const reading = (kind: string, needed: number) => (m: Mention) =>
    m.readings?.some((r) => r.kind === kind && (r.antecedents ?? r.segments ?? []).length < needed);
  const untyped = (m: Mention): boolean => {
    const chain = layer.chain(m.entity);
    return chain?.members[0] === m && !chain.entity.type;
  };
  return [
    { title: "Open suggestions", findings: where((m) => m.status) },
    {
      title: "Missing required values",
      findings: layer.ordered
        .map((mention) => ({ mention, note: missingValues(mention, scheme).join(", ") }))
        .filter((f) => f.note),
    },
    { title: "Clashing types in one entity", findings: clashes(layer) },
    {
      title: "Old mentions with no antecedent",
      findings: where((m) => reading("same", 1)(m) || reading("deixis", 1)(m)),
    },
    { title: "Split antecedents with fewer than two parts", findings: where(reading("sum", 2)) },
    { title: "Entities without a type", findings: scheme.types?.length ? where(untyped) : [] },
    { title: "Flagged as doubtful", findings: where((m) => m.doubtful) },
  ];
}
