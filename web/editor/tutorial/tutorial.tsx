import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Editor } from "../editor";
import { sameSpan } from "../model/span";
import type { Mention } from "../model/types";
import { Key, type Props } from "../panels/parts";
import { place } from "./practice";

interface Lesson {
  text: () => JSX.Element;
  done(editor: Editor): unknown;
}

const find = (editor: Editor, id: string): Mention | undefined => editor.layer.mentions.get(id);
const train = (editor: Editor): Mention | undefined =>
  editor.layer.ordered.find((m) => sameSpan(m.span, [place("the last train")]));

const lessons: Lesson[] = [
  {
    text: () => (
      <>
        Underlined words are mentions, and one colour is one entity. Dashed lines are suggestions. Press{" "}
        <Key name="Enter" /> to go to the first.
      </>
    ),
    done: (editor) => editor.mention?.status,
  },
  {
    text: () => (
      <>
        “She” is Nora, as suggested, and “He” is Tom. Press <Key name="Enter" /> to accept each and move on.
      </>
    ),
    done: (editor) => !find(editor, "she")?.status && !find(editor, "He")?.status,
  },
  {
    text: () => (
      <>
        “it” is not the station. With “it” selected, find “a violin” in the list on the right, and press its number. If
        you miss, click “it” and try again.
      </>
    ),
    done: (editor) => find(editor, "it")?.entity === find(editor, "violin")?.entity,
  },
  {
    text: () => (
      <>
        “A porter” is not Tom. With it selected, press <Key name="n" /> to make it a new entity.
      </>
    ),
    done: (editor) => find(editor, "porter")?.entity !== find(editor, "tom")?.entity,
  },
  {
    text: () => (
      <>
        Who laughed? It could be either man. Click the last “he”, press <Key name="o" /> for “or”, and click “A porter”.
      </>
    ),
    done: (editor) => find(editor, "he")?.readings?.[1],
  },
  {
    text: () => (
      <>
        One mention is missing. Drag across all three words of “the last train”. Without a mouse, press <Key name="w" />{" "}
        and use the arrow keys.
      </>
    ),
    done: train,
  },
  {
    text: () => (
      <>
        Anything can be taken back, even after a reload. Press <Key name="u" /> to undo.
      </>
    ),
    done: (editor) => editor.session.reverts.redo,
  },
];

export function Tutorial({ editor }: Props): JSX.Element {
  // A lesson stays done, whatever later ones change.
  const reached = useRef(0);
  while (lessons[reached.current]?.done(editor)) reached.current++;
  const lesson = lessons[reached.current];
  return (
    <section class="banner" aria-label="Tutorial">
      <span class="pill good">{lesson ? `${reached.current + 1} of ${lessons.length}` : "Done"}</span>
      <p aria-live="polite">
        {lesson ? (
          lesson.text()
        ) : (
          <>
            That is most of the job. Every button shows its key, and <Key name="?" /> lists them all.
          </>
        )}
      </p>
      <a class={lesson ? "button" : "button primary"} href={location.pathname}>
        {lesson ? "Leave" : "Back to the document"}
      </a>
    </section>
  );
}
