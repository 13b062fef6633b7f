import type { JSX } from "preact";
import { count } from "../../words";
import { goToNext } from "../actions/finish";
import { post } from "../api";
import type { Editor } from "../editor";
import { extent } from "../model/span";
import type { Mention } from "../model/types";
import { CommandButton, Key, type Props, Quoted } from "../panels/parts";
import { mentionOf, questionCommands, withMajority } from "./commands";
import type { Adjudication, Inquiry, Option, Question } from "./inquiry";
import { topicTitles } from "./list";

type InquiryProps = Props & { inquiry: Inquiry };

const names = new Intl.ListFormat("en");

function Choice({
  editor,
  inquiry,
  question,
  option,
}: InquiryProps & { question: Question; option: Option }): JSX.Element {
  const [span] = option.spans ?? [];
  const point = (pointed?: Option): void => {
    inquiry.pointed = pointed;
    editor.changed();
  };
  return (
    <button
      type="button"
      class="choice"
      aria-current={inquiry.ruling(question)?.option === option.id}
      onClick={() => inquiry.choose(question, option)}
      onPointerEnter={() => point(option)}
      onPointerLeave={() => point()}
    >
      <kbd>{question.options.indexOf(option) + 1}</kbd>
      <span>
        <strong dir="auto">{option.text}</strong>
        <span class="muted small">
          {names.format(option.from)}
          {question.majority === option.id && " · the majority"}
        </span>
        {span && question.topic !== "span" && <Quoted {...editor.text.excerpt(extent(span))} />}
      </span>
    </button>
  );
}

/** Says what the adjudicated layer has at a question, which is what keeping it would keep. */
function standing({ layer, text }: Editor, question: Question, mention: Mention | undefined): string {
  if (!mention) return "no mention";
  const label = (id: string): string => layer.chain(layer.mentions.get(id)?.entity)?.label ?? "";
  if (question.topic === "span") return `“${text.phrase(mention.span)}”`;
  if (question.topic === "bridging")
    return (mention.readings?.[0]?.bridges ?? []).map(({ anchor }) => label(anchor)).join(" and ") || "nothing";
  if (question.topic === "attribute") {
    const { type, subtype } = layer.chain(mention.entity)?.entity ?? {};
    return [type, subtype, mention.level, ...Object.values(mention.attributes ?? {})].filter(Boolean).join(", ");
  }
  const kinds: Record<string, string> = { new: "something new", deixis: "a passage" };
  return layer
    .readings(mention)
    .map(({ kind = "", antecedents = [] }) => antecedents.map(label).join(" and ") || (kinds[kind] ?? kind))
    .join(" or ");
}

function Asked({ editor, inquiry, question }: InquiryProps & { question: Question }): JSX.Element {
  const { majority, both, stands, edit, next, previous } = questionCommands;
  const { listed } = inquiry;
  const ruling = inquiry.ruling(question);
  const [span] = question.spans;
  return (
    <>
      <section id="question" class="panel question">
        <div class="row">
          <p class="panel-title">
            {listed.indexOf(question) + 1} of {listed.length} · {topicTitles[question.topic]}
          </p>
          {ruling && <span class="pill good">Answered</span>}
        </div>
        {question.changedBy && (
          <p class="notice changed">{question.changedBy} changed this after adjudication began.</p>
        )}
        <h2 class="selection" dir="auto" aria-live="polite">
          {question.text}
        </h2>
        {span && <Quoted {...editor.text.excerpt(extent(span))} />}
        {question.options.map((option) => (
          <Choice key={option.id} editor={editor} inquiry={inquiry} question={question} option={option} />
        ))}
        <div class="buttons">
          <CommandButton editor={editor} command={majority}>
            The majority
          </CommandButton>
          <CommandButton editor={editor} command={both} pressed={ruling?.option === "both"}>
            Both: it is ambiguous
          </CommandButton>
        </div>
      </section>
      <section class="panel">
        {inquiry.adjudication && question.topic !== "relation" && (
          <p id="standing" class="muted" dir="auto">
            As it stands: <strong>{standing(editor, question, mentionOf(question, editor))}</strong>
          </p>
        )}
        {inquiry.adjudication && (
          <div class="buttons">
            <CommandButton editor={editor} command={edit}>
              Edit by hand
            </CommandButton>
            <CommandButton editor={editor} command={stands} pressed={ruling?.option === "stands"}>
              Keep as it stands
            </CommandButton>
          </div>
        )}
        <div class="buttons">
          <CommandButton editor={editor} command={previous}>
            Previous
          </CommandButton>
          <CommandButton editor={editor} command={next}>
            Next
          </CommandButton>
        </div>
      </section>
    </>
  );
}

