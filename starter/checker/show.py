"""What check.py prints. Plain ASCII, without colours, so that every console shows it alike."""

import ast
import re
import textwrap

from .course import definition_of, is_stub, read_text
from .run import DONE, NOT_STARTED, UNCHECKED, WAITING, WRONG
from .terminal import check_command

_BAR = 12
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(*lines, indent=""):
    for line in lines:
        # A student's own text may hold codes that would steer the terminal.
        line = _CONTROL.sub(lambda code: repr(code[0])[1:-1], line)
        fits = len(line) < 80 or "  " in line or "\n" in line
        for part in [line] if fits else textwrap.wrap(line, 79 - len(indent)):
            print(f"{indent}{part}".rstrip(), flush=True)


def progress(results):
    levels = {result.level.name: result.level for result in results}
    titles = {name: f"Level {name}: {level.title}" for name, level in levels.items()}
    for name, title in titles.items():
        states = [result.state for result in results if result.level.name == name]
        done = states.count(DONE)
        filled = _BAR * done // len(states)
        words = f"{done} of {len(states)} steps done"
        if done == len(states):
            words = "all checks pass"
        elif set(states) == {NOT_STARTED}:
            words = NOT_STARTED
        width = max(map(len, titles.values()))
        say(f"{title:<{width}}  [{'#' * filled:.<{_BAR}}]  {words}")
    _warn(results)


def _warn(results):
    careful(warning for result in results for warning in result.warnings)


def careful(warnings):
    for warning in warnings:
        say("", f"Careful: {warning}")


def next_result(results):
    """The first unfinished step, in the assignment that the student is working on."""
    unfinished = [result for result in results if result.state != DONE]
    begun = {result.level.name for result in results if result.state in (DONE, WRONG, WAITING)}
    active = [result.level.assignment for result in unfinished if result.level.name in begun]
    choices = [result for result in unfinished if result.level.assignment in active[:1]]
    choices = choices or unfinished
    return next((r for r in choices if r.state != UNCHECKED), choices[0] if choices else None)


def next_step(results):
    result = next_result(results)
    if not result:
        say("", "Every check passes. Well done! The marking tries more cases than these, so read")
        say("the handout once more. To hand in:", f"    {check_command('submit')}")
        return
    say("", f"Next step: {_heading(result)}", "")
    say(*_details(result), indent="  ")
    say("", f"The rules:  {result.level.assignment}/{result.level.handout}")
    say(f"A hint:     {check_command(result.level.name, 'hint')}")


def steps(results):
    """A line for each step, and the details of the first that is unfinished."""
    for result in results:
        say(f"{result.step.name}: {result.state}")
        if result.state == DONE:
            say(*result.notes, indent="  ")
    _warn(results)
    if result := next_result(results):
        say("", _heading(result))
        say(*_details(result), indent="  ")


def hints(results, count, words):
    result = next_result(results)
    if not result:
        say("No hint is needed: every check passes.")
        return
    say(f"Your next step is {_heading(result)}", "")
    if result.state in (WRONG, WAITING):
        say(*_details(result), "", indent="  ")
    known = result.step.hints
    for number, hint in enumerate(known[:count], start=1):
        say(f"Hint {number} of {len(known)}: {hint}", "")
    if count < len(known):
        stronger = check_command(*words, "hint", str(count + 1))
        say("Try that first. For a stronger hint:", f"    {stronger}")
    else:
        handout = f"{result.level.assignment}/{result.level.handout}"
        say(f"There are no more hints. Work through the examples in {handout}.")
        say("If you are still stuck, ask your instructor, and show them what check.py says.")


def _heading(result):
    level, step = result.level, result.step
    where = f"{level.assignment}/{step.file}"
    lines = read_text(level.folder / step.file).split("\n")
    todos = [n for n, line in enumerate(lines, 1) if re.search(rf"TODO {step.todo}\b", line)]
    if function := definition_of(level, step):
        where += f", line {function.lineno}"
    elif step.todo and todos:
        where += f", line {todos[0]}"
    return f"{step.name}{f' (TODO {step.todo})' if step.todo else ''} in {where}"


def _details(result):
    if result.state == UNCHECKED:
        return ["Its public tests did not run. If you changed them, put the originals back."]
    if result.state != NOT_STARTED:
        return result.lines + result.notes
    function = definition_of(result.level, result.step)
    if not is_stub(function):
        return ["Not started. The handout and the TODO in that file say what to write."]
    task = (ast.get_docstring(function) or "").split("\n\n")[0].replace("\n", " ")
    return [f"Not started. {task}", "Write your code in place of `raise NotImplementedError`."]
