"""`my`: the student's own classes and functions, read again from their files after every edit."""

import __future__

import ast
import importlib
import linecache
import sys
from importlib.machinery import PathFinder
from pathlib import Path

from lesson_guard import STUDENT_MARK, loop_watch, quietly, watch_loops

COURSE = Path(__file__).resolve().parents[1]
MODULE_OF = {
    "solitaire": {
        "Suit": "suit",
        "Rank": "rank",
        "Card": "card",
        "Deck": "deck",
        "play_turn": "solitaire",
        "play": "solitaire",
        "main": "solitaire",
        "SortedCardDeck": "sorted_card_deck",
        "read_cards": "fixed_deck",
    },
    "acey_deucey": {
        "Card": "acey_card",
        "Deck": "acey_deck",
        "settle": "acey_deucey",
        "play": "acey_deucey",
        "main": "acey_deucey",
        "read_cards": "acey_fixed_deck",
    },
}
SOURCE_FILES = ["[!.]*.py", "[!.]*/[!.]*.py", "[!.]*/*/[!.]*.py"]  # with helpers in folders
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


class Advice(Exception):
    """An experiment cannot go on. The message tells the student why, and what to do."""


class Importer:
    """Imports the student's files one statement at a time.

    So a stray line at the bottom of a file, such as main(), does not cost what is defined in it.
    """

    def __init__(self):
        self.folder = None
        self.sources = {}
        self.imported = set()
        self.never_set = {}  # a variable's name -> the error in the line that should have set it

    def forget_if_edited(self):
        paths = [path for pattern in SOURCE_FILES for path in self.folder.glob(pattern)]
        sources = {path: path.read_bytes() for path in paths}
        if sources != self.sources:
            self.sources = sources
            self.never_set.clear()
            linecache.checkcache()
            importlib.invalidate_caches()
            while self.imported:
                sys.modules.pop(self.imported.pop(), None)

    def find_spec(self, name, path=None, target=None):
        place = self.folder.joinpath(*name.split("."))
        if not any(place in (file.with_suffix(""), *file.parents) for file in self.sources):
            return None
        spec = PathFinder.find_spec(name, [str(place.parent)])
        if spec.origin:  # a folder without __init__.py has no code to run
            spec.loader = self
        self.imported.add(name)
        return spec

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        file = module.__file__
        setattr(module, STUDENT_MARK, loop_watch)
        source = self.sources[Path(file)]
        if b"\0" in source:  # as in UTF-16; Python's own error would not name the file
            raise SyntaxError("the file holds null bytes", (file, None, None, None))
        tree = watch_loops(ast.parse(source, file))
        flags = compile(tree, file, "exec").co_flags & __future__.annotations.compiler_flag
        for statement in tree.body:
            try:
                with quietly():
                    exec(compile(ast.Module([statement], []), file, "exec", flags), vars(module))
            except BaseException as error:
                if isinstance(statement, DEFINITIONS) or isinstance(error, KeyboardInterrupt):
                    raise
                for target in getattr(statement, "targets", []):
                    self.never_set[ast.unparse(target)] = error


importer = Importer()


class StudentsCode:
    """my.Card is the Card in your card.py, my.Deck the Deck in your deck.py, and so on."""

    def __dir__(self):
        return list(MODULE_OF[importer.folder.name])

    def __getattr__(self, name):
        module_name = MODULE_OF[importer.folder.name].get(name)
        if module_name is None:
            raise AttributeError(f"there is no my.{name}; choose from {', '.join(dir(self))}")
        module = sys.modules.get(module_name)
        file = f"{importer.folder.name}/{module_name}.py"
        if module is None:
            if COURSE / file not in importer.sources:
                raise Advice(
                    f"`{file}` is missing. Copy it from the course's zip into that folder."
                )
            module = importlib.import_module(module_name)
        if not hasattr(module, name):
            raise Advice(f"`{file}` has no `{name}`. Check its spelling and its indentation.")
        return getattr(module, name)


my = StudentsCode()


def use_folder(name):
    importer.folder = COURSE / name
    importer.forget_if_edited()
    if importer not in sys.meta_path:
        sys.meta_path.insert(0, importer)
