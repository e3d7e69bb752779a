"""Getting marks and feedback back to the platform: feedback.zip, and what to upload where."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardlab.classroom.request import Request
from cardlab.classroom.results import Result
from cardlab.classroom.store import Store
from cardlab.files import write_whole
from cardlab.intake.model import some_of
from cardlab.platforms.known import PAGE
from cardlab.publish.zips import zip_of
from cardlab.report.save import feedback_page
from cardlab.report.words import number, out_of
from cardlab.score.model import FinalMark

_ZIP = "feedback.zip"
_GRADES = {
    "canvas": "In Canvas, under Grades, choose Import and give it {}.",
    "moodle": "In the Moodle assignment, choose Upload grading worksheet and give it {}.",
    "blackboard": "In Blackboard's gradebook, choose Upload and give it {}.",
}
_FEEDBACK = {
    "canvas": "On the Canvas assignment's page, choose Re-Upload Submissions and give it {}.",
    "moodle": "In the Moodle assignment, choose Upload multiple feedback files and give it {}. "
    "Do this last, or Moodle takes the worksheet to be out of date.",
    "brightspace": "In the Brightspace assignment, choose Add Feedback Files and give it {}.",
}


def hand_back(
    request: Request, store: Store, platform: str, results: Sequence[Result], filled: str | None
) -> list[str]:
    """Write feedback.zip, and return the steps that are left to the instructor."""
    readers = defaultdict(list)  # by the name in feedback.zip of the page that they would read
    for result in results:
        student = result.student
        names = [part.reply_to for part in student.parts if part.reply_to]
        name = next(iter(names), "") if platform in _FEEDBACK else f"{student.key}/{PAGE}"
        readers[name].append(result)
    left_out, pages = [], {}
    for name, members in readers.items():
        if name and (page := _page(request, store, members)):
            pages[name] = zip_of({PAGE: page}) if name.endswith(".zip") else page
        else:
            left_out += [member.student.key for member in members if member.final]
    if pages:
        write_whole(store.folder / _ZIP, zip_of(pages, compress=True))
    else:
        (store.folder / _ZIP).unlink(missing_ok=True)
    steps = list(_steps(platform, filled, bool(pages), left_out))
    if waiting := sum(bool(result.levels and not result.final) for result in results):
        left = f"{waiting} student{'s' * (waiting > 1)}"
        first = "Finish the marking by hand, on the pages that `grade review` makes."
        steps.insert(0, f"{first} Until then, the uploads leave out {left}.")
    return steps


def _page(request: Request, store: Store, members: Sequence[Result]) -> bytes | None:
    """A whole group reads one page, so there is none unless all have the same final mark."""
    if not all(member.final for member in members):
        return None
    keys, group = [member.student.key for member in members], members[0].student.person.group
    if len(keys) == 1 and not group:
        return (store.place(keys[0]) / PAGE).read_bytes()
    if not all(store.files(key).is_dir() for key in keys):
        return None  # Work that could not be graded has no score to make a shared page from.
    scores = [store.published(key) for key in keys]
    for score in scores:
        score["student"], score["submission"]["name"] = {"name": group, "id": None}, group
    if any(score != scores[0] for score in scores):
        return None
    return feedback_page(scores[0], request.kit, request.feedback).encode()


def _steps(platform: str, filled: str | None, zipped: bool, left_out: list[str]) -> Iterator[str]:
    if filled:
        yield _GRADES.get(platform, "Import {} into your gradebook.").format(filled)
    else:
        yield "To have your gradebook filled in, export it and run again with --gradebook FILE."
    if zipped:
        by_hand = "Give each student their own page from {}, as there is no bulk upload for these."
        yield _FEEDBACK.get(platform, by_hand).format(_ZIP)
    if left_out:
        yield (
            f"Send {PAGE} from their folder in students/ to {some_of(left_out, len(left_out))}. "
            "The bulk upload has no place for loose files, added work or a group's unequal marks."
        )


def comment(result: Result, final: FinalMark) -> str:
    """A short comment for the gradebook, which holds nothing that a student wrote."""
    levels = ", ".join(f"{name} {number(score)}" for name, score in result.levels.items())
    days = final["days_late"] or 0
    late = f"{days} day{'s' * (days > 1)} late; " if days else ""
    return f"{levels or 'Set by the staff'}; {late}final mark {out_of(final)}"
