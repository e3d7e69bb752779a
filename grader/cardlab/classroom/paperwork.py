"""The instructor's sheets: checked before anyone is graded, then kept in the results folder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from cardlab.classroom.request import Request
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.people.model import Submitter
from cardlab.platforms.gradebook import Gradebook, read_gradebook
from cardlab.sheets.adjustments import Adjustments
from cardlab.sheets.entries import read_entries

Times = dict[str, datetime]  # by the student's key

# By option: what its file is called in the results folder, less the extension.
KEPT_AS = {
    "adjustments": "adjustments",
    "extensions": "extensions",
    "times": "times",
    "gradebook": "gradebook-export",
}


@dataclass(frozen=True)
class Paperwork:
    students: dict[str, Submitter]  # by key, with the times that the sheets give
    book: Gradebook | None
    adjustments: Adjustments
    extensions: Times  # those that are for every level
    extensions_by_level: dict[str, Times]
    notes: Sequence[str] = ()

    def level_extensions(self, key: str) -> dict[str, datetime]:
        """One student's extensions for single levels."""
        return {name: due[key] for name, due in self.extensions_by_level.items() if key in due}


def read_paperwork(request: Request, students: Sequence[Submitter]) -> Paperwork:
    book, course = None, replace(request.course, levels=tuple(each.name for each in request.levels))
    extensions: dict[str, Times] = {"": {}}
    by_key = {student.key: student for student in students}
    options = request.gradebook_column, request.gradebook_points, request.gradebook_key
    if path := sheet_for(request, "gradebook"):
        book = read_gradebook(path, students, *options, course)
        for key, said in book.statuses.items():
            time, notices = said.time or by_key[key].time, (*by_key[key].notices, *said.notices)
            by_key[key] = replace(by_key[key], time=time, late=said.late, notices=notices)
            extensions[""] |= {key: said.extension} if said.extension else {}
    files = {option: path for option in KEPT_AS if (path := sheet_for(request, option))}
    matches = book.matches if book else None
    entries = read_entries(files, students, matches, request.kit, course, request.final_points)
    for each in entries.extensions:
        extensions.setdefault(each.level, {})[each.student] = each.due
    by_key |= {
        key: replace(by_key[key], time=at[""]) for key, at in entries.times.items() if "" in at
    }
    return Paperwork(
        by_key, book, entries.adjustments, extensions.pop(""), extensions, entries.notes
    )


def sheet_for(request: Request, option: str) -> Path | None:
    """The file that was given for this option, or else the one that is kept."""
    given: Path | None = getattr(request, option)
    return given or (None if option in request.forget else _kept(request.out, option))


def keep_paperwork(request: Request) -> Iterator[str]:
    """Copy the given sheets to the results folder, and say what they replaced."""
    for option, stem in KEPT_AS.items():
        given, kept = getattr(request, option), _kept(request.out, option)
        data = given.read_bytes() if given else None
        if (not given and option not in request.forget) or (kept and kept.read_bytes() == data):
            continue
        if kept:
            previous = kept.replace(kept.with_name(f"{stem}-previous{kept.suffix}"))
            if option != "gradebook":  # A new export is the usual thing, and loses nothing.
                yield f"The {option} that were kept before are now in {previous.name}."
        if data is not None:
            suffix = given.suffix if option == "gradebook" else ".csv"
            write_whole(request.out / f"{stem}{suffix}", data)


def _kept(folder: Path, option: str) -> Path | None:
    found = sorted(path for path in folder.glob("*") if path.stem.lower() == KEPT_AS[option])
    # A workbook may lie beside the CSV that was saved from it. Alone, it is refused when read.
    found = [path for path in found if path.suffix.lower() == ".csv"] or found
    if len(found) > 1:
        raise UnusableInput(f"{folder} has both {found[0].name} and {found[1].name}; delete one.")
    return found[0] if found else None
