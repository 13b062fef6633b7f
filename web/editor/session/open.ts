import { get } from "../api";
import { DocumentText } from "../model/text";
import type { StoredText, WorkingLayer } from "../model/types";
import { practiceSession } from "../tutorial/practice";
import { LiveSession } from "./live";
import { type Identity, PastSession, ReadingSession, type Session } from "./session";

/** Opens what the address asks for: the tutorial, an earlier revision, or a layer as it is. */
export async function openSession(identity: Identity): Promise<Session> {
  const query = new URLSearchParams(location.search);
  if (query.has("tutorial")) return practiceSession(identity);
  const revision = query.get("revision");
  const [text, layer] = await Promise.all([
    get<StoredText>(`/documents/${identity.document}/text`).then((stored) => new DocumentText(stored)),
    get<WorkingLayer>(`/documents/${identity.document}/layer`, {
      layer: identity.layer ?? "",
      revision: revision ?? -1,
    }),
  ]);
  if (revision !== null) return new PastSession(identity, text, { ...layer, history: [] });
  if (layer.desk.closed || query.has("against")) return new ReadingSession(identity, text, { ...layer, history: [] });
  return new LiveSession(identity, text, layer);
}
