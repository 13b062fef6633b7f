import { Remembered } from "../remembered";
import { reopen } from "./actions/finish";
import { type Choice, choices, rank } from "./candidates";
import type { Inquiry } from "./inquiry/inquiry";
import type { Chain, Layer } from "./model/layer";
import type { DocumentText } from "./model/text";
import type { Action, Candidate, Edit, Mention, Range } from "./model/types";
import { type Placed, place } from "./relations/model";
import type { Listener, Session } from "./session/session";

/** A question that the next click or choice answers. */
export type Prompt =
  | {
      asks: "mention";
      title: string;
      offers?: "readings" | "neighbours";
      without?: string;
      answer(mention: Mention): void;
    }
  | { asks: "words"; title: string; offers?: "clauses"; answer(range: Range): void }
  | { asks: "option"; title: string; offers?: undefined; options: string[]; answer(option: string): void };

export interface Notice {
  message: string;
  /** A problem stays until it is dismissed. */
  problem?: boolean;
  offer?: { label: string; run(): void };
  dismissed?(): void;
}

interface Refusal {
  message: string;
  insisting?: Action;
}

/** What is selected and asked on screen. The annotation itself is the session's. */
export class Editor implements Listener {
  /** Mention ids. The first is the one that the panel describes. */
  private selection: string[] = [];
  /** While a relation is selected, no mention is. */
  private selectedRelation = "";
  /** Whether the side panel lists the relations instead of the entities. */
  listsRelations = false;
  prompt?: Prompt;
  /** The tokens that the keyboard is choosing. */
  cursor?: { anchor: number; focus: number };
  /** The span that a dragged handle would give. */
  stretch?: Range;
  dialog?: "keys" | "elsewhere" | "concordance" | "occurrences" | "checks" | "history";
  notices: Notice[] = [];
  /** Set in an adjudication and in a comparison. */
  inquiry?: Inquiry;
  /** What the next drawing must scroll to. */
  reveal?: Range;
  /** Where the last selection was, for carrying on after it is gone. */
  place?: Mention;

  /** Mention ids by the keys that their entities are pinned to. */
  readonly pins: Remembered<Record<string, string>>;
  /** Whether review goes by the resolver's doubt instead of by the text. */
  readonly leastSureFirst = new Remembered("least-sure-first", false);
  /** Gives the offset at the top of the screen. */
  firstVisible: () => number = () => 0;

  /** They wait for an answer through reloads, so that no edit is dropped unseen. */
  private readonly refusals: Remembered<Refusal[]>;
  private ranking?: { done: Promise<void>; ranked?: Candidate[] };
  private drawing = false;
  private frame = 0;
  private questioning = 0;

  constructor(
    readonly session: Session,
    private readonly draw: () => void,
  ) {
    session.listener = this;
    this.pins = new Remembered(`pins:${session.key}`, {});
    this.refusals = new Remembered(`refusals:${session.key}`, []);
    if (session.live) for (const refusal of this.refusals.value) this.showRefusal(refusal);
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

  get relation(): Placed | undefined {
    return place(this.layer, this.layer.relations.get(this.selectedRelation));
  }

  /** What the resolver makes of the selected mention, once it has answered. */
  get candidates(): Candidate[] | undefined {
    return this.ranking?.ranked;
  }

  /** The numbered alternatives for the selected mention, once the resolver has answered. */
  get choices(): Choice[] | undefined {
    return this.mention && this.candidates && choices(this.session, this.mention, this.candidates);
  }

  /** Resolves when choices is ready. */
  get ranked(): Promise<void> {
    return this.ranking?.done ?? Promise.resolve();
  }

  /** Draws with the next frame, since one key brings several pieces of news from the server. */
  updated(): void {
    this.frame ||= requestAnimationFrame(() => this.changed());
  }

  /** Draws before the next event, which may depend on the focus that drawing moves. */
  changed(): void {
    if (this.drawing) return;
    this.drawing = true;
    queueMicrotask(() => {
      cancelAnimationFrame(this.frame);
      [this.drawing, this.frame] = [false, 0];
      this.draw();
    });
  }

  /** Waits for a pause, since an annotator at work sends news with every key. */
  questioned(): void {
    clearTimeout(this.questioning);
    this.questioning = setTimeout(() => this.inquiry?.refresh().catch(() => this.questioned()), 700);
  }

  refused(message: string, insisting?: Action): void {
    const refusal = { message, insisting };
    const { live, finished } = this.session;
    if (!live || finished) {
      this.notify({ message, offer: finished ? { label: "Reopen it", run: () => reopen(this) } : undefined });
      return;
    }
    this.refusals.value = [...this.refusals.value, refusal];
    this.showRefusal(refusal);
  }

  private showRefusal(refusal: Refusal): void {
    const { message, insisting } = refusal;
    const dismissed = (): void => {
      this.refusals.value = this.refusals.value.filter((other) => other !== refusal);
    };
    const offer = insisting && { label: "Make mine anyway", run: () => this.session.submit(insisting) };
    this.notify({ message, problem: true, offer, dismissed });
  }

  /** Moves the focus to a control that the next drawing shows. */
  focus(...selectors: string[]): void {
    this.changed();
    queueMicrotask(() =>
      selectors
        .map((selector) => document.querySelector<HTMLElement>(selector))
        .find(Boolean)
        ?.focus(),
    );
  }

  edit(...edits: Edit[]): void {
    this.session.submit({ edits });
    this.changed();
  }

  select(mention: Mention | undefined, scroll = true): void {
    this.selection = mention ? [mention.id] : [];
    this.selectedRelation = "";
    this.prompt = this.cursor = undefined;
    if (mention) {
      this.place = mention;
      if (scroll) this.reveal = mention.span[0];
      this.rank(mention.id);
    }
    this.changed();
  }

  selectRelation(id: string): void {
    this.select(undefined);
    this.selectedRelation = id;
    this.reveal = this.relation?.from.span[0];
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
        this.updated();
      }),
    };
    this.ranking = ranking;
  }

  ask(prompt: Prompt | undefined): void {
    this.prompt = prompt;
    this.cursor = undefined;
    this.changed();
  }

  /** Answers a prompt that asks for an option. */
  choose(option: string): void {
    const { prompt } = this;
    this.ask(undefined);
    if (prompt?.asks === "option") prompt.answer(option);
  }

  open(dialog: Editor["dialog"]): void {
    this.dialog = dialog;
    if (dialog === "checks") this.notices = this.notices.filter((notice) => notice.problem);
    this.changed();
  }

  notify(notice: Notice): void {
    this.notices = [...this.notices.filter((old) => old.problem), notice];
    if (!notice.problem) setTimeout(() => this.dismiss(notice), notice.offer ? 10_000 : 5000);
    this.changed();
  }

  dismiss(notice: Notice): void {
    notice.dismissed?.();
    this.notices = this.notices.filter((old) => old !== notice);
    this.changed();
  }
}
