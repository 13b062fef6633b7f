import { newId } from "../api";
import { nextReverts, type Step } from "../model/history";
import { inverse, Layer } from "../model/layer";
import { predict } from "../model/predict";
import type { DocumentText } from "../model/text";
import type { Action, Change, Comment, Presence, Scheme, Standing, WorkingLayer } from "../model/types";

export interface Identity {
  project: number;
  document: number;
  name: string;
  user: number;
}

export type SaveState = "saved" | "saving" | "offline" | "signed-out" | "practice" | "past";

export interface Listener {
  updated(): void;
  /** An action was not taken, and is no longer shown. */
  refused(message: string, insisting?: Action): void;
}

/** A layer being annotated, with its undo history. On its own it stores nothing, which suits practice. */
export class Session {
  layer: Layer;
  scheme: Scheme;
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
    this.revision = stored.revision;
    this.history = new Map(stored.history.map((entry) => [entry.id, entry]));
  }

  /** Names this user and document in the browser's storage. Name and length tell it from another server's. */
  get key(): string {
    return [this.identity.user, this.identity.document, this.identity.name, this.text.length].join(":");
  }

  /** Whether a server stands behind it, to ask for candidates, links and history. */
  get live(): boolean {
    return this.state !== "practice" && this.state !== "past";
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
