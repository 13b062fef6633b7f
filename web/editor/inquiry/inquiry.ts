import { get } from "../api";
import type { Editor } from "../editor";
import { extent } from "../model/span";
import type { Ruling, Span, StoredLayer } from "../model/types";

// The JSON of the Go packages adjudicate and project.

export type Topic = "mention" | "span" | "chain" | "reference" | "attribute" | "bridging" | "relation";

export interface Option {
  id: string;
  text: string;
  from: string[];
  spans?: Span[];
}

export interface Question {
  id: string;
  topic: Topic;
  text: string;
  spans: Span[];
  options: Option[];
  majority?: string;
  ambiguable?: boolean;
  changedBy?: string;
}

export interface Adjudication {
  sources: StoredLayer[];
  leftOut: StoredLayer[];
  questions: Question[];
}

export interface Comparison {
  layer: StoredLayer;
  against: StoredLayer;
  scores: { conll: number } & Record<"mentions" | "lea", { precision: number; recall: number; f1: number }>;
  questions: Question[];
}

/** The questions that some layers raise, and where the user is among them. */
export class Inquiry {
  /** Limits the questions that are listed and stepped through. */
  topic?: Topic;
  /** Whether the side panel lists the entities instead. */
  listsEntities = false;
  /** The option under the pointer, which the text brings out. */
  pointed?: Option;
  private at?: string;

  constructor(
    private readonly editor: Editor,
    public subject: Adjudication | Comparison,
  ) {}

  /** Set when the questions can be answered. Otherwise they are differences to look at. */
  get adjudication(): Adjudication | undefined {
    return "sources" in this.subject ? this.subject : undefined;
  }

  get listed(): Question[] {
    return this.subject.questions.filter((question) => !this.topic || question.topic === this.topic);
  }

  get open(): Question[] {
    return this.subject.questions.filter((question) => !this.ruling(question));
  }

  get current(): Question | undefined {
    return this.subject.questions.find(({ id }) => id === this.at) ?? this.open[0];
  }

  /** The question is on screen and has the keys, until a mention or a relation is selected. */
  get active(): boolean {
    return !this.editor.mention && !this.editor.relation && !this.editor.prompt && !this.editor.cursor;
  }

  ruling(question: Question): Ruling | undefined {
    return this.adjudication && this.editor.layer.rulings.get(question.id);
  }

  show(question: Question | undefined): void {
    [this.at, this.pointed] = [question?.id, undefined];
    this.editor.select(undefined);
    this.editor.reveal = question?.spans[0]?.[0];
  }

  /** Starts at the question on the words at an offset, or else at the first open one. */
  begin(offset: number | undefined): void {
    const distance = ({ spans }: Question): number =>
      Math.min(...spans.map((span) => Math.abs(extent(span).start - (offset ?? 0))));
    const [nearest] = offset === undefined ? [] : this.listed.toSorted((a, b) => distance(a) - distance(b));
    this.show(nearest ?? this.open[0]);
  }

  step(direction: 1 | -1): void {
    const { listed, current } = this;
    const position = current ? listed.indexOf(current) : -1;
    this.show(listed.at(position < 0 ? Math.min(direction, 0) : (position + direction) % listed.length));
  }

  /** Takes an option or, in a comparison, shows where it leads. */
  choose(question: Question, option: Option): void {
    if (this.adjudication) this.answer([question, option.id]);
    else this.editor.reveal = option.spans?.[0]?.[0];
    this.editor.changed();
  }

  /** Answers questions in one step of undo, and moves on to the next open one. */
  answer(...answers: [Question, option: string][]): void {
    const { listed, current } = this;
    const position = current ? listed.indexOf(current) + 1 : 0;
    this.editor.session.submit({ answers: answers.map(([{ id }, option]) => ({ question: id, option })) });
    const onward = [...listed.slice(position), ...listed.slice(0, position)];
    const next = onward.find((question) => !this.ruling(question));
    if (!next) this.topic = undefined;
    this.show(next ?? this.open[0]);
  }

  /** Fetches the questions again, after a source has changed. */
  async refresh(): Promise<void> {
    if (!this.adjudication) return;
    this.subject = await get<Adjudication>(`/documents/${this.editor.session.identity.document}/adjudication`);
    this.editor.changed();
  }
}
