import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { askLink } from "../actions/links";
import { newId } from "../api";
import type { Chain } from "../model/layer";
import { extent } from "../model/span";
import { Checklist } from "./checklist";
import type { Props } from "./parts";

/** One entity's mentions in their sentences, for spotting and pulling out those that do not belong. */
export function Concordance({ editor, chain }: Props & { chain: Chain }): JSX.Element {
  const [chosen, choose] = useState(new Set<string>());
  const mentions = chain.members.filter((m) => chosen.has(m.id));
  const lines = chain.members.map((m) => ({ id: m.id, range: extent(m.span), note: m.status && "suggested" }));
  const act = (then: () => void) => () => {
    editor.open(undefined);
    editor.selectAll(mentions);
    then();
  };
  const split = (): void => editor.edit({ op: "link", mentions: mentions.map((m) => m.id), entity: newId("e") });
  return (
    <Checklist editor={editor} lines={lines} chosen={chosen} choose={choose}>
      <button type="button" disabled={mentions.length === 0} onClick={act(() => {})}>
        Select in the text
      </button>
      <button type="button" disabled={mentions.length === 0} onClick={act(() => askLink(editor))}>
        Move to…
      </button>
      <button
        type="button"
        class="primary"
        disabled={mentions.length === 0 || mentions.length === lines.length}
        onClick={act(split)}
      >
        Split off as a new entity
      </button>
    </Checklist>
  );
}
