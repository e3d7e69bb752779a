"""The instructor's sheets: checked before anyone is graded, then kept in the results folder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from cardlab.classroom.request import Request
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.people.finder import Directory
from cardlab.people.model import Submitter
from cardlab.platforms.gradebook import Gradebook, read_gradebook
from cardlab.platforms.moodle import with_worksheet
from cardlab.sheets.adjustments import Adjustments, read_adjustments
from cardlab.sheets.times import Times, read_extensions, read_hand_in_times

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

    def level_extensions(self, key: str) -> dict[str, datetime]:
        """One student's extensions for single levels."""
        return {name: due[key] for name, due in self.extensions_by_level.items() if key in due}


def read_paperwork(request: Request, students: Sequence[Submitter]) -> Paperwork:
    book = None
    extensions: Times = {}
    by_level: dict[str, Times] = {}
    by_key = {student.key: student for student in students}
    options = request.gradebook_column, request.gradebook_points, request.gradebook_key
    if path := sheet_for(request, "gradebook"):
        book = read_gradebook(path, students, *options)
        for student in students:
            by_key[student.key], granted = with_worksheet(student, book)
            extensions |= {student.key: granted} if granted else {}
    directory = Directory(students, book.matches if book else None)
    if path := sheet_for(request, "extensions"):
        levels = request.kit.levels if request.course.deadlines else ()
        by_level = read_extensions(path, directory, levels)
        extensions |= by_level.pop("")
    if path := sheet_for(request, "times"):
        times = read_hand_in_times(path, directory)
        by_key |= {key: replace(by_key[key], time=times[key]) for key in times.keys() & by_key}
    adjustments: Adjustments = {}
    if path := sheet_for(request, "adjustments"):
        # Unlike an extension, an adjustment is refused for a student who has handed in nothing.
        present = replace(book.matches, absent=[]) if book else None
        adjustments = read_adjustments(path, students, request.kit, request.final_points, present)
    return Paperwork(by_key, book, adjustments, extensions, by_level)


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
