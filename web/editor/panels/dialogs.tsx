import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Command, commands } from "../commands";
import { Elsewhere } from "./elsewhere";
import { focusText, Key, type Props } from "./parts";

function Dialog({ editor, title, children }: Props & { title: string; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const closed = (): void => {
    editor.open(undefined);
    focusText();
  };
  // A search field would spend Escape on clearing itself.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    dialog.current?.close();
    closed();
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={closed} onKeyDown={onKeyDown}>
      <div class="row dialog-title">
        <h2 class="clipped">{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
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
  ["Move", "Esc", "Cancel, or select nothing"],
  ["Move", "Ctrl+click", "Select several mentions"],
  ["Link", "⇧click", "Link to the clicked mention"],
  ["Mentions", "w", "Choose words with the arrow keys"],
  ["Mentions", "Alt+drag", "Mark part of a word"],
];

function KeySheet(): JSX.Element {
  const rows = [
    ...Object.values<Command>(commands).map(({ group, keys, title }) => [group, keys[0], title]),
    ...gestures,
  ];
  return (
    <div class="key-sheet">
      {["Review", "Move", "Other", "Link", "Mentions"].map((heading) => (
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

export function Dialogs({ editor }: Props): JSX.Element {
  const { dialog, chain } = editor;
  return (
    <>
      {dialog === "keys" && (
        <Dialog editor={editor} title="Keys">
          <KeySheet />
        </Dialog>
      )}
      {dialog === "elsewhere" && (
        <Dialog editor={editor} title={chain ? `Find “${chain.label}” in other documents` : "This entity is gone"}>
          {chain && <Elsewhere editor={editor} chain={chain} />}
        </Dialog>
      )}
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
    </>
  );
}
