"""Which of the solution's functions have changed since their descriptions were last read.

Each level's confirmed.json holds a fingerprint of the code of every function that students write.
"""

import ast
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.kit.load import CONFIRMED
from cardlab.kit.model import Kit, Level
from cardlab.publish.stubs import stub_of
from cardlab.runtime.outline import definitions
from cardlab.text import decode
from cardlab.verify.pages import Page, parsed

_VERSION = 1


@dataclass(frozen=True)
class Function:
    file: str
    name: str  # "play", or "Deck.add"
    line: int
    todos: tuple[str, ...]  # its labels in the stub, such as "B1"
    fingerprint: str  # a hash of its code, and of the helpers and constants that it uses

    @property
    def key(self) -> str:
        return f"{self.file}: {self.name}"


def changed_functions(kit: Kit, level: Level) -> list[Function]:
    """The functions that differ from confirmed.json. A level without that file has none."""
    if not (level.folder / CONFIRMED).exists():
        return []
    confirmed = _read(level)[0]
    return [each for each in _functions(kit, level) if confirmed.get(each.key) != each.fingerprint]


def edited_files(kit: Kit, level: Level) -> set[str]:
    """The files whose code has changed at any time since the level was first confirmed."""
    earlier = _read(level)[1] if (level.folder / CONFIRMED).exists() else []
    return {*earlier, *(function.file for function in changed_functions(kit, level))}


def confirm(kit: Kit, level: Level) -> None:
    record = {
        "version": _VERSION,
        "functions": {function.key: function.fingerprint for function in _functions(kit, level)},
        "edited_files": sorted(edited_files(kit, level)),
    }
    write_whole(level.folder / CONFIRMED, json.dumps(record, indent=1) + "\n")


def _read(level: Level) -> tuple[dict[str, str], list[str]]:
    """The fingerprints and the edited files that confirmed.json records."""
    path = level.folder / CONFIRMED
    try:
        record = json.loads(decode(path.read_bytes()))
        if record["version"] > _VERSION:
            raise UnusableInput(f"A later version of cardlab wrote {path}; upgrade this one.")
        return dict(record["functions"]), list(record["edited_files"])
    except (ValueError, LookupError, TypeError) as error:
        raise UnusableInput(f"{path} is damaged; delete it, and run `grade rebuild`.") from error


def _functions(kit: Kit, level: Level) -> Iterator[Function]:
    for file in level.files:
        source = kit.assignments[level.assignment].solution[file]
        code = dict(_named(parsed(Page(f"solutions/{level.assignment}/{file}", source)).body))
        asked_for = {each.name for each in definitions(stub_of(source))}
        helpers = {
            name.rpartition(".")[2]: node for name, node in code.items() if name not in asked_for
        }
        for name, node in code.items():
            if name in asked_for:
                todos = re.findall(r"# > TODO (\w+)", ast.get_source_segment(source, node) or "")
                yield Function(file, name, node.lineno, tuple(todos), _fingerprint(node, helpers))


def _named(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.stmt]]:
    """The functions, methods and constants, by name."""
    for node in body:
        match node:
            case ast.ClassDef():
                yield from _named(node.body, f"{node.name}.")
            case (
                ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name))
            ):
                yield prefix + name, node


def _fingerprint(function: ast.stmt, helpers: Mapping[str, ast.stmt]) -> str:
    """A hash of the code that ignores comments, docstrings, layout and the version of Python."""
    unseen, nodes = dict(helpers), list[ast.AST]([function])
    parts = []
    for node in nodes:  # the list grows as the walk goes on
        words = [
            value for _, value in ast.iter_fields(node) if isinstance(value, str | int | float)
        ]
        inner = [child for child in ast.iter_child_nodes(node) if not _is_docstring(child)]
        parts.append((type(node).__name__, words, len(inner)))
        nodes += inner + [unseen.pop(str(word)) for word in words if word in unseen]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
