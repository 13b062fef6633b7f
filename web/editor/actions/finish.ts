import { pathOf } from "../../site";
import { get, post } from "../api";
import type { Editor } from "../editor";

interface Queue {
  tasks: { document: { id: number }; assignment: { state: string } }[];
}

/** Runs a request once every edit is stored, and says so if it fails. */
async function afterSaving(editor: Editor, failure: string, request: () => Promise<unknown>): Promise<void> {
  try {
    await editor.session.flush();
    await request();
  } catch (error) {
    editor.notify({ message: `${failure} ${error instanceof Error ? error.message : ""}`, problem: true });
  }
}

/** Opens the next document of the user's queue, or else the queue. */
export async function goToNext({ session: { identity } }: Editor): Promise<void> {
  const { tasks } = await get<Queue>(`/projects/${identity.project}/queue`).catch((): Queue => ({ tasks: [] }));
  const next = tasks.find((task) => task.assignment.state !== "finished" && task.document.id !== identity.document);
  location.assign(pathOf(next && !identity.layer ? `/documents/${next.document.id}` : "/"));
}

export function finish(editor: Editor): Promise<void> {
  const { identity, desk } = editor.session;
  return afterSaving(editor, "It is not marked as finished.", async () => {
    await post(`/documents/${identity.document}/finish`, {});
    if (desk.task?.practice) location.assign("?against=adjudicated");
    else await goToNext(editor);
  });
}

export function reopen(editor: Editor): Promise<void> {
  const { document, user } = editor.session.identity;
  return afterSaving(editor, "It was not reopened.", () =>
    post(`/documents/${document}/assignments/${user}/reopen`, {}),
  );
}

export function finishAdjudication(editor: Editor): Promise<void> {
  return afterSaving(editor, "It is not marked as adjudicated.", () =>
    post(`/documents/${editor.session.identity.document}/adjudication/finish`, {}).finally(() =>
      editor.inquiry?.refresh(),
    ),
  );
}
