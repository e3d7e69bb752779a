"""Runs small programs under the recorder."""

from pathlib import Path
from textwrap import dedent

from cardlab.runtime.pictures import Pictures
from cardlab.runtime.program import GuardedProgram, Program
from cardlab.runtime.recording.recorder import Recorder

DICE = Pictures(
    r"(red|blue) [1-6]", abbreviations={"r": "red ", "b": "blue "}, objects=["{colour} {pips}"]
)


def recorded(source, line, answers=(), given=None, **options):
    """Runs `line` with the names of `source`. Gives the record, the program and any trouble."""
    program = GuardedProgram(Program({"work.py": dedent(source).lstrip()}, given or {}), Path.cwd())
    trouble = None
    with program.running():
        program.console.begin(answers)
        with Recorder(program.program, program.console, pictures=DICE, **options) as recorder:
            try:
                exec(f"from work import *\n{line}", {})
            except BaseException as error:
                trouble = program.trouble(error)
    return recorder.record(), program.program, trouble
