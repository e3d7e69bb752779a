"""Grades programs with a few warm Graders, each text only once."""

import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from questions import Answer

from cardlab.errors import GraderFault, UnusableInput
from cardlab.grading import Grader
from cardlab.intake.model import Upload
from cardlab.kit.load import load_kit
from cardlab.kit.model import Kit
from cardlab.runtime.mending.suspects import find_suspects
from cardlab.runtime.program import Program
from cardlab.score.model import LevelScore, Score
from cardlab.settings import Settings
from cardlab.stage.model import Submission
from cardlab.stage.pick import stage


@dataclass(frozen=True)
class Graded:
    answers: Sequence[Answer]  # which all have the same question, label and text
    score: Score | None = None
    suspects: Sequence[str] = ()  # looked for only in a program that is labelled correct
    refusal: str = ""  # why there is no score

    @property
    def level(self) -> LevelScore | None:
        return self.score["levels"][self.answers[0].question] if self.score else None

    @property
    def agrees(self) -> bool:
        if not self.level:
            return False
        return (self.level["score"] == 100) == (self.answers[0].label == "correct")


def grade_all(answers: Sequence[Answer], root: Path, jobs: int, strict: bool) -> list[Graded]:
    alike: dict[tuple[str, str, str], list[Answer]] = {}
    for answer in answers:
        alike.setdefault((answer.question, answer.label, answer.source), []).append(answer)
    groups = list(alike.values())
    shares = [groups[n::jobs] for n in range(min(jobs, len(groups)))]
    with ProcessPoolExecutor(jobs) as pool:
        done = pool.map(partial(_grade_share, root, strict), shares)
        return sorted((each for share in done for each in share), key=lambda g: g.answers[0].name)


def _grade_share(root: Path, strict: bool, groups: Sequence[Sequence[Answer]]) -> list[Graded]:
    kit, graded = load_kit(root), []
    with Grader(kit, Settings(strict=strict)) as grader:
        for count, group in enumerate(groups, start=1):
            graded.append(_grade(group, kit, grader))
            if count % 100 == 0:
                print(f"One worker has graded {count} of its {len(groups)}.", file=sys.stderr)
    return graded


def _grade(group: Sequence[Answer], kit: Kit, grader: Grader) -> Graded:
    answer = group[0]
    files = {f"{answer.question}.py": answer.source.encode()}
    try:
        submission = stage(Upload(answer.name, files), kit)
        score = grader.grade(submission, kit.choose([answer.question]))
    except (GraderFault, UnusableInput) as error:
        return Graded(group, refusal=str(error))
    suspects = _suspects(submission, kit, answer.question) if answer.label == "correct" else ()
    return Graded(group, score, suspects)


def _suspects(submission: Submission, kit: Kit, name: str) -> list[str]:
    """The grader does not search work that has full marks, so the search is asked directly."""
    program = Program(submission.work[name].sources, starter=kit.assignments[name].starter)
    return [
        f"line {mend.changes[0].line}: {mend.about}"
        for suspect in find_suspects(program)
        for mend in suspect.ways[0]
    ]
