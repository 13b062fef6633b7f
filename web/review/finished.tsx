import type { JSX } from "preact";
import { count } from "../words";
import { useKeys } from "./keys";
import { Action, Undo } from "./parts";
import type { ReviewSession } from "./session";
import type { Queue, Step } from "./types";

const done: Record<Queue, string> = {
  links: "No suggested links are waiting",
  missed: "No likely links are left to ask about",
  disputed: "Nothing is disputed",
};

/** Says why items that are left do not come to this person. */
function explain({ skipped, unseen, withOthers }: Step): string {
  const reasons = [
    withOthers && `Someone else has ${count(withOthers, "item")} open.`,
    skipped && `You skipped ${count(skipped, "item")}.`,
    unseen && `You cannot see ${count(unseen, "item")}, since other people's annotation is private in this project.`,
  ];
  return reasons.filter(Boolean).join(" ") || "You have answered the rest, and they wait for another reviewer.";
}

export function Finished({ session, step }: { session: ReviewSession; step: Step }): JSX.Element {
  const { queue } = session;
  const left = step.left[queue];
  const next = queue === "links" ? "missed" : "links";
  const goOn = step.left[next] > 0 ? (): void => session.open(next) : undefined;
  useKeys({ Enter: goOn });
  return (
    <div class="empty">
      <h2>{left > 0 ? "Nothing more for you here" : done[queue]}</h2>
      {left > 0 && <p>{explain(step)}</p>}
      <div class="row">
        {goOn && (
          <Action shortcut="Enter" kind="primary" run={goOn}>
            Go on to {next === "missed" ? "missed" : "suggested"} links
          </Action>
        )}
        {left > 0 && (
          <button type="button" onClick={() => session.open(queue, { unskip: true })}>
            {step.skipped ? "See the skipped ones again" : "Look again"}
          </button>
        )}
      </div>
      {session.answered.length > 0 && <Undo session={session} />}
    </div>
  );
}
