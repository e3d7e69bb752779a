"""Words for what one recorded line did: what it read, called, changed, printed and returned."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from .. import outline
from ..pictures import Pictures
from .record import Value
from .runs import Line, Run
from .wording import SIGNS, text_of

_READ = re.compile(r"(?<![\w.])([^\W\d]\w*)((?:\.\w+|\[-?\w+\])*)")
_PART = re.compile(r"\.(\w+)|\[(-?\w+)\]")
_MOST_READS, _MOST_CALLS, _MOST_CHANGES = 4, 3, 3
_WIDTH = 44
_LONG_LIST = 12
_LOOP_VARIABLE = re.compile(r"for (\w+) in ")
_IS_BARE_CALL = re.compile(r"[\w.]+\(")
_IS_CALL = re.compile(r"\w+ = [\w.]+\(")


class Notes:
    def __init__(self, values: Sequence[Value], pictures: Pictures) -> None:
        self._values, self._pictures = values, pictures
        self._told: set[tuple[int, str, int]] = set()  # A call, an expression and its value.

    def forget(self) -> None:
        """Lines have been left out, so values have to be told again."""
        self._told.clear()

    def arguments(self, run: Run) -> str:
        """The parameters and their values. An object that is not yet filled in is left out."""
        given = _arguments(run)
        if run.call.function.endswith(".__init__"):
            given = given[1:]
        return ", ".join(self._tell(run, name, value, 50) for name, value in given)

    def on_line(self, run: Run, line: Line) -> str:
        step = line.step
        is_return = bool(re.match(r"(.*: ?)?(return|yield)\b", line.code))
        notes = self._reads(run, line) if line.statement.keyword or step.error or is_return else []
        if not step.skipped:  # Or else the calls and changes would be those of other lines too.
            calls = self._calls(line)
            notes += [*calls, *(f"got {answer!r}" for _, answer in step.asked[:1])]
            given = (
                {call.partition(" gave ")[2] for call in calls} if _IS_CALL.match(line.code) else ()
            )
            changes = self._changes(run, line)[:_MOST_CHANGES]
            notes += [change for change in changes if change.partition(" = ")[2] not in given]
            if step.condition and not changes and (target := _LOOP_VARIABLE.match(line.code)):
                notes.append(f"{target[1]} is the same again")
            folded = [inner.end for inner in line.runs if inner.call.folded and inner.end]
            printed = "".join(each.printed for each in [*folded, step]).strip()
            if printed and not any(each.asked for each in [*folded, step]):
                notes.append(_printing(printed))
            elif folded and not (notes or step.error) and _IS_BARE_CALL.match(line.code):
                notes.append("no variable changed")
            elif not (notes or step.error) and (kept := self._unchanged_target(line)):
                notes.append(f"{kept[0]} was {self._text(kept[1])} already")
        if step.error and not any(_failure(step.error) in note for note in notes):
            notes.append(_failure(step.error))
        if line.statement.is_wasted and not step.error:
            notes.append(_wasted(line))
        details, outcome = ", ".join(notes), _way(run, line)
        has_returned = is_return and line is run.lines[-1] and step.condition is not False
        if has_returned and run.end and run.end.result is not None:
            outcome = f"returned {self._text(run.end.result)}"
        return f"{outcome}; {details}" if outcome and details else outcome or details

    def values_read(self, line: Line) -> Iterator[tuple[str, int]]:
        """Each variable, attribute or item that the line names, with its value beforehand."""
        for found in _READ.finditer(_expression_of(line)):
            if found[1] in line.before:
                yield self._follow(found[1], found[2], line.before)

    def _unchanged_target(self, line: Line) -> tuple[str, int] | None:
        """What an assignment that changed nothing is made to, if the record holds all of that."""
        target = _READ.match(line.code)
        if not target or target[1] not in line.before or line.step.changed:
            return None
        name, position = self._follow(target[1], target[2], line.before)
        return (name, position) if line.code.startswith(f"{name} = ") else None

    def _follow(self, name: str, path: str, variables: Mapping[str, int]) -> tuple[str, int]:
        """Goes as far along `.attribute` and `[index]` as the record allows, or to a picture."""
        position = variables[name]
        for part in _PART.finditer(path):
            value, label = self._values[position], part[1] or part[2]
            if part[2] and label in variables:
                label = self._values[variables[label]].text
            if value.kind != "dict" and re.fullmatch(r"-\d+", label):
                label = str(value.size + int(label))
            parts = dict(value.parts)
            if value.name or label not in parts:
                break
            name, position = name + part[0], parts[label]
        return name, position

    def _reads(self, run: Run, line: Line) -> list[str]:
        if line.step.skipped:  # The values from before the line were not recorded.
            line = Line(line.step, line.statement, line.code, line.step.variables, [])
        reads = [
            (name, value)
            for name, value in dict(self.values_read(line)).items()
            if line.step.error or self._is_news(run, name, value)
            if line.code != f"return {name}"
        ]
        return [self._tell(run, name, value) for name, value in reads[:_MOST_READS]]

    def _is_news(self, run: Run, name: str, position: int) -> bool:
        """Whether a value that a line reads is small, and has not been told already."""
        value = self._values[position]
        is_small = value.name or (value.kind != "object" and value.size <= _LONG_LIST)
        return bool(is_small) and (run.start.call, name, position) not in self._told

    def _calls(self, line: Line) -> list[str]:
        notes = [self._outcome(inner, line) for inner in line.runs]
        if len(notes) == 1 and notes[0] and "..." not in notes[0]:
            self._told |= {(line.runs[0].start.call, *each) for each in _arguments(line.runs[0])}
        return list(dict.fromkeys(filter(None, notes)))[-_MOST_CALLS:]

    def _outcome(self, run: Run, line: Line) -> str:
        """What a call gave, unless the line's other notes make that plain."""
        name, call = run.call.function.rpartition(".")[2], self._call(run)
        if not run.end:
            return call
        if run.end.result is None:
            return f"{call} {_failure(run.end.error)}"
        result = self._text(run.end.result)
        is_stored = run.end.result in (line.step.variables[each] for each in line.step.changed)
        if result == "None" and not is_stored and not line.statement.keyword:
            return "" if run.call.folded or "..." in call or name == "__init__" else call
        if name == "__len__" and line.statement.keyword:
            lengths = set(re.findall(r"\blen\([\w.]+\)", line.code))
            return f"{lengths.pop()} = {result}" if len(lengths) == 1 else ""
        is_plain = is_stored and len(run.call.parameters) == 1 and len(line.runs) == 1
        is_worded = name.startswith("__") and name not in SIGNS
        return "" if run.call.folded and (is_plain or is_worded) else f"{call} gave {result}"

    def _call(self, run: Run) -> str:
        name = run.call.function.rpartition(".")[2]
        given = [value for _, value in _arguments(run)]
        if run.call.parameters[:1] == ("self",):
            owner, *given = given
            if name in SIGNS and len(given) == 1:
                return f"{self._argument(owner)} {SIGNS[name]} {self._argument(given[0])}"
            name = f"{self._text(owner)}.{name}" if self._values[owner].name else name
        return f"{name}({', '.join(map(self._argument, given))})"

    def _argument(self, position: int) -> str:
        value = self._values[position]
        return "..." if value.kind == "object" and not value.name else self._text(position, 24)

    def _changes(self, run: Run, line: Line) -> list[str]:
        after, notes = line.step.variables, []
        told: set[int] = set()
        # A variable that was given a value comes first, and then one that the line names.
        named = re.findall(r"\w+", line.code)
        for name in sorted(
            line.step.changed,
            key=lambda name: (self._is_same_object(line, name), name not in named),
        ):
            if after[name] in told and self._is_same_object(line, name):
                continue  # It is another name for a list whose change has just been told.
            if self._values[after[name]].identity:
                told.add(after[name])
            if name in line.before:
                changes = self._differences(name, line.before[name], after[name])
            else:
                changes = [(name, after[name])]
            lost = self._lost_argument(run, line, name)
            notes += [
                self._tell(run, *change) + (self._twin(*change, after) or lost)
                for change in changes
            ]
        return notes

    def _lost_argument(self, run: Run, line: Line, name: str) -> str:
        """Says so if the line makes a parameter name another object of the same type."""
        if name not in run.call.parameters or name not in line.before.keys() & run.start.variables:
            return ""
        given, old, new = (
            self._values[variables[name]]
            for variables in (run.start.variables, line.before, line.step.variables)
        )
        is_lost = given.identity == old.identity != new.identity and given.text == new.text
        return f" (another {new.text}, not the one given)" if is_lost and not new.name else ""

    def _is_same_object(self, line: Line, name: str) -> bool:
        identity = self._values[line.step.variables[name]].identity
        before = line.before.get(name)
        return before is not None and identity != 0 and identity == self._values[before].identity

    def _differences(self, name: str, before: int, after: int) -> list[tuple[str, int]]:
        """The attributes of an object that changed, or the few items of a long list that did."""
        old, new = self._values[before], self._values[after]
        was = dict(old.parts)
        differing = [(label, part) for label, part in new.parts if was.get(label) != part]
        if not new.identity or old.identity != new.identity or not differing:
            return [(name, after)]
        if new.kind == "object":
            return [
                change
                for label, part in differing
                for change in self._differences(f"{name}.{label}", was.get(label, part), part)
            ]
        if new.kind == "list" and old.size == new.size > _LONG_LIST and len(differing) <= 2:
            return [(f"{name}[{label}]", part) for label, part in differing]
        return [(name, after)]

    def _twin(self, name: str, position: int, variables: Mapping[str, int]) -> str:
        value = self._values[position]
        if value.identity and value.kind != "object":
            for other in variables:
                if other != name and self._values[variables[other]].identity == value.identity:
                    return f" (the same {value.kind} as {other})"
        return ""

    def _tell(self, run: Run, name: str, position: int, width: int = _WIDTH) -> str:
        self._told.add((run.start.call, name, position))
        self._told |= {
            (run.start.call, f"{name}.{label}", part)
            for label, part in self._values[position].parts
        }
        return f"{name} = {self._text(position, width)}"

    def _text(self, position: int, width: int = _WIDTH) -> str:
        return text_of(self._values, position, self._pictures, width)


