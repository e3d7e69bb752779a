"""Answers a quiz's question without the recorder: it reads the words, as a student would, and runs
a copy of the code in which every statement reports itself."""

import ast
import builtins
import re
import sys
from collections import deque
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from pathlib import Path
from random import Random

from cardlab.runtime.program import GuardedProgram
from cardlab.runtime.replacing import replaced

TIMES = ["first", "second", "third", "fourth", "fifth"]
SUPPOSE = r"Suppose, .*? that the (first |last )?`(.+?)` on line (\d+) were `(.+?)`\. "


def answers_by_other_means(question, program, folder):
    """The answer for every call that begins as the question says."""
    changed = program.sources[question["file"]].split("\n")
    if supposed := re.match(SUPPOSE, question["question"]):
        which, old, number, new = supposed.groups()
        code = changed[int(number) - 1].partition("  #")[0]
        before, _, after = code.rpartition(old) if which == "last " else code.partition(old)
        changed[int(number) - 1] = before + new + after
    reporter = Reporter(question, program, "\n".join(changed), Path(folder))
    setup, _, call = question["case"][0].rpartition("\n")
    with reporter.running(), replaced([(builtins, "REPORT", reporter)]):
        exec(setup, scope := {})
        reporter.is_on = True
        with suppress(Exception):  # A question may be about the lines before an error.
            exec(call, scope)
    given = " ".join(question["given"])
    calls = [each for each in reporter.calls if all(fact in given for fact in each["facts"])]
    words = question["question"].removeprefix(supposed[0] if supposed else "")
    return {_answer(words, call, question["file"], changed) for call in calls}


def _answer(words, call, file, lines):
    time = re.search(r"for the (\w+) time", words)
    time = TIMES.index(time[1]) if time else None
    own = call["own"]
    if count := re.fullmatch(
        r"During this call, how many times does line (\d+)( of (.+))? run\?", words
    ):
        return str(call["all"].count((count[3] or file, int(count[1]))))
    if words.endswith("start with `if` or `elif`, which is tested last?"):
        return str([n for n in own if re.match(r"\s*(el)?if\b", lines[n - 1])][-1])
    if start := re.search(r"start with `(.+)`, which runs last", words):
        opening = re.escape(start[1].replace(" ", "")) + "(?!=)" * start[1].endswith("=")
        return str([n for n in own if re.match(opening, lines[n - 1].replace(" ", ""))][-1])
    if words == "What does the call return?":
        return call["result"]
    if words == "What is the last line that it prints?":
        return call["printed"].splitlines()[-1]
    if name := re.fullmatch(r"What does `(.+)` hold when the call ends\?", words):
        return call["end"][name[1]]
    number = int(re.search(r"line (\d+) has run", words)[1])
    assert time is not None or own.count(number) == 1, "it must say which time is meant"
    if "runs next" in words:
        start = [place for place, line in enumerate(own) if line == number][time or 0]
        return str(next(n for n in own[start:] if not re.match(r"\s*(el)?if\b", lines[n - 1])))
    if named := re.search(r"what does `(.+)` hold", words):
        name = named[1]
    else:
        place = re.search(r"the (\w+ )?variable that it sets", words)[1] or "first"
        names = re.findall(r"\w+", lines[number - 1].strip().removeprefix("for "))
        name = names[TIMES.index(place.strip())]
    return call["after"][number][time or 0][name]


