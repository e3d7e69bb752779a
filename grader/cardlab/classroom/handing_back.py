"""Getting marks and feedback back to the platform: the uploads, and what to do with each."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path

from cardlab.classroom.request import Request
from cardlab.classroom.results import Result
from cardlab.classroom.store import Store
from cardlab.course.model import FINAL_COLUMN
from cardlab.files import write_whole
from cardlab.platforms.base import PAGE, Platform
from cardlab.platforms.feedback import deliveries
from cardlab.platforms.filling import FILLED_STEM, Filled, Grade, fill
from cardlab.platforms.gradebook import Gradebook
from cardlab.platforms.known import platform_named
from cardlab.publish.zips import zip_of
from cardlab.report.save import feedback_page
from cardlab.report.words import out_of
from cardlab.score.model import FinalMark, Score
from cardlab.score.totals import exact_sum
from cardlab.text import counted, number, some_of

_ZIP = "feedback.zip"
_EARLY_ZIP = "feedback-automatic.zip"  # It exists only while some work waits to be marked by hand.


def write_uploads(
    request: Request,
    store: Store,
    platform: str,
    results: Sequence[Result],
    book: Gradebook | None,
    before_marking: Mapping[str, Score],
) -> tuple[Filled | None, list[str]]:
    """Write the uploads. Returns the filled gradebook, and the steps left to the instructor.

    `before_marking` has each graded student's report without any mark by hand.
    """
    source, filled, steps = platform_named(platform), None, []
    if waiting := sum(bool(result.levels and not result.final) for result in results):
        page_of = partial(_shared_page, request, store, before_marking)
        early = write_feedback_zip(
            store.folder / _EARLY_ZIP, source, results, before_marking, page_of
        )
        steps += [f"If the automatic feedback should go out first: {step}" for step in early]
        uses = {"`grade review`": request.course.items, "`grade quiz`": request.course.quiz_points}
        commands = " or ".join(name for name, is_used in uses.items() if is_used)
        steps.append(
            f"Finish the marking by hand, on the pages that {commands} makes. Until then, the "
            f"uploads below leave out {counted(waiting, 'student')}."
        )
    else:
        (store.folder / _EARLY_ZIP).unlink(missing_ok=True)
    if book:
        grades = {each.student.key: _grade(each) for each in results if each.levels or each.final}
        filled = fill(book, grades, FILLED_STEM + book.sheet.path.suffix)
        write_whole(store.folder / filled.name, filled.data)
        steps += [book.platform.import_step.format(filled.name), *_in_no_column(book, results)]
    else:
        steps.append(source.export_step)
    ready = {result.student.key for result in results if result.final}
    page_of = partial(_page, request, store)
    steps += write_feedback_zip(store.folder / _ZIP, source, results, ready, page_of)
    return filled, steps


def write_feedback_zip(
    path: Path,
    platform: Platform,
    results: Sequence[Result],
    ready: Collection[str],
    page_of: Callable[[Sequence[Result]], bytes | None],
) -> list[str]:
    """Pack the pages of the `ready` students, and return the steps that get them to the students.

    `page_of` gives the one page that these students may all read, or None if there is none.
    """
    by_key = {result.student.key: result for result in results}
    pages, left_out = {}, []
    for delivery in deliveries(platform, [result.student for result in results]):
        keys = [student.key for student in delivery.readers]
        readers = [by_key[key] for key in keys]
        # An adjustment's reason is private, and may not be meant for the rest of the group.
        is_private = delivery.has_unknown_readers and readers[0].adjustments
        can_go = delivery.name and not is_private and all(key in ready for key in keys)
        if can_go and (page := page_of(readers)):
            pages[delivery.name] = zip_of({PAGE: page}) if delivery.name.endswith(".zip") else page
        else:
            left_out += [key for key in keys if key in ready]
    steps = []
    if pages:
        write_whole(path, zip_of(pages, compress=True))
        by_hand = "Give each student their own page from {}, as there is no bulk upload for these."
        steps.append((platform.feedback_step or by_hand).format(path.name))
    else:
        path.unlink(missing_ok=True)
    if left_out:
        steps.append(
            f"Send {PAGE} from their folder in students/ to {some_of(left_out, len(left_out))}. "
            "The bulk upload has no place for loose files or added work, and would show one "
            "member's page to a whole group."
        )
    return steps


def _page(request: Request, store: Store, readers: Sequence[Result]) -> bytes | None:
    students = [reader.student for reader in readers]
    if len(students) == 1 and not students[0].person.group_label:
        return (store.place(students[0].key) / PAGE).read_bytes()
    if not all(reader.levels for reader in readers):
        return None  # Work that could not be graded has no score to make a shared page from.
    return _shared_page(request, store, {s.key: store.published(s.key) for s in students}, readers)


def _shared_page(
    request: Request, store: Store, reports: Mapping[str, Score], readers: Sequence[Result]
) -> bytes | None:
    """One page for all these readers, or None if their own pages differ in more than name."""
    students = [reader.student for reader in readers]
    scores = [reports[student.key].copy() for student in students]
    if len(students) > 1 or students[0].person.group_label:
        name = students[0].person.group or " and ".join(student.name for student in students)
        for score in scores:
            score["student"] = {"name": name, "id": None}
            score["submission"] = {**score["submission"], "name": name}
    if any(score != scores[0] for score in scores):
        return None
    make = partial(feedback_page, scores[0], request.kit, request.feedback)
    return store.cached(f"{students[0].key}.html", (scores[0], request.feedback), make)


def _grade(result: Result) -> Grade:
    if not (final := result.final):
        return Grade()
    shares = {
        name: _share(each["points"], each["out_of"])
        for name, each in final.get("parts", {}).items()
    }
    shares[FINAL_COLUMN] = _share(final["score"], final["max_score"])
    return Grade(shares, comment(result, final), bool(result.adjustments))


def _share(points: float, most: float) -> Decimal:
    return Decimal(str(points)) / Decimal(str(most or 1))


def _in_no_column(book: Gradebook, results: Sequence[Result]) -> Iterator[str]:
    """The steps that enter what no column holds, when the final mark has no column of its own."""
    if FINAL_COLUMN in book.columns:
        return
    finals = {result.student.key: result.final for result in results if result.final}
    parts = {name for final in finals.values() for name in final.get("parts", {})}
    if missing := parts - book.columns.keys():
        yield f"Enter the marks for {some_of(missing)}, which [gradebook_columns] gives no column."
    if adjusted := [key for key, final in finals.items() if _differs_from_its_parts(final)]:
        yield (
            "An adjustment to the final mark is in no level's column. Enter it by hand for "
            f"{some_of(adjusted, len(adjusted))}, or give final a column under [gradebook_columns]."
        )


def _differs_from_its_parts(final: FinalMark) -> bool:
    parts = exact_sum(each["points"] for each in final.get("parts", {}).values())
    return abs(parts - final["score"]) > 0.005


def comment(result: Result, final: FinalMark) -> str:
    """A short comment for the gradebook, which holds nothing that a student wrote."""
    levels = ", ".join(f"{name} {number(score)}" for name, score in result.levels.items())
    late = f"{result.lateness}; " if result.lateness else ""
    return f"{levels or 'Set by the staff'}; {late}final mark {out_of(final)}"
