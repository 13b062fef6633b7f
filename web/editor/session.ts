import { ApiError, get, newId, pause, post } from "./api";
import { nextReverts, type Step } from "./model/history";
import { inverse, Layer } from "./model/layer";
import { predict } from "./model/predict";
import type { DocumentText } from "./model/text";
import type { Action, Change, Entry, Scheme, Standing, Submission, WorkingLayer } from "./model/types";
import { Outbox } from "./outbox";

export interface Identity {
  project: number;
  document: number;
  name: string;
  user: number;
}

export type SaveState = "saved" | "saving" | "offline" | "signed-out";

export interface Listener {
  changed(): void;
  /** The server would not take an action, and it is no longer shown. */
  refused(action: Action, error: ApiError): void;
}

interface Pending {
  submission: Submission;
  predicted: Change;
}

type ServerEvent = { kind: "edited"; entry: Entry } | { kind: "linked"; entry?: Entry } | { kind: "replaced" };

const retryDelay = 1000;

/** Keeps the layer on screen equal to the server's, plus the actions that are still on their way to it. */
export class Session {
  layer: Layer;
  scheme: Scheme;
  standings: Standing[] = [];
  /** Grows whenever links between documents may have changed. */
  linksVersion = 0;
  listener?: Listener;
  /** Set when leaving the page would lose work. */
  atRisk = false;

  private revision: number;
  private history: Map<string, Step>;
  private readonly changes = new Map<string, Change>();
  private pending: Pending[] = [];
  private readonly outbox: Outbox;
  private readonly client: string;
  private sending?: Promise<void>;
  private reloading?: Promise<void>;
  private linksTimer = 0;
  private connected = true;
  private failure?: "offline" | "signed-out";

  constructor(
    readonly identity: Identity,
    readonly text: DocumentText,
    stored: WorkingLayer,
  ) {
    // Name and length tell this document from another server's at the same address.
    this.outbox = new Outbox([identity.user, identity.document, identity.name, text.length].join(":"));
    const left = this.outbox.left();
    this.client = left[0]?.client ?? newId("");
    this.pending = left.map((submission) => ({ submission, predicted: {} }));
    this.layer = new Layer(text, stored);
    this.scheme = stored.scheme;
    this.revision = stored.revision;
    this.history = new Map(stored.history.map((entry) => [entry.id, entry]));
    this.rebase(() => {});
    this.connect();
    void this.flush();
  }

  get state(): SaveState {
    return this.failure ?? (this.pending.length > 0 ? "saving" : this.connected ? "saved" : "offline");
  }

  get unsent(): number {
    return this.pending.length;
  }

  get reverts(): { undo?: string; redo?: string } {
    const sent = this.pending.map(({ submission: s }) => ({ id: s.id, reverts: "revert" in s ? s.revert : undefined }));
    return nextReverts([...this.history.values(), ...sent]);
  }

  /** Shows an action at once and sends it. Returns what it is expected to change. */
  submit(action: Action): Change {
    const { document } = this.identity;
    const submission = { ...action, id: newId(""), client: this.client, document, revision: this.revision };
    if (!this.outbox.keep(submission)) this.atRisk = true;
    const predicted = this.predict(submission);
    this.pending.push({ submission, predicted });
    void this.flush();
    this.listener?.changed();
    return predicted;
  }

  /** Resolves once the server has everything. */
  flush(): Promise<void> {
    this.sending ??= this.sendAll().finally(() => {
      this.sending = undefined;
      if (this.pending.length > 0) void this.flush();
    });
    return this.sending;
  }

  private predict(submission: Submission): Change {
    let change: Change = {};
    if ("edits" in submission) change = predict(this.layer, submission.edits);
    if ("revert" in submission) {
      change = inverse(this.changes.get(submission.revert) ?? {});
      // Later work may stand on what it restores, which only the server can weigh.
      if (!this.layer.fits(change)) change = {};
      this.layer.apply(change);
    }
    this.changes.set(submission.id, change);
    return change;
  }

  /** Lifts the predictions off, lets update change what lies beneath, and lays the rest on again. */
  private rebase(update: () => void): void {
    for (const { predicted } of this.pending.toReversed()) this.layer.apply(inverse(predicted));
    update();
    for (const { submission } of this.pending) if (this.history.has(submission.id)) this.forget(submission.id);
    for (const item of this.pending) item.predicted = this.predict(item.submission);
    this.listener?.changed();
  }

