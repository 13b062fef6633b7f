import { type JSX, options, render } from "preact";
import { Finished } from "./finished";
import { useKeys } from "./keys";
import { Members } from "./members";
import { Pair } from "./pair";
import { ReviewSession } from "./session";
import type { Queue } from "./types";

const titles: Record<Queue, string> = { links: "Suggested links", missed: "Missed links", disputed: "Disputed" };

function Question({ session }: { session: ReviewSession }): JSX.Element {
  const { step, serial } = session;
  if (step?.preparing) {
    const { done, total } = step.preparing;
    return (
      <div class="empty" role="status">
        <h2>Looking for doubtful and missed links</h2>
        <progress aria-label="Progress" value={done} max={Math.max(total, 1)} />
      </div>
    );
  }
  if (!step) {
    return (
      <div class="empty">
        {session.busy ? (
          "Loading…"
        ) : (
          <button type="button" onClick={() => session.open(session.queue)}>
            Try again
          </button>
        )}
      </div>
    );
  }
  if (step.item?.members) return <Members key={serial} session={session} question={step.item.members} />;
  if (step.item?.pair) return <Pair key={serial} session={session} question={step.item.pair} />;
  return <Finished session={session} step={step} />;
}

function Review({ session, adjudicates }: { session: ReviewSession; adjudicates: boolean }): JSX.Element {
  const left = session.step?.left;
  const undo = (): void => session.undo();
  useKeys({ u: undo, "Mod+z": undo, s: session.step?.item && (() => session.skip()) });
  const queues: Queue[] = ["links", "missed"];
  if (adjudicates && (left?.disputed || session.queue === "disputed")) queues.push("disputed");
  return (
    <div class="stack" aria-busy={session.busy}>
      <nav class="review-queues" aria-label="Queues">
        {queues.map((queue) => (
          <button
            key={queue}
            type="button"
            aria-current={queue === session.queue || undefined}
            onClick={({ currentTarget }) => {
              currentTarget.blur();
              session.open(queue);
            }}
          >
            {titles[queue]} {left && <span class="pill">{left[queue].toLocaleString("en")}</span>}
          </button>
        ))}
        {session.queue === "links" && !!left?.suspicious && (
          <span class="muted small">{left.suspicious.toLocaleString("en")} doubtful, and those come first</span>
        )}
      </nav>
      {session.problem && (
        <p class="notice problem" role="alert">
          {session.problem}
        </p>
      )}
      <Question session={session} />
    </div>
  );
}

// Keys can come faster than frames, and each must find what the last one did.
options.debounceRendering = queueMicrotask.bind(window);

const root = document.querySelector<HTMLElement>("#review");
if (root) {
  const parameters = new URLSearchParams(location.search);
  const queue = (["missed", "disputed"] as const).find((name) => name === parameters.get("queue")) ?? "links";
  let shown = 0;
  const session = new ReviewSession(Number(root.dataset.project), queue, () => {
    render(<Review session={session} adjudicates={"adjudicates" in root.dataset} />, root);
    if (shown !== session.serial) scrollTo(0, 0);
    shown = session.serial;
  });
  session.open(queue, { corpusEntity: parameters.get("entity") ?? undefined });
}
