"""Turns a call's trouble into words for a beginner, naming the classic slips."""

import difflib
import re
import sys
from collections.abc import Iterable, Mapping

from cardlab.notice import Notice
from cardlab.run.channel import Trouble
from cardlab.run.model import Outcome, Place

_STOPS = {
    "cpu": "Your code was still running when its time ran out{where}. "
    "Look for a loop that never ends.",
    "wall-clock": "Your code was waiting for something that never came{where}, and was stopped.",
    "output": "Your code printed millions of characters{where}, and was stopped. "
    "Look for a loop that never ends.",
    "input": "Your code called input(){where} when the handout asks for no more answers.",
    "scratch": "Your code wrote far more to files than this task needs, and was stopped.",
    "crash": "Your code crashed Python itself{where}.",
    "exit": "Your code ended the whole program{where}, where it should return.",
}
_INTERFERENCE = "Your code interfered with the process that was running it, so it gave no answer."
_BY_EXCEPTION = {
    "SystemExit": _STOPS["exit"],
    "RecursionError": "A function kept calling itself{where}, until Python stopped it.",
    "MemoryError": "Your code ran out of memory{where}. Look for something that grows for ever.",
}
_DEFINED = re.compile(r"^[ \t]*(?:def|class)[ \t]+(\w+)", re.MULTILINE)
_NEWER_SYNTAX = {
    r"\bexcept\s*\*|\[\s*\*\w": (3, 11),
    r"""(?i)\b(f|rf|fr)["'].*\{""": (3, 12),
    r"^\s*(type\s+\w+.*=|(def|class)\s+\w+\[)": (3, 12),
    r"""\bexcept\s+[\w.]+\s*,|(?i:\b(t|rt|tr)["'])""": (3, 14),
    r"^\s*lazy\s+(import|from)\b": (3, 15),
}


def explain(trouble: Trouble, sources: Mapping[str, str], starter: Mapping[str, str]) -> Outcome:
    place = place_of(trouble, sources)
    where = f" at line {place.line} of {place.file}" if place else ""
    callers = [frame for frame in trouble.frames if place and frame[0] != place.file]
    if callers and trouble.kind == "exception" and callers[-1][2] != "<module>":
        where += f" (called from line {callers[-1][1]} of {callers[-1][0]})"
    if trouble.kind != "exception":
        message = _STOPS.get(trouble.kind, _INTERFERENCE).format(where=where)
        return Outcome("failed", message=message, place=place)
    if "NotImplementedError" in trouble.bases and place:
        function = trouble.frames[-1][2]
        if function not in _names([sources[place.file]]):  # so that it is the student's own word
            function = "a function"
        if slip := _misspelling([function], sources, starter):
            return Outcome("failed", message=slip, place=place)
        message = f"Not started: {function} in {place.file} still raises NotImplementedError."
        return Outcome("not_started", message=message, place=place)
    return Outcome("failed", message=_exception(trouble, where, sources, starter), place=place)


def place_of(trouble: Trouble, sources: Mapping[str, str]) -> Place | None:
    if not trouble.frames:
        return None
    file, line, _ = trouble.frames[-1]
    if "RecursionError" in trouble.bases:  # not whatever it was calling when the stack ran out
        file, line, _ = max(reversed(trouble.frames), key=trouble.frames.count)
    lines = sources[file].split("\n")
    line = min(max(line, 1), len(lines))
    if trouble.kind in ("cpu", "output") or "MemoryError" in trouble.bases:
        line = _enclosing_loop(lines, line)
    return Place(file, line, lines[line - 1].strip()[:200])


def newer_python(trouble: Trouble, sources: Mapping[str, str], python: str) -> Notice | None:
    """A flag for code that may be right on a later Python than the one that ran it."""
    place = place_of(trouble, sources)
    if not place:
        return None
    running = tuple(map(int, re.findall(r"\d+", python)[:2]))
    newer_syntax = "SyntaxError" in trouble.bases and any(
        running < version and re.search(pattern, place.text)
        for pattern, version in _NEWER_SYNTAX.items()
    )
    library = re.search(r"(?:from|^module) '(\w+)'", trouble.message)
    newer_name = trouble.name and library and library[1] in sys.stdlib_module_names
    if not (newer_syntax or newer_name):
        return None
    return Notice(
        "newer-python",
        f"Line {place.line} of {place.file} fails on Python {python}, but may be right on a newer "
        "one. Grade again with --python and a newer interpreter to find out.",
        review=True,
    )


