import { ApiError, get, post } from "../api";
import type { Intent } from "../model/describe";
import type { Submission } from "../model/types";
import type { Identity } from "./session";

export interface Unsent {
  submission: Submission;
  intent: Intent;
}

type Kept = [time: number, owner: Identity, unsent: Unsent];

const root = "referent:outbox:";

/** Lists what is kept under a prefix, the oldest first. */
function kept(prefix: string): [key: string, item: Kept][] {
  return Object.entries<string>(localStorage)
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, stored]): [string, Kept] => [key, JSON.parse(stored)])
    .sort(([, [a]], [, [b]]) => a - b);
}

/** Keeps unsent work in the browser, so that it outlives a reload. Each item has its own key, as tabs share the store. */
export class Outbox {
  private readonly prefix: string;
  private lastTime = 0;

  constructor(
    key: string,
    private readonly owner: Identity,
  ) {
    this.prefix = `${root}${key}:`;
  }

  /** Returns what an earlier visit left unsent, the oldest first. */
  left(): Unsent[] {
    return kept(this.prefix).map(([, [, , unsent]]) => unsent);
  }

  /** Reports whether the browser had room. */
  keep(unsent: Unsent): boolean {
    this.lastTime = Math.max(this.lastTime + 1, Date.now());
    try {
      localStorage.setItem(
        this.prefix + unsent.submission.id,
        JSON.stringify([this.lastTime, this.owner, unsent] satisfies Kept),
      );
      return true;
    } catch {
      return false;
    }
  }

  drop(id: string): void {
    localStorage.removeItem(this.prefix + id);
  }
}

/**
 * Sends what a user left unsent in any document but one. Returns the documents where that failed, whose editor
 * must explain why.
 */
export async function sendLeftovers(user: number, except?: number): Promise<Identity[]> {
  const stuck = new Map<number, Identity>();
  for (const [key, [, owner, { submission }]] of kept(`${root}${user}:`)) {
    if (owner.document === except || stuck.has(owner.document)) continue;
    try {
      // Another server may have had this address, with another document under this number.
      const named = await get<{ id: number; name: string }[]>(`/projects/${owner.project}/documents`, {
        name: owner.name,
        limit: 1000,
      });
      if (!named.some(({ id, name }) => id === owner.document && name === owner.name)) continue;
      await post(`/projects/${owner.project}/edits`, submission);
      localStorage.removeItem(key);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) stuck.set(owner.document, owner);
    }
  }
  return [...stuck.values()];
}
