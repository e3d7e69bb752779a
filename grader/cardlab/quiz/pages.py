"""The sheets to print, the markers' page, and key.json."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardlab.quiz import marks
from cardlab.quiz.sheet import Sheet
from cardlab.report.pages import render
from cardlab.runtime.questions.model import RULES

# A student's folder has no underscore in its name, so no sheet can be given one of these names.
ALL_SHEETS, FOR_MARKERS = "all_sheets.html", "for_markers.html"
_KEY_VERSION = 1
_IN_KEY = ("kind", "assignment", "file", "line", "function", "given", "question", "answer", "steps")


class Paper(NamedTuple):
    """A sheet, with its owner."""

    key: str
    name: str
    id: str
    section: str
    sheet: Sheet


def sheets_page(title: str, papers: Sequence[Paper]) -> str:
    return render("quiz_sheets.html", title=title, papers=papers, rules=RULES)


def markers_page(title: str, papers: Sequence[Paper], given: Mapping[str, marks.SheetMarks]) -> str:
    ids = [paper.sheet["id"] for paper in papers]
    data = {"version": marks.VERSION, "sheets": {n: given[n]._asdict() for n in ids if n in given}}
    return render("quiz_markers.html", title=title, papers=papers, data=data)


def key_json(seed: int, papers: Sequence[Paper], left_out: Mapping[str, str]) -> str:
    students = {
        paper.key: [{name: each[name] for name in _IN_KEY} for each in paper.sheet["questions"]]
        for paper in papers
    }
    key = {"version": _KEY_VERSION, "seed": seed, "students": students, "left_out": left_out}
    return json.dumps(key, indent=1) + "\n"
