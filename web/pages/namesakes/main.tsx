import { type JSX, render } from "preact";
import { GroupCard, LeftOut } from "./groups";
import { enableKeys } from "./keys";
import { Sorting } from "./sorting";
import { Toolbar } from "./toolbar";

/** Fills the page "Who is who". */
export function showNamesakes(root: HTMLElement): void {
  const sorting = new Sorting(Number(root.dataset.project), root.dataset.name ?? "", () => {
    render(<Namesakes sorting={sorting} />, root);
    keepFocus();
  });
  const keepFocus = enableKeys(root, sorting);
  addEventListener("beforeunload", (event) => {
    if (sorting.hasUnsavedCorrections) event.preventDefault();
  });
  void sorting.load();
}

function Namesakes({ sorting }: { sorting: Sorting }): JSX.Element {
  const { board, problem } = sorting;
  if (!board) {
    return (
      <p class={problem ? "notice problem" : "empty"} role={problem ? "alert" : "status"}>
        {problem || "Reading the documents…"}
      </p>
    );
  }
  if (board.groups.length + board.out.length === 0) {
    return (
      <div class="empty">
        <h2>No document says “{sorting.name}”</h2>
        <p>A middle name, letter case and accents make no difference. Try the surname alone.</p>
      </div>
    );
  }
  return (
    <>
      <Toolbar sorting={sorting} board={board} />
      {board.groups.map((group) => (
        <GroupCard key={group.number} sorting={sorting} group={group} />
      ))}
      {board.out.length > 0 && <LeftOut sorting={sorting} documents={board.out} />}
    </>
  );
}
