"""The steps that check.py leads a student through: a level's public tests, grouped."""

import ast
import re
from typing import Any

from cardlab.errors import UnusableInput
from cardlab.kit.folders import parsed
from cardlab.kit.model import Kit, Level
from cardlab.kit.tables import read_toml, settings
from cardlab.publish.mentions import mentions_of
from cardlab.text import decode

STEPS_FILE = "steps.toml"
_OPTIONAL = ("todo", "group", "part", "lesson")
_STEP = {"name": str, "tests": str, "file": str, "hints": list} | dict.fromkeys(_OPTIONAL, str)


def steps_of(level: Level) -> list[dict[str, Any]]:
    """The steps of public/steps.toml, and then one step for each test that they leave out."""
    path = level.folder / "public" / STEPS_FILE
    files = sorted(path.parent.glob("test_*.py"))
    modules = {file.name: parsed(file) for file in files}
    tests = [(name, f"{file}::{name}") for file in modules for name in _test_names(modules[file])]
    if not tests:
        raise UnusableInput(f"{path.parent} has no test_*.py with a test in it; write one.")
    tables = read_toml(path) if path.exists() else {"step": []}
    if tables.keys() != {"step"} or not isinstance(tables["step"], list):
        raise UnusableInput(f"{path} must hold only [[step]] tables; correct it.")

    defaults = {"file": level.files[0], "hints": []} | dict.fromkeys(_OPTIONAL, "")
    steps = []
    for number, table in enumerate(tables["step"], start=1):
        where = f"{path}, step {number}"
        step = settings(table, where, _STEP, **defaults)
        mine = [test for test in tests if test[0].startswith(step["tests"])]
        if not mine:
            raise UnusableInput(
                f"{where}: no test starts with {step['tests']!r}, or an earlier step has taken "
                "them all; correct 'tests'."
            )
        tests = [test for test in tests if test not in mine]
        steps.append(step | {"tests": [key for _, key in mine]})
    for name, key in tests:
        mentions = mentions_of([name], modules[key.partition("::")[0]])
        file = mentions.file_among(level.files, level.uses)
        steps.append(defaults | {"name": name.removeprefix("test_"), "tests": [key], "file": file})
    return [step | _at_stake(level, step["name"]) for step in steps]


def lesson_of(kit: Kit, level: Level, heading: str) -> str:
    """The level's notebook and its section that has this heading, as far as they exist."""
    notebook = kit.notebook_of(level)
    if not heading or not notebook.exists():
        return ""
    # The notebook is searched as text, since a broken one is reported when it is packed.
    found = re.search(rf"## ((?:\d+\. )?{re.escape(heading)})", decode(notebook.read_bytes()))
    return kit.path_of(notebook) + (f', "{found[1]}"' if found else "")


def _at_stake(level: Level, step: str) -> dict[str, Any]:
    """What a mistake in this step can cost. A test without `judges` counts for every step."""
    tests = [test for test in level.criteria if step in test.judges or not test.judges]
    return {
        "points": float(sum(test.points for test in tests)),
        "required": any(test.required and test.judges for test in tests),
    }


def _test_names(module: ast.Module) -> list[str]:
    names = [node.name for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return [name for name in dict.fromkeys(names) if name.startswith(("test", "Test"))]
