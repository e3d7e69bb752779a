"""Records the student's code: a failed hidden test's lines, or the calls of a quiz."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ...runtime.console import Console
from ...runtime.pictures import Pictures
from ...runtime.program import Program
from ...runtime.questions.examiner import Examiner
from ...runtime.questions.model import Case, question_from
from ...runtime.recording.findings import findings_of
from ...runtime.recording.record import Record
from ...runtime.recording.recorder import Recorder
from .leftovers import Leftovers


class Recording:
    def __init__(self, start: Mapping[str, Any], console: Console, leftovers: Leftovers) -> None:
        self._program = Program(start["sources"], given=dict.fromkeys(start["kit"], ""))
        self._console, self._leftovers = console, leftovers

    def prepare(
        self, pictures: dict[str, Any], only: list[str], folded: list[list[str]], endless: bool
    ) -> None:
        self._record, self._pictures = Record(), Pictures(**pictures)
        self._new_recorder = partial(
            Recorder,
            self._program,
            self._console,
            pictures=self._pictures,
            only=(only[0], only[1]),
            folded={(file, name) for file, name in folded},
            endless=endless,
        )

    @contextmanager
    def recorded(self) -> Iterator[None]:
        """Lines that make no call of the chosen function leave the earlier record in place."""
        recorder = self._new_recorder()
        try:
            with self._leftovers.overlooking(), recorder:
                yield
        finally:
            if (record := recorder.record()).steps:
                self._record = record

    def findings(self, rows: int, last_answer: list[str] | None) -> str:
        """As JSON, with whether the record was cut."""
        found = findings_of(self._record, self._program.sources, self._pictures, rows, last_answer)
        return json.dumps(
            [found.trace, sorted(found.lines_run), found.stored_none, self._record.cut]
        )

    def questions(self, cases: list[Any], seed: int, **course: Any) -> str:
        """As JSON. So is the list that `confirmed` gives, which has one question or none."""
        with self._leftovers.overlooking():
            found = self._examiner(**course).questions([Case(*c) for c in cases], Random(seed))
        return json.dumps([each._asdict() for each in found])

    def confirmed(self, question: dict[str, Any], **course: Any) -> str:
        with self._leftovers.overlooking():
            again = self._examiner(**course).confirmed(question_from(question))
        return json.dumps([again[0]._asdict()] if again else [])

    def _examiner(self, starter: dict[str, str], pictures: dict[str, Any]) -> Examiner:
        program = replace(self._program, starter=starter)
        return Examiner(program, self._console, Pictures(**pictures))
