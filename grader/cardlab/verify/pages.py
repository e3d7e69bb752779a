"""The texts in which a level describes its task to students."""

import ast
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.folders import parsed_text
from cardlab.kit.model import Kit, Level
from cardlab.text import decode


@dataclass(frozen=True)
class Page:
    """A handout, one cell of a notebook, or one docstring."""

    name: str  # the file's path in the kit, with the number of a notebook's cell
    text: str
    first_line: int = 1

    def place(self, offset: int = 0) -> str:
        line = self.first_line + self.text.count("\n", 0, offset)
        return f"{self.name}, line {line}"


def pages_of(kit: Kit, level: Level) -> Iterator[Page]:
    yield whole_file(kit, level.folder / "handout.md")
    for file in level.files:
        yield from docstrings(kit, kit.root / "solutions" / level.assignment / file)
    yield from notebook_cells(kit, level, "markdown", "code")


def whole_file(kit: Kit, path: Path) -> Page:
    return Page(kit.path_of(path), decode(path.read_bytes()) if path.exists() else "")


def docstrings(kit: Kit, path: Path) -> Iterator[Page]:
    for node in ast.walk(parsed(whole_file(kit, path))):
        if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            continue
        if text := ast.get_docstring(node, clean=False):
            yield Page(kit.path_of(path), text, node.body[0].lineno)


def parsed(code: Page) -> ast.Module:
    return parsed_text(code.text, code.name)


def notebook_cells(kit: Kit, level: Level, *kinds: str) -> list[Page]:
    path = kit.notebook_of(level)
    try:
        cells = json.loads(decode(path.read_bytes()))["cells"] if path.exists() else []
        return [
            Page(f"{kit.path_of(path)}, cell {number}", "".join(cell["source"]))
            for number, cell in enumerate(cells, start=1)
            if cell["cell_type"] in kinds
        ]
    except (ValueError, LookupError, TypeError) as error:
        raise UnusableInput(f"{path} is not a notebook; save it again from Jupyter.") from error
