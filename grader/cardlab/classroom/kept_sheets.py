"""The instructor's sheets: checked before anyone is graded, then kept in the results folder."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from cardlab.classroom.request import Request
from cardlab.classroom.store import Store, digest
from cardlab.course.facts import EVERY_LEVEL, Adjustments, Extensions
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.people.model import Submitter
from cardlab.platforms.base import Status
from cardlab.platforms.gradebook import Gradebook, read_gradebook
from cardlab.sheets.entries import Entries, read_entries
from cardlab.text import decode, some_of

# By option: what its file is called in the results folder, less the extension.
KEPT_AS = {
    "adjustments": "adjustments",
    "extensions": "extensions",
    "times": "times",
    "gradebook": "gradebook-export",
}
_TYPED = ("adjustments", "extensions", "times")


@dataclass(frozen=True)
class Sheets:
    """What the sheets that are in force say."""

    book: Gradebook | None = None
    entries: Entries = field(default_factory=Entries)

    def status(self, key: str) -> Status | None:
        return self.book.statuses.get(key) if self.book else None

    def sections(self) -> Mapping[str, str]:
        return self.book.sections if self.book else {}

    def extensions_of(self, key: str) -> Extensions:
        """A student's extensions. The instructor's sheet overrules the platform's worksheet."""
        status = self.status(key)
        granted = {EVERY_LEVEL: status.extension} if status and status.extension else {}
        return granted | {e.level: e.due for e in self.entries.extensions if e.student == key}

    def adjustments_of(self, key: str) -> Adjustments:
        return self.entries.adjustments.get(key, {})


def read_sheets(request: Request, students: Sequence[Submitter]) -> Sheets:
    book, course = None, request.rules
    if export := sheet_for(request, "gradebook"):
        options = request.gradebook_column, request.gradebook_points, request.gradebook_key
        book = read_gradebook(export, students, *options, course)
    files = {option: path for option in _TYPED if (path := sheet_for(request, option))}
    accepted = [option for option, path in files.items() if _was_accepted(request, option, path)]
    matches, most = book.matches if book else None, request.final_points
    return Sheets(book, read_entries(files, students, matches, request.kit, course, most, accepted))


def sheet_for(request: Request, option: str) -> Path | None:
    """The file that is in force for this option: the one that was given, or the one that is kept.

    The instructor may have edited the kept copy, and giving a file never undoes such an edit.
    """
    given: Path | None = getattr(request, option)
    if option in request.forget:
        return given
    kept = _kept(request.out, option)
    original = Store(request.out).recall_versioned("sheets").get(option, {}).get("given")
    if not given or not kept or original is None or not given.is_file():
        return given or kept
    old, edited, new = _lines(original), _lines(_text(kept)), _lines(_text(given))
    undone = [edited[line] for line in edited.keys() - old.keys() - new.keys()]
    undone += [old[line] for line in (old.keys() - edited.keys()) & new.keys()]
    if not undone:
        return given
    if new.keys() == old.keys():
        return kept
    raise UnusableInput(
        f"{given} would undo your edits to {kept}, on these lines: {_quoted(undone)}. Make the "
        f"same edits in {given}, or add --forget {option} to give them up."
    )


def keep_sheets(request: Request) -> Iterator[str]:
    """Copy the given sheets to the results folder, and say what they replaced.

    At every moment one whole sheet is in force, and no typed sheet is ever deleted.
    """
    store = Store(request.out)
    state = store.recall_versioned("sheets")
    for option in KEPT_AS:
        given, in_force = getattr(request, option), sheet_for(request, option)
        kept, own = _kept(request.out, option), dict(state.get(option, {}))
        if given and in_force != given:
            yield f"{given} is as you gave it before, so your edits to {kept} still count."
        elif given or (kept and not in_force):
            yield from _replace(request.out, option, kept, given)
            if option in _TYPED and given != kept:
                own["given"] = _text(given) if given else None
        if option in _TYPED:
            kept = _kept(request.out, option)
            own["accepted"] = digest(kept.read_bytes()) if kept else ""
        if own != state.get(option, {}):
            state[option] = own
            store.remember_versioned("sheets", state)


def _replace(folder: Path, option: str, kept: Path | None, given: Path | None) -> Iterator[str]:
    data = given.read_bytes() if given else None
    old_data = kept.read_bytes() if kept else None
    if data == old_data:
        return
    note = ""
    if kept and old_data is not None:
        previous = _place_for_previous(kept, option, old_data)
        write_whole(previous, old_data)
        if option in _TYPED:  # A new export is the usual thing, and loses nothing.
            old, new = _lines(_text(kept)), _lines(_text(given)) if given else {}
            note = f"The {option} that were kept before are now in {previous.name}."
            if given and (dropped := [old[line] for line in old.keys() - new.keys()]):
                note += f" These lines are no longer there: {_quoted(dropped)}."
    if given and data is not None:
        suffix = given.suffix if option == "gradebook" else ".csv"
        if kept and kept.suffix.lower() == suffix.lower():
            write_whole(kept, data)
            kept = None
        else:
            write_whole(folder / f"{KEPT_AS[option]}{suffix}", data)
    if kept:
        kept.unlink()
    if note:
        yield note


def _place_for_previous(kept: Path, option: str, data: bytes) -> Path:
    """Where to keep a sheet that is replaced. Only a gradebook's export is ever overwritten."""
    numbers = count(2)
    place = kept.with_name(f"{KEPT_AS[option]}-previous{kept.suffix}")
    while option in _TYPED and place.exists() and place.read_bytes() != data:
        place = kept.with_name(f"{KEPT_AS[option]}-previous-{next(numbers)}{kept.suffix}")
    return place


def _was_accepted(request: Request, option: str, path: Path) -> bool:
    """Whether an earlier run took these very bytes. Before version 2, no run recorded that."""
    store, kept = Store(request.out), _kept(request.out, option)
    if not kept or not kept.is_file() or not path.is_file():
        return False
    if state := store.recall_versioned("sheets"):
        return bool(state.get(option, {}).get("accepted") == digest(path.read_bytes()))
    return bool(store.recall_versioned("last-run")) and path.read_bytes() == kept.read_bytes()


def _kept(folder: Path, option: str) -> Path | None:
    found = sorted(path for path in folder.glob("*") if path.stem.lower() == KEPT_AS[option])
    # A workbook may lie beside the CSV that was saved from it. Alone, it is refused when read.
    found = [path for path in found if path.suffix.lower() == ".csv"] or found
    if len(found) > 1:
        raise UnusableInput(f"{folder} has both {found[0].name} and {found[1].name}; delete one.")
    return found[0] if found else None


def _text(path: Path) -> str:
    """The sheet's lines that say something. A spreadsheet may add a million that do not."""
    return "\n".join(re.findall(r"^[^\w\n]*\w.*", decode(path.read_bytes()), re.M))


def _lines(text: str) -> dict[str, str]:
    """The lines, by a key that ignores how a spreadsheet quotes and separates cells."""
    return {re.sub(r"[\s\"',;|+]+", " ", line).strip(): line for line in text.splitlines()}


def _quoted(lines: Sequence[str]) -> str:
    return some_of([f"“{line.strip()}”" for line in lines], 5)
