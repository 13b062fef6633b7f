import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Command } from "../commands";
import type { Editor } from "../editor";
import type { Excerpt } from "../model/types";
import { colourOf } from "../view/colours";

export interface Props {
  editor: Editor;
}

export function focusText(): void {
  document.getElementById("scroller")?.focus({ preventScroll: true });
}

const keyNames: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Delete: "Del",
  Enter: "↵",
};

export function Key({ name }: { name: string }): JSX.Element {
  return <kbd>{keyNames[name] ?? (/^[A-Z]$/.test(name) ? `⇧${name}` : name)}</kbd>;
}

interface ButtonProps extends Props {
  command: Command;
  primary?: boolean;
  pressed?: boolean;
  children: ComponentChildren;
}

/** A button that teaches its key, and is absent when its command does not apply. */
export function CommandButton({ editor, command, primary, pressed, children }: ButtonProps): JSX.Element | null {
  if (!command.available(editor)) return null;
  return (
    <button
      type="button"
      class={primary ? "primary" : ""}
      title={command.title}
      aria-pressed={pressed}
      onClick={() => command.run(editor)}
    >
      {children}
      <Key name={command.keys[0] ?? ""} />
    </button>
  );
}

export function Swatch({ editor, entity }: Props & { entity: string | undefined }): JSX.Element {
  return <span class="swatch" style={{ background: colourOf(editor.layer, entity) }} />;
}

export function Quoted({ before, text, after }: Omit<Excerpt, "mention">): JSX.Element {
  return (
    <span class="quoted" dir="auto">
      {before}
      <mark>{text}</mark>
      {after}
    </span>
  );
}

interface FieldProps {
  id?: string;
  label: string;
  value: string | undefined;
  /** With none, the value is free text. */
  options?: string[];
  placeholder?: string;
  /** Lists free-text values to offer while typing. */
  offered?(): string[];
  set(value: string): void;
}

/** A labelled value that saves as it changes. A value that the scheme lacks stays on offer. */
export function Field({ id, label, value = "", options, set, ...text }: FieldProps): JSX.Element {
  const byPointer = useRef(false);
  // Keys pass through other values on the way to the wanted one, and only that should be stored.
  const [passing, setPassing] = useState<string>();
  const commit = (chosen: string): void => {
    setPassing(undefined);
    if (chosen !== value) set(chosen);
  };
  useEffect(() => {
    const timer = passing === undefined ? 0 : setTimeout(commit, 800, passing);
    return () => clearTimeout(timer);
  }, [passing]);
  if (!options) return <TextField label={label} value={value} set={set} {...text} />;
  return (
    <label class="property">
      <span>{label}</span>
      <select
        id={id}
        value={passing ?? value}
        onPointerDown={() => Object.assign(byPointer, { current: true })}
        onKeyDown={(event) => {
          byPointer.current = false;
          if (event.key !== "Escape" && event.key !== "Enter") return;
          event.preventDefault();
          focusText();
        }}
        onChange={({ currentTarget }) => {
          if (currentTarget !== document.activeElement) commit(currentTarget.value);
          else if (byPointer.current) focusText();
          else setPassing(currentTarget.value);
        }}
        onBlur={({ currentTarget }) => commit(currentTarget.value)}
      >
        {[...new Set(["", ...options, value])].map((option) => (
          <option key={option} value={option}>
            {option || "—"}
          </option>
        ))}
      </select>
    </label>
  );
}

function TextField({ label, value, placeholder, offered, set }: FieldProps): JSX.Element {
  // Typing is kept apart from the stored value, which every drawing would put back.
  const [typed, setTyped] = useState<string>();
  const [list, setList] = useState<string[]>([]);
  const listId = useId();
  return (
    <label class="property">
      <span>{label}</span>
      <input
        dir="auto"
        value={typed ?? value}
        placeholder={placeholder}
        list={offered && listId}
        onFocus={() => setList(offered?.() ?? [])}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onBlur={({ currentTarget }) => {
          if (currentTarget.value.trim() !== value) set(currentTarget.value.trim());
          setTyped(undefined);
        }}
        onKeyDown={(event) => {
          if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
          if (event.key === "Escape") event.currentTarget.value = value ?? "";
          focusText();
        }}
      />
      {list.length > 0 && (
        <datalist id={listId}>
          {list.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
    </label>
  );
}

/** Fetches again whenever key changes, and keeps the last result on screen meanwhile. */
export function useFetched<T>(key: string, fetchIt: () => Promise<T>): { value?: T; failed?: boolean } {
  const [state, setState] = useState<{ value?: T; failed?: boolean }>({});
  useEffect(() => {
    let wanted = true;
    fetchIt().then(
      (value) => wanted && setState({ value }),
      () => wanted && setState({ failed: true }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return state;
}
