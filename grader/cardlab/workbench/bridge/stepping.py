"""Turns a recorded run into the moments that the page's stepper shows."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field

from cardlab.checker.course import CourseFolder
from cardlab.runtime.pictures import Pictures, html_of
from cardlab.runtime.recording.record import Record, Step
from cardlab.runtime.recording.wording import text_of
from cardlab.workbench.bridge.protocol import Json, path_of
from cardlab.workbench.bridge.variables import Row, items_of, rows_of

_SCRIPT = "<module>"
_STOPPED = "Stopped:"
_ONLY_DEFINES = re.compile(r"""(def|class|import|from)\b|["'@]""")
_MOST_FOLDED_CALLS = 4
_MOST_ITEMS_TO_PREDICT = 6


@dataclass
class _Moment:
    """A step that is shown, with what happened in the hidden steps before it."""

    step: Step
    before: Mapping[str, int] | None  # The variables of its call at that call's last moment.
    callers: list[tuple[str, Mapping[str, int]]]  # Innermost first.
    printed: str = ""
    skipped: int = 0
    folded: list[Step] = field(default_factory=list)  # The returns of calls whose lines are hidden.
    passes_error_on: bool = False  # Whether the call ends with the error of an earlier line.


class _Table(dict[Hashable, int]):
    """Numbers each different thing that is looked up, so that it is sent to the page only once."""

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = len(self)
        return self[thing]


def recording_json(
    course: CourseFolder, assignment: str, record: Record, pictures: Pictures
) -> Json | None:
    """A Recording, as page/protocol.ts describes it. None if no code of the student's ran."""
    paths = {call.file: path_of(course, assignment, call.file) for call in record.calls}
    lines = {file: course.text(path or "").split("\n") for file, path in paths.items()}

    def code_of(step: Step) -> str:
        return "".join(lines[record.calls[step.call].file][step.line - 1 : step.line]).strip()

    rows, texts = _Table(), _Table()
    shown: list[Json] = []
    previous = None
    for moment in _moments(record, {id(step): code_of(step) for step in record.steps}):
        step, code = moment.step, code_of(moment.step)
        path = paths[record.calls[step.call].file]
        # A prediction is fair only if the variables on the page are those that the line will use.
        is_fair = previous == step.call and not moment.skipped
        shown.append(
            {
                "place": path and {"path": path, "line": step.line},
                "code": code,
                "calls": [*(name for name, _ in moment.callers[::-1]), _name(record, step.call)],
                "said": [texts[text] for text in _sentences(record, moment, code)],
                "rows": [rows[row] for row in _rows(record, moment)],
                "printed": moment.printed,
                "question": _question(record, step, code, pictures) if is_fair else None,
            }
        )
        previous = step.call
    if not shown:
        return None
    drawn_rows = [
        {
            "names": row.names,
            "about": row.about,
            "items": [texts[item] for item in items_of(record.values, row.value)],
            "numbered": row.numbered,
            "changed": row.changed,
        }
        for row in rows
        if isinstance(row, Row)
    ]
    drawn = [html_of(pictures.draw(str(text))) for text in texts]
    return {"moments": shown, "rows": drawn_rows, "texts": drawn, "cut": record.cut}


def _moments(record: Record, code: Mapping[int, str]) -> Iterator[_Moment]:
    latest: dict[int, Mapping[str, int]] = {}  # The variables of each call, by its position.
    hidden: list[Step] = []
    begun = {step.call for step in record.steps}  # A record may be cut down to an inner call.
    for step, following in zip(record.steps, [*record.steps[1:], None]):
        call = record.calls[step.call]
        hidden.append(step)
        if call.folded or _adds_nothing(record, step, following, code[id(step)]):
            continue
        callers, caller = [], call.caller
        while caller is not None and caller in begun:
            callers.append((_name(record, caller), latest.get(caller, {})))
            caller = record.calls[caller].caller
        # The variables stay in the order in which they appeared, so that no row moves.
        names = [name for name in latest.get(step.call, ()) if name in step.variables]
        step = step._replace(variables={**dict.fromkeys(names, 0), **step.variables})
        yield _Moment(
            step,
            latest.get(step.call),
            callers,
            printed="".join(each.printed for each in hidden),
            skipped=sum(each.skipped for each in hidden),
            folded=[each for each in hidden[:-1] if each.kind == "return"],
            passes_error_on=step.kind == "raise" and not any(each.error for each in hidden[-2:-1]),
        )
        if step.error.startswith(_STOPPED):
            return  # What follows is only the way out of the program.
        latest[step.call], hidden = step.variables, []