class Reporter(GuardedProgram):
    def __init__(self, question, program, changed, folder):
        super().__init__(replace(program, starter={}), folder)
        self._file, self._name = question["file"], question["function"].rpartition(".")[2]
        self._changed, self._stack = ast.parse(changed), []
        self.calls, self.is_on = [], False

    def tree_of(self, file):
        tree = ast.parse(self._texts[file])
        for function in [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]:
            if file not in self.program.sources:
                continue
            if (file, function.name) != (self._file, self._name):
                function.body = _reporting(function.body, file)
                continue
            (changed,) = (
                node
                for node in ast.walk(self._changed)
                if isinstance(node, ast.FunctionDef) and node.lineno == function.lineno
            )
            choice = _statement(
                "if REPORT.is_on:\n REPORT.enter(locals())\n"
                " try: pass\n finally: REPORT.leave(locals())"
            )
            choice.body[1].body, choice.orelse = _reporting(changed.body, file), function.body
            function.body = [choice]
        return ast.parse(ast.unparse(tree))

    def enter(self, variables):
        facts = [
            fact
            for name, each in variables.items()
            if name != "__class__"
            for fact in _facts(name, each)
        ]
        call = {"facts": facts, "own": [], "all": [], "after": {}, "result": "None"}
        self._stack.append((sys._getframe(1), call, self.console.mark()))
        self.calls.append(call)

    def leave(self, variables):
        _, call, mark = self._stack.pop()
        call.update(end=_state(variables), printed=self.console.since(mark, 10_000)[0])

    def before(self, file, line):
        for frame, call, _ in self._stack:
            call["all"].append((file, line))
            if frame is sys._getframe(1):
                call["own"].append(line)

    def after(self, line, variables):
        for frame, call, _ in self._stack:
            if frame is sys._getframe(1):
                call["after"].setdefault(line, []).append(_state(variables))

    def returning(self, value):
        for frame, call, _ in self._stack:
            if frame is sys._getframe(1):
                call["result"] = written(value)
        return value


def _statement(code):
    return ast.parse(code).body[0]


def _reporting(body, file):
    new = []
    for node in body:
        before = _statement(f"REPORT.before({file!r}, {node.lineno})")
        after = _statement(f"REPORT.after({node.lineno}, locals())")
        if not isinstance(node, ast.FunctionDef):
            for part in ("body", "orelse", "finalbody"):
                if getattr(node, part, None):
                    setattr(node, part, _reporting(getattr(node, part), file))
        if isinstance(node, ast.Return) and node.value:
            node.value = ast.Call(_statement("REPORT.returning").value, [node.value], [])
        if isinstance(node, ast.For):
            node.body = [after, *node.body, before]
        new += [before, node] if hasattr(node, "body") else [before, node, after]
    return new


def _attributes(thing):
    is_object = hasattr(thing, "__dict__") and not (_card(thing) or isinstance(thing, Enum))
    found = vars(thing).items() if is_object else ()
    return {name.replace("_Card__", "__"): each for name, each in found}


def _facts(name, thing):
    parts = [each for each in _attributes(thing).values() if not isinstance(each, Random)]
    return [written(each) for each in parts] or [f"`{name}` is `{written(thing)}`"]


def _state(variables):
    state = {name: written(each) for name, each in variables.items()}
    for name, thing in variables.items():
        state |= {f"{name}.{part}": written(each) for part, each in _attributes(thing).items()}
    return state


def _card(thing):
    """The short name of a card, unless its name is only worked out from a value."""
    if type(thing).__name__ != "Card" or hasattr(thing, "_Card__value"):
        return ""
    stored = thing._asdict() if isinstance(thing, tuple) else None
    names = getattr(thing, "__dict__", None) or thing.__slots__
    stored = stored or {name.lstrip("_"): getattr(thing, name) for name in names}
    rank = str(stored.get("rank") or stored["name"])
    return (rank if rank.isdigit() else rank[0]) + str(stored["suit"])[0]


def written(thing):
    if name := _card(thing):
        return name
    if isinstance(thing, (list, tuple, deque)):
        inside = ", ".join(map(written, thing))
        if isinstance(thing, tuple):
            return f"({inside}{',' if len(thing) == 1 else ''})"
        return f"[{inside}]" if isinstance(thing, list) else f"deque([{inside}])"
    if isinstance(thing, Enum):
        return f"{type(thing).__name__}.{thing.name}"
    return repr(thing) if isinstance(thing, (int, float, str, range, type(None))) else "an object"
