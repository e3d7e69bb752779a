"""The only private parts of pytest that the students' side uses. It works from pytest 7 on."""

from __future__ import annotations

import ast
from contextlib import suppress
from importlib import import_module
from typing import Any

import pytest
from _pytest.assertion.rewrite import rewrite_asserts


class TestFile(pytest.Module):
    """A test file that is imported by its plain name, and so through the student's Importer."""

    __test__ = False

    def _getobj(self) -> Any:
        return import_module(self.path.stem)


class OwnTestFile(TestFile):
    """The student's tests get the fixtures of their conftest.py, but never its hooks."""

    def _getobj(self) -> Any:
        module = super()._getobj()
        with suppress(ImportError, SyntaxError):
            for name, thing in vars(import_module("conftest")).items():
                # pytest 8.4 changed how a fixture is marked.
                if {"_fixture_function_marker", "_pytestfixturefunction"} & set(dir(thing)):
                    vars(module).setdefault(name, thing)
        return module


def explain_asserts(tree: ast.Module, source: str, file: str = "") -> None:
    """Rewrite each assert so that, when it fails, it shows the values that it compared."""
    # Without a file name, pytest crashes where it would warn that an asserted tuple is always true.
    rewrite_asserts(tree, source.encode(), file)