def _adds_nothing(record: Record, step: Step, following: Step | None, code: str) -> bool:
    """True for a line that only defines a name, or that the end of its call will show again."""
    if step.kind != "line":
        return False
    if following and following.call == step.call and following.kind == "raise":
        return True
    if step.error:
        return False
    if record.calls[step.call].function == _SCRIPT:
        return bool(_ONLY_DEFINES.match(code)) and not step.changed
    return bool(re.match(r"return\b", code) and following and following.kind == "return")


def _name(record: Record, position: int) -> str:
    call = record.calls[position]
    return call.file if call.function == _SCRIPT else call.function


def _sentences(record: Record, moment: _Moment, code: str) -> Iterator[str]:
    if moment.skipped:
        yield f"The run is long, so {moment.skipped:,} lines before this one were not recorded."
    for end in moment.folded[:_MOST_FOLDED_CALLS]:
        result = text_of(record.values, end.result) if end.result is not None else "None"
        name = _name(record, end.call)
        yield f"{name} ran." if result == "None" else f"{name} returned {result}."
    if len(moment.folded) > _MOST_FOLDED_CALLS:
        yield f"{len(moment.folded) - _MOST_FOLDED_CALLS} more calls were made."
    if happened := _what_happened(record, moment, code):
        yield happened


def _what_happened(record: Record, moment: _Moment, code: str) -> str:
    step = moment.step
    call, name = record.calls[step.call], _name(record, step.call)
    if step.error.startswith(_STOPPED):
        return "The run was stopped at this line."
    if moment.passes_error_on:
        return f"The error was not caught here, so {name} ends: {step.error}"
    if step.error:
        return f"This line raised {step.error}"
    if step.kind == "call" and moment.callers:
        return f"Line {call.caller_line} of {moment.callers[0][0]} calls {name}."
    if step.kind == "call":
        return f"{name} begins."
    if step.kind == "return":
        return f"{name} has ended." if call.function == _SCRIPT else f"{name} returns."
    if step.condition is None:
        return "" if moment.folded else "This line has run."
    if code.startswith("for"):
        return "The loop begins a round." if step.condition else "The loop has no more items."
    return f"The condition is {step.condition}."


def _rows(record: Record, moment: _Moment) -> list[Row]:
    step = moment.step
    rows = rows_of(record.values, step.variables, moment.before, moment.callers)
    if step.result is not None and record.calls[step.call].function != _SCRIPT:
        return [*rows_of(record.values, {"(result)": step.result}, before={}), *rows]
    return rows


def _question(record: Record, step: Step, code: str, pictures: Pictures) -> Json | None:
    """What a student may predict about a step, with each way to write the true answer."""
    if step.error:
        return None
    if step.condition is not None and not code.startswith("for"):
        text = "Will this condition be True or False?"
        return {"text": text, "choices": ["True", "False"], "answers": [str(step.condition)]}
    asked = {
        f"What will `{name}` be after this line?": step.variables[name] for name in step.changed
    }
    if step.result is not None and code.startswith("return "):
        asked = {"What will this line return?": step.result}
    for text, position in asked.items():
        value = record.values[position]
        parts = [value] if value.name else [record.values[part] for _, part in value.parts]
        is_simple = all(part.name or part.kind == "plain" for part in parts)
        is_short = value.kind != "object" and value.size <= _MOST_ITEMS_TO_PREDICT
        if value.name or (is_simple and is_short):
            short = text_of(record.values, position, pictures, width=300)
            ends_with_answer = code.endswith((f"= {short}", f"return {short}"))
            if ends_with_answer and not re.search(r"[-+*/%]=", code):
                return None  # The line itself gives the answer away.
            answers = [short, text_of(record.values, position, width=300)]
            return {"text": text, "choices": [], "answers": answers}
    return None
