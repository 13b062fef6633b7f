import { finishAdjudication } from "../actions/finish";
import type { Command } from "../commands";
import type { Editor } from "../editor";
import { extent, sameSpan } from "../model/span";
import type { Mention } from "../model/types";
import type { Inquiry, Question } from "./inquiry";

function onQuestion(
  keys: string[],
  title: string,
  optionOf: (question: Question, editor: Editor) => string | undefined | false,
): Command {
  const choice = (editor: Editor): [Question, string] | undefined => {
    const question = editor.inquiry?.adjudication && editor.inquiry.current;
    const option = question && optionOf(question, editor);
    return question && option ? [question, option] : undefined;
  };
  return {
    keys,
    group: "Questions",
    title,
    available: (editor) => choice(editor) !== undefined,
    run: (editor) => {
      const chosen = choice(editor);
      if (chosen) editor.inquiry?.answer(chosen);
    },
  };
}

function onInquiry(
  keys: string[],
  title: string,
  run: (inquiry: Inquiry, editor: Editor) => void,
  allowed: (inquiry: Inquiry, editor: Editor) => unknown = () => true,
): Command {
  return {
    keys,
    group: "Questions",
    title,
    available: (editor) => Boolean(editor.inquiry && allowed(editor.inquiry, editor)),
    run: (editor) => editor.inquiry && run(editor.inquiry, editor),
  };
}

/** Finds the mention that a question is about, whichever of the disputed spans the layer has. */
export function mentionOf(question: Question | undefined, { layer, text }: Editor): Mention | undefined {
  const [span] = question?.spans ?? [];
  if (!question || !span) return undefined;
  const spans = question.topic === "span" ? question.options.flatMap((option) => option.spans ?? []) : [span];
  const near = layer.inBlock(text.blockAt(extent(span).start));
  // Another question, or a hand, may have moved one of its edges.
  const { start, end } = extent(span);
  const resized = (m: Mention): boolean => extent(m.span).start === start || extent(m.span).end === end;
  return (
    near.find((m) => spans.some((one) => sameSpan(m.span, one))) ??
    (question.topic === "mention" ? undefined : near.find(resized))
  );
}

export function withMajority(inquiry: Inquiry): [Question, string][] {
  return inquiry.open.flatMap((question): [Question, string][] =>
    question.majority ? [[question, question.majority]] : [],
  );
}

/** These come before the editor's own commands while a question is on screen. */
export const questionCommands = {
  finish: onInquiry(
    ["Enter"],
    "Finish the adjudication, once no question is open",
    (_, editor) => void finishAdjudication(editor),
    (inquiry, { session }) =>
      inquiry.adjudication && !inquiry.current && inquiry.open.length === 0 && session.desk.state !== "adjudicated",
  ),
  majority: onQuestion(["m"], "Take the majority's answer", (question) => question.majority),
  allMajorities: onInquiry(
    ["M"],
    "Take the majority's answer wherever there is one",
    (inquiry) => inquiry.answer(...withMajority(inquiry)),
    (inquiry) => inquiry.adjudication && withMajority(inquiry).length > 0,
  ),
  both: onQuestion(
    ["o"],
    "Keep both, as an ambiguity",
    (question, { session }) => question.ambiguable && session.scheme.ambiguity && "both",
  ),
  stands: onQuestion(["k"], "Keep it as it stands", () => "stands"),
  edit: onInquiry(
    ["e"],
    "Select its mention, to edit it by hand",
    (inquiry, editor) => editor.select(mentionOf(inquiry.current, editor)),
    (inquiry, editor) => mentionOf(inquiry.current, editor),
  ),
  next: onInquiry(["ArrowDown", "ArrowRight", "."], "Next question", (inquiry) => inquiry.step(1)),
  previous: onInquiry(["ArrowUp", "ArrowLeft"], "Previous question", (inquiry) => inquiry.step(-1)),
} satisfies Record<string, Command>;
