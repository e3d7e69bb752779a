"""Grades many submissions, on every core when there are enough of them."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from cardlab.errors import GraderFault
from cardlab.grading import Grader
from cardlab.kit.model import Kit, Level
from cardlab.pool import LostJob, Pool, cores
from cardlab.score.model import Score
from cardlab.settings import Settings
from cardlab.stage.model import Submission

_JOBS_WORTH_A_PROCESS = 25


class Job(NamedTuple):
    submission: Submission
    levels: Sequence[Level]
    seed: int | None = None


class _Worker(ExitStack):
    """Grades jobs in another process. It opens its Grader only once it has been sent there."""

    def __init__(self, kit: Kit, settings: Settings, jobs: Sequence[Job]) -> None:
        super().__init__()
        self._kit, self._settings, self._jobs = kit, settings, jobs

    def __enter__(self) -> "_Worker":
        self._grader = self.enter_context(Grader(self._kit, self._settings, trusted=True))
        return self

    def grade(self, number: int) -> Score:
        return self._grader.grade(*self._jobs[number], show_runs=False)


def grade_all(grader: Grader, kit: Kit, settings: Settings, jobs: Sequence[Job]) -> list[Score]:
    """The scores, in the order of the jobs."""
    size = min(cores(), len(jobs) // _JOBS_WORTH_A_PROCESS)
    if size < 2:
        return [grader.grade(*job, show_runs=False) for job in jobs]
    scores = {}
    with Pool(_Worker(kit, settings, jobs), size) as pool:
        for number, score in pool.map(_Worker.grade, range(len(jobs))):
            if isinstance(score, LostJob):
                raise GraderFault(score.reason)
            scores[number] = score
    return [scores[number] for number in range(len(jobs))]
