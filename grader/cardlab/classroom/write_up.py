"""The quick half of a run: from the scores in the results folder to pages, marks and uploads."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cardlab.classroom import results
from cardlab.classroom.copies import CopyFinder, Match
from cardlab.classroom.handing_back import write_uploads
from cardlab.classroom.kept_sheets import Sheets
from cardlab.classroom.markers import Markers
from cardlab.classroom.marks import ClassMarks, StudentMarks
from cardlab.classroom.notes import Changes, notes_on_inputs, notes_on_lateness, settings_in_words
from cardlab.classroom.overview import Overview, page, student_page
from cardlab.classroom.quiz import ClassQuiz
from cardlab.classroom.record import ClassRecord, HandIn
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result
from cardlab.classroom.store import Store, attempt_id, digest
from cardlab.classroom.tallies import LevelTally, count
from cardlab.course.facts import ADD_TO_FINAL, EVERY_LEVEL, SET_FINAL
from cardlab.files import write_whole
from cardlab.platforms.base import PAGE
from cardlab.report import words
from cardlab.report.listing import given_code
from cardlab.report.pages import render
from cardlab.report.save import save_report
from cardlab.score.model import Score


class WriteUp:
    """Writes the results folder. The constructor only checks the review files and past classes."""

    def __init__(self, request: Request, store: Store, record: ClassRecord, sheets: Sheets) -> None:
        self._request, self._store, self._record, self._sheets = request, store, record, sheets
        self._markers = Markers(request, store, record, sheets.sections)
        self._copy_finder = CopyFinder(request, record.leaders)
        self._quiz = ClassQuiz(request, store)
        self.marks = ClassMarks(request, store, record, sheets, self._markers, self._quiz)

    def report(self, hand_in: HandIn) -> tuple[Result, Score | None]:
        """Bring one student's folder up to date."""
        marks = self.marks.of(hand_in)
        return self._report(hand_in, marks), marks.score

    def _report(self, hand_in: HandIn, marks: StudentMarks) -> Result:
        request, student = self._request, marks.student
        attempts = [each.in_words(request.course) for each in marks.attempts]
        if not marks.score:
            return replace(self._report_ungraded(hand_in, marks), attempts=attempts)
        for key, each in marks.reports.items():
            save = partial(save_report, each, kit=request.kit, feedback=request.feedback)
            self._store.publish(key, (each, request.feedback), save)
        return replace(
            results.graded(student, marks.score, self._sheets.adjustments_of(student.key)),
            code=marks.code,
            days_late=marks.days_late,
            lateness=marks.final.get("lateness", "") if marks.final else "",
            markers=marks.markers,
            attempts=attempts,
        )

    def _report_ungraded(self, hand_in: HandIn, marks: StudentMarks) -> Result:
        student, final = marks.student, marks.final
        again = f"{hand_in.fault or 'The stored score was deleted.'} The next run will try again."
        reason = hand_in.problem or again
        self._store.withdraw(student.key, reason)
        adjustments = self._sheets.adjustments_of(student.key)
        if not final:
            return results.ungraded(student, reason, bool(adjustments))
        values = {"name": student.name, "problem": hand_in.problem, "final": final, "words": words}
        write_whole(self._store.place(student.key) / PAGE, render("not_graded.html", **values))
        unused = adjustments.keys() - {SET_FINAL, ADD_TO_FINAL}
        result = results.ungraded(student, reason, bool(unused))
        return results.with_set_mark(result, final, adjustments)

    def finish(self, notes: Sequence[str]) -> tuple[Overview, bool]:
        """Write everything, and say whether anything differs from the last run that ended."""
        request, store, record = self._request, self._store, self._record
        tallies = {level.name: LevelTally() for level in request.levels}
        sheets, rows, causes, automatic, attempts = self._sheets, [], {}, {}, {}
        if request.quiz:
            candidates = (self.marks.of(each).candidate for each in record.hand_ins.values())
            self._quiz.set_sheets(list(filter(None, candidates)))
        for key, hand_in in record.hand_ins.items():
            marks = self.marks.of(hand_in)
            rows.append(self._report(hand_in, marks))
            causes[key] = self._causes(marks)
            if marks.score:
                count(tallies, marks.student, marks.score)
            if marks.candidate:
                attempts[key] = marks.candidate.attempt
            if marks.before_marking:
                automatic[key] = marks.before_marking
        changes = Changes(store, rows, settings_in_words(record.settings, request.course), causes)
        filled, uploads = write_uploads(
            request, store, record.platform, rows, sheets.book, automatic
        )
        title = request.course.name or record.title
        markers = self._markers.write_pages(title, rows)
        overview = Overview(
            title=record.title,
            platform=record.platform,
            settings=request.settings,
            levels=request.levels,
            results=rows,
            tallies=tallies,
            moved=changes.moved,
            notes=[
                *notes,
                *notes_on_inputs(request, store, record, sheets),
                *self._markers.notes(),
                *notes_on_lateness(request.course, record.platform, sheets, rows),
            ],
            gradebook=filled,
            course=request.course,
            uploads=uploads,
            markers=markers,
            similar=self._copy_finder.find(rows, store),
            quiz=self._quiz.write(title, rows, sheets.sections, attempts),
        )
        for row in rows:
            self._write_student_page(row, overview.similar or ())
        write_whole(store.folder / "grades.csv", results.grades_csv(rows, list(tallies)))
        write_whole(store.folder / "index.html", page(overview))
        self.marks.save()
        changes.save()
        return overview, changes.any

    def _write_student_page(self, result: Result, similar: Sequence[Match]) -> None:
        # The staff's page stays out of students/, whose folders may be handed to the students.
        key, given = result.student.key, given_code(self._request.kit)
        score = self._store.published(key) if result.levels else None
        matches = [match for match in similar if key in match.keys]
        shown = result, score, matches, given, self._request.paths_not_set
        self._store.refresh(f"staff/{key}.html", shown, lambda: student_page(*shown))

    def _causes(self, marks: StudentMarks) -> dict[str, str]:
        """Each input to one student's marks, keyed by the words to show when it changes."""
        key, score = marks.student.key, marks.score
        by_hand = score.get("by_hand") if score else None
        by_level = dict(self._sheets.extensions_of(key))
        extensions = [by_level.pop(EVERY_LEVEL, None), *by_level.items()]
        causes = {
            "another attempt": attempt_id(score) if score else "",
            "its time changed": str(marks.attempts[-1].counted_time),
            "extension changed": " ".join(map(str, extensions)),
            "adjustments changed": digest(self._sheets.adjustments_of(key) or None)[:16],
            "marks by hand changed": digest(by_hand and by_hand["items"])[:16],
        }
        if self._request.course.quiz_points:
            causes["its quiz changed"] = str(self._quiz.result(key))
        return causes
