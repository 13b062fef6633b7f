import type { Submission } from "../model/types";

/** Keeps unsent work in the browser, so that it outlives a reload. Each item has its own key, as tabs share the store. */
export class Outbox {
  private readonly prefix: string;
  private lastTime = 0;

  constructor(owner: string) {
    this.prefix = `referent:outbox:${owner}:`;
  }

  /** Returns what an earlier visit left unsent, the oldest first. */
  left(): Submission[] {
    return Object.entries<string>(localStorage)
      .filter(([key]) => key.startsWith(this.prefix))
      .map(([, stored]): [number, Submission] => JSON.parse(stored))
      .sort(([a], [b]) => a - b)
      .map(([, submission]) => submission);
  }

  /** Reports whether the browser had room. */
  keep(submission: Submission): boolean {
    this.lastTime = Math.max(this.lastTime + 1, Date.now());
    try {
      localStorage.setItem(this.prefix + submission.id, JSON.stringify([this.lastTime, submission]));
      return true;
    } catch {
      return false;
    }
  }

  drop(id: string): void {
    localStorage.removeItem(this.prefix + id);
  }
}
