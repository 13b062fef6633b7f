import { pathOf } from "../../site";
import { ApiError, get, newId, pause, post } from "../api";
import { intentOf } from "../model/describe";
import type { Step } from "../model/history";
import { inverse, Layer } from "../model/layer";
import type { DocumentText } from "../model/text";
import type { Action, Change, Comment, Entry, Presence, Standing, WorkingLayer } from "../model/types";
import { Outbox, type Unsent } from "./outbox";
import { type Identity, type SaveState, Session } from "./session";

interface Pending extends Unsent {
  predicted: Change;
}

type ServerEvent =
  | { kind: "edited" | "linked"; entry?: Entry }
  | { kind: "replaced" | "commented" | "reassigned" | "questioned" }
  | { kind: "present"; present?: Presence[] };

const retryDelay = 1000;

/** Keeps the layer on screen equal to the server's, plus the actions that are still on their way to it. */
export class LiveSession extends Session {
  private pending: Pending[];
  private readonly outbox = new Outbox(this.key, this.identity);
  private readonly ownClient = newId("");
  /** While an earlier visit's work is unsent, new edits go under its name, so that the two cannot conflict. */
  private client: string;
  private readonly path = `/documents/${this.identity.document}`;
  private socket?: WebSocket;
  private announced = "";
  private sending?: Promise<void>;
  private reloading?: Promise<void>;
  private linking = Promise.resolve();
  private connected = true;
  private failure?: "offline" | "signed-out" | "full";
  /** Set when the browser had no room to keep something unsent. */
  private atRisk = false;

  constructor(identity: Identity, text: DocumentText, stored: WorkingLayer) {
    super(identity, text, stored);
    const left = this.outbox.left();
    this.client = left[0]?.submission.client ?? this.ownClient;
    this.pending = left.map((unsent) => ({ ...unsent, predicted: {} }));
    this.rebase(() => {});
    this.connect();
    void this.flush();
    addEventListener("beforeunload", (event) => this.atRisk && event.preventDefault());
  }

  override get state(): SaveState {
    if (this.pending.length > 0) return this.failure ?? "saving";
    return this.connected ? "saved" : (this.failure ?? "offline");
  }

  override get unsent(): number {
    return this.pending.length;
  }

  /** Without a connection, nothing is taken back that cannot be shown going. */
  override get reverts(): { undo?: string; redo?: string } {
    const { undo, redo } = super.reverts;
    const visible = (id: string | undefined): string | undefined =>
      (this.failure || !this.connected) && !this.changes.has(id ?? "") ? undefined : id;
    return { undo: visible(undo), redo: visible(redo) };
  }

  protected override steps(): Step[] {
    const sent = this.pending.map(({ submission: s }) => ({ id: s.id, reverts: "revert" in s ? s.revert : undefined }));
    return [...super.steps(), ...sent];
  }

  override submit(action: Action): Change {
    if (this.finished) {
      this.listener?.refused("You have finished this document, so that was not changed.");
      return {};
    }
    const { document, layer } = this.identity;
    const submission = { ...action, id: newId(""), client: this.client, document, layer, revision: this.revision };
    const intent = intentOf(action, this.layer, this.text, () => newId("e"));
    if (!this.outbox.keep({ submission, intent })) this.atRisk = true;
    const predicted = this.predict(submission.id, submission);
    this.pending.push({ submission, intent, predicted });
    void this.flush();
    this.listener?.updated();
    return predicted;
  }

  override flush(): Promise<void> {
    this.sending ??= this.sendAll().finally(() => {
      this.sending = undefined;
      if (this.pending.length > 0) void this.flush();
    });
    return this.sending;
  }

  override announce(mention = ""): void {
    if (mention === this.announced || this.socket?.readyState !== WebSocket.OPEN) return;
    this.announced = mention;
    this.socket.send(JSON.stringify({ mention }));
  }

  /** Lifts the predictions off, lets update change what lies beneath, and lays the rest on again. */
  private rebase(update: () => void): void {
    for (const { predicted } of this.pending.toReversed()) this.layer.apply(inverse(predicted));
    update();
    for (const { submission } of this.pending) if (this.history.has(submission.id)) this.forget(submission.id);
    for (const item of this.pending) item.predicted = this.predict(item.submission.id, item.submission);
    this.listener?.updated();
  }

  private forget(id: string): void {
    this.pending = this.pending.filter(({ submission }) => submission.id !== id);
    this.outbox.drop(id);
    if (this.pending.length > 0) return;
    [this.atRisk, this.client] = [false, this.ownClient];
  }

  private async sendAll(): Promise<void> {
    for (let next = this.pending[0]; next; next = this.pending[0]) {
      const { submission } = next;
      try {
        await this.receive(await post<Entry>(`/projects/${this.identity.project}/edits`, submission));
        if (this.failure) this.setFailure(undefined);
      } catch (error) {
        if (error instanceof ApiError && [400, 403, 404, 409, 413, 422].includes(error.status)) {
          await this.giveUp(next, error);
        } else {
          this.fail(error);
          await pause(retryDelay);
        }
      }
    }
  }

