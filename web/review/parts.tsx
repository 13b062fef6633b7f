import type { ComponentChildren, JSX, TargetedMouseEvent } from "preact";
import type { Card, CorpusEntity } from "../editor/model/types";
import { Key, Quoted } from "../editor/panels/parts";
import { pathOf } from "../site";
import { count } from "../words";
import type { ReviewSession } from "./session";
import type { Said } from "./types";

interface ActionProps {
  shortcut: string;
  kind?: string;
  pressed?: boolean;
  disabled?: boolean;
  run(): void;
  children: ComponentChildren;
}

/** A button that teaches its key. */
export function Action({ shortcut, kind, pressed, disabled, run, children }: ActionProps): JSX.Element {
  const click = ({ currentTarget, detail }: TargetedMouseEvent<HTMLButtonElement>): void => {
    // After a click with the mouse, Enter should confirm and not press this again.
    if (detail > 0) currentTarget.blur();
    run();
  };
  return (
    <button type="button" class={kind} aria-pressed={pressed} disabled={disabled} onClick={click}>
      {children}
      <Key name={shortcut} />
    </button>
  );
}

export function Bar({ session, children }: { session: ReviewSession; children: ComponentChildren }): JSX.Element {
  return (
    <div class="review-bar">
      {children}
      <Action shortcut="s" kind="quiet" run={() => session.skip()}>
        Skip
      </Action>
      <Undo session={session} />
    </div>
  );
}

export function Undo({ session }: { session: ReviewSession }): JSX.Element {
  return (
    <span class="row review-last">
      <span class="muted clipped" role="status">
        {session.message}
      </span>
      <Action shortcut="u" kind="quiet" disabled={session.answered.length === 0} run={() => session.undo()}>
        Undo
      </Action>
    </span>
  );
}

export function Excerpts({ card, most }: { card: Card; most?: number }): JSX.Element {
  return (
    <>
      {card.excerpts.slice(0, most).map((excerpt) => (
        <a
          key={excerpt.mention}
          class="excerpt"
          href={pathOf(`/documents/${card.document}?layer=${card.layer}#${encodeURIComponent(excerpt.mention)}`)}
          target="_blank"
          rel="noopener"
        >
          <Quoted {...excerpt} /> {most && <span class="source">{card.documentName}</span>}
        </a>
      ))}
    </>
  );
}

export function Facts({ card }: { card: Card }): JSX.Element {
  return (
    <p class="muted facts">
      <span>{card.documentName}</span>
      {card.type && <span>{`${card.type} ${card.subtype ?? ""}`}</span>}
      <span>{count(card.mentions, "mention")}</span>
    </p>
  );
}

export function EntityLink({ project, entity }: { project: number; entity: CorpusEntity }): JSX.Element {
  return (
    <a href={pathOf(`/projects/${project}/entity?id=${encodeURIComponent(entity.id)}`)} target="_blank" rel="noopener">
      {entity.label}
    </a>
  );
}

export function Opinions({ opinions = [] }: { opinions: Said[] | undefined }): JSX.Element {
  return (
    <>
      {opinions.map(({ name, same, elsewhere }) => (
        <span key={name} class={same ? "pill good" : "pill bad"}>
          {name}: {same ? "the same" : elsewhere ? "belongs with others" : "not the same"}
        </span>
      ))}
    </>
  );
}

export function BlindPill({ blind }: { blind: boolean | undefined }): JSX.Element | null {
  return blind ? (
    <span class="pill" title="Others answer this too. Nobody sees another's answer.">
      Blind
    </span>
  ) : null;
}