  private forget(id: string): void {
    this.pending = this.pending.filter(({ submission }) => submission.id !== id);
    this.outbox.drop(id);
    this.atRisk &&= this.pending.length > 0;
  }

  private async sendAll(): Promise<void> {
    for (let next = this.pending[0]; next; next = this.pending[0]) {
      const { submission } = next;
      try {
        await this.receive(await post<Entry>(`/projects/${this.identity.project}/edits`, submission));
        this.setFailure(undefined);
      } catch (error) {
        if (error instanceof ApiError && [400, 404, 409, 413, 422].includes(error.status)) {
          this.rebase(() => {
            this.forget(submission.id);
            // Undo must be able to pass a step that cannot be taken back.
            if ("revert" in submission) this.history.delete(submission.revert);
          });
          this.listener?.refused(submission, error);
        } else {
          this.fail(error);
          await pause(retryDelay);
        }
      }
    }
  }

  /** Takes in a committed entry, which may come both as an answer and as an event. */
  private async receive(entry: Entry): Promise<void> {
    if (this.history.has(entry.id)) return;
    if (entry.revision > this.revision + 1) await this.reload();
    this.rebase(() => {
      this.forget(entry.id);
      if (!entry.change) return;
      if (entry.revision === this.revision + 1) {
        this.layer.apply(entry.change);
        this.revision = entry.revision;
      }
      this.history.set(entry.id, { id: entry.id, reverts: entry.reverts });
      this.changes.set(entry.id, entry.change);
    });
    // Links follow mentions, so edits to a layer can move them too.
    this.reloadLinks(entry.revision === 0 ? 0 : 300);
  }

  /** Fetches the layer as it is now. Reloads take turns, so none can bring back an older state. */
  private reload(): Promise<void> {
    const fetchLayer = async (): Promise<void> => {
      const stored = await get<WorkingLayer>(`/documents/${this.identity.document}/layer`);
      if (stored.revision < this.revision) return fetchLayer();
      this.rebase(() => {
        if (stored.revision > this.revision) this.layer = new Layer(this.text, stored);
        [this.revision, this.scheme] = [stored.revision, stored.scheme];
        this.history = new Map(stored.history.map((entry) => [entry.id, entry]));
      });
    };
    this.reloading = this.reloading?.then(fetchLayer, fetchLayer) ?? fetchLayer();
    return this.reloading;
  }

  private reloadLinks(delay: number): void {
    clearTimeout(this.linksTimer);
    const timer = setTimeout(async () => {
      const standings = await get<Standing[]>(`/documents/${this.identity.document}/links`).catch(() => undefined);
      if (!standings || timer !== this.linksTimer) return;
      if (delay === 0) this.linksVersion++;
      this.standings = standings;
      this.listener?.changed();
    }, delay);
    this.linksTimer = timer;
  }

  private connect(): void {
    const address = `${location.origin.replace(/^http/, "ws")}/api/v1/documents/${this.identity.document}/events`;
    const socket = new WebSocket(address);
    // Whatever fails here, reconnecting fetches the layer again.
    const giveUp = (): void => socket.close();
    socket.onopen = () => {
      this.connected = true;
      this.setFailure(undefined);
      this.reloadLinks(0);
      this.reload().catch(giveUp);
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const event: ServerEvent = JSON.parse(data);
      if (event.kind === "replaced") this.reload().catch(giveUp);
      else if (event.entry) this.receive(event.entry).catch(giveUp);
      if (event.kind !== "edited") this.reloadLinks(0);
    };
    socket.onclose = async () => {
      this.connected = false;
      this.listener?.changed();
      await pause(retryDelay);
      // A socket does not say why it was refused, and a request does.
      await get(`/documents/${this.identity.document}/links`).catch((error: unknown) => this.fail(error));
      this.connect();
    };
  }

  private fail(error: unknown): void {
    this.setFailure(error instanceof ApiError && error.status === 401 ? "signed-out" : "offline");
  }

  private setFailure(failure: Session["failure"]): void {
    this.failure = failure;
    this.listener?.changed();
  }
}
