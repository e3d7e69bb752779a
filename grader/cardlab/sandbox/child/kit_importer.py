"""The grader's importer: the student's files, with the kit's compiled code beside or in place."""

import ast
import marshal
from collections import defaultdict
from collections.abc import Mapping
from enum import EnumMeta
from functools import cache
from itertools import chain
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ...runtime.compiling import Statement, parse, statements, whole
from ...runtime.console import Console
from ...runtime.importer import Importer
from ...runtime.trouble import STUDENT_MARK
from .leftovers import Leftovers, Snapshot
from .parts import REACHED, with_marks
from .watch import Watch

_UNBOUND = "__unbound__"


def packed(file: str, source: str) -> str:
    """Kit code, as it is sent to the children that run student code: without its source."""
    return marshal.dumps(statements(file, parse(file, source))).hex()


@cache
def unpacked(code: bytes) -> list[Statement]:
    return list(marshal.loads(code))


class KitImporter(Importer):
    def __init__(
        self, start: Mapping[str, Any], console: Console, watch: Watch, leftovers: Leftovers
    ) -> None:
        self._watch, self._leftovers = watch, leftovers
        self._sources: dict[str, str] = start["sources"] | start["helpers"]
        self.reached: dict[str, None] = {}  # The parts of their files that have run.
        self._marks_parts: bool = start.get("marks_parts", False)
        self._theirs = cache(lambda file: statements(file, self._tree(file)))
        self._ours = {file: unpacked(code) for file, code in start["kit"].items()}
        self._grafts: dict[str, list[str]] = defaultdict(list)
        self._donors = {file: unpacked(code) for file, _, code in start["grafts"]}
        for file, name, _ in start["grafts"]:
            self._grafts[file].append(name)
        self._variants: list[dict[str, bytes]] = start["variants"]
        self._provided = set(start["provided"])
        self._endless_lines: list[tuple[str, int]] = start["skipped"]
        self._lines_to_skip: list[int] = []  # of the file that is being imported
        self._kept: dict[str, Snapshot] = {}
        self._whole = cache(lambda file: whole(file, self._tree(file)))
        self.tests: dict[str, list[Statement]] = {}  # The files of an ordinary hidden suite.
        files = [*self._sources, *self._ours, *chain.from_iterable(self._variants), *start["suite"]]
        super().__init__(Path(start["scratch"]), files, start["aliases"], console, start["scripts"])

    def start_afresh(self, variant: int | None) -> None:
        if not all(snapshot.still_holds() for snapshot in self._kept.values()):
            self._kept.clear()
        self.forget(keep=self._kept.keys())
        if variant is not None:
            self._ours |= {file: unpacked(code) for file, code in self._variants[variant].items()}

    def prepare(self, module: ModuleType, file: str) -> None:
        super().prepare(module, file)
        self.reached[file] = None
        vars(module)[REACHED] = self.reached
        if file in self.tests:
            del vars(module)[STUDENT_MARK]

    def unbound_in(self, module: ModuleType) -> dict[str, BaseException]:
        """The names that a test file lacks, each with the error that kept it from being defined."""
        return dict(vars(module).get(_UNBOUND, {}))

    def fill_whole(self, module: ModuleType, file: str) -> None:
        if file in self._sources and file not in self._ours and file not in self._donors:
            exec(self._whole(file), vars(module))
        else:
            self.fill(module, file)

    def fill(self, module: ModuleType, file: str) -> None:
        if file in self.tests:
            self._fill_with_tests(module, file)
        if file in self._sources:
            endless = [line for name, line in self._endless_lines if name == file]
            self._execute_without(endless, module, self._theirs(file))
        if file in self._ours:
            theirs = dict(vars(module))
            self._execute_without([], module, self._ours[file])
            _add_missing_members(module, theirs)
        if file in self._donors:
            donor = ModuleType(module.__name__)
            self.prepare(donor, file)
            self._execute_without([], donor, self._donors[file])
            for name in self._grafts[file]:
                _graft(name, donor, module)
        if file in self._provided:
            self._keep_if_only_enums(module)

    def run_statement(self, module: ModuleType, code: CodeType, lines: range) -> None:
        self._watch.restart()
        if self._lines_to_skip and any(line in lines for line in self._lines_to_skip):
            raise TimeoutError(f"line {lines.start} of {code.co_filename} does not finish")
        super().run_statement(module, code, lines)

    def saw_library(self, module: ModuleType) -> None:
        self._leftovers.track(module)

    def _tree(self, file: str) -> ast.Module:
        tree = parse(file, self._sources[file])
        return with_marks(file, tree) if self._marks_parts else tree

    def _fill_with_tests(self, module: ModuleType, file: str) -> None:
        """A name that cannot be defined fails only the tests that use it."""
        for _, _, names, code in self.tests[file]:
            try:
                exec(code, vars(module))
            except Exception as error:
                if not names or any(name in vars(module) for name in names):
                    raise
                for name in names:
                    self._unbound.setdefault(name, error)
                    vars(module).setdefault(_UNBOUND, {})[name] = error

    def _execute_without(self, lines: list[int], module: ModuleType, code: list[Statement]) -> None:
        outer, self._lines_to_skip = self._lines_to_skip, lines
        self.execute(module, code)
        self._lines_to_skip = outer
        self._watch.restart()

    def _keep_if_only_enums(self, module: ModuleType) -> None:
        """Making an enum takes longer than most tests, and a change to one is easy to see."""
        own = [item for name, item in vars(module).items() if not name.startswith("__")]
        if all(isinstance(item, EnumMeta) for item in own):
            self._kept[module.__name__] = Snapshot(module, *own, *chain.from_iterable(own))


def _graft(name: str, donor: ModuleType, module: ModuleType) -> None:
    """Put one of the kit's functions or methods in place of the student's own.

    A method that is named as "Basket.add as other" goes beside theirs, under that other name.
    """
    name, _, alias = name.partition(" as ")
    class_name, _, method = name.rpartition(".")
    if not class_name:
        vars(module)[name] = vars(donor)[name]
    elif isinstance(theirs := vars(module).get(class_name), type):
        ours = vars(donor).setdefault(f"our {class_name}", vars(donor).get(class_name))
        vars(donor)[class_name] = theirs  # for a method that names its own class
        function = vars(ours)[method]
        for cell in getattr(function, "__closure__", None) or ():  # and for super()
            if cell.cell_contents is ours:
                cell.cell_contents = theirs
        setattr(theirs, alias or method, function)


def _add_missing_members(module: ModuleType, theirs: Mapping[str, object]) -> None:
    """Where a kit class has replaced one of the student's, it gains that one's own helpers."""
    for name, old in theirs.items():
        new = vars(module).get(name)
        if isinstance(old, type) and isinstance(new, type) and new is not old:
            for member in vars(old).keys() - set(dir(new)):
                setattr(new, member, vars(old)[member])
