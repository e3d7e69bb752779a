"""Checks your work, and tells you the one thing to do next.

python check.py                    how each level stands, and your next step
python check.py LEVEL              the same, for one level
python check.py LEVEL --step NAME  how one function or class stands
python check.py hint               a gentle hint; `hint 2` is a stronger one
python check.py watch              checks again whenever you save; Ctrl-C stops it
python check.py submit             builds submission.zip
"""

import re
import sys
import time
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from . import show
from .careful import warnings_about
from .course import ROOT, Problem, load_levels
from .folder import outside_packages, put_in_order
from .run import DONE, WAITING, WRONG, check
from .terminal import check_command, how_to_install_pytest

_ACTIONS = ("hint", "watch", "submit")


def main(arguments):
    """The exit status: 0 all is well, 1 there is work left, 2 nothing could be checked."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = ArgumentParser(
        "check.py",
        usage="python check.py [LEVEL] [hint | watch | submit] [--step NAME]",
        description=__doc__,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("words", nargs="*", help="a level, and hint, watch or submit")
    parser.add_argument("--step", metavar="NAME", help="a function or class")
    options = parser.parse_intermixed_args(arguments)
    words = [word.lower() for word in options.words if word.lower() != "level"]
    if "help" in words:
        parser.print_help()
        return 0
    try:
        return _obey(words, options.step)
    except Problem as problem:
        show.say(str(problem))
    except BrokenPipeError:  # whatever was reading the report has seen enough
        sys.stdout = None
    except OSError as error:
        show.say(f"A file could not be used: {error}.", "Close programs that have it open.")
    except KeyboardInterrupt:
        show.say("", "Stopped.")
        return 0 if "watch" in words else 130
    return 2


def _obey(words, step_name):
    everything = load_levels()
    names = [level.name.lower() for level in everything]
    numbers = [int(word) for word in words if word.isdecimal() and word not in names]
    for word in words:
        if word not in [*names, *_ACTIONS] and not (word.isdecimal() and "hint" in words):
            choices = ", ".join([*(level.name for level in everything), *_ACTIONS])
            raise Problem(f"check.py does not know {word!r}. In this folder, try: {choices}.")
    if not _has_pytest():
        raise Problem(how_to_install_pytest())
    chosen = [level for level in everything if level.name.lower() in words]
    levels = everything if "submit" in words or not chosen else chosen
    steps = _steps(levels, step_name)

    def look():
        for note in put_in_order(levels, everything) + outside_packages(levels):
            show.say(f"Note: {note}", "")
        if "submit" in words:
            from .submit import submit

            submit(levels)
            show.careful(warnings_about(levels, everything))
            return 0
        results = check(steps)
        if "hint" in words:
            again = [level.name for level in chosen] + (["--step", step_name] if step_name else [])
            show.hints(results, max([1, *numbers]), again)
        elif step_name:
            show.steps(results)
        else:
            show.progress(results)
            show.next_step(results)
        _point_to_earlier_levels(results, [level for level in everything if level not in levels])
        show.careful(warnings_about(levels, everything))
        return 0 if "hint" in words or all(result.state == DONE for result in results) else 1

    return _watch(look, levels) if "watch" in words else look()


def _point_to_earlier_levels(results, unchecked):
    """What looks like a mistake at this level may come from one that it builds on."""
    result = show.next_result(results)
    if not result or result.state not in (WRONG, WAITING):
        return
    needed = [level for level in unchecked if level.name in result.level.needs]
    if cause := needed and show.next_result(check(_steps(needed, None))):
        name = cause.level.name
        show.say("", f"Level {name} is not finished, and that may be the cause. Start with:")
        show.say(f"    {check_command(name)}")


def _has_pytest():
    # Importing pytest here would double the wait.
    spec = find_spec("_pytest")
    if not spec or not spec.origin:
        return False
    version = Path(spec.origin).with_name("_version.py")
    return not (version.exists() and re.search(rb"version = '[1-6]\.", version.read_bytes()))


def _steps(levels, name):
    steps = [(level, step) for level in levels for step in level.steps]
    if not steps:
        raise Problem(f"There is no level in {ROOT}. Unpack the whole of the course's zip.")
    matching = [(level, step) for level, step in steps if not name or step.answers_to(name)]
    if not matching:
        choices = ", ".join(dict.fromkeys(step.name for _, step in steps))
        raise Problem(f"There is no step {name!r}. Choose from: {choices}.")
    return matching


def _watch(look, levels):
    seen = None
    while True:
        if (now := _saved_times(levels)) != seen:
            time.sleep(0.2)  # some editors save by removing the file and writing it anew
            if now != _saved_times(levels):
                continue
            seen = now
            show.say("", f"{time.strftime(' %H:%M:%S '):-^79}", "Checking...", "")
            look()
            show.say("", "Watching: save a file to check again. Press Ctrl-C to stop.")
        time.sleep(0.2)


def _saved_times(levels):
    times = {}
    for folder in {level.folder for level in levels}:
        for path in folder.glob("*.py"):
            with suppress(OSError):
                times[path] = path.stat().st_mtime_ns, path.stat().st_size
    return times