function Settled({ editor, inquiry }: InquiryProps): JSX.Element {
  const { length } = inquiry.subject.questions;
  if (!inquiry.adjudication) {
    return (
      <section class="panel">
        <h2>The two layers agree in everything</h2>
      </section>
    );
  }
  const flags = editor.layer.ordered.filter((m) => m.doubtful).length;
  const left = [
    flags > 0 && count(flags, "flag"),
    editor.layer.open > 0 && count(editor.layer.open, "suggestion"),
  ].flatMap((words) => words || []);
  const finished = editor.session.desk.state === "adjudicated";
  return (
    <section id="settled" class="panel">
      <h2>
        {finished
          ? "This document is adjudicated"
          : length > 0
            ? "Every question is answered"
            : "The layers agree in everything"}
      </h2>
      <p class="muted">
        {finished
          ? "You can still edit it. If an annotator changes anything, it comes back with a new question."
          : "Read it through if you like: any mention can be edited. What all layers got wrong raises no question."}
      </p>
      {left.length > 0 && (
        <button type="button" class="nudge" onClick={() => editor.open("checks")}>
          Still to look at: {names.format(left)}
        </button>
      )}
      <CommandButton editor={editor} command={questionCommands.finish} primary>
        Finish the adjudication
      </CommandButton>
      {finished && (
        <button type="button" class="primary" onClick={() => goToNext(editor)}>
          Go to what is next
        </button>
      )}
    </section>
  );
}

function Sources({ editor, inquiry, adjudication }: InquiryProps & { adjudication: Adjudication }): JSX.Element {
  const { document } = editor.session.identity;
  const include = (layer: number): Promise<void> =>
    post(`/documents/${document}/adjudication`, { layers: [layer] }).then(
      () => inquiry.refresh(),
      (error: Error) => editor.notify({ message: error.message, problem: true }),
    );
  return (
    <section class="panel">
      <h2 class="panel-title">Made from</h2>
      {adjudication.sources.map(({ id, title }) => (
        <p key={id} class="row">
          <span class="clipped">{title}</span>
          <a href={`?layer=${id}&against=adjudicated`}>Compare with the result</a>
        </p>
      ))}
      {adjudication.leftOut.map(({ id, title }) => (
        <p key={id} class="row">
          <span class="clipped muted">{title} has annotated it too</span>
          <button type="button" onClick={() => include(id)}>
            Include
          </button>
        </p>
      ))}
      <CommandButton editor={editor} command={questionCommands.allMajorities}>
        Take the majority for {count(withMajority(inquiry).length, "question")}
      </CommandButton>
    </section>
  );
}

/** The panel after the text, while no mention is selected. */
export function QuestionPanel({ editor, inquiry }: InquiryProps): JSX.Element {
  const question = inquiry.current;
  const { adjudication } = inquiry;
  return (
    <>
      {question ? (
        <Asked editor={editor} inquiry={inquiry} question={question} />
      ) : (
        <Settled editor={editor} inquiry={inquiry} />
      )}
      {adjudication && <Sources editor={editor} inquiry={inquiry} adjudication={adjudication} />}
    </>
  );
}

export function BackToQuestion({ inquiry }: { inquiry: Inquiry }): JSX.Element {
  return (
    <button type="button" class="back" onClick={() => inquiry.show(inquiry.current)}>
      <span class="clipped" dir="auto">
        ← {inquiry.current?.text ?? "Back"}
      </span>
      <Key name="Esc" />
    </button>
  );
}