  private async giveUp({ submission, intent }: Pending, refusal: ApiError): Promise<void> {
    // Undoing and redoing what was never made have nothing left to do.
    const dropped = [submission.id];
    for (const { submission: later } of this.pending)
      if ("revert" in later && dropped.includes(later.revert)) dropped.push(later.id);
    this.failure = undefined;
    if (dropped.length % 2 === 1) {
      this.listener?.refused(
        `${intent.words} did not go through. ${refusal.message}`,
        refusal.status === 409 ? intent.insisting : undefined,
      );
    }
    this.rebase(() => {
      for (const id of dropped) this.forget(id);
      // Undo must be able to pass a step that cannot be taken back.
      if ("revert" in submission) this.history.delete(submission.revert);
    });
    // The edit that is in the way must be on screen before anyone overrules it.
    await this.reload().catch(() => this.socket?.close());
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
      if (entry.author === this.identity.user) this.history.set(entry.id, { id: entry.id, reverts: entry.reverts });
      this.changes.set(entry.id, entry.change);
    });
    if (entry.revision === 0 && entry.change) this.reloadLinks();
    else if (entry.relinked) this.reloadLinks(entry.relinked.length <= 20 ? entry.relinked : []);
  }

  /** Fetches the layer as it is now. Reloads take turns, so none can bring back an older state. */
  private reload(whole = false): Promise<void> {
    const fetchLayer = async (): Promise<void> => {
      const [asked, steps] = [this.revision, this.history.size];
      const stored = await get<WorkingLayer>(`${this.path}/layer`, { ...this.at, unless: whole ? -1 : asked });
      // An entry that arrived meanwhile may be newer than this answer.
      if (this.revision !== asked || this.history.size !== steps) return fetchLayer();
      this.rebase(() => {
        if (whole || stored.revision !== asked) this.layer = new Layer(this.text, stored);
        [this.revision, this.scheme, this.desk] = [stored.revision, stored.scheme, stored.desk];
        this.history = new Map(stored.history.map((entry) => [entry.id, entry]));
      });
    };
    this.reloading = this.reloading?.then(fetchLayer, fetchLayer) ?? fetchLayer();
    return this.reloading;
  }

  /** Fetches the links of some entities, or else of all. These fetches take turns too. */
  private reloadLinks(entities: string[] = []): void {
    const fetchLinks = async (): Promise<void> => {
      const fresh = await get<Standing[]>(`${this.path}/links`, { ...this.at, entity: entities });
      const others = entities.length > 0 ? this.standings.filter((link) => !entities.includes(link.entity)) : [];
      this.standings = [...others, ...fresh];
      this.linksVersion++;
      this.listener?.updated();
    };
    this.linking = this.linking.then(fetchLinks).catch(() => this.socket?.close());
  }

  private async reloadComments(): Promise<void> {
    this.comments = await get<Comment[]>(`${this.path}/comments`);
    this.listener?.updated();
  }

  private async handle(event: ServerEvent): Promise<void> {
    if (event.kind === "replaced") await this.reload();
    // Another assignment can mean another layer at the same revision.
    else if (event.kind === "reassigned") await this.reload(true);
    else if (event.kind === "questioned") {
      this.listener?.questioned();
      await this.reload();
    } else if (event.kind === "commented") await this.reloadComments();
    else if (event.kind === "present") {
      this.present = event.present ?? [];
      this.listener?.updated();
    } else if ("entry" in event && event.entry) await this.receive(event.entry);
    else this.reloadLinks();
  }

  private connect(): void {
    const socket = new WebSocket(
      `${location.origin.replace(/^http/, "ws")}${pathOf("/api/v1")}${this.path}/events?${new URLSearchParams(this.at)}`,
    );
    // Whatever fails here, reconnecting fetches everything again.
    const reconnect = (): void => socket.close();
    socket.onopen = () => {
      [this.socket, this.connected, this.announced] = [socket, true, ""];
      this.setFailure(undefined);
      this.reloadLinks();
      this.listener?.questioned();
      Promise.all([this.reload(), this.reloadComments()]).catch(reconnect);
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => this.handle(JSON.parse(data)).catch(reconnect);
    socket.onclose = async () => {
      [this.connected, this.present] = [false, []];
      this.listener?.updated();
      await pause(retryDelay);
      // A socket does not say why it was refused, and a request does.
      await get(`${this.path}/comments`).catch((error: unknown) => this.fail(error));
      this.connect();
    };
  }

  private fail(error: unknown): void {
    const status = error instanceof ApiError ? error.status : 0;
    this.setFailure(status === 401 ? "signed-out" : status === 507 ? "full" : "offline");
  }

  private setFailure(failure: LiveSession["failure"]): void {
    this.failure = failure;
    this.listener?.updated();
  }
}
