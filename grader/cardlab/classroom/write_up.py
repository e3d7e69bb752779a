"""The quick half of a run: from the scores in the results folder to pages, marks and uploads."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cardlab.classroom import appeals, results
from cardlab.classroom.attempts import MarkKeeper
from cardlab.classroom.by_hand import HandMarking
from cardlab.classroom.changes import Changes, settings_in_words
from cardlab.classroom.copies import CopyFinder, Match
from cardlab.classroom.handing_back import write_uploads
from cardlab.classroom.notes import notes_on_inputs, notes_on_lateness
from cardlab.classroom.overview import Overview, page, student_page
from cardlab.classroom.paperwork import Paperwork
from cardlab.classroom.record import ClassRecord, HandIn, terms_digest
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result
from cardlab.classroom.store import Store, attempt_id, digest
from cardlab.classroom.tallies import LevelTally, count
from cardlab.course.facts import ADD_TO_FINAL, SET_FINAL
from cardlab.files import write_whole
from cardlab.people.model import Submitter
from cardlab.platforms.base import PAGE
from cardlab.platforms.known import platform_named
from cardlab.report import words
from cardlab.report.listing import given_code
from cardlab.report.pages import render
from cardlab.report.save import save_report
from cardlab.score.model import Score


class WriteUp:
    """Writes the results folder. The constructor only checks the review files and past classes."""

    def __init__(
        self, request: Request, store: Store, record: ClassRecord, paperwork: Paperwork
    ) -> None:
        self._request, self._store = request, store
        self._record, self._paperwork = record, paperwork
        self._by_hand = HandMarking(request, store, record)
        self._copy_finder = CopyFinder(request, record.leaders)
        self._marks = MarkKeeper(
            request, store, terms_digest(record.terms), paperwork, self._by_hand
        )
        self._some_have_times = any(student.time for student in paperwork.students.values())

    def report(self, hand_in: HandIn) -> tuple[Result, Score | None]:
        """Bring one student's folder up to date."""
        request, marked = self._request, self._marks.of(hand_in)
        student, score = marked.student, marked.reports.get(marked.student.key)
        if not score:
            return self._report_ungraded(student, hand_in), None
        # Where the platform says which work is late, a missing time matters only for late work.
        says_who_is_late = platform_named(student.person.platform).says_who_is_late
        needs_time = student.late or (self._some_have_times and not says_who_is_late)
        if request.course.late.deducts and needs_time and not student.time:
            student = student.noting("no-time", "No time is known, so nothing was deducted.")
        for key, each in marked.reports.items():
            save = partial(save_report, each, kit=request.kit, feedback=request.feedback)
            self._store.publish(key, (each, request.feedback), save)
        result = replace(
            results.graded(student, score, self._paperwork.adjustments.get(student.key)),
            code=marked.code,
            days_late=marked.days_late,
            markers=marked.markers,
        )
        return result, score

    def _report_ungraded(self, student: Submitter, hand_in: HandIn) -> Result:
        again = f"{hand_in.fault or 'The stored score was deleted.'} The next run will try again."
        reason = hand_in.problem or again
        self._store.withdraw(student.key, reason)
        adjustments = self._paperwork.adjustments.get(student.key, {})
        final = appeals.without_a_score(adjustments, self._request.final_points)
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
        rows, causes = [], {}
        for key, hand_in in record.hand_ins.items():
            result, score = self.report(hand_in)
            rows.append(result)
            causes[key] = self._causes(key, score)
            if score:
                count(tallies, result.student, score)
        changes = Changes(store, rows, settings_in_words(record.terms, request.course), causes)
        filled, uploads = write_uploads(request, store, record.platform, rows, self._paperwork.book)
        markers = self._by_hand.write_pages(request.course.name or record.title, rows)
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
                *notes_on_inputs(request, store, record, self._paperwork),
                *self._by_hand.notes(),
                *notes_on_lateness(request.course, record.platform, self._paperwork, rows),
            ],
            gradebook=filled,
            course=request.course,
            uploads=uploads,
            markers=markers,
            similar=self._copy_finder.find(rows, store),
        )
        for row in rows:
            self._write_student_page(row, overview.similar or ())
        write_whole(store.folder / "grades.csv", results.grades_csv(rows, list(tallies)))
        write_whole(store.folder / "index.html", page(overview))
        self._marks.save()
        changes.save()
        return overview, changes.any

    def _write_student_page(self, result: Result, similar: Sequence[Match]) -> None:
        """The staff's page stays out of students/, whose folders may be handed to the students."""
        key, given = result.student.key, given_code(self._request.kit)
        score = self._store.published(key) if result.levels else None
        matches = [match for match in similar if key in match.keys]
        shown = result, score, matches, given
        self._store.refresh(f"staff/{key}.html", shown, lambda: student_page(*shown))

    def _causes(self, key: str, score: Score | None) -> dict[str, str]:
        """Each input to one student's marks, keyed by the words to show when it changes."""
        paperwork, by_hand = self._paperwork, score.get("by_hand") if score else None
        extensions = [paperwork.extensions.get(key), *paperwork.level_extensions(key).items()]
        return {
            "another attempt": attempt_id(score) if score else "",
            "its time changed": str(paperwork.students[key].time),
            "extension changed": " ".join(map(str, extensions)),
            "adjustments changed": digest(paperwork.adjustments.get(key))[:16],
            "marks by hand changed": digest(by_hand and by_hand["items"])[:16],
        }
