"""One run over a class: check the instructor's files, grade what has changed, and write it up."""

import os
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from cardlab.classroom.grading import ClassGrading, terms_of
from cardlab.classroom.overview import Overview
from cardlab.classroom.paperwork import keep_paperwork, read_paperwork, sheet_for
from cardlab.classroom.pool import Pool
from cardlab.classroom.record import ClassRecord, known_keys, load_record, save_record
from cardlab.classroom.request import Request as Request
from cardlab.classroom.store import Store
from cardlab.classroom.worker import Worker
from cardlab.classroom.write_up import WriteUp
from cardlab.errors import UnusableInput
from cardlab.platforms.download import Download
from cardlab.platforms.export import read_enrolled
from cardlab.platforms.roster import read_roster


@dataclass(frozen=True)
class Summary:
    overview: Overview
    graded_now: int
    faults: int  # students whom the grader itself failed
    changed: bool  # since the last run that ended


def grade_class(request: Request) -> Summary:
    request = replace(
        request, course=replace(request.course, due=request.due or request.course.due)
    )
    if not request.final_points:
        raise UnusableInput("The levels to grade are all worth 0; give one points in [points].")
    store, graded_now = Store(request.out), 0
    with ExitStack() as stack:
        grading = (
            _read_download(request, request.download, store, stack) if request.download else None
        )
        record = grading.record if grading else _graded_before(request, store)
        paperwork = read_paperwork(request, [each.student for each in record.hand_ins.values()])
        write_up = WriteUp(request, store, record, paperwork)

        stack.enter_context(store)  # Up to here, nothing has been written.
        notes = list(keep_paperwork(request))
        with store.remembering(request.remember):
            for hand_in in grading.grade(store) if grading else ():
                write_up.report(hand_in)
                graded_now += 1
        save_record(store, record)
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
    changed = [name for name, value in terms_of(request).items() if record.terms.get(name) != value]
    if changed or (request.needs_earlier_attempts and not record.has_earlier_attempts):
        raise UnusableInput(
            f"The {changed[0] if changed else 'choice of attempts'} has changed, so the class must "
            "be graded again; give the download as well."
        )
    return record
