"""What a worker process does: it reads and grades submissions, and writes nothing."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.classroom.store import ID_LENGTH, digest
from cardlab.errors import GraderFault, UnusableInput
from cardlab.intake.read import read_upload
from cardlab.kit.model import Kit
from cardlab.people.model import Submitter
from cardlab.platforms.download import Download
from cardlab.score.model import Score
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

    def grade(self, student: Submitter) -> Graded:
        try:
            submission = self._submission(student)
        except UnusableInput as error:
            raise GraderFault(f"the download changed during the run. {error}") from error
        files = {}
        for assignment, work in submission.work.items():
            sources = {path: text.encode(errors="replace") for path, text in work.sources.items()}
            for path, data in {**work.data, **sources}.items():
                files[f"{assignment}/{path}"] = data
        return Graded(_content(submission), self._grader.grade(submission), files)

    def grade_again(self, files: Path) -> Score:
        """The score of an earlier attempt, of which only the files as graded are left."""
        try:
            submission = stage(read_upload([files]), self._kit)
        except UnusableInput as error:
            raise GraderFault(f"an earlier attempt cannot be read; delete {files}.") from error
        return self._grader.grade(replace(submission, notices=()))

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
