"""`grade`: picks the command, and turns its errors into a sentence and an exit status.

Slow imports are inside functions, so that a Ctrl-C during start-up is caught like any other.
"""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from cardlab import __version__
from cardlab.errors import GraderFault, UnusableInput

# Each module has a docstring, add_arguments(parser) and run(args) -> exit status.
COMMANDS = {
    "class": ("classroom", "grade a platform's download, or a folder of submissions"),
    "course": ("course", "write a course file: deadline, points and late policy"),
    "review": ("review", "share a graded class out to be marked by hand, and merge the marks"),
    "quiz": ("quiz", "make a paper check on each student's own code, and count its marks"),
    "handout": ("handout", "build the students' zip"),
    "workbench": ("workbench", "build the whole assignment as one web page"),
    "gradescope": ("gradescope", "build a Gradescope autograder"),
    "new": ("new", "make a kit from your own solution and tests"),
    "kit": ("kit", "copy the kit out, to edit it and grade with --kit"),
    "rebuild": ("rebuild", "rebuild a kit's starter/ after an edit"),
    "notebooks": ("notebooks", "open the notebooks against the solutions"),
    "verify": ("verify", "prove that a kit marks correctly"),
}
_NEWER = ("new", "quiz")  # Commands that an earlier release took for the name of a submission.
_STATUSES = """\
exit status: 0 graded, whatever the score; 2 unusable input or a wrong call;
1 a fault of the grader, or a failed verify"""


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _dispatch(list(sys.argv[1:] if argv is None else argv))
        finally:
            _flush_output()
    except UnusableInput as error:
        return _fail(str(error), 2)
    except GraderFault as error:
        return _fail(f"no score was given, because of a fault in the grader or its kit. {error}", 1)
    except BrokenPipeError:  # whatever reads the output, such as `head`, has had enough
        return 2
    except OSError as error:
        from cardlab.files import in_words

        return _fail(in_words(error), 2)
    except KeyboardInterrupt:
        return _fail("interrupted.", 130)
    except RuntimeError as error:
        # Before 3.12, Python wraps a Ctrl-C that comes while a class is being made.
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        return _fail("interrupted.", 130)


def _flush_output() -> None:
    """Output that cannot be written raises here, once, and not again as Python exits."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _dispatch(words: list[str]) -> int:
    from argparse import ArgumentParser, RawDescriptionHelpFormatter
    from importlib import import_module

    from cardlab.temporary import own_temporary_folder

    # A command makes little garbage, so searching for it often, or at exit, only costs time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    parser = ArgumentParser("grade", formatter_class=RawDescriptionHelpFormatter)
    if words and words[0] in COMMANDS and not _names_a_submission(words):
        parser.prog += f" {words[0]}"
        module = COMMANDS[words.pop(0)][0]
    else:
        module = "single"
        rows = "\n".join(f"  grade {name:<12}{about}" for name, (_, about) in COMMANDS.items())
        parser.epilog = f"other commands, each with its own --help:\n{rows}\n\n{_STATUSES}"
        parser.add_argument("--version", action="version", version=f"cardlab {__version__}")
    command = import_module(f"cardlab.commands.{module}")
    parser.description = command.__doc__
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(words)
    with own_temporary_folder():
        return int(command.run(args))


def _names_a_submission(words: list[str]) -> bool:
    """Whether the first word is the only path, and there is a submission of that name."""
    from argparse import ArgumentError, ArgumentParser
    from pathlib import Path

    if words[0] not in _NEWER or not Path(words[0]).exists() or {"-h", "--help"} & set(words):
        return False
    from cardlab.commands import single

    parser = ArgumentParser("grade", exit_on_error=False)
    single.add_arguments(parser)
    try:
        args, unknown = parser.parse_known_intermixed_args(words)
    except ArgumentError:
        return False
    return len(args.paths) == 1 and not unknown


def _fail(message: str, status: int) -> int:
    from cardlab.text import printable

    print(f"grade: {printable(message)}", file=sys.stderr)
    return status
