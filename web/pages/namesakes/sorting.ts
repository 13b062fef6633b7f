import { ApiError, get, newId, post } from "../../editor/api";
import { count } from "../../words";
import {
  type Board,
  boardOf,
  groupsWith,
  isSaved,
  merge,
  move,
  type Namesake,
  nextNumber,
  rename,
  savingOf,
  type Target,
} from "./board";

const maxStrictness = 8;

/** The state of the page. It calls `changed` whenever the page must be drawn again. */
export class Sorting {
  /** Undefined until the server has answered. */
  board?: Board;
  ticked = new Set<number>();
  unfolded = new Set<Target>();
  status = "";
  problem = "";
  busy = false;
  /** Above 0 asks for more groups, and below it for fewer. */
  private strictness = 0;
  /** The boards before each correction, with the id of the request where that was a save. */
  private past: { board: Board; save?: string }[] = [];
  /** The last request, kept while it is unanswered so that trying again cannot do it twice. */
  private unanswered?: { body: string; id: string };

  constructor(
    readonly project: number,
    readonly name: string,
    private readonly changed: () => void,
  ) {}

  get canUndo(): boolean {
    return this.past.length > 0 && !this.busy;
  }

  get canSave(): boolean {
    return this.board !== undefined && !isSaved(this.board) && !this.busy;
  }

  get hasUnsavedCorrections(): boolean {
    return this.past.length > 0 && !this.past.at(-1)?.save;
  }

  load(): Promise<void> {
    return this.ask(async () => {
      this.board = await this.fetchBoard();
    });
  }

  canRegroup(step: number): boolean {
    return Math.abs(this.strictness + step) <= maxStrictness && !this.busy;
  }

  /** Sorts afresh, more strictly or less, until that gives another number of groups. */
  regroup(step: number): Promise<void> {
    const before = this.board;
    if (!before) return Promise.resolve();
    return this.ask(async () => {
      let board = before;
      while (board.groups.length === before.groups.length && Math.abs(this.strictness + step) <= maxStrictness) {
        this.strictness += step;
        board = await this.fetchBoard(before.out);
      }
      if (board.groups.length === before.groups.length) {
        this.status = `The words give no ${step > 0 ? "more" : "fewer"} groups.`;
        return;
      }
      this.past.push({ board: before });
      this.board = board;
      this.ticked = new Set();
      this.status = "Sorted afresh.";
    });
  }

  tick(ids: number[], on: boolean): void {
    for (const id of ids) this.ticked[on ? "add" : "delete"](id);
    this.changed();
  }

  unfold(group: Target): void {
    this.unfolded.add(group);
    this.changed();
  }

  move(ids: Set<number>, target: Target): void {
    if (!this.board || ids.size === 0) return;
    const documents = count(ids.size, "document");
    const number = target === "new" ? nextNumber(this.board) : target;
    this.correct(
      move(this.board, ids, target, this.name),
      target === "out" ? `Left out ${documents}.` : `Moved ${documents} to group ${number}.`,
    );
  }

  merge(): void {
    const parts = this.board ? groupsWith(this.board, this.ticked) : [];
    if (!this.board || parts.length < 2) return;
    const { board, into } = merge(this.board, parts);
    this.correct(board, `Merged ${parts.length} groups into group ${into?.number}.`);
  }

  rename(number: number, label: string): void {
    if (this.board)
      this.correct(rename(this.board, number, label.trim() || this.name), `Renamed group ${number}.`, this.ticked);
  }

  save(): Promise<void> {
    const { board } = this;
    if (!board || !this.canSave) return Promise.resolve();
    return this.ask(async () => {
      const saving = savingOf(board);
      const save = await this.send({ name: this.name, ...saving });
      this.past.push({ board, save });
      this.ticked = new Set();
      this.status = `Saved ${count(saving.groups.length, "corpus entity", "corpus entities")}.`;
      this.board = await this.fetchBoard(board.out);
    });
  }

  undo(): Promise<void> {
    const last = this.past.at(-1);
    if (!last || this.busy) return Promise.resolve();
    const restore = (): void => {
      this.past.pop();
      this.board = last.board;
      this.status = last.save ? "Took the save back." : "Undone.";
    };
    if (last.save) return this.ask(() => this.send({ revert: last.save }).then(restore));
    restore();
    this.changed();
    return Promise.resolve();
  }

  private correct(board: Board, status: string, ticked = new Set<number>()): void {
    if (!this.board || this.busy) return;
    this.past.push({ board: this.board });
    this.board = board;
    this.status = status;
    this.ticked = ticked;
    this.changed();
  }

  private get path(): string {
    return `/projects/${this.project}/who-is-who`;
  }

  /** The server does not know what was left out, and would suggest it again. */
  private async fetchBoard(out: Board["out"] = []): Promise<Board> {
    const namesakes = await get<Namesake[]>(this.path, { name: this.name, strictness: this.strictness });
    return move(boardOf(this.name, namesakes), new Set(out.map((naming) => naming.document)), "out", this.name);
  }

  private async send(request: object): Promise<string> {
    const body = JSON.stringify(request);
    const id = this.unanswered?.body === body ? this.unanswered.id : newId("w");
    this.unanswered = { body, id };
    await post(this.path, { id, ...request }, 120_000);
    this.unanswered = undefined;
    return id;
  }

  private async ask(work: () => Promise<void>): Promise<void> {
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
