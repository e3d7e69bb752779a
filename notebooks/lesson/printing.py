"""Keeps a cell readable when the student's code prints a great deal."""

import contextlib
import io
import sys

MOST_CHARACTERS = 6000  # of printed text, for one cell
ENDING_CHARACTERS = 300


class Printer:
    """Passes on the beginning of what a cell prints and, when the cell ends, the last few lines."""

    @contextlib.contextmanager
    def one_cell(self):
        self.stream, self.room, self.ending = sys.stdout, MOST_CHARACTERS, ""
        try:
            yield
        finally:
            if len(self.ending) == ENDING_CHARACTERS:
                self.stream.write(" …\n(Much more was printed. Here is the end of it.)\n… ")
            self.stream.write(self.ending)

    def write(self, text):
        shown = text[: self.room]
        self.stream.write(shown)
        self.room -= len(shown)
        self.ending = (self.ending + text[len(shown) :])[-ENDING_CHARACTERS:]


printer = Printer()


class Dropped(io.TextIOBase):
    def write(self, text):
        return len(text)

    def reconfigure(self, **settings):
        """Programs call this to print suit symbols on Windows. A notebook has no need of it."""


def quietly():
    """Inside `with quietly():`, whatever is printed is dropped."""
    return contextlib.redirect_stdout(Dropped())
