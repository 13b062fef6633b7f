import { ApiError, newId, pause, post } from "../editor/api";
import type { Answer, Queue, Step, StepRequest } from "./types";

interface Answered {
  id: string;
  queue: Queue;
  again: StepRequest;
  summary: string;
}

/** One person's way through the queues. It sends one request at a time, so no key can answer an unseen item. */
export class ReviewSession {
  step: Step | undefined;
  /** Grows with each step, so that marks never carry over to another item. */
  serial = 0;
  busy = false;
  problem = "";
  message = "";
  readonly answered: Answered[] = [];
  /** An answer that may have arrived keeps its id, which makes sending it again harmless. */
  private unsure: { body: string; id: string } | undefined;

  constructor(
    readonly project: number,
    public queue: Queue,
    private readonly changed: () => void,
  ) {}

  open(queue: Queue, request: StepRequest = {}): void {
    void this.run(async () => {
      this.queue = queue;
      await this.load(request);
    });
  }

  skip(): void {
    this.message = "";
    this.open(this.queue, { skip: this.step?.item?.key });
  }

  answer(answer: Answer, summary: string): void {
    const again = "members" in answer ? { corpusEntity: answer.members.from } : { pair: answer.pair };
    void this.run(async () => {
      try {
        const id = await this.submit({ review: { ...answer, final: this.queue === "disputed" } });
        this.message = this.step?.item?.blind ? `${summary} It counts once the others agree.` : summary;
        this.answered.push({ id, queue: this.queue, again, summary });
      } catch (error) {
        if (!(error instanceof ApiError) || error.status >= 500 || error.status === 401) throw error;
        this.message = "";
        this.problem = `Your answer was not taken: ${error.message}`;
      }
      await this.load({});
    });
  }

  undo(): void {
    const last = this.answered.at(-1);
    if (!last) return;
    void this.run(async () => {
      try {
        await this.submit({ revert: last.id });
      } catch (error) {
        if (error instanceof ApiError && error.status < 500) this.answered.pop();
        throw error;
      }
      this.answered.pop();
      this.message = "Undone.";
      this.queue = last.queue;
      await this.load(last.again);
    });
  }

  private async submit(submission: object): Promise<string> {
    const body = JSON.stringify(submission);
    if (this.unsure?.body !== body) this.unsure = { body, id: newId("r") };
    const { id } = this.unsure;
    await post(`/projects/${this.project}/edits`, { id, ...submission });
    this.unsure = undefined;
    return id;
  }

  private async load(request: StepRequest): Promise<void> {
    history.replaceState(null, "", `?queue=${this.queue}`);
    try {
      for (;;) {
        this.step = await post<Step>(`/projects/${this.project}/review`, { queue: this.queue, ...request });
        if (!this.step.preparing) break;
        this.changed();
        await pause(500);
      }
    } catch (error) {
      this.step = undefined; // What is on screen may have been answered.
      throw error;
    }
    this.serial++;
  }

  private async run(work: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.problem = "";
    this.changed();
    try {
      await work();
    } catch (error) {
      this.problem = error instanceof ApiError ? error.message : "The server cannot be reached. Try again.";
    }
    this.busy = false;
    this.changed();
  }
}
