// The JSON of the Go packages annotation and project, which document it.
// Offsets count code points.

export interface Range {
  start: number;
  end: number;
}
export type Span = Range[];
export type Level = "name" | "nominal" | "pronoun";
export type ReadingKind = "new" | "non-referring" | "same" | "sum" | "deixis";
export type Attributes = Record<string, string>;

export interface Bridge {
  anchor: string;
  relation?: string;
}

export interface Reading {
  kind?: ReadingKind;
  antecedents?: string[];
  segments?: Span[];
  detail?: string;
  bridges?: Bridge[];
  attributes?: Attributes;
}

export interface Mention {
  id: string;
  span: Span;
  head?: Span;
  level?: Level;
  entity?: string;
  readings?: Reading[];
  attributes?: Attributes;
  status?: "suggested" | "amended";
  confidence?: number;
  doubtful?: boolean;
}

export interface Entity {
  id: string;
  name?: string;
  type?: string;
  subtype?: string;
  class?: string;
}

export interface Statement {
  id: string;
  from: string;
  to: string;
}

export interface Relation {
  id: string;
  type: string;
  subtype?: string;
  from: string;
  to: string;
  statements?: Statement[];
  status?: "suggested";
  confidence?: number;
}

export interface Values {
  head?: Span;
  level?: Level | "";
  doubtful?: boolean;
  name?: string;
  type?: string;
  subtype?: string;
  class?: string;
  attributes?: Attributes;
}

export type Edit =
  | { op: "add"; mention: Mention }
  | { op: "resize"; mentions: [string]; span: Span }
  | { op: "remove" | "accept"; mentions: string[] }
  | { op: "link"; mentions: string[]; entity?: string; antecedent?: string }
  | { op: "merge"; entity: string; into: string }
  | { op: "read"; mentions: [string]; readings: Reading[]; entity: string }
  | { op: "describe-mentions"; mentions: string[]; values: Values }
  | { op: "describe-entity"; entity: string; values: Values }
  | { op: "relate" | "unrelate"; relation: Relation };

export interface Delta<T> {
  before?: T;
  after?: T;
}

export interface Ruling {
  id: string;
  option: string;
  question?: string;
  answer?: string;
  from?: string[];
}

export interface Change {
  rulings?: Delta<Ruling>[];
  mentions?: Delta<Mention>[];
  entities?: Delta<Entity>[];
  relations?: Delta<Relation>[];
}

export interface EntityRef {
  document: number;
  entity: string;
}

export interface Decision {
  entity: string;
  same: boolean;
  corpusEntity?: string;
  other?: EntityRef;
  merge?: boolean;
}

export type Action =
  { edits: Edit[] } | { answers: { question: string; option: string }[] } | { decision: Decision } | { revert: string };
export type Submission = Action & { id: string; client: string; document: number; layer?: string; revision: number };

export interface Entry {
  id: string;
  revision: number;
  author?: number;
  reverts?: string;
  relinked?: string[];
  change?: Change;
}

export interface Happening {
  id: string;
  revision: number;
  action: string;
  time: number;
  author?: string;
  mentions: number;
  mention?: string;
  span?: Span;
  values?: Values;
  readings?: Reading[];
  entity?: string;
  rulings?: Ruling[];
  relations?: number;
  relation?: Relation;
  newEntity?: boolean;
  reverted?: boolean;
  revertible?: boolean;
}

export interface Comment {
  id: string;
  mention: string;
  author: string;
  text: string;
  time: number;
}

export interface Presence {
  name: string;
  mention?: string;
  own?: boolean;
}

export interface Attribute {
  name: string;
  label?: string;
  values?: string[];
  required?: boolean;
  perReading?: boolean;
  when?: { attribute: string; values: string[] }[];
}

export interface Scheme {
  types?: { name: string; subtypes?: string[] }[];
  classes?: string[];
  attributes?: Attribute[];
  readings?: ReadingKind[];
  ambiguity?: boolean;
  bridging?: boolean;
  nonReferringKinds?: string[];
  bridgeRelations?: string[];
  relationTypes?: { name: string; subtypes?: string[] }[];
  guidelines?: string;
}

export interface StoredLayer {
  id: number;
  kind: string;
  owner?: number;
  title: string;
}

export interface Desk {
  layer: StoredLayer;
  access: { role: "annotator" | "adjudicator" | "lead"; seesAll: boolean };
  closed?: string;
  task?: { state: string; start: string; practice?: boolean };
  state: string;
}

export interface WorkingLayer {
  desk: Desk;
  rulings?: Ruling[];
  mentions: Mention[];
  entities: Entity[];
  relations?: Relation[];
  revision: number;
  scheme: Scheme;
  history: Entry[];
}

export interface StoredText {
  text: string;
  tokens: number[];
  sentences: { from: number; to: number; speaker?: string }[];
  paragraphs: Range[];
}

export interface Candidate {
  entity?: string;
  antecedent?: string;
  probability: number;
  close?: boolean;
  reasons?: { text: string; source: string; against?: boolean }[];
}

export interface CorpusEntity {
  id: string;
  label: string;
  type?: string;
  description?: string;
  documents: number;
  members: number;
  open: number;
}

export interface Standing {
  entity: string;
  state: "suggested" | "confirmed" | "rejected";
  corpusEntity: CorpusEntity;
}

export interface Excerpt {
  mention: string;
  before: string;
  text: string;
  after: string;
}

export interface Card extends EntityRef {
  layer: number;
  documentName: string;
  label: string;
  type?: string;
  subtype?: string;
  mentions: number;
  excerpts: Excerpt[];
  link?: Standing;
}
