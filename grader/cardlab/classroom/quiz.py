"""A class's paper check: its sittings, the folder quiz/, and each student's result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from cardlab.classroom.request import Request
from cardlab.classroom.results import Result
from cardlab.classroom.store import Store
from cardlab.course.facts import QuizResult
from cardlab.errors import GraderFault, UnusableInput
from cardlab.files import write_whole
from cardlab.kit.model import LEVEL_POINTS
from cardlab.kit.quiz import read_topics
from cardlab.pool import LostJob, Pool
from cardlab.quiz.marks import ABSENT, EXCUSED, KEY, RIGHT, UNMARKED, read_marks
from cardlab.quiz.pages import ALL_SHEETS, FOR_MARKERS, Paper, key_json, markers_page, sheets_page
from cardlab.quiz.sheet import Candidate, Sheet
from cardlab.text import natural_order, some_of

_HIGH_MARK = 0.8  # of the points of the levels that were handed in


@dataclass(frozen=True)
class QuizSummary:
    seed: int
    sheets: int
    marked: int
    left_out: Sequence[tuple[Result, str]]  # with the reason
    absent: Sequence[Result]
    to_talk_to: Sequence[tuple[Result, QuizResult]]
    notes: Sequence[str]


class ClassQuiz:
    """Makes the sheets and reads their marks. A sheet is never remade, as it may be printed."""

    def __init__(self, request: Request, store: Store) -> None:
        self._request, self._store, self._folder = request, store, request.out / "quiz"
        saved = store.recall_versioned("quiz")
        # Each sitting's sheets by student. The sittings are by seed, oldest first.
        self._sittings: dict[str, dict[str, Sheet]] = saved.get("sittings", {})
        self.seed: int = saved.get("seed", 0) if request.quiz_seed is None else request.quiz_seed
        self._marks = read_marks(self._folder) if self._sittings or request.quiz else {}
        if request.quiz and not read_topics(request.kit, request.levels):
            raise UnusableInput(
                "The kit has no call to ask about at these levels; name some in levels/quiz.py."
            )

    def set_sheets(self, students: Sequence[Candidate]) -> None:
        """Make a sheet for each student who has none in this sitting."""
        from cardlab.quiz.setting import Setter  # It is slow to import, and few runs need it.

        request, sitting = self._request, self._sittings.setdefault(str(self.seed), {})
        waiting = [
            each
            for each in students
            if not (old := sitting.get(each.key))
            or (old["reason"] and old["attempt"] != each.attempt)
        ]
        faults = []
        with Pool(
            Setter(request.kit, request.settings, self.seed), min(request.jobs, len(waiting))
        ) as pool:
            for student, sheet in pool.map(Setter.sheet, waiting):
                if isinstance(sheet, LostJob):
                    faults.append(f"{student.key} has no sheet. {sheet.reason}")
                else:
                    sitting[student.key] = sheet
        self._store.remember_versioned("quiz", {"seed": self.seed, "sittings": self._sittings})
        if faults:
            raise GraderFault(faults[0])
        # The pages are written from the stored form, so that later runs give the same pages.
        self._sittings = self._store.recall_versioned("quiz")["sittings"]

    def result(self, key: str) -> QuizResult | None:
        """The result of the student's latest sitting, or None while the mark has to wait."""
        given = self._marks_of(key)
        for marks in reversed(given):
            if marks not in (ABSENT, EXCUSED):
                return None if UNMARKED in marks else QuizResult(marks.count(RIGHT), len(marks))
        sheets = [sitting[key] for sitting in self._sittings.values() if key in sitting]
        has_too_little = sheets and not any(sheet["questions"] for sheet in sheets)
        return QuizResult(0, 0) if has_too_little or given[-1:] == [EXCUSED] else None

    def _marks_of(self, key: str) -> list[str]:
        ids = [sitting[key]["id"] for sitting in self._sittings.values() if key in sitting]
        return [self._marks[each].marks for each in ids if each in self._marks]

    def write(
        self,
        title: str,
        results: Sequence[Result],
        read_sections: Callable[[], Mapping[str, str]],
        attempts: Mapping[str, str],
    ) -> QuizSummary | None:
        """Writes quiz/. `attempts` has the id of each student's attempt that counts."""
        if (sitting := self._sittings.get(str(self.seed))) is None:
            return None
        papers, left_out, sections = [], [], read_sections()
        for result in results:
            who, sheet = result.student, sitting.get(result.student.key)
            if sheet and sheet["questions"]:
                papers.append(Paper(who.key, who.name, who.id, sections.get(who.key, ""), sheet))
            else:
                reason = result.reason or "The work came later. Run `grade quiz` again."
                left_out.append((result, sheet["reason"] if sheet else reason))
        papers.sort(key=lambda paper: (not paper.section, natural_order(paper.section)))
        self._write_pages(title, papers, {each.student.key: why for each, why in left_out})
        outcomes = {each.student.key: self.result(each.student.key) for each in results}
        return QuizSummary(
            self.seed,
            len(papers),
            sum(outcomes[paper.key] is not None for paper in papers),
            left_out,
            [
                each
                for each in results
                if not outcomes[each.student.key] and ABSENT in self._marks_of(each.student.key)
            ],
            [
                (each, quiz)
                for each in results
                if (quiz := outcomes[each.student.key]) and _is_worth_a_talk(each, quiz)
            ],
            list(self._notes(papers, attempts)),
        )

    def _write_pages(
        self, title: str, papers: Sequence[Paper], left_out: Mapping[str, str]
    ) -> None:
        pages = {f"{each.key}.html": [each] for each in papers} | {ALL_SHEETS: list(papers)}
        for name, shown in pages.items():
            self._store.refresh(f"quiz/{name}", (title, shown), partial(sheets_page, title, shown))
        for_markers = title, papers, self._marks
        self._store.refresh(f"quiz/{FOR_MARKERS}", for_markers, partial(markers_page, *for_markers))
        write_whole(self._folder / KEY, key_json(self.seed, papers, left_out))
        for key in left_out:  # Another sitting's sheet would not match the key.
            (self._folder / f"{key}.html").unlink(missing_ok=True)

    def _notes(self, papers: Sequence[Paper], attempts: Mapping[str, str]) -> Iterator[str]:
        if older := [
            each.key for each in papers if each.sheet["attempt"] != attempts.get(each.key)
        ]:
            yield (
                f"The sheets of {some_of(older)} are about an earlier hand-in. A sheet is never "
                "altered; another --seed makes new ones."
            )
        known = {sheet["id"] for sitting in self._sittings.values() for sheet in sitting.values()}
        if unknown := self._marks.keys() - known:
            yield (
                f"quiz/ holds marks for sheets that were not made here ({some_of(unknown)}). They "
                "do not count, and may belong in another results folder."
            )


def _is_worth_a_talk(result: Result, quiz: QuizResult) -> bool:
    earned = [score for score in result.levels.values() if score]
    is_high = bool(earned) and sum(earned) >= _HIGH_MARK * LEVEL_POINTS * len(earned)
    return is_high and 2 * quiz.right < quiz.asked