def misspelt_methods(sources: Mapping[str, str], starter: Mapping[str, str]) -> str:
    """A misspelt special method gives no error: Python quietly uses its own."""
    for file, text in sources.items():
        lacking = set(_names([starter.get(file, "")])) - set(_names([text]))
        wanted = sorted(name for name in lacking if name.startswith("__"))
        if wanted and (slip := _misspelling(wanted, {file: text}, starter)):
            return slip
    return ""


def _exception(
    trouble: Trouble, where: str, sources: Mapping[str, str], starter: Mapping[str, str]
) -> str:
    bases, message, name = trouble.bases, trouble.message, trouble.name
    for base in bases:
        if base in _BY_EXCEPTION:
            return _BY_EXCEPTION[base].format(where=where)
    if trouble.type == "Complaint":  # raised by a probe, in words for the student
        return f"{message.removesuffix('.')}{where}."
    if "SyntaxError" in bases:
        return f"Python cannot read your code{where}: {message}."
    if "ModuleNotFoundError" in bases:
        if f"{name}.py" in starter:
            return f"{name}.py is not among the files that you handed in."
        return (
            f"The module {name}, imported{where}, is neither in the standard library "
            "nor among the files that you handed in."
        )
    said = f"{trouble.type}{where}: {message}".removesuffix(": ").removesuffix(".")
    return f"{said}. {_slip(trouble, sources, starter)}".strip()


def _slip(trouble: Trouble, sources: Mapping[str, str], starter: Mapping[str, str]) -> str:
    message, name = trouble.message, trouble.name
    counts = re.search(r"\.(\w+)\(\) takes (?:from \d+ to )?(\d+) pos.* but (\d+) w", message)
    one_too_many = counts and int(counts[3]) == int(counts[2]) + 1
    code = "\n".join(sources.values())
    if name == "self" or (counts and one_too_many and f"def {counts[1]}(self" not in code):
        return "Did you forget self? It is the first parameter of every method."
    file = sources[trouble.frames[-1][0]] if trouble.frames else ""
    if "NameError" in trouble.bases and re.search(rf"self\.{re.escape(name)}\b", file):
        return f"Did you forget self? Elsewhere you write self.{name}."
    if "returned non-string (type NoneType)" in message:
        return "__str__ has to return the text. Printing it is not the same."
    if "unhashable type" in message:
        return "A class that defines __eq__ needs a __hash__ too."
    if name and (slip := _misspelling([name], sources, starter)):
        return slip
    lacks_set_up = "AttributeError" in trouble.bases or "takes no arguments" in message
    slip = misspelt_methods(sources, starter) if lacks_set_up else ""
    return slip if "__init__" in slip else ""


def _misspelling(
    wanted: Iterable[str], sources: Mapping[str, str], starter: Mapping[str, str]
) -> str:
    asked = _names(starter.values())
    own = [name for file in starter for name in _names([sources.get(file, "")])]
    strangers = {name.lower().replace("_", ""): name for name in own if name not in asked}
    for name in wanted:
        plain = name.lower().replace("_", "")
        near = difflib.get_close_matches(plain, strangers, n=1, cutoff=0.82)
        if near and name in asked:
            return f"You have {strangers[near[0]]}, the handout asks for {name}."
    return ""


def _names(sources: Iterable[str]) -> list[str]:
    return [name for source in sources for name in _DEFINED.findall(source)]


def _enclosing_loop(lines: list[str], line: int) -> int:
    """The outermost `while`, or else `for`, around a line. Where a loop is stopped is chance."""
    loops, indent = {}, sys.maxsize
    for number in range(line, 0, -1):
        text = lines[number - 1].lstrip()
        depth = len(lines[number - 1]) - len(text)
        if text and not text.startswith("#") and depth < indent:
            indent, keyword = depth, re.split(r"\W", text)[0]
            if keyword == "def":
                break
            loops[keyword] = number
    return loops.get("while") or loops.get("for") or line