def _arguments(run: Run) -> list[tuple[str, int]]:
    variables = run.start.variables
    return [(name, variables[name]) for name in run.call.parameters if name in variables]


def _expression_of(line: Line) -> str:
    """The line without its texts, and without the names that a `for` or an `=` gives values to."""
    code = outline.masked(line.code)
    return re.sub(r"^for .*? in |^[\w., ]+ = |\b\w+=(?!=)", "", code)


def _way(run: Run, line: Line) -> str:
    if line.statement.keyword == "for":
        if line.step.condition is not False:
            return ""
        position = next(n for n, each in enumerate(run.lines) if each is line)
        previous = run.lines[position - 1].step.line if position else 0
        has_gone_round = line.step.skipped or previous in line.statement.body
        return "the loop ended" if has_gone_round else "nothing to loop over"
    return "" if line.step.condition is None else str(line.step.condition)


def _failure(error: str) -> str:
    name = error.partition(":")[0]
    return "was stopped by the check" if name == "Stopped" else f"raised {name}"


def _wasted(line: Line) -> str:
    is_attribute = re.fullmatch(r"\w+(\.\w+)+", line.code)
    return "without ( ), nothing is called" if is_attribute else "its result is not kept"


def _printing(text: str) -> str:
    """The record holds only the end of long output, so its last line is the one to quote."""
    earlier, _, last = text.rpartition("\n")
    return f"printed {'lines that end with ' if earlier else ''}{_clipped(last)!r}"


def _clipped(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH - 3]}..."
