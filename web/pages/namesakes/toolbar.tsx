import type { JSX, TargetedSubmitEvent } from "preact";
import { count } from "../../words";
import { type Board, groupsWith } from "./board";
import type { Sorting } from "./sorting";

export function Toolbar({ sorting, board }: { sorting: Sorting; board: Board }): JSX.Element {
  const { ticked } = sorting;
  const none = ticked.size === 0;
  const documents = board.groups.reduce((sum, group) => sum + group.documents.length, 0);
  const moveToChosen = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    sorting.move(ticked, Number(new FormData(event.currentTarget).get("group")));
  };
  return (
    <div class="namesake-tools">
      <div class="row">
        <form class="row" onSubmit={moveToChosen}>
          <select id="move-to" name="group" aria-label="Group to move to" disabled={none}>
            {board.groups.map((group) => (
              <option key={group.number} value={group.number}>
                {group.number}. {group.label}
              </option>
            ))}
          </select>
          <button type="submit" disabled={none || board.groups.length === 0}>
            Move <kbd>m</kbd>
          </button>
        </form>
        <button type="button" disabled={none} onClick={() => sorting.move(ticked, "new")}>
          New group <kbd>n</kbd>
        </button>
        <button type="button" disabled={groupsWith(board, ticked).length < 2} onClick={() => sorting.merge()}>
          Merge groups <kbd>g</kbd>
        </button>
        <button type="button" disabled={none} onClick={() => sorting.move(ticked, "out")}>
          Leave out <kbd>x</kbd>
        </button>
        <button type="button" id="undo" disabled={!sorting.canUndo} onClick={() => sorting.undo()}>
          Undo <kbd>u</kbd>
        </button>
        <button type="button" id="save" class="primary" disabled={!sorting.canSave} onClick={() => sorting.save()}>
          Save as corpus entities
        </button>
      </div>
      <p class="muted facts">
        <span>
          {count(documents, "document")} in {count(board.groups.length, "group")}
        </span>
        <span>
          <button type="button" class="quiet" disabled={!sorting.canRegroup(-1)} onClick={() => sorting.regroup(-1)}>
            Fewer groups
          </button>
          <button type="button" class="quiet" disabled={!sorting.canRegroup(1)} onClick={() => sorting.regroup(1)}>
            More groups
          </button>
        </span>
        <span>{none ? "Tick or drag documents to correct them" : `${ticked.size} ticked`}</span>
        <strong role="status">{sorting.busy ? "Working…" : sorting.status}</strong>
      </p>
      {sorting.problem && (
        <p class="notice problem" role="alert">
          {sorting.problem}
        </p>
      )}
    </div>
  );
}
