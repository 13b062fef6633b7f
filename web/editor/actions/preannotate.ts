import { get, pause, post } from "../api";
import type { Editor } from "../editor";
import type { Job } from "../model/types";

/** Runs the resolver on this document. Its suggestions arrive over the socket. */
export async function preannotate(editor: Editor): Promise<void> {
  const { project, document } = editor.session.identity;
  editor.notify({ message: "Pre-annotating…" });
  try {
    let job = await post<Job>(`/projects/${project}/preannotations`, { documents: [document] });
    while (job.state === "queued" || job.state === "running") {
      await pause(200);
      job = await get<Job>(`/jobs/${job.id}`);
    }
    const [problem] = [...(job.outcome.errors ?? []), ...(job.outcome.warnings ?? [])];
    editor.notify({ message: problem ?? job.outcome.summary ?? "Cancelled.", problem: problem !== undefined });
  } catch {
    editor.notify({ message: "The server cannot be reached, so pre-annotation may not have run.", problem: true });
  }
}
