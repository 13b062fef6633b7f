import { newId } from "../api";
import { nextReverts, type Step } from "../model/history";
import { inverse, Layer } from "../model/layer";
import { predict } from "../model/predict";
import type { DocumentText } from "../model/text";
import type { Action, Change, Comment, Desk, Presence, Scheme, Standing, WorkingLayer } from "../model/types";

export interface Identity {
  project: number;
  document: number;
  name: string;
  user: number;
  /** "adjudicated", or the id of a layer. Absent for the user's own. */
  layer?: string;
}

export type SaveState = "saved" | "saving" | "offline" | "signed-out" | "full" | "practice" | "past" | "reading";

export interface Listener {
  updated(): void;
  /** An action was not taken, and is no longer shown. */
  refused(message: string, insisting?: Action): void;
  /** A layer that the adjudication is made from may have changed. */
  questioned(): void;
}

/** A layer being annotated, with its undo history. On its own it stores nothing, which suits practice. */
export class Session {
  layer: Layer;
  scheme: Scheme;
  desk: Desk;
  standings: Standing[] = [];
  comments: Comment[] = [];
  /** The other windows on this layer. */
  present: Presence[] = [];
  /** Grows whenever links between documents may have changed. */
  linksVersion = 0;
  revision: number;
  listener?: Listener;

  protected history: Map<string, Step>;
  protected readonly changes = new Map<string, Change>();

  constructor(
    readonly identity: Identity,
    readonly text: DocumentText,
    stored: WorkingLayer,
  ) {
    this.layer = new Layer(text, stored);
    this.scheme = stored.scheme;
    this.desk = stored.desk;
    this.revision = stored.revision;
    this.history = new Map(stored.history.map((entry) => [entry.id, entry]));
  }

  /** Names this user and document in the browser's storage. Name and length tell it from another server's. */
  get key(): string {
    const { user, document, layer = "", name } = this.identity;
    return [user, document + layer, name, this.text.length].join(":");
  }

  /** The query by which the server knows this layer. */
  get at(): { layer: string } {
    return { layer: this.identity.layer ?? "" };
  }

  /** Whether the user has said that they are done with their own layer. */
  get finished(): boolean {
    return this.live && !this.identity.layer && this.desk.task?.state === "finished";
  }

  /** Whether the task is one in which the resolver must not help. */
  get unaided(): boolean {
    return !this.identity.layer && (this.desk.task?.start ?? "suggestions") !== "suggestions";
  }

  /** Whether a server stands behind it, to ask for candidates, links and history. */
  get live(): boolean {
    return !["practice", "past", "reading"].includes(this.state);
  }

  get state(): SaveState {
    return "practice";
  }

  get unsent(): number {
    return 0;
  }

  get reverts(): { undo?: string; redo?: string } {
    return nextReverts(this.steps());
  }

  protected steps(): Step[] {
    return [...this.history.values()];
  }

  /** Shows an action at once. Returns what it is expected to change. */
  submit(action: Action): Change {
    const id = newId("");
    this.history.set(id, { id, reverts: "revert" in action ? action.revert : undefined });
    this.listener?.updated();
    return this.predict(id, action);
  }

  /** Returns what the latest step did, as far as it is known here. */
  lastChange(): Change {
    return this.changes.get(this.steps().at(-1)?.id ?? "") ?? {};
  }

  /** Resolves once every action is stored. */
  flush(): Promise<void> {
    return Promise.resolve();
  }

  /** Tells the other windows which mention is selected here. */
  announce(_mention: string | undefined): void {}

  protected predict(id: string, action: Action): Change {
    let change: Change = {};
    if ("edits" in action) change = predict(this.layer, action.edits);
    if ("answers" in action) {
      // Only the server knows what an answer does to the annotation.
      const { rulings } = this.layer;
      change.rulings = action.answers.map(({ question: id, option }) => ({
        before: rulings.get(id),
        after: { id, option },
      }));
      this.layer.apply(change);
    }
    if ("revert" in action) {
      change = inverse(this.changes.get(action.revert) ?? {});
      // Later work may stand on what it restores, which only the server can weigh.
      if (!this.layer.fits(change)) change = {};
      this.layer.apply(change);
    }
    this.changes.set(id, change);
    return change;
  }
}

/** The layer as it was at an earlier revision, to look at. */
export class PastSession extends Session {
  override get state(): SaveState {
    return "past";
  }

  override submit(): Change {
    this.listener?.refused("This is an earlier version. Restore it to edit it.");
    return {};
  }
}

/** A layer that the user may only read. */
export class ReadingSession extends Session {
  override get state(): SaveState {
    return "reading";
  }

  override submit(): Change {
    this.listener?.refused("This layer can only be read here.");
    return {};
  }
}
