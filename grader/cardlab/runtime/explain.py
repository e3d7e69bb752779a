"""Puts what went wrong into a beginner's words. Every front end shows these same words."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from . import outline
from .causes import CAUSES
from .compiling import SCRIPT
from .diagnosis import Evidence, diagnose
from .mending.spelling import near
from .program import Program
from .recording.findings import Findings, functions_running
from .recording.record import Function
from .trouble import Trouble

_STOPS = {
    "cpu": "Your code was still running when its time ran out{where}. "
    "The cause may be a loop that never ends, or a list that has grown very long.",
    "wall-clock": "Your code was waiting for something that never came{where}, and was stopped.",
    "output": "Your code printed millions of characters{where}, and was stopped. "
    "Look for a loop that never ends.",
    "input": "Your code called input(){where} when the handout asks for no more answers.",
    "scratch": "Your code wrote far more to files than this task needs, and was stopped.",
    "crash": "Your code crashed Python itself{where}.",
    "exit": "Your code ended the whole program{where}, where it should return.",
    "silence": "Your code took too long, or it ended Python itself, so the check was stopped. "
    "The cause may be an endless loop, a list that has grown very long, or something that waits, "
    "in this step or in code that its check uses.",
}
# Whatever is in quotes is matched too, so that a full stop within them ends no sentence.
_SENTENCE_END = re.compile(r"""(?<!\w)'[^'\n]*'|"[^"\n]*"|(?P<end>\n|(?<=[^.][.?]) (?=\S))""")
_NOTHING_RECORDED = Findings()
_INTERFERENCE = "Your code interfered with the process that was running it, so it gave no answer."
_SIDE_BY_SIDE = (
    "Two things stand side by side with nothing to join them. A comma, a sign or a bracket may be "
    "missing, or a number may stand where Python needs a name"
)
_BY_EXCEPTION = {
    "SystemExit": _STOPS["exit"],
    "RecursionError": "A function kept calling itself{where}, until Python stopped it.",
    "MemoryError": "Your code ran out of memory{where}. Look for something that grows for ever.",
}


@dataclass(frozen=True)
class Place:
    """A line of the student's own code."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Explanation:
    message: str
    place: Place | None = None
    unwritten: str = ""  # the function that is still a stub, if that is all that is wrong
    cause: str = ""  # the title of the cause, if it is a known one
    is_symptom: bool = False  # whether `place` is only where the run stopped


def explain(
    trouble: Trouble,
    program: Program,
    file: str = "",
    function: str = "",
    findings: Findings = _NOTHING_RECORDED,
    sound: Collection[Function] = (),
) -> Explanation:
    """What to tell the student. `file` and `function` were being checked, if they are known.

    `findings` come from a record of the failing case. The `sound` functions have passed their own
    checks, so an error inside one is laid at the line that called it.
    """
    trouble, called = _from_the_caller(trouble, program, sound)
    described = _describe(trouble, program, called)
    if described.unwritten:
        return described
    if _lacks_a_file(trouble, program):
        message = f"{trouble.name}.py is not among the files that you handed in."
        return Explanation(message, described.place, cause="A missing file")
    if imported := _class_imported_as_a_file(trouble, program):
        return imported
    if stored := findings.stored_none:
        message = (
            f"{described.message} {stored.function} returned None, and line {stored.line} of "
            f"{stored.file} stored that None in {stored.name}."
        )
        return Explanation(
            message, place_at(stored.file, stored.line, program), cause="Storing None"
        )
    lines = tuple((name, line) for name, line, _ in trouble.frames if name in program.sources)
    symptom = f"{trouble.type or trouble.kind}: {trouble.message}"
    evidence = Evidence(symptom, file, function, lines, findings.lines_run)
    return _with_cause(described, evidence, program)


def explain_wrong_result(
    said: Explanation,
    expected: str,
    actual: str,
    program: Program,
    file: str,
    function: str,
    findings: Findings | None = None,
) -> Explanation:
    """Adds the cause of a wrong result, if it is a known one, to what the test has `said`."""
    symptom = f"wrong: {said.message}\nexpected: {expected}\ngot: {actual}"
    lines_run = None if findings is None else findings.lines_run
    return _with_cause(said, Evidence(symptom, file, function, (), lines_run), program)


def heading_and_rest(message: str) -> tuple[str, str]:
    """A message's first sentence, which says what went wrong, and what follows it."""
    ends = (found for found in _SENTENCE_END.finditer(message) if found["end"])
    end = next(ends, None)
    return (message[: end.start()], message[end.end() :]) if end else (message, "")


