"""A score's two files: feedback.html for the student, score.json for programs."""

import json
from pathlib import Path

from cardlab.files import write_whole
from cardlab.kit.model import Kit
from cardlab.kit.pictures import read_pictures
from cardlab.report import words
from cardlab.report.pages import render
from cardlab.report.reveal import revealed
from cardlab.score.model import Score


def save_report(score: Score, folder: Path, kit: Kit, feedback: str = "full") -> None:
    """Write both files. score.json comes last, so a folder that has it has the page too."""
    write_whole(folder / "feedback.html", feedback_page(score, kit, feedback))
    write_whole(folder / "score.json", to_json(score))


def to_json(score: Score) -> str:
    """The score as JSON, in ASCII so that it is safe in any terminal and any encoding."""
    return json.dumps(score, indent=2) + "\n"


def feedback_page(score: Score, kit: Kit, feedback: str = "full") -> str:
    return render(
        "feedback.html",
        score=revealed(score, feedback),
        files={level.name: level.files for level in kit.levels},
        pictures=read_pictures(kit.root / "levels" / "common"),
        words=words,
    )
