import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Remembered } from "../../remembered";
import { newId, pause, post } from "../api";
import type { Mention } from "../model/types";
import { focusText, type Props } from "./parts";

/** The thread on a mention. It shows once the mention is flagged, and stays after the doubt is settled. */
export function Comments({ editor, mention }: Props & { mention: Mention }): JSX.Element | null {
  const { session } = editor;
  // An unsent comment outlives a reload, and keeps its id so that sending it twice is harmless.
  const draft = useMemo(
    () => new Remembered(`comment:${session.key}:${mention.id}`, { id: newId(""), text: "" }),
    [mention.id],
  );
  const [, redraw] = useState(draft.value);
  const [sending, setSending] = useState(false);
  const write = (value: typeof draft.value): void => {
    draft.value = value;
    redraw(value);
  };
  const thread = session.comments.filter((comment) => comment.mention === mention.id);
  if (!session.live || (!mention.doubtful && thread.length === 0)) return null;

  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!draft.value.text.trim() || sending) return;
    focusText();
    setSending(true);
    const comment = { ...draft.value, mention: mention.id };
    while (!(await post(`/documents/${session.identity.document}/comments`, comment).catch(() => false)))
      await pause(2000);
    write({ id: newId(""), text: "" });
    setSending(false);
  };
  return (
    <form class="reading-card" onSubmit={send}>
      {thread.map(({ id, author, text, time }) => (
        <p key={id} class="comment" dir="auto" title={new Date(time * 1000).toLocaleString()}>
          <strong>{author}</strong> {text}
        </p>
      ))}
      <div class="row">
        <input
          id="comment"
          class="clipped"
          dir="auto"
          aria-label="Comment"
          placeholder={thread.length > 0 ? "Reply" : "Say what is unclear"}
          maxLength={2000}
          readOnly={sending}
          autocomplete="off"
          value={draft.value.text}
          onInput={({ currentTarget }) => write({ ...draft.value, text: currentTarget.value })}
          onKeyDown={({ key }) => key === "Escape" && focusText()}
        />
        <button type="submit">{sending ? "Sending…" : "Send"}</button>
      </div>
    </form>
  );
}
