"""A score in a few lines, for a terminal.

Only the grader's own words begin a line, and no line is long enough to wrap, so nothing that a
student wrote can pass for a row.
"""

import textwrap
from collections.abc import Iterator

from cardlab.course.final import rounded
from cardlab.report.words import (
    final_to_show,
    fix_first,
    in_order_to_fix,
    letter,
    number,
    verdict,
    who,
)
from cardlab.score.model import LevelScore, Score
from cardlab.score.problems import first_level
from cardlab.text import printable

_WIDTH = 80
_QUOTE = "    > "
_BOLD, _GREEN, _YELLOW = 1, 32, 33

Line = tuple[str, int | None]  # the text and its terminal style


def table(score: Score, colour: bool) -> str:
    """The lines, with no line feed after the last."""
    lines = [(_clipped(f"Score of {who(score)}"), _BOLD), *_rows(score)]
    steps = [step for each in in_order_to_fix(score) if (step := list(_next_step(score, *each)))]
    later = [line for step in steps[1:] for line in step]
    for heading, body in [
        ("Fix first", steps[0] if steps else []),
        ("Then", later),
        ("Notices", list(_notices(score))),
    ]:
        if body:
            lines += [("", None), (heading, _BOLD), *body]
    return "\n".join(
        f"\x1b[{style}m{text}\x1b[0m" if colour and style else text for text, style in lines
    )


def _rows(score: Score) -> Iterator[Line]:
    levels = score["levels"]
    name_width = max(map(len, levels), default=0)
    rows = [
        (
            _one_line(name).ljust(name_width + 2) + _one_line(level["title"]),
            level["score"],
            level["max_score"],
            verdict(level) + (", adjusted" if level["adjustments"] else ""),
            _GREEN if level["passed"] else _YELLOW,
        )
        for name, level in levels.items()
    ]
    rows.append(("Total", score["score"], score["max_score"], letter(score), _BOLD))
    if final := final_to_show(score):
        rows.append(("Final mark", rounded(final["score"]), final["max_score"], "", _BOLD))
    width = max(len(label) for label, *_ in rows)
    yield "", None
    for label, points, most, remark, style in rows:
        yield f"{label:<{width}}  {number(points):>6} / {number(most)}  {remark}".rstrip(), style


def _next_step(score: Score, name: str, level: LevelScore) -> Iterator[Line]:
    if mends := level.get("mends"):
        title, message = "mended before marking", " ".join(mend["about"] for mend in mends)
    elif (test := fix_first(level)) and test["outcome"] == "not_started":
        title, message = f"{test['title']} (not started)", ""
    elif test:
        title, message, place = test["title"], test["message"], test["location"]
        message = test.get("cause") or message  # the title fits where the advice would be cut off
        if message and place and f"line {place['line']} " not in message:
            message = f"{place['file']}, line {place['line']}: {message}"
    elif name == first_level(score):
        title, message = "hand in this level", ""
    else:
        return
    yield _clipped(f"{name}: {title}", "  "), None
    for line in textwrap.wrap(_one_line(message), _WIDTH - len(_QUOTE), max_lines=2):
        yield _QUOTE + line, None


def _notices(score: Score) -> Iterator[Line]:
    for notice in sorted(score["notices"], key=lambda notice: not notice["review"]):
        lead, style = ("  ! Review: ", _YELLOW) if notice["review"] else ("  - ", None)
        text = _one_line(notice["message"])
        for line in textwrap.wrap(text, _WIDTH, initial_indent=lead, subsequent_indent="    "):
            yield line, style


def _clipped(text: str, lead: str = "") -> str:
    line = lead + _one_line(text)
    return line if len(line) <= _WIDTH else line[: _WIDTH - 3] + "..."


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())
