"""The marks in a handout, which are filled in from the rubric so that the two cannot disagree."""

import re
from decimal import Decimal

from cardlab.errors import UnusableInput
from cardlab.kit.model import Level

_BLANK = re.compile(r"\{\{ *(?:pass mark|marks (?P<kind>from|of) (?P<test>\S+?)) *\}\}")


def with_marks(markdown: str, level: Level) -> str:
    """`{{marks from TEST}}` begins a part, which runs through the rubric up to the next part.

    Every test is thus in one part, even a new one. `{{marks of TEST}}` is a single test's.
    """
    points = {criterion.id: criterion.points for criterion in level.criteria}
    blanks = [blank for blank in _BLANK.finditer(markdown) if blank["test"]]
    for blank in (blank for blank in blanks if blank["test"] not in points):
        raise UnusableInput(
            f"{level.folder / 'handout.md'} has {blank[0]}, but rubric.toml has no such test; "
            "name another."
        )
    parts = {blank["test"]: Decimal(0) for blank in blanks if blank["kind"] == "from"}
    part = next((test for test in points if test in parts), "")
    for test in points if parts else ():
        part = test if test in parts else part
        parts[part] += points[test]

    def figure(blank: re.Match[str]) -> str:
        marks = parts if blank["kind"] == "from" else points
        return f"{(marks[blank['test']] if blank['test'] else level.pass_mark).normalize():f}"

    return _BLANK.sub(figure, markdown)
