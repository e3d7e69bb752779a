"""Imports a student's files as the marking does.

Each top-level statement runs by itself, so stray code does not cost the definitions around it.
Each assignment's folder is loaded apart, so their helper modules may share a name.
"""

import __future__

import ast
import io
import os
import sys
from contextlib import contextmanager, redirect_stdout
from importlib.util import spec_from_file_location
from pathlib import Path

from .course import nodes_of, read_text


class Importer:
    def __init__(self, levels, guard):
        self.failures = {}  # name -> the error in the statement that should have defined it
        self._guard = guard
        self._folder = None
        self._set_aside = {level.folder: {} for level in levels}
        self._provided = {
            level.folder / file: text for level in levels for file, text in level.provided.items()
        }

    @contextmanager
    def inside(self, folder):
        folder = folder.resolve()
        if folder not in self._set_aside:
            yield
            return
        if folder != self._folder:
            self._move_to(folder)
        before = Path.cwd()
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)

    def _move_to(self, folder):
        if self._folder:
            for name, module in list(sys.modules.items()):
                file = str(getattr(module, "__file__", ""))
                if file.startswith(f"{self._folder}{os.sep}") and "site-packages" not in file:
                    self._set_aside[self._folder][name] = sys.modules.pop(name)
        sys.modules.update(self._set_aside[folder])
        sys.path[:] = [str(folder), *(p for p in sys.path if Path(p) not in self._set_aside)]
        self._folder = folder

    def find_spec(self, name, path=None, target=None):
        if not self._folder or "." in name:
            return None
        file = self._folder / f"{name}.py"
        if not (file.is_file() or file in self._provided):
            return None
        if name.startswith("test_") and _is_tidy(file):
            return None  # pytest loads it, so that a failed assert explains itself
        return spec_from_file_location(name, file, loader=self)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        file = Path(module.__file__)
        tree = ast.parse(self._provided.get(file) or read_text(file), str(file))
        flags = __future__.annotations.compiler_flag
        for node in _statements(tree):
            code = compile(ast.Module([node], []), str(file), "exec", flags)
            try:
                with redirect_stdout(io.StringIO()), self._guard.watching():
                    exec(code, vars(module))
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self.failures.update(dict.fromkeys(_names_defined(node), error))


def _is_tidy(file):
    """False for a test file that needs the tolerant treatment too."""
    try:
        ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return False
    return not any(map(_called_name, nodes_of(file)[0].body))


def _called_name(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return ast.unparse(node.value.func).rpartition(".")[2]
    return ""


def _statements(tree):
    for node in tree.body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            for name in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [name], 0), node)
        elif _called_name(node) != "main":  # it has only lost its guard
            yield node


def _names_defined(node):
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return [name.asname or name.name for name in node.names]
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return [node.name]
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
