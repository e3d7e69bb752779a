"""Turns whatever stopped an experiment into a short, kind note: where, what, and what to do."""

import linecache
import re
import traceback
from html import escape
from pathlib import Path

from lesson_cards import Picture
from lesson_files import Advice, importer
from lesson_guard import AskedForInput, EndlessLoop, is_students

INSTALL = "python -m pip install jupyterlab ipywidgets matplotlib pytest"
AGAIN = "Then save the file and run this cell again."
TIPS = {
    AttributeError: "Check the spelling of the name after the dot, and what is in front of it.",
    IndexError: "Positions start at 0, so the last one is the length minus 1.",
    NameError: "Check the spelling. Inside a class, does it need `self.` in front?",
    RecursionError: "A function keeps calling itself. Should it call another, or use `super()`?",
    TypeError: "A function that has no `return` gives `None`. Is one missing?",
}


def note(title, text, code="", tone="next"):
    """A box with a heading. `Backticks` in the text mark code."""

    def marked(words):
        return re.sub("`(.+?)`", r"<code>\1</code>", escape(words))

    html = f"<b>{marked(title)}</b>"
    html += f"<pre>{escape(code)}</pre>" if code else ""
    html += f"<div>{marked(text)}</div>" if text else ""
    plain = "\n".join(part for part in (title, code, text) if part)
    return Picture(f'<div class="note {tone}">{html}</div>', plain)


def explain(error):
    if isinstance(error, NameError):
        for name, cause in importer.never_set.items():
            if f"'{name}'" in str(error):
                error = cause
    if isinstance(error, Advice):
        return note("One thing first", str(error))
    if isinstance(error, KeyboardInterrupt):
        return note("Stopped", "You stopped this cell. Run it again whenever you like.")
    if isinstance(error, ModuleNotFoundError) and error.name in INSTALL.split():
        text = "Type that in a terminal, then start JupyterLab again."
        return note(f"This picture needs {error.name}", text, INSTALL)
    if isinstance(error, SyntaxError) and error.filename:
        return unreadable(error)
    steps = list(traceback.walk_tb(error.__traceback__))
    own = [step for step in steps if is_students(step[0])]
    if own:
        return in_a_file(error, *own[-1])
    in_cell = [step for step in steps if step[0].f_globals.get("__name__") == "__main__"]
    code = source_line(*in_cell[-1]) if in_cell else ""
    text = "If you changed this cell, look at that line. If not, the next check cell can tell more."
    return note("This experiment stopped early", f"{described(error)} {text}", code, "look")


def source_line(frame, line):
    return linecache.getline(frame.f_code.co_filename, line).strip()


def short_name(file):
    return "/".join(Path(file).parts[-2:])


def described(error):
    if isinstance(error, AskedForInput):
        return "It calls `input()`, and here nobody is at the keyboard. Take that call out."
    if isinstance(error, EndlessLoop):
        return "This loop was still going after two seconds, so it was stopped. What should end it?"
    if isinstance(error, SystemExit):
        return "It calls `exit()`, which ends the whole program. Use `return` instead."
    said = " ".join(f"{type(error).__name__}: {error}".split())[:300].rstrip(": ")
    return f"Python says: `{said}`. {TIPS.get(type(error), '')}".strip()


def unreadable(error):
    place = short_name(error.filename) + (f", line {error.lineno}" if error.lineno else "")
    tip = "Look there and just above for a missing colon, bracket or quote, or uneven indentation."
    if re.search("utf-8|null bytes", error.msg):
        tip = "In your editor, choose to save the file with the encoding UTF-8."
    text = f"Python says: `{error.msg}`. {tip} {AGAIN}"
    return note(f"Python cannot read {place}", text, (error.text or "").strip(), "look")


def in_a_file(error, frame, line):
    file, function = frame.f_code.co_filename, frame.f_code.co_name
    if isinstance(error, NotImplementedError):
        body = "".join(linecache.getlines(file)[frame.f_code.co_firstlineno : line])
        todo = re.search(r"TODO \w+", body)
        place = f"`{todo[0]}`" if todo else f"`{function}`"
        text = f"Find {place}, and put your code in place of the `raise` on line {line}. {AGAIN}"
        return note(f"Next to write: `{function}` in {short_name(file)}", text)
    place = f"{short_name(file)}, line {line}"
    place += "" if function.startswith("<") else f", in `{function}`"
    text = f"{described(error)} When you have changed it, save and run this cell again."
    return note(f"Have a look at {place}", text, source_line(frame, line), "look")
