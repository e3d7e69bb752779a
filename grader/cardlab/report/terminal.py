"""A score in a few lines, for a terminal.

Only the grader's own words begin a line, and no line is long enough to wrap, so nothing that a
student wrote can pass for a row.
"""

import textwrap
from collections.abc import Iterator

from cardlab.course.final import rounded
from cardlab.report.words import final_to_show, fix_first, letter, number, verdict, who
from cardlab.score.model import Score
from cardlab.text import printable

_WIDTH = 80
_QUOTE = "    > "
_BOLD, _GREEN, _YELLOW = 1, 32, 33

Line = tuple[str, int | None]  # the text and its terminal style


def table(score: Score, colour: bool) -> str:
    """The lines, with no line feed after the last."""
    lines = [(_clipped(f"Score of {who(score)}"), _BOLD), *_rows(score)]
    for heading, section in (("Fix first", _next_steps(score)), ("Notices", _notices(score))):
        if body := list(section):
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


def _next_steps(score: Score) -> Iterator[Line]:
    for name, level in score["levels"].items():
        if test := fix_first(level):
            unstarted = test["outcome"] == "not_started"
            yield _clipped(f"{name}: {test['title']}{' (not started)' * unstarted}", "  "), None
            if test["message"] and not unstarted:
                place, message = test["location"], test["message"]
                if place and f"line {place['line']} " not in message:
                    message = f"{place['file']}, line {place['line']}: {message}"
                lines = textwrap.wrap(_one_line(message), _WIDTH - len(_QUOTE), max_lines=2)
                yield from ((_QUOTE + line, None) for line in lines)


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
