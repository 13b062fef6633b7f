import type { JSX } from "preact";
import { count } from "../words";
import { useKeys } from "./keys";
import { Action, Bar, BlindPill, EntityLink, Excerpts, Facts, Opinions } from "./parts";
import type { ReviewSession } from "./session";
import type { PairQuestion, Side } from "./types";

function labelOf({ cards }: Side): string {
  return cards[0]?.label ?? "";
}

function Half({ project, side }: { project: number; side: Side }): JSX.Element | null {
  const [first, ...more] = side.cards;
  const { corpusEntity } = side;
  if (!first) return null;
  return (
    <article class="card entity-card">
      <header>
        <div class="entity-card-title">
          <h3 dir="auto">{first.label}</h3>
          <Facts card={first} />
        </div>
      </header>
      <Excerpts card={first} />
      {corpusEntity && corpusEntity.members > 1 && (
        <div class="review-known">
          <p class="muted small">
            Linked as <EntityLink project={project} entity={corpusEntity} /> in{" "}
            {count(corpusEntity.documents, "document")}
            {corpusEntity.description && `: ${corpusEntity.description}`}
          </p>
          {more.map((card) => (
            <Excerpts key={`${card.document} ${card.entity}`} card={card} most={1} />
          ))}
        </div>
      )}
    </article>
  );
}

export function Pair({ session, question }: { session: ReviewSession; question: PairQuestion }): JSX.Element {
  const [left, right] = question.sides;
  const both = `“${labelOf(left)}” and “${labelOf(right)}”`;
  const say = (same: boolean) => (): void =>
    session.answer({ pair: question.id, same }, same ? `Joined ${both}.` : `Kept ${both} apart.`);
  useKeys({ y: say(true), n: say(false) });
  return (
    <section class="stack" aria-labelledby="question">
      <header class="review-question">
        <h2 id="question" class="section-title">
          {labelOf(left) === labelOf(right) ? (
            <>
              Is <bdi>{labelOf(left)}</bdi> the same in both?
            </>
          ) : (
            <>
              Are <bdi>{labelOf(left)}</bdi> and <bdi>{labelOf(right)}</bdi> the same?
            </>
          )}
        </h2>
        <p class="muted">The linker gives it {Math.max(1, Math.min(99, Math.round(100 * question.probability)))}%.</p>
        <BlindPill blind={session.step?.item?.blind} />
      </header>
      <Bar session={session}>
        <Action shortcut="y" kind="primary" run={say(true)}>
          The same
        </Action>
        <Action shortcut="n" run={say(false)}>
          Not the same
        </Action>
      </Bar>
      <p class="pills">
        {question.evidence.map((line) => (
          <span key={line} class="pill">
            {line}
          </span>
        ))}
        <Opinions opinions={question.opinions} />
      </p>
      <div class="review-sides">
        <Half project={session.project} side={left} />
        <Half project={session.project} side={right} />
      </div>
    </section>
  );
}
