"""Checks your work, and tells you the one thing to do next.

python check.py                    how each level stands, and your next step
python check.py LEVEL              the same, for one level
python check.py LEVEL --step NAME  how one function or class stands
python check.py hint               a gentle hint; `hint 2` is a stronger one
python check.py watch              checks again whenever you save; Ctrl-C stops it
python check.py practice           questions on your own code, to practise tracing it
python check.py submit             builds submission.zip
"""

from __future__ import annotations

import re
import sys
import time
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Callable, NoReturn

from cardlab.checker.advice import notes_on_files, warnings_on_code
from cardlab.checker.course import CannotCheck, CourseFolder, LevelManifest, Step, read_course
from cardlab.checker.results import DONE, WAITING, WRONG, StepResult, next_result
from cardlab.checker.submit import ZIP_NAME, pack
from cardlab.checker.terminal.commands_to_type import check_command, how_to_install_pytest
from cardlab.checker.terminal.folder import restore_missing_files
from cardlab.checker.terminal.printing import YELLOW, say
from cardlab.checker.terminal.report import Report
from cardlab.checker.terminal.worker import check_apart

_ACTIONS = ("hint", "watch", "practice", "submit")


def main(folder: str, arguments: Sequence[str]) -> int:
    """Returns 0 if all is well, 1 if there is work left, and 2 if nothing could be checked."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = ArgumentParser(
        "check.py",
        usage="python check.py [LEVEL] [hint | watch | practice | submit] [--step NAME]",
        description=__doc__,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("words", nargs="*", help="a level, and hint, watch, practice or submit")
    parser.add_argument("--step", metavar="NAME", help="a function or class")
    options = parser.parse_intermixed_args(arguments)
    words = [word.lower() for word in options.words if word.lower() != "level"]
    if "help" in words:
        parser.print_help()
        return 0
    try:
        return _run(Path(folder), words, options.step)
    except CannotCheck as problem:
        say(str(problem))
    except BrokenPipeError:  # the program that was reading the output, such as head, has ended
        sys.stdout = None
    except OSError as error:
        say(f"A file could not be used: {error}.", "Close programs that have it open.")
    except KeyboardInterrupt:
        say("", "Stopped.")
        return 0 if "watch" in words else 130
    return 2


def _run(root: Path, words: list[str], step_name: str | None) -> int:
    course = read_course(root)
    names = [level.name.lower() for level in course.levels]
    for word in words:
        if word not in [*names, *_ACTIONS] and not (word.isdecimal() and "hint" in words):
            choices = ", ".join([*(level.name for level in course.levels), *_ACTIONS])
            raise CannotCheck(f"check.py does not know {word!r}. In this folder, try: {choices}.")
    if not course.levels:
        raise CannotCheck(f"There is no level in {root}. Unpack the whole of the course's zip.")
    if not _has_pytest():
        raise CannotCheck(how_to_install_pytest())
    if "submit" in words:
        return _submit(root, course.levels)
    chosen = [level for level in course.levels if level.name.lower() in words]
    levels = chosen or course.levels
    if "practice" in words:
        from cardlab.checker.terminal.practice import practise  # It is slow to import.

        return practise(_read_and_print_notes(root, levels), levels)
    steps = _steps(levels, step_name)

    def check_once() -> int:
        course = _read_and_print_notes(root, levels)
        results = check_apart(course, steps)
        report = Report(course, results, warnings_on_code(course, levels))
        if "hint" in words:
            counts = [int(word) for word in words if word.isdecimal() and word not in names]
            again = [level.name for level in chosen] + (["--step", step_name] if step_name else [])
            report.hints(max([1, *counts]), again)
        elif step_name:
            report.steps()
        else:
            report.overview()
        _point_to_earlier_levels(course, levels, next_result(course, results))
        return 0 if "hint" in words or all(result.state == DONE for result in results) else 1

    return _watch(root, check_once) if "watch" in words else check_once()


def _read_and_print_notes(root: Path, levels: Sequence[LevelManifest]) -> CourseFolder:
    notes = list(restore_missing_files(root, read_course(root), levels))
    course = read_course(root)
    for note in notes + notes_on_files(course, levels):
        say(f"Note: {note}", "", style=YELLOW)
    return course


def _submit(root: Path, levels: Sequence[LevelManifest]) -> int:
    course = _read_and_print_notes(root, levels)
    package, partial = pack(course), root / f".{ZIP_NAME}.partial"
    partial.write_bytes(package.zipped)
    partial.replace(root / ZIP_NAME)
    results = check_apart(course, _steps(levels, None))
    Report(course, results, warnings_on_code(course, levels)).submission(package)
    say("", "Nothing has been sent yet. Upload this file where your instructor asks:")
    say(f"    {root / ZIP_NAME}", "If you change your work, build the zip again.")
    return 0


def _point_to_earlier_levels(
    course: CourseFolder, checked: Sequence[LevelManifest], result: StepResult | None
) -> None:
    """Names an unfinished earlier level, which may be the real cause of the failing step."""
    if not result or result.state not in (WRONG, WAITING):
        return
    if result.comes_first or (result.failed and result.failed.explanation.cause):
        return  # The cause has been named already.
    needs = map(course.level, course.level(result.step.level).needs)
    steps = [step for level in needs if level not in checked for step in level.steps]
    if cause := next_result(course, check_apart(course, steps)):
        say("", f"Level {cause.step.level} is not finished, and that may be the cause. Start with:")
        say(f"    {check_command(cause.step.level)}")


def _has_pytest() -> bool:
    # Importing pytest here would double the wait.
    spec = find_spec("_pytest")
    if not spec or not spec.origin:
        return False
    version = Path(spec.origin).with_name("_version.py")
    return not (version.exists() and re.search(rb"version = '[1-6]\.", version.read_bytes()))


def _steps(levels: Sequence[LevelManifest], name: str | None) -> list[Step]:
    steps = [step for level in levels for step in level.steps]
    matching = [step for step in steps if not name or step.answers_to(name)]
    if not matching:
        choices = ", ".join(dict.fromkeys(step.name for step in steps))
        raise CannotCheck(f"There is no step {name!r}. Choose from: {choices}.")
    return matching


def _watch(root: Path, check_once: Callable[[], int]) -> NoReturn:
    checked = previous = None
    while True:
        # Some editors save by removing a file and writing it anew, so wait for two equal readings.
        files = read_course(root).files
        if files == previous and files != checked:
            checked = files
            say("", f"{time.strftime(' %H:%M:%S '):-^79}", "Checking...", "")
            check_once()
            say("", "Watching: save a file to check again. Press Ctrl-C to stop.")
        previous = files
        time.sleep(0.25)
