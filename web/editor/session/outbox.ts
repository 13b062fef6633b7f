import type { Intent } from "../model/describe";
import type { Submission } from "../model/types";

export interface Unsent {
  submission: Submission;
  intent: Intent;
}

/** Keeps unsent work in the browser, so that it outlives a reload. Each item has its own key, as tabs share the store. */
export class Outbox {
  private readonly prefix: string;
  private lastTime = 0;

  constructor(owner: string) {
    this.prefix = `referent:outbox:${owner}:`;
  }

  /** Returns what an earlier visit left unsent, the oldest first. */
  left(): Unsent[] {
    return Object.entries<string>(localStorage)
      .filter(([key]) => key.startsWith(this.prefix))
      .map(([, stored]): [number, Unsent] => JSON.parse(stored))
      .sort(([a], [b]) => a - b)
      .map(([, unsent]) => unsent);
  }

  /** Reports whether the browser had room. */
  keep(unsent: Unsent): boolean {
    this.lastTime = Math.max(this.lastTime + 1, Date.now());
    try {
      localStorage.setItem(this.prefix + unsent.submission.id, JSON.stringify([this.lastTime, unsent]));
      return true;
    } catch {
      return false;
    }
  }

  drop(id: string): void {
    localStorage.removeItem(this.prefix + id);
  }
}
