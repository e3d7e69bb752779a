"""Everything that may fairly be asked about one recorded call."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..recording.runs import Line, Run
from .excerpts import Place
from .values import CannotAsk, Values

PRINTED = "the printed text"
FIRST_TIME = " for the first time"
OF_THE_LINES = "Of the lines in"
_OPENING = re.compile(r"return\b|(?!print\b)[\w.]+(\(| ?=(?!=))")
_TIMES = ("first", "second", "third", "fourth", "fifth")
_TEST = re.compile(r"(if|elif)\b")
_UNCLEAR = re.compile(r"(try:|while True:|global |nonlocal |pass$|except|finally|with |$)")
_SETS_NAMES = re.compile(r"([\w, ]+?) *(?:: *\w+ *)?(?://|[-+*/%])?=(?!=)|for ([\w, ]+?) in\b")
_NEEDS_A_CALCULATOR = re.compile(r"\b(sqrt|log\d*|exp|sin|cos|tan|pi|hypot)\b|\*\* *\d*\.")
_STEERS_A_LOOP = re.compile(r"(for|while|break|continue)\b")
_MOST_COUNTED = 9
_CALLS_BACK = re.compile(r"sort|bisect|heap|\b(min|max|index|count|remove|set|list|tuple|in)\b")
_INNER_LOOP = re.compile(r".\bfor\b|\blambda\b")
_KEEP_NO_ORDER = (ast.Compare, ast.Assign, ast.If, ast.Return, ast.Tuple)
_IGNORE_ORDER = ("len", "sorted", "min", "max", "sum", "all", "any")


class Moment(NamedTuple):
    """The call, up to the end of one of its lines."""

    line: Line
    time: int  # How often the line has run, counting this time.
    steps: int
    places: tuple[Place, ...]  # The functions that have run.
    lines: tuple[int, ...]  # The call's own lines that have run.


class Finding(NamedTuple):
    kind: str
    line: int
    question: str
    answer: str
    form: str
    moment: Moment  # How far a reader has to follow the call.


def place_of(run: Run) -> Place:
    return run.call.file, 0 if run.call.function == "<module>" else run.start.line


def findings(run: Run, values: Values) -> list[Finding]:
    if any(_alters_a_global(*each) for each in run.all_lines()):
        return []  # What the call does may then depend on the calls before it.
    moments = list(_moments(run, values))
    found = [*_values_held(run, moments, values), *_branches_taken(run, moments)]
    if moments and len(moments) == len(run.lines) and run.end and not run.end.error:
        found += _counts(run, moments[-1])
        found += _last_of_their_sort(run, moments[-1])
        found += _outcomes(run, moments[-1], values)
    return [each for each in found if each.form]


def _alters_a_global(run: Run, line: Line) -> bool:
    shared = run.start.variables.keys() - run.call.parameters
    return run.call.function != "<module>" and not shared.isdisjoint(line.step.changed)


def _moments(run: Run, values: Values) -> Iterator[Moment]:
    """They end where a reader would lose the way: at an error, for instance."""
    times: Counter[int] = Counter()
    steps, places, followed = 0, {place_of(run): None}, set()
    for line in run.lines:
        for owner, each in _to_follow(run, line):
            if each.step.error or _is_a_whole_loop(each) or _uses_order_of_set(each, values):
                return
            if _NEEDS_A_CALCULATOR.search(each.code):
                return
            if owner.call is not run.call and place_of(owner) == place_of(run):
                return  # In a recursion, "the second time that the line runs" has two meanings.
            places[place_of(owner)] = None
            # A `for` line or a helper's line is a step only the first time.
            is_new = (owner.call.file, each.step.line) not in followed
            followed.add((owner.call.file, each.step.line))
            is_own = owner.call is run.call
            if is_new or (is_own and each.statement.keyword != "for"):
                steps += 1 + len(_INNER_LOOP.findall(each.code))
        times[line.step.line] += 1
        yield Moment(line, times[line.step.line], steps, tuple(places), tuple(times))


def _is_a_whole_loop(line: Line) -> bool:
    """The rounds of a loop that is written on one line are not recorded."""
    statement = line.statement
    return statement.keyword in ("for", "while") and statement.body.start <= statement.last


def _to_follow(run: Run, line: Line) -> Iterator[tuple[Run, Line]]:
    """The line, after those of its calls. Nobody need follow the calls that only word a message."""
    if not _only_prints(line):
        for inner in line.runs:
            for each in inner.lines:
                yield from _to_follow(inner, each)
    yield run, line


def _only_prints(line: Line) -> bool:
    return line.code.startswith("print(") and not (line.step.changed or line.step.error)


def _which_time(run: Run, moment: Moment) -> str:
    number = moment.line.step.line
    is_only = sum(line.step.line == number for line in run.lines) == 1
    return "" if is_only else f" for the {_TIMES[moment.time - 1]} time"


def _values_held(run: Run, moments: list[Moment], values: Values) -> Iterator[Finding]:
    for moment in moments:
        line, number = moment.line, moment.line.step.line
        is_heading = line.statement.keyword == "for" and line.step.condition
        if moment.time > len(_TIMES) or (line.statement.keyword and not is_heading):
            continue
        if line.code.startswith("return"):
            continue
        when = f"Just after line {number} has run{_which_time(run, moment)}"
        for name in line.step.changed:
            for label, now in _new_values(
                name, line.before.get(name), line.step.variables[name], values
            ):
                if called := _called(label, line):
                    question = f"{when}, what does {called} hold?"
                    yield Finding("value", number, question, *values.as_answer(now), moment)


def _new_values(name: str, before: int | None, now: int, values: Values) -> list[tuple[str, int]]:
    """The variable itself or, if it holds an object or a dictionary, the parts that are new."""
    if now == before:
        return []
    if before is None or not (parts := values.named_parts(now)):
        return [(name, now)]
    old = dict(values.named_parts(before))
    return [
        each
        for label, part in parts
        for each in _new_values(name + label, old.get(label), part, values)
    ]


def _called(name: str, line: Line) -> str:
    """A variable's name can give its value away to someone who has not read the code."""
    target = _SETS_NAMES.match(line.code)
    names = re.findall(r"\w+", target[1] or target[2]) if target else []
    assigned = set(re.findall(r"(\w+) *:?=(?!=)", line.code)) & line.step.variables.keys()
    if name in names[: len(_TIMES)] and assigned <= {*names}:
        place = f"{_TIMES[names.index(name)]} " if len(names) > 1 else ""
        return f"the {place}variable that it sets"
    return f"`{name}`" if re.search(rf"\b{re.escape(name)}(?!\w)", line.code) else ""


