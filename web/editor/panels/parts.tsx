import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Command } from "../commands";
import type { Editor } from "../editor";
import type { Excerpt } from "../model/types";
import { colourOf } from "../view/colours";

export interface Props {
  editor: Editor;
}

export function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
}

export function focusText(): void {
  document.getElementById("scroller")?.focus({ preventScroll: true });
}

const keyNames: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", Delete: "Del", Enter: "↵" };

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
  label: string;
  value: string | undefined;
  /** With none, the value is free text. */
  options?: string[];
  placeholder?: string;
  set(value: string): void;
}

/** A labelled value that saves as it changes. A value that the scheme lacks stays on offer. */
export function Field({ label, value = "", options, placeholder, set }: FieldProps): JSX.Element {
  const byPointer = useRef(false);
  if (!options) return <TextField label={label} value={value} placeholder={placeholder} set={set} />;
  return (
    <label class="property">
      <span>{label}</span>
      <select
        value={value}
        onPointerDown={() => Object.assign(byPointer, { current: true })}
        onKeyDown={({ key }) => (key === "Escape" ? focusText() : Object.assign(byPointer, { current: false }))}
        onChange={({ currentTarget }) => {
          set(currentTarget.value);
          if (byPointer.current) focusText();
        }}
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

function TextField({ label, value, placeholder, set }: FieldProps): JSX.Element {
  // Typing is kept apart from the stored value, which every drawing would put back.
  const [typed, setTyped] = useState<string>();
  return (
    <label class="property">
      <span>{label}</span>
      <input
        dir="auto"
        value={typed ?? value}
        placeholder={placeholder}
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
