"""One run over a class: check the instructor's files, grade what has changed, and write it up."""

import os
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from cardlab.classroom.grading import ClassGrading, grading_settings
from cardlab.classroom.kept_sheets import keep_sheets, read_sheets, sheet_for
from cardlab.classroom.marks import ClassMarks
from cardlab.classroom.overview import Overview
from cardlab.classroom.record import ClassRecord, known_keys, load_record, save_record
from cardlab.classroom.request import Request as Request
from cardlab.classroom.store import Store
from cardlab.classroom.worker import Worker
from cardlab.classroom.write_up import WriteUp
from cardlab.errors import UnusableInput
from cardlab.platforms.download import Download
from cardlab.platforms.export import read_enrolled
from cardlab.platforms.roster import read_roster
from cardlab.pool import Pool
from cardlab.text import some_of


@dataclass(frozen=True)
class Summary:
    overview: Overview
    graded_now: int
    faults: int  # students whom the grader itself failed
    changed: bool  # since the last run that ended


def grade_class(request: Request) -> Summary:
    request = replace(request, course=request.rules)
    if not request.final_points:
        raise UnusableInput("The levels to grade are all worth 0; give one points in [points].")
    store, graded_now = Store(request.out), 0
    with ExitStack() as stack:
        grading = None
        if request.download:
            grading = _read_download(request, request.download, store, stack)
        record = grading.record if grading else _graded_before(request, store)
        sheets = read_sheets(request, [each.student for each in record.hand_ins.values()])
        write_up = WriteUp(request, store, record, sheets)
        marks = write_up.marks
        if not grading:
            _refuse_ungraded_attempts(record, marks)

        stack.enter_context(store)  # Up to here, nothing has been written.
        # What the download says is saved first, so that no interruption can lose an attempt's time.
        unfinished = asdict(replace(record, grading_ended=False)) if grading else None
        with store.remembering(request.remember), store.remembering(unfinished, "class"):
            marks.save()
            notes = list(keep_sheets(request))
            if grading:
                for hand_in in grading.grade(store, marks.needed_attempts):
                    if not marks.needed_attempts(hand_in):
                        write_up.report(hand_in)
                    graded_now += 1
        save_record(store, record)
        if _changed_settings(request, record):
            notes.append(
                "The scores are those that an earlier release gave. Give the download to grade "
                "the class with this release's tests."
            )
        overview, changed = write_up.finish(notes)
    faults = sum(bool(each.fault) for each in record.hand_ins.values())
    return Summary(overview, graded_now, faults, changed)


def _read_download(request: Request, path: Path, store: Store, stack: ExitStack) -> ClassGrading:
    source, out = Path(os.path.realpath(path)), Path(os.path.realpath(request.out))
    if any(source.is_relative_to(out / folder) for folder in ("students", "earlier")) or (
        out.is_relative_to(source) and out.parent != source
    ):
        raise UnusableInput("The results would be mixed with the submissions; give another --out.")
    export = sheet_for(request, "gradebook")
    enrolled = read_enrolled(export, request.gradebook_key)[1] if export else []
    with Download(path, out) as download:
        roster = read_roster(download, request.kit, request.platform, enrolled, known_keys(store))
    size = min(request.jobs, len(roster.students))
    pool = stack.enter_context(Pool(Worker(path, request.kit, request.settings), size))
    return ClassGrading(request, source.name, roster, pool)


def _graded_before(request: Request, store: Store) -> ClassRecord:
    record = load_record(store)
    if not record:
        raise UnusableInput(f"{request.out} has no class to write up; give the download as well.")
    if not record.grading_ended:
        raise UnusableInput("The last run stopped while it was grading; give the download as well.")
    changed = _changed_settings(request, record)
    if record.is_upgraded or "cardlab" in changed:  # The standard kit comes with the release.
        changed = [name for name in changed if name not in ("cardlab", "kit", "Python")]
    if changed:
        raise UnusableInput(
            f"The {changed[0]} has changed, so the class must be graded again; give the download "
            "as well."
        )
    return record


def _changed_settings(request: Request, record: ClassRecord) -> list[str]:
    settings = grading_settings(request)
    return [name for name, value in settings.items() if record.settings.get(name) != value]


def _refuse_ungraded_attempts(record: ClassRecord, marks: ClassMarks) -> None:
    if keys := [key for key, hand_in in record.hand_ins.items() if marks.needs_grading(hand_in)]:
        raise UnusableInput(
            f"The marks of {some_of(keys, 3)} now depend on earlier attempts, which must be "
            "graded; give the download as well."
        )