def _branches_taken(run: Run, moments: list[Moment]) -> Iterator[Finding]:
    """Each run of `if` and `elif` lines, with the line that they lead to."""
    tests: list[Moment] = []
    for moment in moments:
        line = moment.line
        if _TEST.match(line.code):
            tests.append(moment)
            continue
        chain, tests = tests, []
        if not chain or _UNCLEAR.match(line.code) or chain[0].time > len(_TIMES):
            continue
        start = chain[0].line.step.line
        is_plain = all(each.line.step.condition is not None for each in chain)
        # People differ on whether a loop's heading runs again after its last round.
        if is_plain and line.step.line > chain[-1].line.step.line:
            question = (
                f"After line {start} has run{_which_time(run, chain[0])}, which line of "
                f"{_name(run)} runs next, not counting lines that start with `if`, `elif` "
                "or `else`?"
            )
            reached = chain[-1]._replace(steps=chain[-1].steps + 1)
            yield Finding("next", start, question, str(line.step.line), "a line number", reached)


def _last_of_their_sort(run: Run, last: Moment) -> Iterator[Finding]:
    """These questions name no line, so nobody can count on from one without reading the code."""
    if any(line.code.startswith(("def ", "class ")) for line in run.lines):
        return  # A reader would count the inner function's lines too.
    numbers = {}
    for line in run.lines:
        if _TEST.match(line.code):
            numbers["tests", "`if` or `elif`"] = line.step.line
        elif opening := _OPENING.match(line.code):
            numbers["next", f"`{re.sub(' ?=', ' =', opening[0])}`"] = line.step.line
    for (kind, start), number in numbers.items():
        verb = "is tested" if kind == "tests" else "runs"
        question = f"{OF_THE_LINES} {_name(run)} that start with {start}, which {verb} last?"
        yield Finding(kind, run.start.line, question, str(number), "a line number", last)


def _counts(run: Run, last: Moment) -> Iterator[Finding]:
    """How often each line runs, in a loop or in a helper that is called several times."""
    followed = list(run.all_lines())
    calls = Counter(place_of(inner) for _, line in followed for inner in line.runs)
    # The code does not say how often the library calls a method, to sort for instance.
    unknown = {
        place_of(owner)
        for _, line in followed
        for inner in line.runs
        if _only_prints(line) or _is_called_back(inner, line)
        for owner, _ in inner.all_lines()
    }
    loops = {line.statement for line in run.lines if line.statement.keyword in ("for", "while")}
    counts: Counter[tuple[str, int]] = Counter()
    for owner, line in followed:
        number, place = line.step.line, place_of(owner)
        if owner is run:
            repeats = any(loop.last < number < loop.body.stop for loop in loops)
        else:
            repeats = calls[place] > 1 and place not in unknown
        if repeats and not (_UNCLEAR.match(line.code) or _STEERS_A_LOOP.match(line.code)):
            counts[owner.call.file, number] += 1
    for (file, number), count in counts.items():
        where = "" if file == run.call.file else f" of {file}"
        question = f"During this call, how many times does line {number}{where} run?"
        line_asked = run.start.line if where else number
        if count <= _MOST_COUNTED:
            yield Finding("loop", line_asked, question, str(count), "a number", last)


