import { get } from "../api";
import { DocumentText } from "../model/text";
import type { StoredText, WorkingLayer } from "../model/types";
import { practiceSession } from "../tutorial/practice";
import { LiveSession } from "./live";
import { type Identity, PastSession, type Session } from "./session";

/** Opens what the address asks for: the tutorial, an earlier revision, or the document as it is. */
export async function openSession(identity: Identity): Promise<Session> {
  const query = new URLSearchParams(location.search);
  if (query.has("tutorial")) return practiceSession(identity);
  const revision = query.get("revision");
  const [text, layer] = await Promise.all([
    get<StoredText>(`/documents/${identity.document}/text`).then((stored) => new DocumentText(stored)),
    get<WorkingLayer>(`/documents/${identity.document}/layer`, revision === null ? {} : { revision }),
  ]);
  return revision === null
    ? new LiveSession(identity, text, layer)
    : new PastSession(identity, text, { ...layer, history: [] });
}
