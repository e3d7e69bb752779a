"""What every notebook starts with. You never need to read or change this package."""

import ast
import contextlib
import os
import subprocess
import sys

from lesson.drawing import RANKS, SUITS, Face, display, show
from lesson.notes import crash_notes, note, note_on
from lesson.printing import quietly
from lesson.student_code import COURSE, Advice, assignment, my

__all__ = ["begin", "cards", "check", "quietly", "show"]

FACES = {face.short(): face for face in (Face(rank, suit) for suit in SUITS for rank in RANKS)}


@contextlib.contextmanager
def experiment(report=display):
    """Run something on the student's files as they are now, and explain whatever stops it."""
    try:
        with assignment.running() as new_crashes:
            yield
    except BaseException as error:
        report(note_on(error))
    else:
        for warning in crash_notes(new_crashes):
            report(warning)


class EveryCellAnExperiment(ast.NodeTransformer):
    """Puts each cell inside `with experiment():`, so that cells can be plain Python."""

    def visit_Module(self, cell):
        if not cell.body:
            return cell
        last = cell.body[-1]
        if isinstance(last, ast.Expr):  # Jupyter shows a last value only outside any block
            last.value = ast.Call(ast.Name("_show_value", ast.Load()), [last.value], [])
        wrapped = ast.parse("with _experiment(): pass")
        wrapped.body[0].body = cell.body
        return ast.fix_missing_locations(wrapped)


def begin(folder):
    """Connect this notebook to one of the assignment folders, and return `my`."""
    from IPython import get_ipython

    assignment.name = folder
    shell = get_ipython()
    shell.push({"_experiment": experiment, "_show_value": shell.displayhook}, interactive=False)
    if not any(isinstance(step, EveryCellAnExperiment) for step in shell.ast_transformers):
        shell.ast_transformers.append(EveryCellAnExperiment())
    if (COURSE / folder).is_dir():
        text = f"The experiments use your files in `{folder}/`, as you last saved them."
        display(note("Ready", text, tone="good"))
    else:
        text = f"Unpack the whole zip, and keep `notebooks/` beside `{folder}/`."
        display(note("Your files are not here", text, tone="look"))
    return my


def cards(text):
    """cards("QC 10H") is a list of two of your Cards: the Queen of Clubs and the 10 of Hearts."""
    made = []
    for word in text.upper().replace(",", " ").split():
        if word not in FACES:
            raise Advice(f"`{word}` is not a card. Write the rank, then the suit: `QC`, `10H`.")
        rank, suit = FACES[word]
        if assignment.name == "acey_deucey":
            made.append(my.Card(rank, suit))
        else:
            made.append(my.Card(my.Suit[suit.upper()], my.Rank(RANKS.index(rank) + 2)))
    return made


def check(level, step=None):
    """Show what check.py says about one step of a level, or about the whole level."""
    words = ["check.py", level, *(["--step", step] if step else [])]
    if not (COURSE / "check.py").is_file():
        raise Advice("`check.py` is missing. Copy it from the course's zip, beside `notebooks/`.")
    done = subprocess.run(
        [sys.executable, *words],
        cwd=COURSE,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    tone = "good" if done.returncode == 0 else "next"
    display(note(f"python {' '.join(words)}", "", done.stdout.strip("\n"), tone))