def _is_called_back(inner: Run, line: Line) -> bool:
    """Whether more than the line's own operators, or its own words, may have made the call."""
    name = inner.call.function.rpartition(".")[2]
    is_named = re.search(rf"\b{name}\b", line.code) and not re.search(r"\bkey *=", line.code)
    return not is_named and bool(_CALLS_BACK.search(line.code))


def _outcomes(run: Run, last: Moment, values: Values) -> Iterator[Finding]:
    assert run.end
    number = run.start.line
    if run.end.result is not None:
        answer = values.as_answer(run.end.result)
        yield Finding("result", number, "What does the call return?", *answer, last)
    shown = [line.step for _, line in run.all_lines() if line.step.printed]
    is_followed = not any(line.runs and _only_prints(line) for _, line in run.all_lines())
    if shown and is_followed and not shown[-1].asked:
        printed = "".join(step.printed for step in shown).splitlines()[-1]
        if len(printed) <= 30 and re.fullmatch(r"(?!True|False)[!-~]+( [!-~]+)*", printed):
            question = "What is the last line that it prints?"
            yield Finding("result", number, question, printed, PRINTED, last)
    for name in run.call.parameters:
        before, after = run.start.variables.get(name), last.line.step.variables.get(name)
        if before is None or after is None or not values[before].identity:
            continue
        if values[before].identity == values[after].identity:
            for label, now in _new_values(name, before, after, values):
                question = f"What does `{label}` hold when the call ends?"
                yield Finding("result", number, question, *values.as_answer(now), last)


def _name(run: Run) -> str:
    return run.call.file if run.call.function == "<module>" else f"`{run.call.function}`"


def held_by_arguments(run: Run, values: Values) -> list[int]:
    return [at for name in run.call.parameters for at in values.within(run.start.variables[name])]


def given(run: Run, values: Values) -> list[str]:
    """Sentences that say how the call begins."""
    arguments = {name: run.start.variables[name] for name in run.call.parameters}
    identities = [values[each].identity for each in arguments.values() if values[each].identity]
    if len(set(identities)) < len(identities):
        raise CannotAsk  # Two names for one object would look like two objects.
    code = " ".join(line.code for _, line in run.all_lines())
    facts = [f"`{name}` is {values.described(each, code)}" for name, each in arguments.items()]
    if run.call.function == "<module>":
        sentences = [f"{run.call.file} is run."]
    else:
        sentences = [f"{_name(run)} is called{': ' if facts else ''}{'; '.join(facts)}."]
    sentences += values.beyond_names(held_by_arguments(run, values))
    if typed := [f"`{text}`" for _, line in run.all_lines() for _, text in line.step.asked]:
        sentences.append(f"The user types {', then '.join(typed)}.")
    return sentences


def _uses_order_of_set(line: Line, values: Values) -> bool:
    """The order of a set is a matter of chance."""
    results = [
        (run.call.function.rpartition(".")[2], run.end and run.end.result) for run in line.runs
    ]
    held = [*line.before.items(), *results]
    held += [part for _, each in line.before.items() for part in values.attributes(each)]
    names = frozenset(name for name, each in held if each and values[each].kind == "set")
    return bool(names or "{" in line.code or "set" in line.code) and _loops_over(line.code, names)


@lru_cache(maxsize=256)
def _loops_over(code: str, sets: frozenset[str]) -> bool:
    statement = re.sub(r"^el(?=if)", "", code)
    try:
        tree = ast.parse(f"{statement} pass" if code.endswith(":") else statement)
    except SyntaxError:
        return True
    for parent in ast.walk(tree):
        called = getattr(getattr(parent, "func", None), "id", "")
        if isinstance(parent, _KEEP_NO_ORDER) or called in _IGNORE_ORDER:
            continue
        if isinstance(parent, ast.Attribute) and parent.attr != "pop":
            continue
        for node in ast.iter_child_nodes(parent):
            named = getattr(node, "func", node)
            is_set = getattr(named, "id", getattr(named, "attr", "")) in {*sets, "set", "frozenset"}
            is_callee = node is getattr(parent, "func", None)
            if (is_set and not is_callee) or isinstance(node, (ast.Set, ast.SetComp)):
                return True
    return False
