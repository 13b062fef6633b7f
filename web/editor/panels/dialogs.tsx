import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Command, commands } from "../commands";
import type { Editor } from "../editor";
import { questionCommands } from "../inquiry/commands";
import { relationCommands } from "../relations/commands";
import { hasRelations } from "../relations/model";
import { Checks } from "./checks";
import { Concordance } from "./concordance";
import { Elsewhere } from "./elsewhere";
import { Occurrences } from "./occurrences";
import { focusText, Key, type Props } from "./parts";
import { Timeline } from "./timeline";

function Dialog({ editor, title, children }: Props & { title: string; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close();
      if (!editor.prompt) focusText();
    };
  }, []);
  const close = (): void => editor.open(undefined);
  // A search field would spend Escape on clearing itself.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    close();
  };
  return (
    <dialog ref={dialog} aria-label={title} onCancel={close} onKeyDown={onKeyDown}>
      <div class="row dialog-title">
        <h2 class="clipped">{title}</h2>
        <button type="button" onClick={close}>
          Close <kbd>Esc</kbd>
        </button>
      </div>
      {children}
    </dialog>
  );
}

/** What the keyboard and the mouse do besides the commands. */
const gestures: [Command["group"], string, string][] = [
  ["Review", "1–5", "Link to a listed candidate"],
  ["Review", "⇧1–5", "Add a candidate as a second reading"],
  ["Questions", "1–9", "Take that answer"],
  ["Move", "Esc", "Cancel, or select nothing"],
  ["Move", "Ctrl+click", "Select several mentions"],
  ["Link", "⇧click", "Link to the clicked mention"],
  ["Link", "6–0", "Link to a pinned entity"],
  ["Mentions", "Alt+click", "Add an empty mention there"],
  ["Mentions", "Alt+drag", "Mark part of a word"],
];

function KeySheet({ editor }: Props): JSX.Element {
  const rows = [
    ...[commands, questionCommands, relationCommands]
      .flatMap((set) => Object.values<Command>(set))
      .map(({ group, keys, title }) => [group, keys[0], title]),
    ...gestures,
  ];
  return (
    <div class="key-sheet">
      {[
        ...(editor.inquiry ? ["Questions"] : []),
        "Review",
        "Link",
        "Move",
        "Mentions",
        "Entities",
        ...(hasRelations(editor) ? ["Relations"] : []),
        "Other",
      ].map((heading) => (
        <section key={heading}>
          <h3 class="panel-title">{heading}</h3>
          {rows
            .filter(([group]) => group === heading)
            .map(([, key = "", title]) => (
              <p key={title} class="row">
                <span class="clipped">{title}</span>
                <Key name={key} />
              </p>
            ))}
        </section>
      ))}
    </div>
  );
}

function contents(editor: Editor): [title: string, body: ComponentChildren] {
  const { dialog, chain } = editor;
  if (dialog === "keys") return ["Keys", <KeySheet key={dialog} editor={editor} />];
  if (dialog === "checks") return ["Before you finish", <Checks key={dialog} editor={editor} />];
  if (dialog === "history") return ["History", <Timeline key={dialog} editor={editor} />];
  if (dialog === "occurrences") return ["Find words and assign them", <Occurrences key={dialog} editor={editor} />];
  if (!chain) return ["This entity is gone", null];
  if (dialog === "concordance") return [chain.label, <Concordance key={dialog} editor={editor} chain={chain} />];
  return [`Find “${chain.label}” in other documents`, <Elsewhere key={dialog} editor={editor} chain={chain} />];
}

export function Dialogs({ editor }: Props): JSX.Element {
  const [title, body] = contents(editor);
  // A modal dialog covers all else, so notices show inside it.
  return editor.dialog ? (
    <Dialog key={editor.dialog} editor={editor} title={title}>
      {body}
      <Notices editor={editor} />
    </Dialog>
  ) : (
    <Notices editor={editor} />
  );
}

function Notices({ editor }: Props): JSX.Element {
  return (
    <div class="toasts" role="status">
      {editor.notices.map((notice) => (
        <p key={notice} class={notice.problem ? "toast failure" : "toast"}>
          {notice.message}
          {[notice.offer, notice.problem && { label: "Dismiss", run: () => {} }].map(
            (offer) =>
              offer && (
                <button
                  key={offer.label}
                  type="button"
                  onClick={() => {
                    editor.dismiss(notice);
                    offer.run();
                  }}
                >
                  {offer.label}
                </button>
              ),
          )}
        </p>
      ))}
    </div>
  );
}