def _with_cause(said: Explanation, evidence: Evidence, program: Program) -> Explanation:
    found = diagnose(evidence, [*program.causes, *CAUSES], program.sources)
    if not found:
        return said
    place = place_at(*found.line, program) if found.line else said.place
    gap = "\n" if "\n" in said.message else " "
    message = found.advice if found.cause.alone else f"{said.message}{gap}{found.advice}".strip()
    is_symptom = said.is_symptom and not found.line
    return Explanation(message, place, cause=found.cause.title, is_symptom=is_symptom)


def _from_the_caller(
    trouble: Trouble, program: Program, sound: Collection[Function]
) -> tuple[Trouble, str]:
    """The trouble without its innermost frames in sound functions, and the one that was called."""
    frames = [frame for frame in trouble.frames if frame[0] in program.sources]
    running, called = functions_running(trouble, program.sources), ""
    while running and running[-1] in sound:
        called = running.pop()[1]
    return replace(trouble, frames=tuple(frames[: len(running)])), called


def _describe(trouble: Trouble, program: Program, called: str) -> Explanation:
    place = place_of(trouble, program)
    where = f" at line {place.line} of {place.file}" if place else ""
    if trouble.kind != "exception":
        message = _STOPS.get(trouble.kind, _INTERFERENCE).format(where=where)
        if trouble.kind == "input" and ", then " in trouble.message:
            message += f" First {trouble.message} was one too many."
        return Explanation(message, place)
    if "NotImplementedError" in trouble.bases and place:
        return _unwritten(place, program)
    if called:
        said = _exception(trouble, f"{where}{',' if where else ''} in a call of {called}", program)
        advice = (
            f"{called} passes its own checks, so look at how it was called, and at what ran before."
        )
        return Explanation(f"{said} {advice}", place, is_symptom=True)
    callers = [frame for frame in trouble.frames if place and frame[0] != place.file]
    if callers and callers[-1][2] != "<module>":
        where += f" (called from line {callers[-1][1]} of {callers[-1][0]})"
    is_symptom = "SyntaxError" not in trouble.bases
    return Explanation(_exception(trouble, where, program), place, is_symptom=is_symptom)


def crash_warning(trouble: Trouble, program: Program) -> str:
    """The warning for an error that costs no marks, but would stop a real run of the program."""
    place = place_of(trouble, program)
    if not place or trouble.kind != "exception" or "NotImplementedError" in trouble.bases:
        return ""
    if _lacks_a_file(trouble, program):  # the line that imports the missing file is right
        return ""
    return (
        f"Run by itself, your program would crash at line {place.line} of {place.file}, with "
        f"{trouble.type}: {_without_guess(trouble.message)[:200]}."
    )


def place_of(trouble: Trouble, program: Program) -> Place | None:
    frames = [frame for frame in trouble.frames if frame[0] in program.sources]
    if not frames:
        return None
    file, line, _ = frames[-1]
    if "RecursionError" in trouble.bases:  # blame the line that repeats, not the last one to run
        file, line, _ = max(reversed(frames), key=frames.count)
    if trouble.kind in ("cpu", "output") or "MemoryError" in trouble.bases:
        line = _enclosing_loop(program.sources[file], line)
    return place_at(file, line, program)


def place_at(file: str, line: int, program: Program) -> Place:
    lines = program.sources[file].split("\n")
    line = min(max(line, 1), len(lines))
    return Place(file, line, lines[line - 1].strip()[:200])


def misspelt_methods(program: Program, files: Iterable[str]) -> str:
    """Advice on a misspelt special method, which raises no error because Python has a default."""
    for file in files:
        lacking = _defined_names([program.starter.get(file, "")]) - _defined_names(
            [program.sources.get(file, "")]
        )
        if slip := _misspelling(sorted(n for n in lacking if n.startswith("__")), program):
            return slip
    return ""


def _lacks_a_file(trouble: Trouble, program: Program) -> bool:
    return "ModuleNotFoundError" in trouble.bases and f"{trouble.name}.py" in program.starter


