"""Writes a class of messy submissions, one folder each, for the benchmark.

python tools/messy_class.py OUT --size 30

Each starts as one of the model-written correct programs. A seeded draw then gives it mistakes of
logic, slips of the keyboard, unfinished work and, now and then, a function that runs away.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from slips import correct_programs, every_slip, sample

from cardlab.files import write_whole
from cardlab.kit.load import load_kit
from cardlab.kit.model import Kit
from cardlab.marking.helpers import changed_copies
from cardlab.runtime.outline import Definition, code_lines, definitions, indentation
from cardlab.stage.model import Submission, Work

# A student's number of each is drawn from these.
_MISTAKES = (0, 1, 2, 3, 3, 4, 5, 6)
_SLIPS = (0, 0, 1, 1, 2)
_UNWRITTEN = (0, 0, 0, 1, 3)
_RUNAWAYS = (
    "while True: pass",
    "while True: print('still going')",
    "while True: globals().setdefault('seen', []).append([0] * 1000)",
)
_RUNAWAY_IN = 8  # One student in so many has one.
_UNSTARTED_IN = 5  # One in so many has not begun the last assignment.

Files = dict[tuple[str, str], str]  # Each source, by its assignment and name.


def students(kit: Kit, size: int) -> Iterator[dict[str, str]]:
    """Each one's files, by path. A larger class begins with the same students."""
    styles = list(correct_programs(kit).values())
    for number in range(1, size + 1):
        pick, style = random.Random(number), styles[number % len(styles)]
        files = {
            (name, file): f"{source}\n_SAMPLE = {number}\n"
            for name, work in style.work.items()
            for file, source in work.sources.items()
        }
        if number % _UNSTARTED_IN == 0:
            last = kit.assignments[kit.levels[-1].assignment]
            files |= {(last.name, file): stub for file, stub in last.starter.items()}
        for _ in range(pick.choice(_MISTAKES)):
            _add_mistake(files, pick)
        for _ in range(pick.choice(_UNWRITTEN)):
            _begin_a_function_with("raise NotImplementedError", files, pick)
        if number % _RUNAWAY_IN == 0:
            _begin_a_function_with(_RUNAWAYS[number // _RUNAWAY_IN % len(_RUNAWAYS)], files, pick)
        _add_slips(files, style, pick)
        readme = f"Name: Sample Student {number}\nID: sample{number:03}\n"
        yield {"/".join(path): source for path, source in files.items()} | {"readme.txt": readme}


def _functions(files: Files) -> list[tuple[tuple[str, str], Definition]]:
    return [
        (path, each)
        for path, source in files.items()
        for each in definitions(source)
        if each.kind == "def" and code_lines(source)[each.first - 1].endswith("):")
    ]


def _add_mistake(files: Files, pick: random.Random) -> None:
    while True:
        path, function = pick.choice(_functions(files))
        if copies := list(filter(_compiles, changed_copies(files[path], function))):
            files[path] = pick.choice(copies)
            return


def _begin_a_function_with(line: str, files: Files, pick: random.Random) -> None:
    path, function = pick.choice(_functions(files))
    lines = files[path].split("\n")
    body = next(text for text in lines[function.first :] if text.strip())
    lines.insert(function.first, " " * indentation(body) + line)
    files[path] = "\n".join(lines)


def _add_slips(files: Files, style: Submission, pick: random.Random) -> None:
    work = {
        name: Work({file: text for (its, file), text in files.items() if its == name})
        for name in style.work
    }
    slips = list(every_slip({"": replace(style, work=work)}))
    for slip in pick.sample(sample(slips, 1, pick.randrange(1000)), pick.choice(_SLIPS)):
        lines = files[slip.assignment, slip.file].split("\n")
        lines[slip.line - 1] = slip.text
        files[slip.assignment, slip.file] = "\n".join(lines)


def _compiles(source: str) -> bool:
    try:
        compile(source, "", "exec")
    except SyntaxError:
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path, help="a new folder")
    parser.add_argument("--size", type=int, default=30)
    args = parser.parse_args()
    for number, files in enumerate(students(load_kit(), args.size), 1):
        for path, text in files.items():
            write_whole(args.out / f"sample{number:03}" / path, text)


if __name__ == "__main__":
    main()
