"""Make a five-minute paper check for each student of a graded class: five questions on their own
code. Print DIR/quiz/all_sheets.html, and mark on DIR/quiz/for_markers.html. Put the files that its
Save button gives in DIR/quiz/, then run this again to count them. Nobody is graded again."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.commands import classroom
from cardlab.text import printable

if TYPE_CHECKING:
    from cardlab.classroom.quiz import QuizSummary


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("out", type=Path, metavar="DIR", help="the results of `grade class`")
    add("--seed", type=int, metavar="N", help="another sitting (default: the last one, or 0)")
    add("--course", type=Path, metavar="FILE", help="your course file, if DIR does not know it")


def run(args: Namespace) -> int:
    from cardlab.classroom.run import grade_class

    request = classroom.remembered_request(args.out, args.course)
    overview = grade_class(replace(request, quiz=True, quiz_seed=args.seed)).overview
    assert overview.quiz
    for line in _lines(overview.quiz, args.out, bool(request.course.quiz_points)):
        print(printable(line.replace("\n", " ")))
    return 0


def _lines(quiz: "QuizSummary", out: Path, counts: bool) -> Iterator[str]:
    from cardlab.quiz.pages import ALL_SHEETS, FOR_MARKERS

    yield f"Sheets for seed {quiz.seed}: {quiz.sheets}, of which {quiz.marked} marked."
    yield from quiz.notes
    left_out = [f"{each.student.key}: {reason}" for each, reason in quiz.left_out]
    yield from classroom.section("No sheet", left_out)
    yield from classroom.section("Absent", [each.student.key for each in quiz.absent])
    talks = [f"{each.student.key}: {it.right} of {it.asked}" for each, it in quiz.to_talk_to]
    yield from classroom.section("High marks and few right answers, so worth a talk", talks)
    folder = out / "quiz"
    if quiz.marked < quiz.sheets:
        yield from ("", f"Print {folder / ALL_SHEETS}, and mark on {folder / FOR_MARKERS}.")
        yield f"Put the files that it saves in {folder}, and run this again."
    elif quiz.sheets:
        yield from ("", f"Open {out / 'index.html'}; the marks are in {out / 'grades.csv'}.")
    if not counts:
        yield "The check changes no mark, unless the course file gives it points under [quiz]."
