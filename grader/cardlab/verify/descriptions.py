"""Finds the sentences that describe a function, for a person to read when it has changed."""

import re
from collections.abc import Iterator
from textwrap import shorten

from cardlab.kit.model import Kit, Level
from cardlab.publish.steps import STEPS_FILE, steps_of
from cardlab.verify.changes import Function
from cardlab.verify.pages import Page, docstrings, notebook_cells, whole_file

_PARAGRAPH = re.compile(r"(?:^.*\S.*\n?)+", re.MULTILINE)
_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_SENTENCE = re.compile(r"[^\s|].*?(?:[.?!](?=\s)|\|\n|\Z)", re.DOTALL)


def descriptions_of(kit: Kit, level: Level, function: Function) -> Iterator[str]:
    yield f"solutions/{level.assignment}/{function.file}, line {function.line}: its docstring"
    pages = []
    for other in (each for each in kit.levels if each.assignment == level.assignment):
        pages += [whole_file(kit, other.folder / "handout.md")]
        pages += notebook_cells(kit, other, "markdown")
        yield from _hints(kit, other, function)
    # The tests and the lessons have code of their own that follows the rules.
    clues = re.compile(
        "|".join([f"`{function.name}`", *(rf"\b{each}\b" for each in function.todos)])
    )
    helpers = [p for p in level.folder.glob("public/*.py") if not p.name.startswith("test_")]
    others = [*kit.root.glob("levels/common/*.py"), *kit.root.glob("notebooks/*/*.py")]
    for path in sorted([*helpers, *others]):
        pages += [page for page in docstrings(kit, path) if clues.search(page.text)]
    for page in pages:
        yield from _passages(page, function)


def _hints(kit: Kit, level: Level, function: Function) -> Iterator[str]:
    if any(step["name"] == function.name and step["hints"] for step in steps_of(level)):
        yield f"{kit.path_of(level.folder)}/public/{STEPS_FILE}: the hints of its step"
    if tests := [test.id for test in level.criteria if function.name in test.judges]:
        yield f"{kit.path_of(level.folder)}/rubric.toml: the hints of {', '.join(tests)}"
        named = re.compile("|".join(rf"def test_{test.partition('[')[0]}\(" for test in tests))
        for path in sorted(level.folder.glob("hidden/test_*.py")):
            if named.search(whole_file(kit, path).text):
                yield f"{kit.path_of(path)}: the cases, titles and messages of those tests"


def _passages(page: Page, function: Function) -> Iterator[str]:
    """Each section whose heading names the function, and elsewhere each sentence that does."""
    prose = _FENCED.sub(lambda code: re.sub(".", " ", code[0]), page.text)
    section = ""  # inside a section whose heading names the function, that heading's # signs
    for paragraph in _PARAGRAPH.finditer(prose):
        heading = re.match(r"#+(?= )", paragraph[0])
        if section and not (heading and len(heading[0]) <= len(section)):
            continue
        section = heading[0] if heading and _mentions(paragraph[0], function) else ""
        if section:
            title = paragraph[0].partition("\n")[0].strip("# ")
            yield f'{page.place(paragraph.start())}: the whole section "{title}"'
        elif found := [s for s in _SENTENCE.finditer(paragraph[0]) if _mentions(s[0], function)]:
            start = paragraph.start() + found[0].start()
            yield f"{page.place(start)}: {shorten(prose[start : paragraph.end()], 70)}"


def _mentions(text: str, function: Function) -> bool:
    """Whether the text has the function's TODO label, or has its name in backticks."""
    owner, _, name = function.name.rpartition(".")
    word = rf"{owner}\(" if name == "__init__" else rf"({name}|{name.strip('_')})\b"
    code = " ".join(re.findall(r"`[^`]+`", text))
    labels = set(re.findall(r"\w+", text)) & set(function.todos)
    return bool(labels or re.search(rf"\b{word}", code))
