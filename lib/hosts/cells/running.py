"""Runs a cell as if its chapter had been run from the top, with those edits that can be used.

No run leaves anything to the next. So the order in which a reader presses Run changes nothing,
and the worker can safely repeat a request.
"""

from lib.hosts.cells.attempt import Attempt
from lib.hosts.cells.needs import names_in, needed, patches_a_module
from lib.hosts.cells.output import Json, note, one_line


def _listed(positions: list[int]) -> str:
    numbers = ", ".join(str(position + 1) for position in positions)
    return f"edit of cell {numbers}" if len(positions) == 1 else f"edits of cells {numbers}"


def _chosen(cells: list[Json], code: str) -> tuple[list[str], list[Json]]:
    """The code to use for each cell, and a note for each needed edit that is passed over."""
    book = [cell["book"] for cell in cells]
    sources = [cell["edit"] if cell.get("ran") else cell["book"] for cell in cells]
    notes = []
    # An edit may have dropped a name that is still wanted of its cell.
    for position in reversed(range(len(cells))):
        dropped = names_in(book[position]).binds.keys() - names_in(sources[position]).binds.keys()
        if dropped:
            restored = [*sources[:position], book[position], *sources[position + 1 :], code]
            if wanted := dropped & needed(restored).get(position, set()):
                sources[position] = book[position]
                reason = f"Your {_listed([position])} does not define {min(wanted)}"
                notes.append(note(f"{reason}, so the book's code for that cell was used."))
    unrun = [i for i, cell in enumerate(cells) if "edit" in cell and not cell.get("ran")]
    if unrun:
        as_typed = [str(cell.get("edit", cell["book"])) for cell in cells]
        wanted_cells = needed([*sources, code]) | needed([*as_typed, code])
        if passed := [position for position in unrun if position in wanted_cells]:
            reason = "an edit counts once it has run without error"
            notes.append(note(f"This leaves out your {_listed(passed)}: {reason}."))
    return sources, notes


def run_cell(earlier: list[Json], book: str, code: str) -> Json:
    """Run `code`, in the cell where the book has `book`.

    Each of the `earlier` cells has its `book` code, and perhaps an `edit` and whether that `ran`.
    """
    sources, notes = _chosen(earlier, code)
    edited = {i for i, cell in enumerate(earlier) if sources[i] != cell["book"]}
    attempt = Attempt([*sources, code], edited).run()
    spoilt = patches_a_module([attempt.sources[position] for position in attempt.ran])
    edits = [position for position in attempt.ran if position in edited]
    if edits and attempt.error and (code == book or attempt.ran[-1] < len(earlier)):
        where = f"cell {attempt.ran[-1] + 1} raised {one_line(attempt.error):.200}"
        notes = [note(f"This uses the book's earlier cells. With your {_listed(edits)}, {where}")]
        attempt = Attempt([*(cell["book"] for cell in earlier), code]).run()
    elif edits:
        notes.append(note(f"This uses your {_listed(edits)}."))
    return {"parts": notes + attempt.parts(), "finished": not attempt.error, "spoilt": spoilt}
