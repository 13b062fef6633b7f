import type { Card, CorpusEntity, EntityRef } from "../editor/model/types";

export type Queue = "links" | "missed" | "disputed";

export interface Said {
  name: string;
  same: boolean;
  elsewhere?: boolean;
}

export interface AskedMember extends Card {
  doubt: number;
  suspicious?: boolean;
  reasons?: string[];
  opinions?: Said[];
}

export interface MembersQuestion {
  corpusEntity: CorpusEntity;
  asked: AskedMember[];
  confirmed: Card[];
}

export interface Side {
  corpusEntity?: CorpusEntity;
  cards: Card[];
}

export interface PairQuestion {
  id: number;
  probability: number;
  evidence: string[];
  sides: [Side, Side];
  opinions?: Said[];
}

export interface Item {
  key: string;
  blind?: boolean;
  members?: MembersQuestion;
  pair?: PairQuestion;
}

export interface Step {
  item?: Item;
  left: Record<Queue | "suspicious", number>;
  preparing?: { done: number; total: number };
  skipped?: number;
  unseen?: number;
  withOthers?: number;
}

export interface StepRequest {
  skip?: string;
  unskip?: boolean;
  corpusEntity?: string;
  pair?: number;
}

export interface Group {
  entities: EntityRef[];
  into?: string;
}

export interface Regrouping {
  from: string;
  groups: Group[];
  out: EntityRef[];
}

export type Answer = { members: Regrouping } | { pair: number; same: boolean };
