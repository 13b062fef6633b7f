import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Key } from "../editor/panels/parts";
import { count } from "../words";
import { type Keys, useKeys } from "./keys";
import { countLeaving, type Mark, type Marks, newEntity, regroupingOf, sameMark, summaryOf } from "./marks";
import { Action, Bar, BlindPill, EntityLink, Excerpts, Facts, Opinions } from "./parts";
import { Picker } from "./picker";
import type { ReviewSession } from "./session";
import type { AskedMember, MembersQuestion } from "./types";

const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface MemberProps {
  member: AskedMember;
  mark: Mark | undefined;
  current: boolean;
  /** The new entities to offer: those in use, and one more. */
  offered: number[];
  toggle(mark: Mark): void;
  pick(): void;
}

function Member({ member, mark, current, offered, toggle, pick }: MemberProps): JSX.Element {
  const element = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (current) element.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  const moved = typeof mark === "object" && (mark.into || mark.beside) ? mark.label : undefined;
  const reasons = member.suspicious ? (member.reasons?.length ? member.reasons : ["The linker doubts it"]) : [];
  return (
    <li ref={element} class={`card entity-card member${mark ? " rejected" : ""}`} aria-current={current || undefined}>
      <header>
        <div class="entity-card-title">
          <h3 dir="auto">{member.label}</h3>
          <Facts card={member} />
        </div>
        <span class="row member-actions">
          <Action shortcut="x" kind="no" pressed={mark === "out"} run={() => toggle("out")}>
            Not this one
          </Action>
          {offered.map((digit) => (
            <Action
              key={digit}
              shortcut={`${digit}`}
              pressed={sameMark(mark, newEntity(digit))}
              run={() => toggle(newEntity(digit))}
            >
              {offered.length > 2 ? "New" : "New entity"}
            </Action>
          ))}
          <Action shortcut="m" pressed={moved !== undefined} run={() => (moved && mark ? toggle(mark) : pick())}>
            <span class="clipped">{moved ? `To “${moved}”` : "Move to…"}</span>
          </Action>
        </span>
      </header>
      <p class="pills">
        {reasons.map((reason) => (
          <span key={reason} class="pill open">
            {reason}
          </span>
        ))}
        <Opinions opinions={member.opinions} />
      </p>
      <Excerpts card={member} />
    </li>
  );
}

function confirmLabel({ asked, confirmed }: MembersQuestion, leaving: number): string {
  if (leaving === 0) return asked.length + confirmed.length === 2 ? "The same" : "All the same";
  return leaving === asked.length ? `Take out ${leaving}` : `Take out ${leaving}, confirm ${asked.length - leaving}`;
}

export function Members({ session, question }: { session: ReviewSession; question: MembersQuestion }): JSX.Element {
  const { corpusEntity, asked, confirmed } = question;
  const [{ marks, cursor }, setState] = useState<{ marks: Marks; cursor: number }>({ marks: {}, cursor: 0 });
  const [picking, setPicking] = useState<number>();

  const move = (to: number): void => setState({ marks, cursor: Math.max(0, Math.min(to, asked.length - 1)) });
  const toggle = (position: number, mark: Mark): void => {
    const unmarks = sameMark(marks[position], mark);
    setState({
      marks: { ...marks, [position]: unmarks ? undefined : mark },
      cursor: unmarks ? position : Math.min(position + 1, asked.length - 1),
    });
  };
  const send = (final: Marks): void =>
    session.answer({ members: regroupingOf(question, final) }, summaryOf(question, final));
  const leaving = countLeaving(marks);
  // With one thing to decide, "no" needs no marking.
  const simple = leaving === 0 && (asked.length === 1 || (asked.length === 2 && confirmed.length === 0));
  const confirm = (): void => send(marks);
  const deny = (): void => send({ 0: "out" });

  const keys: Keys = {
    Enter: confirm,
    y: confirm,
    n: simple ? deny : undefined,
    x: () => toggle(cursor, "out"),
    m: () => setPicking(cursor),
    j: () => move(cursor + 1),
    k: () => move(cursor - 1),
  };
  for (const digit of digits) keys[digit] = () => toggle(cursor, newEntity(digit));
  useKeys(session.busy ? {} : { ...keys, ArrowDown: keys.j, ArrowUp: keys.k });

  const used = digits.filter((digit) => Object.values(marks).some((mark) => sameMark(mark, newEntity(digit))));
  const offered = digits.filter((digit) => used.includes(digit) || digit === digits.find((d) => !used.includes(d)));
  const later = corpusEntity.open - asked.length;
  return (
    <section class="stack" aria-labelledby="question">
      <header class="review-question">
        <h2 id="question" class="section-title" dir="auto">
          {asked.length === 1 ? "Is this " : asked.length === 2 ? "Are both of these " : "Are these all "}
          <EntityLink project={session.project} entity={corpusEntity} />?
        </h2>
        <p class="muted facts">
          {corpusEntity.type && <span>{corpusEntity.type}</span>}
          <span>{count(corpusEntity.documents, "document")}</span>
          {later > 0 && <span>{later.toLocaleString("en")} more to review after these</span>}
          {corpusEntity.description && <span>{corpusEntity.description}</span>}
        </p>
        <BlindPill blind={session.step?.item?.blind} />
      </header>
      <Bar session={session}>
        <Action shortcut="Enter" kind="primary" run={confirm}>
          {confirmLabel(question, leaving)}
        </Action>
        {simple && (
          <Action shortcut="n" run={deny}>
            Not the same
          </Action>
        )}
      </Bar>
      {confirmed.length > 0 && (
        <div class="review-known">
          <h3 class="panel-title">
            {confirmed[0]?.link?.state === "confirmed" ? "Confirmed already" : "Other members"}
          </h3>
          {confirmed.map((card) => (
            <Excerpts key={`${card.document} ${card.entity}`} card={card} most={1} />
          ))}
        </div>
      )}
      <ul class="plain-list stack">
        {asked.map((member, position) => (
          <Member
            key={`${member.document} ${member.entity}`}
            member={member}
            mark={marks[position]}
            current={position === cursor}
            offered={offered}
            toggle={(mark) => toggle(position, mark)}
            pick={() => setPicking(position)}
          />
        ))}
      </ul>
      {asked.length > 1 && (
        <p class="muted small">
          The least likely come first. <Key name="ArrowDown" /> and <Key name="ArrowUp" /> choose one, and those that
          get the same digit become one new entity.
        </p>
      )}
      {picking !== undefined && asked[picking] && (
        <Picker
          project={session.project}
          member={asked[picking]}
          from={corpusEntity.id}
          close={(destination) => {
            setPicking(undefined);
            if (destination && !sameMark(marks[picking], destination)) toggle(picking, destination);
          }}
        />
      )}
    </section>
  );
}
