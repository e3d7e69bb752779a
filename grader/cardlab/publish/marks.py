"""The marks in a handout, which are filled in from the rubric so that the two cannot disagree."""

import re
from decimal import Decimal

from cardlab.errors import UnusableInput
from cardlab.kit.model import Level

_BLANK = re.compile(r"\{\{ *(?:pass mark|marks (?P<kind>from|of) (?P<test>\S+?)) *\}\}")


def with_marks(markdown: str, level: Level) -> str:
    """Fills in `{{pass mark}}`, `{{marks of TEST}}` and `{{marks from TEST}}`.

    The last is the sum for a part of the rubric, from TEST up to the start of the next part.
    So every test counts in one part, even a test that is added later.
    """
    points = {criterion.id: criterion.points for criterion in level.criteria}
    blanks = [blank for blank in _BLANK.finditer(markdown) if blank["test"]]
    if unknown := [blank[0] for blank in blanks if blank["test"] not in points]:
        raise UnusableInput(
            f"{level.folder / 'handout.md'} has {unknown[0]}, but rubric.toml has no such test; "
            "name another."
        )
    parts = {blank["test"]: Decimal(0) for blank in blanks if blank["kind"] == "from"}
    if parts:
        part = next(test for test in points if test in parts)  # Earlier tests count in it too.
        for test in points:
            if test in parts:
                part = test
            parts[part] += points[test]

    def figure(blank: re.Match[str]) -> str:
        marks = parts if blank["kind"] == "from" else points
        return f"{(marks[blank['test']] if blank['test'] else level.pass_mark).normalize():f}"

    return _BLANK.sub(figure, markdown)
