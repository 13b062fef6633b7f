import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Remembered } from "../../remembered";
import { newId, post } from "../api";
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
  const write = (value: typeof draft.value): void => {
    draft.value = value;
    redraw(value);
  };
  const thread = session.comments.filter((comment) => comment.mention === mention.id);
  if (!session.live || (!mention.doubtful && thread.length === 0)) return null;

  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!draft.value.text.trim()) return;
    focusText();
    try {
      await post(`/documents/${session.identity.document}/comments`, { ...draft.value, mention: mention.id });
      write({ id: newId(""), text: "" });
    } catch {
      editor.notify({ message: "The comment was not sent. It is kept in its box.", problem: true });
    }
  };
  return (
    <form class="reading-card" onSubmit={send}>
      {thread.map(({ id, author, text }) => (
        <p key={id} class="comment" dir="auto">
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
          autocomplete="off"
          value={draft.value.text}
          onInput={({ currentTarget }) => write({ ...draft.value, text: currentTarget.value })}
          onKeyDown={({ key }) => key === "Escape" && focusText()}
        />
        <button type="submit">Send</button>
      </div>
    </form>
  );
}
