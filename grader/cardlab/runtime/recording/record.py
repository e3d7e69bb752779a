"""A recorded run, as plain data. A value is always given by its position in `Record.values`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

Function = tuple[str, str]  # A file, and a name with its class: ("basket.py", "Basket.add").


class Value(NamedTuple):
    """One value at one moment. A list that changes becomes a new Value with the same identity."""

    kind: str  # "plain", "list", "tuple", "set", "deque", "dict" or "object"
    text: str  # A plain value as Python writes it. For any other kind, the name of its class.
    parts: tuple[tuple[str, int], ...] = ()  # Each item or attribute: its label, and its value.
    size: int = 0  # How many parts there are. Only the first few dozen are kept.
    identity: int = 0  # The same for every name of one object. A plain value or a tuple has 0.
    name: str = ""  # What the kit's pictures call the value, if they draw it.
    module: str = ""  # The module that defines its class, if that is part of the program.


class Call(NamedTuple):
    file: str
    function: str  # With its class, as in "Basket.add". A script's own lines are "<module>".
    parameters: tuple[str, ...]
    caller: int | None  # The position in `Record.calls` of the call that made this one.
    caller_line: int  # The line of the caller that is waiting for this call, or 0.
    folded: bool  # Whether only the start and the end of the call were recorded.


class Step(NamedTuple):
    """Something that has just happened. A line's step comes after those of the calls it made."""

    kind: str  # "call", "line", "return", or "raise" for an error that ends the call
    call: int  # The position in `Record.calls`.
    line: int  # The first line of the statement. For a "call", the line of the `def`.
    variables: Mapping[str, int]  # All of the call's, afterwards, and the globals that it names.
    changed: tuple[str, ...] = ()  # The variables that are new or different since its last step.
    condition: bool | None = None  # Which way an `if` went, or whether a loop began a round.
    result: int | None = None  # What a "return" gave.
    error: str = ""  # What was raised here, whether or not it was then caught.
    printed: str = ""  # Everything shown since the step before, prompts included.
    asked: tuple[tuple[str, str], ...] = ()  # The prompt and the answer of each input().
    skipped: int = 0  # How many lines of a long loop ran unrecorded just before this step.


class Origin(NamedTuple):
    """How a test made a value: by calling a class of the student's, or a provided function."""

    module: str
    name: str  # The function's name, or "__init__" for a class.
    arguments: tuple[int, ...]
    value: int


@dataclass(frozen=True)
class Record:
    steps: tuple[Step, ...] = ()
    calls: tuple[Call, ...] = ()
    values: tuple[Value, ...] = ()
    origins: tuple[Origin, ...] = ()
    cut: bool = False  # Whether the run went on after the last step.

    def lines_run(self) -> frozenset[tuple[str, int]]:
        """The file and first line of every statement that ran, and of every `def` entered."""
        return frozenset((self.calls[step.call].file, step.line) for step in self.steps)
