import type { JSX } from "preact";
import type { Props } from "./parts";

/** What the sources of knowledge say of linking the selected mention to an entity. */
export function Reasons({ editor, entity }: Props & { entity: string | undefined }): JSX.Element | null {
  const { candidates, layer } = editor;
  const reasons = candidates?.find(
    ({ antecedent }) => antecedent && layer.mentions.get(antecedent)?.entity === entity,
  )?.reasons;
  if (!reasons) return null;
  return (
    <span class="reasons">
      {reasons.map(({ text, source, against }) => (
        <span key={text} class={against ? "against" : ""} dir="auto">
          {text} <span class="muted">· {source}</span>
        </span>
      ))}
    </span>
  );
}
