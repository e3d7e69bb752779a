"""What a worker process does: it reads and grades submissions, and writes nothing."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.classroom.store import ID_LENGTH, LastScore, digest
from cardlab.errors import GraderFault, UnusableInput
from cardlab.intake.read import read_upload
from cardlab.kit.model import Kit
from cardlab.people.model import Submitter
from cardlab.platforms.download import Download
from cardlab.score.model import Score
from cardlab.score.totals import with_totals
from cardlab.settings import Settings
from cardlab.stage.model import Submission
from cardlab.stage.pick import stage

if TYPE_CHECKING:
    from cardlab.grading import Grader


@dataclass(frozen=True)
class Preview:
    """What is known of a submission before it is graded."""

    content: str = ""  # changes when the submission does
    readme_name: str = ""
    readme_id: str = ""
    problem: str = ""  # why it cannot be graded
    attempt: str = ""  # the start of the submission's digest


@dataclass(frozen=True)
class Graded:
    content: str
    score: Score
    files: Mapping[str, bytes]  # as graded, by path: "assignment/file.py"
    work_digests: Mapping[str, str] = field(default_factory=dict)  # See LastScore.


class Worker(ExitStack):
    def __init__(self, path: Path, kit: Kit, settings: Settings) -> None:
        super().__init__()
        self._path, self._kit, self._settings = path, kit, settings

    def read(self, student: Submitter) -> Preview:
        try:
            found = self._submission(student)
        except UnusableInput as error:
            return Preview(problem=str(error))
        name, claimed = found.student_name or "", found.student_id or ""
        return Preview(_content(found), name, claimed, attempt=found.digest[:ID_LENGTH])

    def grade_changes(self, job: tuple[Submitter, LastScore | None]) -> Graded:
        return self.grade(*job)

    def grade(self, student: Submitter, last: LastScore | None = None) -> Graded:
        try:
            submission = self._submission(student)
        except UnusableInput as error:
            raise GraderFault(f"the download changed during the run. {error}") from error
        files = {}
        for assignment, work in submission.work.items():
            sources = {path: text.encode(errors="replace") for path, text in work.sources.items()}
            for path, data in {**work.data, **sources}.items():
                files[f"{assignment}/{path}"] = data
        digests = {name: digest(work) for name, work in submission.work.items()}
        score = last and self._score_changes(submission, digests, last)
        score = score or self._grader.grade(submission)
        # A notice does not say which assignment it is about, so it could not be carried over.
        notices = {each["code"] for each in score["notices"][len(submission.notices) :]}
        is_plain = notices <= {"reduced-isolation"}
        return Graded(_content(submission), score, files, digests if is_plain else {})

    def grade_again(self, files: Path) -> Score:
        """The score of an earlier attempt, of which only the files as graded are left."""
        try:
            submission = stage(read_upload([files]), self._kit)
        except UnusableInput as error:
            raise GraderFault(f"an earlier attempt cannot be read; delete {files}.") from error
        return self._grader.grade(replace(submission, notices=()))

    def _score_changes(
        self, submission: Submission, digests: Mapping[str, str], last: LastScore
    ) -> Score | None:
        """Marks only the assignments that have changed, or gives None if all must be marked."""
        same = {name for name, each in digests.items() if last.work_digests.get(name) == each}
        if not same:
            return None
        changed = {name: work for name, work in submission.work.items() if name not in same}
        score = self._grader.grade(replace(submission, work=changed))
        if (score["python"], score["isolation"]) != (last.score["python"], last.score["isolation"]):
            return None
        levels = dict(score["levels"])
        for level in self._kit.levels:
            if level.assignment in same and level.name in levels:
                levels[level.name] = last.score["levels"][level.name]
        return with_totals({**score, "levels": levels}, {})

    def _submission(self, student: Submitter) -> Submission:
        return stage(self._download.upload(student), self._kit, self._settings.levels)

    @cached_property
    def _download(self) -> Download:
        return self.enter_context(Download(self._path))

    @cached_property
    def _grader(self) -> "Grader":
        from cardlab.grading import Grader  # slow, and needless when nothing has changed

        return self.enter_context(Grader(self._kit, self._settings))


def _content(submission: Submission) -> str:
    return digest(submission.digest, submission.notices)
