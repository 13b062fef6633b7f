import type { JSX } from "preact";
import { count } from "../../words";
import { pinOf } from "../actions/pins";
import { commands } from "../commands";
import { applies } from "../model/checks";
import type { Chain } from "../model/layer";
import type { Attribute, Level, Mention, Values } from "../model/types";
import { CommandButton, Field, Key, type Props } from "./parts";

export function EntityProperties({ editor, chain }: Props & { chain: Chain }): JSX.Element {
  const { entity } = chain;
  const { types = [], classes = [] } = editor.session.scheme;
  const subtypes = types.find((type) => type.name === entity.type)?.subtypes ?? [];
  const set = (values: Values): void => editor.edit({ op: "describe-entity", entity: entity.id, values });
  // A project that mixes schemes has classes, but only for the types that have subtypes.
  const classed = entity.class || (classes.length > 0 && subtypes.length > 0);
  return (
    <section class="panel">
      <h2 class="panel-title">Entity · {count(chain.members.length, "mention")}</h2>
      <Field
        key={editor.mention?.id}
        label="Name"
        value={entity.name}
        placeholder={chain.label}
        set={(name) => set({ name })}
      />
      <Field
        id="entity-type"
        label="Type"
        value={entity.type}
        options={types.map((type) => type.name)}
        set={(type) => set({ type })}
      />
      {(subtypes.length > 0 || entity.subtype) && (
        <Field label="Subtype" value={entity.subtype} options={subtypes} set={(subtype) => set({ subtype })} />
      )}
      {classed && <Field label="Class" value={entity.class} options={classes} set={(value) => set({ class: value })} />}
      <div class="buttons">
        <CommandButton editor={editor} command={commands.concordance}>
          View, split…
        </CommandButton>
        <CommandButton editor={editor} command={commands.merge}>
          Merge…
        </CommandButton>
        <CommandButton editor={editor} command={commands.pin} pressed={pinOf(editor, chain) !== undefined}>
          Pin
        </CommandButton>
        {chain.members.some((m) => m.status) && (
          <CommandButton editor={editor} command={commands.acceptChain}>
            Accept the chain
          </CommandButton>
        )}
      </div>
    </section>
  );
}

const mixed = "(mixed)";

export function MentionProperties({ editor, mention }: Props & { mention: Mention }): JSX.Element {
  const mentions = editor.selected.map((m) => m.id);
  const set = (values: Values): void => editor.edit({ op: "describe-mentions", mentions, values });
  const common = (read: (m: Mention) => string | undefined): string | undefined =>
    editor.selected.every((m) => read(m) === read(mention)) ? read(mention) : mixed;
  const declared = editor.session.scheme.attributes ?? [];
  const undeclared = Object.keys(mention.attributes ?? {}).filter((name) => !declared.some((a) => a.name === name));
  const attributes: Attribute[] = [
    ...declared.filter((a) => applies(a, mention.attributes) || mention.attributes?.[a.name]),
    ...undeclared.map((name) => ({ name })),
  ];
  return (
    <section class="panel">
      <div class="row">
        <h2 class="panel-title">Mention</h2>
        <span title={commands.attributes.title}>
          <Key name="i" />
        </span>
      </div>
      <Field
        id="level"
        label="Level"
        value={common((m) => m.level)}
        options={["name", "nominal", "pronoun"]}
        set={(level) => set({ level: level as Level | "" })}
      />
      <div class="property">
        <span>Head</span>
        <span class="row">
          <span class="clipped" dir="auto">
            {mention.head ? editor.text.phrase(mention.head) : "—"}
          </span>
          <CommandButton editor={editor} command={commands.head}>
            Set…
          </CommandButton>
        </span>
      </div>
      <div id="attributes" class="stack">
        {attributes.map(({ name, label, values, required }) => (
          <Field
            key={`${mention.id} ${name}`}
            label={(label ?? name) + (required ? " *" : "")}
            offered={() => [...new Set(editor.layer.ordered.flatMap((m) => m.attributes?.[name] ?? []))]}
            value={common((m) => m.attributes?.[name])}
            options={values}
            set={(value) => set({ attributes: { [name]: value } })}
          />
        ))}
      </div>
      <div class="buttons">
        <CommandButton editor={editor} command={commands.addPart}>
          Add separate words…
        </CommandButton>
        <CommandButton editor={editor} command={commands.empty}>
          Empty mention after it
        </CommandButton>
        <CommandButton editor={editor} command={commands.trimStart}>
          Trim start
        </CommandButton>
        <CommandButton editor={editor} command={commands.trimEnd}>
          Trim end
        </CommandButton>
        {editor.layer.open > 0 && (
          <CommandButton editor={editor} command={commands.acceptParagraph}>
            Accept the rest of the paragraph
          </CommandButton>
        )}
      </div>
    </section>
  );
}
