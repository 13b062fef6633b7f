import { pathOf } from "../site";

/** A file with its path in the folder that was chosen or dropped. */
type Placed = [path: string, file: File];

export function enableUpload(form: HTMLFormElement): void {
  for (const input of form.querySelectorAll<HTMLInputElement>("input[type=file]")) {
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])].map((file): Placed => [file.webkitRelativePath || file.name, file]);
      input.value = "";
      send(form, files);
    });
  }
  const [kind, annotator] = [
    form.querySelector<HTMLSelectElement>("[name=as]"),
    form.querySelector("#annotator input"),
  ];
  const offerName = (): unknown => annotator?.toggleAttribute("disabled", kind?.value !== "annotators");
  kind?.addEventListener("change", offerName);
  offerName();
  form.addEventListener("submit", (event) => event.preventDefault());
  // The whole page takes a drop, since a near miss would open the file instead.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("dragging");
  });
  addEventListener("dragleave", () => form.classList.remove("dragging"));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    form.classList.remove("dragging");
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    send(form, await collect(entries));
  });
}

async function collect(entries: FileSystemEntry[]): Promise<Placed[]> {
  const nested = await Promise.all(
    entries.map(async (entry): Promise<Placed[]> => {
      if (entry.isDirectory) return collect(await list(entry as FileSystemDirectoryEntry));
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      return [[entry.fullPath, file]];
    }),
  );
  return nested.flat();
}

async function list(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call returns only some of them.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return entries;
    entries.push(...some);
  }
}

function send(form: HTMLFormElement, files: Placed[]): void {
  const progress = form.querySelector("progress");
  const problem = form.querySelector<HTMLElement>(".problem");
  if (!progress || !problem || files.length === 0) return;
  const fail = (message: string): void => {
    progress.hidden = true;
    Object.assign(problem, { textContent: message, hidden: false });
  };
  const body = new FormData();
  for (const [path, file] of files) body.append("files", file, path);
  const options = [...new FormData(form)].map(([name, value]) => [name, String(value)]);

  // Unlike fetch, XMLHttpRequest reports an upload's progress.
  const request = new XMLHttpRequest();
  request.open("POST", `${form.action}?${new URLSearchParams(options)}`);
  request.responseType = "json";
  request.upload.onprogress = (event) => Object.assign(progress, { max: event.total, value: event.loaded });
  request.onerror = () =>
    fail("The upload did not reach the server, or is larger than its limit. Nothing was imported.");
  request.onload = () => {
    if (request.status < 300)
      location.assign(form.dataset.next ?? request.getResponseHeader("Location") ?? pathOf("/"));
    else fail(request.response?.detail ?? `The server answered ${request.status}. Nothing was imported.`);
  };
  problem.hidden = true;
  progress.hidden = false;
  request.send(body);
}
