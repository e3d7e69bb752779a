"""Puts a failed test into a beginner's words."""

import ast
import difflib
import re
import sys
import textwrap
import traceback
from pathlib import Path

from .causes import NONE, UNCALLED, earlier_cause
from .course import ROOT, definition_of, is_stub, load_levels, nodes_of, read_text
from .guard import EndlessLoop, Stopped
from .run import NOT_STARTED, WAITING, WRONG

_LEVELS = load_levels()
_STUBS = "".join(text for level in _LEVELS for text in level.stubs.values())
_METHODS = re.findall(r"def (\w+)\(self", _STUBS)
_GIVEN = {
    level.folder / file
    for level in _LEVELS
    for file in [*level.support, *level.provided, *level.extras]
}
_MISSING = re.compile(r"(?:name|attribute) '(\w+)'")
_SLIPS = {
    r"takes (\d+) positional arguments? but \d+ (was|were) given": (
        "Count the parameters. In a class, a method's first parameter must be `self`."
    ),
    UNCALLED: "That is a function itself, not its result. Is the () missing after its name?",
    NONE: (
        "Something is None. A function without `return` gives None, even if it prints. "
        "So do append, sort and random.shuffle, so never store what they return."
    ),
    r"maximum recursion depth": "A function keeps calling itself, directly or through another.",
    r"not supported between instances": "Python has no order for these two kinds of value.",
    r"unhashable type": "A class that has __eq__ needs __hash__ too, and a list cannot be hashed.",
    r"No module named": "Use only the standard library and files in the same folder.",
}
_LAYOUT_SLIPS = {
    r"outside function": "Indent that line further, so that it is inside its `def`.",
    r"(outside|not properly in) loop": "Indent that line further, so that it is inside its loop.",
    r"expected an indented block": "After a line that ends in a colon, indent the next further.",
    r"indent": "Lines of one block must start with the same number of spaces.",
    r"was never closed": "A bracket opens on that line. Add the one that closes it.",
}


def explain(error, level, step, item, comparison, import_failures):
    """The state of the step, and lines that say why. `item` is None if no test could start."""
    error = _first_cause(error, import_failures)
    frames = [
        (Path(frame.f_code.co_filename), number, frame)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if level.folder in Path(frame.f_code.co_filename).parents
        and "site-packages" not in frame.f_code.co_filename
    ]
    own = [entry for entry in frames if entry[0] not in _GIVEN]
    if isinstance(error, SyntaxError) and error.filename:
        return WRONG, _unreadable(error)
    if item and is_stub(definition_of(level, step)):
        return NOT_STARTED, []
    if isinstance(error, NotImplementedError):
        return _unwritten(own, level, step)

    lines = _what_was_tried(item, frames) if item else []
    if isinstance(error, EndlessLoop):
        return WRONG, [*lines, str(error), *_loop(own)]
    if isinstance(error, SystemExit):
        lines.append("This ends the whole program with exit() or quit(). Use `return` instead.")
    elif isinstance(error, Stopped):
        lines.append(str(error))
    elif isinstance(error, AssertionError) and not own:
        lines += _failed_assert(error, comparison)
    elif isinstance(error, AssertionError):
        said = _words(error).partition("\n")[0]
        lines.append("An assert is not true." if "<" in said else f"An assert is not true. {said}")
    elif raised := re.match(r"DID NOT RAISE .*?(\w+)\W*$", _words(error)):
        lines.append(f"That should raise {raised[1]}, but it raised nothing.")
    elif cause := _blamed_line(error, level, step, frames):
        return WRONG, [*lines, _crash(error, frames)[0], *cause]
    else:
        lines += _crash(error, frames)
    return WRONG, lines + (_place(*own[-1][:2]) if own else [])


def describe(value):
    """A value as a student would recognise it."""
    if type(value) is list:
        text = f"[{', '.join(map(describe, value[:60]))}]"
    elif type(value).__repr__ is object.__repr__:
        text = f"<{type(value).__name__}: {_words(value)}>"
    else:
        text = repr(value)
    return _short(text)


def _words(thing):
    try:
        return _short(str(thing))
    except Exception:
        return "..."


def _short(text):
    return text if len(text) <= 300 else f"{text[:300]} ..."


def _first_cause(error, import_failures):
    """For a missing name, the error that kept it from being defined."""
    failures = dict(import_failures)
    while isinstance(error, (NameError, ImportError, AttributeError)):
        missing = _MISSING.search(_words(error))
        if not missing or "' object has no" in _words(error):
            break
        name = "*" if missing[1] not in failures and isinstance(error, NameError) else missing[1]
        if name not in failures:
            break
        error = failures.pop(name)
    return error


def _unreadable(error):
    path, number = Path(error.filename), error.lineno or 1
    place = _place(path, number)
    lines = [f"Python cannot read your file: {error.msg}.", *place]
    for sign, advice in _LAYOUT_SLIPS.items():
        if re.search(sign, error.msg):
            return [*lines, advice]
    # Python 3.9 notices a missing bracket only at the next line of code.
    above = read_text(path).split("\n")[: number - 1] if place else []
    code = [(n, line.strip()) for n, line in enumerate(above, 1) if line.partition("#")[0].strip()]
    for n, line in code[-1:]:
        lines += [f"The slip may be in the code before it, at line {n}:", f"    {_short(line)}"]
    return [*lines, "Is a bracket, a quote or a colon missing?"]


