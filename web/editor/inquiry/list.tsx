import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { EntityList } from "../panels/entities";
import type { Props } from "../panels/parts";
import type { Inquiry, Topic } from "./inquiry";

export const topicTitles: Record<Topic, string> = {
  chain: "One entity or two",
  reference: "Reference",
  mention: "Mention or not",
  span: "Span",
  attribute: "Attribute",
  bridging: "Bridging",
  relation: "Relation",
};

// A resolver and a long text can differ in thousands of places.
const reach = 60;

function Questions({ editor, inquiry }: Props & { inquiry: Inquiry }): JSX.Element {
  const { listed, current, subject } = inquiry;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(
    () => list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }),
    [current?.id],
  );
  const from = Math.max(0, (current ? listed.indexOf(current) : 0) - reach);
  const shown = listed.slice(from, from + 2 * reach);
  const further = listed[from + 2 * reach];
  const counts = Map.groupBy(subject.questions, ({ topic }) => topic);
  return (
    <section class="panel">
      {counts.size > 1 && (
        <select
          aria-label="Which questions"
          value={inquiry.topic ?? ""}
          onChange={({ currentTarget }) => {
            inquiry.topic = [...counts.keys()].find((topic) => topic === currentTarget.value);
            inquiry.show(inquiry.listed[0]);
            editor.focus("#scroller");
          }}
        >
          <option value="">All ({subject.questions.length})</option>
          {[...counts].map(([topic, { length }]) => (
            <option key={topic} value={topic}>
              {topicTitles[topic]} ({length})
            </option>
          ))}
        </select>
      )}
      <ol id="questions" ref={list} class="plain-list questions">
        {shown.map((question) => (
          <li key={question.id} data-answered={inquiry.ruling(question) !== undefined}>
            <button type="button" aria-current={question === current} onClick={() => inquiry.show(question)}>
              <span dir="auto">{question.text}</span>
            </button>
          </li>
        ))}
      </ol>
      {further && (
        <button type="button" class="quiet" onClick={() => inquiry.show(further)}>
          Show more
        </button>
      )}
    </section>
  );
}

/** The panel before the text: the questions, or the entities as ever. */
export function InquiryList({ editor, inquiry }: Props & { inquiry: Inquiry }): JSX.Element {
  const tab = (entities: boolean, title: string): JSX.Element => (
    <button
      type="button"
      class="quiet"
      aria-current={inquiry.listsEntities === entities}
      onClick={() => {
        inquiry.listsEntities = entities;
        editor.changed();
      }}
    >
      {title}
    </button>
  );
  return (
    <>
      <div class="side-tabs">
        {tab(false, inquiry.adjudication ? "Questions" : "Differences")}
        {tab(true, "Entities")}
      </div>
      {inquiry.listsEntities ? <EntityList editor={editor} /> : <Questions editor={editor} inquiry={inquiry} />}
    </>
  );
}
