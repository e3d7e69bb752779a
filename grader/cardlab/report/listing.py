"""A student's Python files as numbered lines, which listing.js colours in the browser."""

import re
from collections.abc import Collection, Mapping
from html import escape
from pathlib import Path

from cardlab.kit.model import Kit
from cardlab.text import decode, printable

Code = Mapping[str, str]  # Python files by path: "assignment/file.py"

# The limits keep one huge submission from slowing a page that many students share.
_MOST_CHARACTERS = 200_000
_LONG_LINE = re.compile(r"^(.{1000}).+", re.M)


def read_code(folder: Path, kit: Kit) -> Code:
    """The Python files of a student's files/ folder."""
    paths = (path for path in folder.rglob("*.py") if path.is_file())
    files = {path.relative_to(folder).as_posix(): decode(path.read_bytes()) for path in paths}
    return fit_to_show(files, kit)


def fit_to_show(code: Code, kit: Kit) -> Code:
    """The files, cut to the limits and made printable. Those that the kit asks for come first."""
    expected = [f"{level.assignment}/{file}" for level in kit.levels for file in level.files]
    shown, room = {}, _MOST_CHARACTERS
    for path in [*(each for each in expected if each in code), *sorted(code.keys() - expected)]:
        text = printable(code[path][:room]).removesuffix("\n")
        shown[path] = _LONG_LINE.sub(r"\1…", text) + "\n"
        if len(code[path]) > room:
            shown[path] += "# The rest of this file is too long to show or compare.\n"
        room = max(room - len(code[path]), 0)
    return shown


def given_code(kit: Kit) -> Code:
    """What every student starts with."""
    return {
        f"{assignment.name}/{file}": text
        for assignment in kit.assignments.values()
        for file, text in {**assignment.extras, **assignment.provided, **assignment.starter}.items()
    }


def listing(text: str, starter: str = "", marked: Collection[int] = ()) -> str:
    """An HTML list of the lines. Those of `starter` are dimmed, and `marked` ones highlighted."""
    given = {line.strip() for line in starter.split("\n")}
    items = []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        style = "marked" if number in marked else "own"
        if line.strip() in given:
            style = "given"
        items.append(f'<li class="{style}"><code>{escape(line, quote=False)}</code></li>')
    return f'<ol class="code">{"".join(items)}</ol>'
