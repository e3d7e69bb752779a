"""`my`: the student's own classes and functions, read again from their files after every edit."""

import contextlib
import importlib
import sys
from pathlib import Path

from cardlab.checker.course import read_course
from cardlab.checker.work import work_in
from cardlab.runtime.program import GuardedProgram
from lesson.printing import printer

COURSE = Path(__file__).resolve().parents[2]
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


class Advice(Exception):
    """An experiment cannot go on. The message tells the student why, and what to do."""


class Assignment:
    """The folder that the notebook works on, and the program in it."""

    name = ""
    program = None
    is_running = False

    @contextlib.contextmanager
    def running(self):
        """Use the files as last saved. Gives a list that receives their top-level lines' errors."""
        crashes = []
        if self.is_running:  # a cell has pressed a button
            yield crashes
            return
        saved = work_in(read_course(COURSE), self.name).program
        if self.program is None or self.program.program != saved:
            self.program = GuardedProgram(saved, COURSE / self.name, echo=printer.write)
        self.is_running = True
        try:
            with printer.one_cell(), self.program.running():
                self.program.console.begin()
                yield crashes
        finally:
            self.is_running = False
            crashes += self.program.crashes
            self.program.crashes.clear()


assignment = Assignment()


class StudentsCode:
    """my.Card is the Card in your card.py, my.Deck the Deck in your deck.py, and so on."""

    def __dir__(self):
        return list(MODULE_OF[assignment.name])

    def __getattr__(self, name):
        module_name = MODULE_OF[assignment.name].get(name)
        if module_name is None:
            raise AttributeError(f"there is no my.{name}; choose from {', '.join(dir(self))}")
        if f"{module_name}.py" not in assignment.program.files:
            file = f"{assignment.name}/{module_name}.py"
            raise Advice(f"`{file}` is missing. Copy it from the course's zip into that folder.")
        return getattr(sys.modules.get(module_name) or importlib.import_module(module_name), name)


my = StudentsCode()