def _blamed_line(error, level, step, frames):
    files = dict.fromkeys([level.folder / step.file, *(path for path, _, _ in reversed(frames))])
    running = " ".join(line for path, number, _ in frames for line in _place(path, number)[1:])
    causes = [
        *earlier_cause(_words(error), [f for f in files if f not in _GIVEN], running, _METHODS)
    ]
    function = definition_of(level, step)
    span = range(function.lineno, function.end_lineno + 1) if function else []
    causes.sort(key=lambda cause: cause[0].name != step.file or cause[1] not in span)
    return [line for path, number, advice in causes[:1] for line in [*_place(path, number), advice]]


def _unwritten(own, level, step):
    if not own:
        return NOT_STARTED, []
    path, number, _ = own[-1]
    functions = _around(path, number, ast.FunctionDef)
    if not functions or not is_stub(functions[-1]):
        advice = "The line `raise NotImplementedError` is still there. Delete it."
        return WRONG, [advice, *_place(path, number)]
    if path.name == step.file and definition_of(level, step) is None:
        return NOT_STARTED, []
    name = ".".join(node.name for node in _around(path, number, (ast.ClassDef, ast.FunctionDef)))
    return WAITING, [f"Its check needs {name} in {path.name}, which is not started yet."]


def _around(path, number, kinds):
    """The blocks of those kinds that hold a line, outermost first."""
    nodes = [node for node in nodes_of(path) if isinstance(node, kinds)]
    return [node for node in nodes if node.lineno <= number <= node.end_lineno]


def _place(path, number):
    if ROOT not in path.parents or not path.is_file():
        return []
    source = read_text(path).split("\n")[number - 1 : number]
    where = f"Look at {path.relative_to(ROOT).as_posix()}, line {number}:"
    return [where, *(f"    {_short(line.strip())}" for line in source)]


def _loop(own):
    for kind in (ast.While, ast.For):
        for path, number, _ in reversed(own):
            if loops := _around(path, number, kind):
                return [*_place(path, loops[-1].lineno), "What has to change for that loop to end?"]
    return _place(*own[-1][:2]) if own else []


def _what_was_tried(item, frames):
    function = getattr(item, "function", None)
    promise = (getattr(function, "__doc__", None) or item.name).strip().splitlines()[0]
    lines = [f"Not true yet: {promise}"]
    for path, number, frame in frames:
        if frame.f_code is getattr(function, "__code__", None):
            test = _around(path, number, ast.FunctionDef)[0]
            body = test.body[1:] if ast.get_docstring(test) else test.body
            last = _around(path, number, ast.stmt)[-1].end_lineno
            source = "\n".join(read_text(path).split("\n")[body[0].lineno - 1 : last])
            if not getattr(function, "explains_itself", False):
                lines.append(f"The check, at line {test.lineno} of {path.name}, did this:")
                given = getattr(getattr(item, "callspec", None), "params", {})
                lines += [f"    {name} = {describe(value)}" for name, value in given.items()]
                lines += [f"    {line}" for line in textwrap.dedent(source).splitlines()]
    return lines


def _failed_assert(error, comparison):
    message = re.split(r"(?:^|\n) *assert ", str(error))[0]
    lines = [_short(line.strip()) for line in message.splitlines()]
    if comparison and comparison[0] == comparison[1] and not comparison[0].endswith(" ..."):
        lines += [f"Both sides show as {comparison[0]}, so == should say that they are equal."]
        lines += ["Expected: True", "Got:      False"]
    elif comparison:
        lines += [f"Expected: {comparison[1]}", f"Got:      {comparison[0]}"]
        if comparison[0] == "None":
            lines.append("None usually means that a `return` is missing. Printing is not enough.")
        if re.search(UNCALLED, comparison[0]):
            lines.append(_SLIPS[UNCALLED])
    return lines or ["That last line is not true."]


def _crash(error, frames):
    message = re.sub(r" \([^()]*\.py\)|\. Did you mean.*", "", _words(error))
    lines = [f"It stopped with {type(error).__name__}: {message}".rstrip(": ")]
    lines += [advice for sign, advice in _SLIPS.items() if re.search(sign, message)]
    missing = _MISSING.search(message)
    if missing and isinstance(error, (NameError, AttributeError, ImportError)):
        name = missing[1]
        known = {other.lower(): other for other in _names_near(error, frames) if other != name}
        if isinstance(error, NameError) and frames and _on_self(name, frames[-1][2]):
            lines.append(f"Did you mean self.{name}?")
        elif near := difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.75):
            lines.append(f"There is `{known[near[0]]}`, but no `{name}`. Check the spelling.")
    return lines


def _on_self(name, frame):
    return "self" in frame.f_locals and name in dir(frame.f_locals["self"])


def _names_near(error, frames):
    if isinstance(error, ImportError):
        return dir(sys.modules.get(error.name))
    scope = {**frames[-1][2].f_globals, **frames[-1][2].f_locals} if frames else {}
    if isinstance(error, NameError):
        return list(scope)
    owners = re.findall(r"'(\w+)'", _words(error))[:1]
    return [
        name
        for thing in scope.values()
        if {type(thing).__name__, getattr(thing, "__name__", None)} & {*owners}
        for name in dir(thing)
    ]
