import { get, pause } from "./api";
import type { Chain } from "./model/layer";
import type { Candidate, Mention } from "./model/types";
import type { Session } from "./session/session";

/** An entity that a mention could join, and the mention of it to point to. */
export interface Choice {
  chain: Chain;
  antecedent: Mention;
  probability?: number;
}

const shown = 5;

/** Asks the resolver about a mention, once it knows the decisions so far. Without an answer, the list is empty. */
export async function rank(session: Session, mention: string): Promise<Candidate[]> {
  if (session.unaided || (session.state !== "saved" && session.state !== "saving")) return [];
  // A slow connection must not hold up the keys that wait for this list.
  if (!(await Promise.race([session.flush().then(() => true), pause(3000)]))) return [];
  return get<Candidate[]>(`/documents/${session.identity.document}/candidates`, { ...session.at, mention }).catch(
    () => [],
  );
}

/** Lists other entities than the mention's own: the resolver's best, and then the most recent. */
export function choices({ layer }: Session, mention: Mention, ranked: Candidate[]): Choice[] {
  const found = new Map<string, Choice>();
  const offer = (antecedent: Mention | undefined, probability?: number): void => {
    const chain = layer.chain(antecedent?.entity);
    if (antecedent && chain && antecedent.entity !== mention.entity && !found.has(chain.entity.id)) {
      found.set(chain.entity.id, { chain, antecedent, probability });
    }
  };
  for (const candidate of ranked) offer(layer.mentions.get(candidate.antecedent ?? ""), candidate.probability);
  const position = layer.position(mention);
  for (let i = position - 1; i >= Math.max(0, position - 200) && found.size < shown; i--) offer(layer.ordered[i]);
  return [...found.values()].slice(0, shown);
}
