import { Remembered } from "../remembered";
import type { ApiError } from "./api";
import { type Choice, choices, rank } from "./candidates";
import type { Chain, Layer } from "./model/layer";
import type { DocumentText } from "./model/text";
import type { Action, Candidate, Edit, Mention, Range } from "./model/types";
import type { Listener, Session } from "./session/session";

/** A question that the next click or choice answers. */
export type Prompt =
  | { asks: "mention"; title: string; offers?: "readings"; answer(mention: Mention): void }
  | { asks: "words"; title: string; offers?: "clauses"; answer(range: Range): void };

export interface Notice {
  message: string;
  /** A problem stays until it is dismissed. */
  problem?: boolean;
  offer?: { label: string; run(): void };
}

/** What is selected and asked on screen. The annotation itself is the session's. */
export class Editor implements Listener {
  /** Mention ids. The first is the one that the panel describes. */
  private selection: string[] = [];
  prompt?: Prompt;
  /** The tokens that the keyboard is choosing. */
  cursor?: { anchor: number; focus: number };
  /** The span that a dragged handle would give. */
  stretch?: Range;
  dialog?: "keys" | "elsewhere" | "concordance" | "occurrences" | "checks" | "history";
  notices: Notice[] = [];
  /** What the next drawing must scroll to. */
  reveal?: Range;
  /** Where the last selection was, for carrying on after it is gone. */
  place?: Mention;

  /** Mention ids by the keys that their entities are pinned to. */
  readonly pins: Remembered<Record<string, string>>;
  /** Gives the offset at the top of the screen. */
  firstVisible: () => number = () => 0;

  private ranking?: { done: Promise<void>; ranked?: Candidate[] };
  private drawing = false;

  constructor(
    readonly session: Session,
    private readonly draw: () => void,
  ) {
    session.listener = this;
    this.pins = new Remembered(`pins:${session.key}`, {});
  }

  get layer(): Layer {
    return this.session.layer;
  }

  get text(): DocumentText {
    return this.session.text;
  }

  get selected(): Mention[] {
    return this.selection.flatMap((id) => this.layer.mentions.get(id) ?? []);
  }

  get mention(): Mention | undefined {
    return this.selected[0];
  }

  get chain(): Chain | undefined {
    return this.layer.chain(this.mention?.entity);
  }

  /** The numbered alternatives for the selected mention, once the resolver has answered. */
  get choices(): Choice[] | undefined {
    const ranked = this.ranking?.ranked;
    return this.mention && ranked && choices(this.session, this.mention, ranked);
  }

  /** Resolves when choices is ready. */
  get ranked(): Promise<void> {
    return this.ranking?.done ?? Promise.resolve();
  }

  changed(): void {
    if (this.drawing) return;
    this.drawing = true;
    queueMicrotask(() => {
      this.drawing = false;
      this.draw();
    });
  }

  refused(action: Action, error: Pick<ApiError, "status" | "message">): void {
    const [edit] = "edits" in action ? action.edits : [];
    const subject = edit && "mentions" in edit ? this.layer.mentions.get(edit.mentions[0] ?? "") : undefined;
    const message = `Your change${subject ? ` to “${this.text.phrase(subject.span)}”` : ""} was not made. ${error.message}`;
    const run = (): void => {
      this.session.submit(action);
      if (subject) this.select(subject);
    };
    this.notify({
      message,
      problem: this.session.live,
      offer: error.status === 409 ? { label: "Make mine anyway", run } : undefined,
    });
  }

  edit(...edits: Edit[]): void {
    this.session.submit({ edits });
  }

  select(mention: Mention | undefined, scroll = true): void {
    this.selection = mention ? [mention.id] : [];
    this.prompt = this.cursor = undefined;
    if (mention) {
      this.place = mention;
      if (scroll) this.reveal = mention.span[0];
      this.rank(mention.id);
    }
    this.changed();
  }

  selectAll(mentions: Mention[], scroll = true): void {
    this.select(mentions[0], scroll);
    this.selection = mentions.map((m) => m.id);
  }

  /** Adds a mention to the selection, or takes it out. */
  toggle(mention: Mention): void {
    const { selected } = this;
    this.selectAll(selected.includes(mention) ? selected.filter((m) => m !== mention) : [...selected, mention], false);
  }

  private rank(mention: string): void {
    const ranking: NonNullable<Editor["ranking"]> = {
      done: rank(this.session, mention).then((ranked) => {
        ranking.ranked = ranked;
        this.changed();
      }),
    };
    this.ranking = ranking;
  }

  ask(prompt: Prompt | undefined): void {
    this.prompt = prompt;
    this.cursor = undefined;
    this.changed();
  }

  open(dialog: Editor["dialog"]): void {
    this.dialog = dialog;
    this.changed();
  }

  notify(notice: Notice): void {
    this.notices = [...this.notices.filter((old) => old.problem), notice];
    if (!notice.problem) setTimeout(() => this.dismiss(notice), 5000);
    this.changed();
  }

  dismiss(notice: Notice): void {
    this.notices = this.notices.filter((old) => old !== notice);
    this.changed();
  }
}
