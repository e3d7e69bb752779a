"""Stands in for the package gradescope-utils, so that tests written for it run unchanged."""

import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any

Test = Callable[..., object]
Decorator = Callable[[Test], Test]


def install() -> None:
    decorators = dict.fromkeys(("number", "tags"), _ignored) | {
        "weight": _weight,
        "hide_errors": _hide_errors,
        "visibility": _visibility,
        "leaderboard": _leaderboard,
        "partial_credit": _partial_credit,
    }
    contents: dict[str, dict[str, Any]] = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.decorators": decorators,
        ".autograder_utils.files": {"check_submitted_files": _missing_files},
    }
    for path, names in contents.items():
        name = f"gradescope_utils{path}"
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(names, __path__=[])
        if path:
            package, _, member = name.rpartition(".")
            setattr(sys.modules[package], member, module)


def _noting(**facts: object) -> Decorator:
    def decorate(test: Test) -> Test:
        vars(test).update(facts)
        return test

    return decorate


def _ignored(*arguments: object) -> Decorator:
    return _noting()


def _weight(points: float) -> Decorator:
    return _noting(weight=float(points))


def _hide_errors(message: str = "This test failed.") -> Decorator:
    return _noting(says_only=str(message))


def _visibility(when: str) -> Decorator:
    return _hide_errors() if when == "hidden" else _noting()


def _leaderboard(*arguments: object, **options: object) -> Decorator:
    def decorate(test: Test) -> Test:
        return wraps(test)(lambda self: test(self, set_leaderboard_value=lambda value: None))

    return decorate


def _partial_credit(points: float) -> Decorator:
    raise ValueError("@partial_credit cannot be used, as a test earns all its points or none")


def _missing_files(paths: Iterable[str], base: str = "") -> list[str]:
    return [path for path in paths if not Path(path).is_file()]
