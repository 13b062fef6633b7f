import type { ApiError } from "./api";
import { type Choice, choices, rank } from "./candidates";
import type { Chain, Layer } from "./model/layer";
import type { DocumentText } from "./model/text";
import type { Action, Candidate, Edit, Mention, Range } from "./model/types";
import type { Listener, Session } from "./session";

/** A question that the next click or choice answers. */
export type Prompt =
  | { asks: "mention"; title: string; forReading?: boolean; answer(mention: Mention): void }
  | { asks: "words"; title: string; answer(range: Range): void };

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
  dialog?: "keys" | "elsewhere";
  notices: Notice[] = [];
  /** What the next drawing must scroll to. */
  reveal?: Range;
  /** Where the last selection was, for carrying on after it is gone. */
  place?: Mention;

  private ranking?: { done: Promise<void>; ranked?: Candidate[] };
  private drawing = false;

  constructor(
    readonly session: Session,
    private readonly draw: () => void,
  ) {
    session.listener = this;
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

  refused(action: Action, error: ApiError): void {
    const message = `Your last change was not made. ${error.message}`;
    const offer = { label: "Make mine anyway", run: () => this.session.submit(action) };
    this.notify({ message, problem: true, offer: error.status === 409 ? offer : undefined });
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

  /** Adds a mention to the selection, or takes it out. */
  toggle(mention: Mention): void {
    const [first, ...rest] = this.selected.includes(mention)
      ? this.selected.filter((m) => m !== mention)
      : [...this.selected, mention];
    this.select(first, false);
    this.selection.push(...rest.map((m) => m.id));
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