def _class_imported_as_a_file(trouble: Trouble, program: Program) -> Explanation | None:
    """`import Basket` is allowed for basket.py, so the error on `Basket()` is not Python's own."""
    used = place_of(trouble, program)
    if not used or trouble.type not in ("TypeError", "AttributeError"):
        return None
    texts = {**program.given, **program.sources}
    for number, line in enumerate(outline.code_lines(texts[used.file]), start=1):
        if not (imported := re.fullmatch(r"\s*import (\w+)", line)):
            continue
        name = imported[1]
        module = program.aliases.get(name)
        is_used = module and re.search(rf"(?<![\w.]){name}\b(?!\.{name}\b)", used.text)
        if is_used and outline.definition_named(texts.get(f"{module}.py", ""), name):
            message = (
                f"`import {name}` asks for a file, but {name} is inside the file {module}.py. "
                f"Write `from {module} import {name}`."
            )
            place = place_at(used.file, number, program)
            return Explanation(message, place, cause="A class imported as a file")
    return None


def _unwritten(place: Place, program: Program) -> Explanation:
    source = program.sources[place.file]
    function = outline.definition_at(source, place.line)
    if not function:
        return _unwritten_script(place, program)
    name = function.name
    if slip := _misspelling([name.rpartition(".")[2]], program):
        return Explanation(slip, place)
    if not outline.is_stub(source, function):
        message = f"The line `raise NotImplementedError` is still there in {name}. Delete it."
        return Explanation(message, place)
    message = f"Not started: {name} in {place.file} still raises NotImplementedError."
    return Explanation(message, place, unwritten=name)


def _unwritten_script(place: Place, program: Program) -> Explanation:
    ours, theirs = (
        list(filter(None, outline.code_lines(files.get(place.file, ""))))
        for files in (program.starter, program.sources)
    )
    said = f"The line `raise NotImplementedError` is still there in {place.file}."
    if ours != theirs:
        return Explanation(f"{said} Put your code in its place.", place)
    message = f"Not started: {place.file} still raises NotImplementedError."
    return Explanation(message, place, unwritten=place.file)


def _exception(trouble: Trouble, where: str, program: Program) -> str:
    bases, message, name = trouble.bases, trouble.message, trouble.name
    if "SystemExit" in bases and trouble.frames and trouble.frames[-1][2] == SCRIPT:
        return f"Your program ended Python{where}, and the test with it. Let it run to its end."
    for base in bases:
        if base in _BY_EXCEPTION:
            return _BY_EXCEPTION[base].format(where=where)
    if trouble.type == "Complaint":  # raised by a probe, in words for the student
        return f"{message.removesuffix('.')}{where}."
    if "SyntaxError" in bases:
        return f"Python cannot read your code{where}: {_without_guess(message)}."
    if "ModuleNotFoundError" in bases:
        return (
            f"The module {name}, imported{where}, is neither in the standard library "
            "nor among the files that you hand in."
        )
    said = f"{trouble.type}{where}: {message}".removesuffix(": ").removesuffix(".")
    return f"{said}. {_spelling_advice(trouble, program)}".strip()


def _without_guess(message: str) -> str:
    """Python blames a comma whenever two things stand side by side, and is often wrong."""
    return message.replace("Perhaps you forgot a comma?", _SIDE_BY_SIDE).rstrip(".?")


def _spelling_advice(trouble: Trouble, program: Program) -> str:
    if trouble.name and (slip := _misspelling([trouble.name], program)):
        return slip
    lacking = _defined_names(program.starter.values()) - _defined_names(program.sources.values())
    if "ImportError" in trouble.bases and trouble.name in lacking:
        return f"The handout asks for {trouble.name}, and your code does not define it."
    may_lack_init = "AttributeError" in trouble.bases or "takes no arguments" in trouble.message
    slip = misspelt_methods(program, program.sources) if may_lack_init else ""
    return slip if "__init__" in slip else ""


def _misspelling(wanted: Iterable[str], program: Program) -> str:
    """Advice, if the student has defined a name that is nearly one of the `wanted` names."""
    asked = _defined_names(program.starter.values())
    own = _defined_names(program.sources.get(file, "") for file in program.starter)
    for name in wanted:
        if name in asked and (written := near(name, sorted(own - asked), for_advice=True)):
            return f"You have {written[0]}, the handout asks for {name}."
    return ""


def _defined_names(sources: Iterable[str]) -> set[str]:
    return {each.name.rpartition(".")[2] for text in sources for each in outline.definitions(text)}


def _enclosing_loop(source: str, line: int) -> int:
    """The line of the outermost `while`, or else `for`, around the line where a loop stopped."""
    blocks = takewhile(lambda block: block[1] != "def", outline.blocks_around(source, line))
    loops = {keyword: number for number, keyword in blocks}
    return loops.get("while") or loops.get("for") or line
