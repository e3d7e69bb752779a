"""Turns whatever stopped an experiment into a short, kind note: where, what, and what to do."""

import linecache
import re
import traceback
from html import escape

from cardlab.runtime import outline
from cardlab.runtime.explain import crash_warning, explain
from cardlab.runtime.mending.suspects import evident_mend, explain_mend
from lesson.drawing import Picture
from lesson.student_code import Advice, assignment, my

INSTALL = "python -m pip install jupyterlab ipywidgets matplotlib pytest"
AGAIN = "Then save the file and run this cell again."


def note(title, text, code="", tone="next"):
    """A box with a heading. `Backticks` in the text mark code."""

    def marked(words):
        return re.sub("`(.+?)`", r"<code>\1</code>", escape(words))

    html = f"<b>{marked(title)}</b>"
    html += f"<pre>{escape(code)}</pre>" if code else ""
    html += f"<div>{marked(text)}</div>" if text else ""
    plain = "\n".join(part for part in (title, code, text) if part)
    return Picture(f'<div class="note {tone}">{html}</div>', plain)


def note_on(error):
    if isinstance(error, Advice):
        return note("One thing first", str(error))
    if isinstance(error, KeyboardInterrupt):
        return note("Stopped", "You stopped this cell. Run it again whenever you like.")
    if isinstance(error, ModuleNotFoundError) and error.name in INSTALL.split():
        text = "Type that in a terminal, then start JupyterLab again."
        return note(f"This picture needs {error.name}", text, INSTALL)
    trouble = assignment.program.trouble(error)
    said = explain(trouble, assignment.program.program)
    if mend := evident_mend(trouble, assignment.program.program):
        said = explain_mend(mend, assignment.program.program)
    if said.unwritten:
        return next_to_write(said.place)
    if said.place:
        title = f"Have a look at {assignment.name}/{said.place.file}, line {said.place.line}"
        return note(title, f"{in_one_line(said.message)} {AGAIN}", said.place.text, "look")
    text = "If you changed this cell, look at that line. If not, the next check cell can tell more."
    if isinstance(error, NameError) and trouble.name in dir(my):
        text = f"In a notebook, your `{trouble.name}` is called `my.{trouble.name}`."
    return note("This experiment stopped early", f"{said.message} {text}", cell_line(error), "look")


def in_one_line(message):
    """A message sets a line of code apart by indenting it. Here it goes in backticks."""
    return re.sub(r"\n    (.*)", r" `\1`", message)


def crash_notes(crashes):
    warnings = [crash_warning(crash, assignment.program.program) for crash in crashes]
    return [note("Careful", warning, tone="look") for warning in warnings if warning]


def next_to_write(place):
    source = assignment.program.program.sources[place.file]
    function = outline.definition_at(source, place.line)
    name = function.name.rpartition(".")[2] if function else place.file
    body = source.split("\n")[function.first : place.line] if function else []
    todo = re.search(r"TODO \w+", "\n".join(body))
    text = f"Find `{todo[0] if todo else name}`, and put your code in place of the `raise` on line"
    title = f"Next to write: `{name}` in {assignment.name}/{place.file}"
    return note(title, f"{text} {place.line}. {AGAIN}")


def cell_line(error):
    """The line of the notebook's own cell that was running."""
    lines = [
        linecache.getline(frame.f_code.co_filename, number).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__"
    ]
    return lines[-1] if lines else ""
