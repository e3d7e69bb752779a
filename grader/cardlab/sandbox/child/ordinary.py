"""Runs a level's ordinary pytest or unittest files, with the runner of the student's own tests."""

import inspect
import io
import os
import re
import subprocess
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path, PurePath
from types import CodeType
from typing import Any

import pytest

from ...runtime.compiling import parse, statements
from ...runtime.console import MAX_OUTPUT, real_input
from ...runtime.imports import library_names
from ...runtime.pytest_internals import explain_asserts
from ...runtime.replacing import Replacement, replaced
from ...runtime.trouble import Stop, stopped_in, student_frames, text_of_object
from . import gradescope_utils
from .kit_importer import KitImporter
from .own_tests import warm_up
from .pytest_internals import limit_capsys, on_failed_comparison

_MAX_SHOWN = 1500
_PLAIN = (str, bytes, int, float, bool, type(None), list, tuple, dict, set)


class OrdinarySuite:
    def __init__(self, files: Mapping[str, str], importer: KitImporter, stop: Stop) -> None:
        """This does the slow work, so that none of it counts against a student's time."""
        self._files, self._importer, self._runner = files, importer, warm_up()
        self._compared: list[str] = []
        self._error: BaseException | None = None
        self._crash: BaseException | None = None  # Of a script that ran as if in its own process.
        gradescope_utils.install()
        on_failed_comparison(self._note_comparison)
        limit_capsys(
            MAX_OUTPUT, lambda: stop(stopped_in("output", student_frames(sys._getframe())))
        )
        for file, source in files.items():
            tree = parse(file, source)
            explain_asserts(tree, source, file)
            importer.tests[file] = statements(file, tree)
            names = re.findall(r"^\s*(?:from|import) (\w+)", source, re.MULTILINE)
            if "mock" in source:
                names.append("unittest.mock")
            for name in names:
                if name.partition(".")[0] in library_names():
                    with suppress(ImportError):
                        import_module(name)

    def replacements(self) -> list[Replacement]:
        return [(subprocess, "run", self._run_program(subprocess.run))]

    def tests_in(self, file: str) -> list[dict[str, Any]]:
        names = self._runner.collect(file)
        if unbound := self._importer.unbound_in(sys.modules[PurePath(file).stem]):
            raise next(iter(unbound.values()))
        return [_facts(name, item) for name, item in zip(names, self._runner.items, strict=True)]

    def run(self, file: str, name: str, after_earlier: bool) -> bool:
        """True if the test passes, and False if it is skipped. A failure is raised."""
        self._error = self._crash = None
        names = self._runner.collect(file)
        unbound = self._importer.unbound_in(sys.modules[PurePath(file).stem])
        if name not in names:
            raise unbound.get(re.split(r"[:\[]", name)[0]) or LookupError("the test has no case")
        index = names.index(name)
        # A missing name fails here, or a test that expects any exception would pass on a NameError.
        function = inspect.unwrap(getattr(self._runner.items[index], "function", print))
        if missing := _names_in(getattr(function, "__code__", None)) & unbound.keys():
            raise unbound[min(missing)]
        if after_earlier:
            for earlier in range(index):
                with suppress(BaseException):
                    self._runner.run(earlier)
        self._compared, self._crash = [], None
        try:
            return self._runner.run(index, is_last=True)
        except BaseException as error:
            self._error = error
            raise self._crash or error from None

    def outputs_of(self, files: list[str]) -> list[str]:
        """Runs these files' tests, and gives the paths that were overwritten before any read."""
        is_output: dict[str, bool] = {}

        def audit(event: str, args: Any) -> None:
            if event == "open" and isinstance(args[0], (str, PurePath)):
                is_output.setdefault(os.path.relpath(args[0], home), bool(args[2] & os.O_TRUNC))

        home = Path.cwd()
        sys.addaudithook(audit)
        for file in files:
            for name in self._runner.collect(file):
                self._importer.start_afresh(None)
                with suppress(BaseException):
                    self.run(file, name, after_earlier=False)
        return [PurePath(path).as_posix() for path in is_output if is_output[path]]

    def failure(self) -> list[Any]:
        """The last failure's file and line, the two values compared, and the test's variables."""
        file, line, compared, variables = "", 0, self._compared, {}
        for frame, number in traceback.walk_tb(self._error.__traceback__ if self._error else None):
            code = frame.f_code
            if code.co_filename in self._files and not code.co_name.startswith("<"):
                file, line = code.co_filename, number
                variables = {
                    name: _shown(value)
                    for name, value in frame.f_locals.items()
                    if type(value) in _PLAIN
                }
            elif "__unittest" in frame.f_globals and code.co_name == "assertEqual":
                compared = [_shown(frame.f_locals.get(name)) for name in ("first", "second")]
        return [file, line, compared, variables]

    def _note_comparison(self, operator: str, left: object, right: object) -> None:
        self._compared = [_shown(left), _shown(right)]

    def _run_program(self, other_programs: Any) -> Any:
        """No process can be started here, so `python FILE.py` is run within this one."""

        def run(args: Any, *, input: Any = None, check: bool = False, **options: Any) -> Any:
            words = args.split() if isinstance(args, str) else list(map(str, args))
            argv = words[next((n for n, word in enumerate(words) if word.endswith(".py")), 0) :]
            if not argv or argv == words or PurePath(argv[0]).name not in self._importer.files:
                return other_programs(args, **options)
            typed = input.decode() if isinstance(input, bytes) else input or ""
            out = io.StringIO()
            err = out if options.get("stderr") == subprocess.STDOUT else io.StringIO()
            streams = {"argv": argv, "stdin": io.StringIO(typed), "stdout": out, "stderr": err}
            own = [(sys, name, value) for name, value in streams.items()]
            with replaced([*own, (sys.modules["builtins"], "input", real_input)]):
                status = self._status_of(PurePath(argv[0]).name)
            texts: list[Any] = [out.getvalue(), "" if err is out else err.getvalue()]
            if not any(map(options.get, ("text", "encoding", "universal_newlines"))):
                texts = [text.encode() for text in texts]
            result = subprocess.CompletedProcess(args, status, *texts)
            if check:
                result.check_returncode()
            return result

        return run

    def _status_of(self, file: str) -> int:
        try:
            self._importer.run_file(file, "__main__")
        except SystemExit as ending:
            if ending.code is None or isinstance(ending.code, int):
                return ending.code or 0
            print(ending.code, file=sys.stderr)
        except Exception as error:
            self._crash = error
            print(f"Traceback:\n{type(error).__name__}: {text_of_object(error)}", file=sys.stderr)
        else:
            return 0
        return 1


def _facts(name: str, item: pytest.Item) -> dict[str, Any]:
    function = getattr(item, "function", None)
    given = getattr(getattr(item, "callspec", None), "params", {})
    return {
        "name": name,
        "docstring": inspect.cleandoc(getattr(function, "__doc__", None) or ""),
        "parameters": {key: [str(value), _shown(value)] for key, value in given.items()},
        "weight": getattr(function, "weight", None),
        "says_only": getattr(function, "says_only", ""),
    }


def _names_in(code: object) -> set[str]:
    if not isinstance(code, CodeType):
        return set()
    return set(code.co_names).union(*map(_names_in, code.co_consts))


def _shown(value: object) -> str:
    """The value's repr, without any address, which would differ from run to run."""
    try:
        return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value)[: 2 * _MAX_SHOWN])
    except Exception:  # The student's own __repr__ has failed.
        return f"<{type(value).__name__}>"
