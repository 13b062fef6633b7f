import type { JSX } from "preact";
import { count, percent } from "../../words";
import { goToNext, reopen } from "../actions/finish";
import type { Comparison } from "../inquiry/inquiry";
import { Tutorial } from "../tutorial/tutorial";
import type { Props } from "./parts";
import { PastBanner } from "./timeline";

function ComparisonBanner({ editor, comparison }: Props & { comparison: Comparison }): JSX.Element {
  const { layer, against, scores, questions } = comparison;
  const { desk, identity } = editor.session;
  const practice = layer.kind === "practice" && layer.owner === identity.user;
  const found = `${percent(scores.mentions.recall)} of the mentions`;
  const differences = count(questions.length, "difference");
  return (
    <section id="comparison" class="banner" aria-label="Comparison">
      <strong class="figure" title="The CoNLL score: the mean of MUC, B-cubed and CEAF-e">
        {percent(scores.conll)} <small>CoNLL</small>
      </strong>
      {practice ? (
        <p>
          That is how well your chains match the adjudicated ones. You found {found}, with {differences} to look at.
        </p>
      ) : (
        <p>
          <strong>{layer.title}</strong>, shown below, against <strong>{against.title}</strong>: {differences}, and{" "}
          {`${found} found.`}
        </p>
      )}
      <a class="button" href={`?layer=${against.id}&against=${layer.id}`}>
        Show {against.title}
      </a>
      {!desk.access.seesAll && (
        <button type="button" class="primary" onClick={() => goToNext(editor)}>
          Go on
        </button>
      )}
    </section>
  );
}

/** Says above the text when this is not the user's own annotation in progress. */
export function Banner({ editor }: Props): JSX.Element | null {
  const { state, desk, identity, finished } = editor.session;
  const subject = editor.inquiry?.subject;
  if (state === "practice") return <Tutorial editor={editor} />;
  if (state === "past") return <PastBanner editor={editor} />;
  if (subject && "scores" in subject) return <ComparisonBanner editor={editor} comparison={subject} />;
  if (desk.closed) {
    return (
      <section class="banner slim" aria-label="Read only">
        <p>
          {identity.layer ? (
            <>
              This is the layer <strong>{desk.layer.title}</strong>, to read only.
            </>
          ) : (
            `You can only read it, since ${desk.closed}.`
          )}
        </p>
      </section>
    );
  }
  if (finished) {
    return (
      <section class="banner slim" aria-label="Finished">
        <p>You have finished this document.</p>
        {desk.task?.practice && (
          <a class="button" href="?against=adjudicated">
            See where you differ
          </a>
        )}
        <button type="button" onClick={() => reopen(editor)}>
          Reopen it
        </button>
      </section>
    );
  }
  return desk.task?.practice && !identity.layer ? (
    <section class="banner slim" aria-label="Practice">
      <p>This is practice. When you finish, you see your score and where you differ from the adjudicated annotation.</p>
    </section>
  ) : null;
}
