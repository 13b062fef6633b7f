import type { JSX } from "preact";
import { count, percent } from "../../words";
import { linkTo } from "../actions/links";
import { closeSecond } from "../actions/suggest";
import { commands } from "../commands";
import { BackToQuestion, QuestionPanel } from "../inquiry/panel";
import type { Mention } from "../model/types";
import { EntityRelations } from "../relations/list";
import { RelationPanel } from "../relations/panel";
import { Comments } from "./comments";
import { Standings } from "./elsewhere";
import { CommandButton, Key, type Props, Swatch } from "./parts";
import { PromptPanel } from "./prompt";
import { EntityProperties, MentionProperties } from "./properties";
import { Readings } from "./readings";
import { Reasons } from "./reasons";

function Start({ editor }: Props): JSX.Element {
  const { open, mentions } = editor.layer;
  return (
    <>
      {open > 0 && (
        <section class="panel">
          <h2>{count(open, "suggestion")} to review</h2>
          <p class="muted">Go through them one by one: one key accepts each, or picks something better.</p>
          <CommandButton editor={editor} command={commands.accept} primary>
            Start reviewing
          </CommandButton>
          <div class="buttons">
            <CommandButton editor={editor} command={commands.reviewOrder} pressed={editor.leastSureFirst.value}>
              Least sure first
            </CommandButton>
            <CommandButton editor={editor} command={commands.resuggest}>
              Suggest afresh
            </CommandButton>
          </div>
        </section>
      )}
      {mentions.size === 0 && commands.resuggest.available(editor) && (
        <section class="panel">
          <h2>Nothing is annotated yet</h2>
          <p class="muted">Let the resolver suggest mentions and chains for you to correct, or mark them yourself.</p>
          <CommandButton editor={editor} command={commands.resuggest} primary>
            Pre-annotate this document
          </CommandButton>
        </section>
      )}
      <section class="panel">
        <h2 class="panel-title">How to annotate</h2>
        <ul class="hints">
          <li>
            <strong>Drag across words</strong> to mark a mention.
          </li>
          <li>
            <strong>Click a mention</strong> to see its chain. Click again for the one around it.
          </li>
          <li>
            <strong>Shift-click</strong> another mention to link the selected one to it.
          </li>
          <li>
            Every change is saved at once. <Key name="u" /> undoes it, and <Key name="?" /> shows all keys.
          </li>
        </ul>
        {editor.session.live && (
          <a class="button" href="?tutorial">
            Take the two-minute tutorial
          </a>
        )}
      </section>
      <section class="panel">
        <h2 class="panel-title">Marks</h2>
        <ul class="legend">
          <li class="chain">In a chain</li>
          <li class="single">Mentioned once</li>
          <li class="suggested">Suggested</li>
          <li class="nothing">Non-referring</li>
          <li class="chain" data-sign="or">
            Ambiguous
          </li>
          <li class="chain" data-sign="?">
            Doubtful
          </li>
        </ul>
      </section>
    </>
  );
}

function Heading({ editor, mention }: Props & { mention: Mention }): JSX.Element {
  const { length } = editor.selected;
  return (
    <>
      <section class="panel heading">
        <div class="row">
          <h2 id="selection" class="selection clipped" dir="auto" aria-live="polite">
            {length > 1 ? count(length, "mention") : editor.text.phrase(mention.span)}
          </h2>
          {mention.status && (
            <span class="pill open">Suggested{mention.confidence ? ` · ${percent(mention.confidence)}` : ""}</span>
          )}
        </div>
        <div class="buttons">
          {mention.status && (
            <CommandButton editor={editor} command={commands.accept} primary>
              Accept
            </CommandButton>
          )}
          <CommandButton editor={editor} command={commands.flag} pressed={Boolean(mention.doubtful)}>
            Doubtful
          </CommandButton>
          <CommandButton editor={editor} command={commands.remove}>
            Delete
          </CommandButton>
        </div>
      </section>
      {length === 1 && (
        <section class="panel">
          <Readings editor={editor} mention={mention} />
          <Comments key={mention.id} editor={editor} mention={mention} />
        </section>
      )}
    </>
  );
}

function CloseSecond({ editor }: Props): JSX.Element | null {
  const second = closeSecond(editor);
  if (!second) return null;
  return (
    <button id="close-second" type="button" class="nudge" onClick={() => commands.closeSecond.run(editor)}>
      <span class="clipped" dir="auto">
        Or {second.label}? Keep both
      </span>
      <Key name={commands.closeSecond.keys[0] ?? ""} />
    </button>
  );
}

function Alternatives({ editor }: Props): JSX.Element {
  const rows = [
    [commands.unlink, editor.selected.length > 1 ? "A new entity of just these" : "A new entity (unlink)"],
    [commands.link, "Another entity…"],
  ] as const;
  const pointers = [
    [commands.alternative, "Or…"],
    [commands.sum, "And…"],
    [commands.bridge, "Bridge…"],
    [commands.deixis, "Passage…"],
    [commands.nonReferring, editor.chain ? "Non-referring" : "Referring"],
  ] as const;
  return (
    <section class="panel">
      <h2 class="panel-title">Link instead to</h2>
      <ul class="plain-list">
        {rows.map(([command, label]) => (
          <li key={command.title}>
            <button type="button" class="entity" title={command.title} onClick={() => command.run(editor)}>
              <Key name={command.keys[0] ?? ""} />
              {label}
            </button>
          </li>
        ))}
      </ul>
      <ol class="plain-list candidates" aria-busy={!editor.choices}>
        {editor.choices?.map(({ chain, antecedent, probability }, i) => (
          <li key={chain.entity.id}>
            <button type="button" class="entity" onClick={() => linkTo(editor, antecedent)}>
              <kbd>{i + 1}</kbd>
              <Swatch editor={editor} entity={chain.entity.id} />
              <span class="clipped" dir="auto">
                {chain.label}
              </span>
              {probability !== undefined && <span class="muted number">{percent(probability)}</span>}
            </button>
            <Reasons editor={editor} entity={chain.entity.id} />
          </li>
        ))}
      </ol>
      <CloseSecond editor={editor} />
      <div class="buttons">
        {pointers.map(([command, label]) => (
          <CommandButton key={command.title} editor={editor} command={command}>
            {label}
          </CommandButton>
        ))}
      </div>
    </section>
  );
}

/** The panel beside the text: the selection, or what to do next. */
export function Details({ editor }: Props): JSX.Element {
  const { mention, chain, prompt, cursor, inquiry, relation } = editor;
  if (prompt || cursor) return <PromptPanel editor={editor} prompt={prompt} />;
  if (relation) return <RelationPanel editor={editor} placed={relation} />;
  if (!mention) return inquiry ? <QuestionPanel editor={editor} inquiry={inquiry} /> : <Start editor={editor} />;
  return (
    <>
      {inquiry && <BackToQuestion inquiry={inquiry} />}
      <Heading editor={editor} mention={mention} />
      {editor.session.state !== "reading" && !editor.session.finished && <Alternatives editor={editor} />}
      {chain && editor.session.live && !editor.session.desk.task?.practice && (
        <Standings editor={editor} chain={chain} />
      )}
      {chain && <EntityRelations key={chain.entity.id} editor={editor} />}
      {chain && <EntityProperties editor={editor} chain={chain} />}
      <MentionProperties editor={editor} mention={mention} />
    </>
  );
}
