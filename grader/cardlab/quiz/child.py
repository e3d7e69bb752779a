"""Asks a confined child for questions on one assignment."""

import json
from collections.abc import Mapping
from random import Random
from typing import Any

from cardlab.kit.quiz import Topic
from cardlab.runtime.questions.model import KINDS, Question, question_from
from cardlab.sandbox.sandbox import Action, Sandbox

_SECONDS = 2.0
_MOST_CHARACTERS = 20_000  # In one question, with its run.


class Child:
    """Student code may have written what the child says, so all of it is checked."""

    def __init__(self, sandbox: Sandbox, course: Mapping[str, Any], random: Random) -> None:
        self._sandbox, self._course, self._random = sandbox, course, random
        self.close = sandbox.close
        self.start_afresh()

    def start_afresh(self) -> None:
        """The modules will be imported again, and chance will fall otherwise."""
        self._sandbox.begin("", self._random.getrandbits(32))

    def questions(self, topic: Topic, topics: int) -> list[Question]:
        cases = topic.cases(self._random, topics)
        return self._ask("questions", cases=cases, seed=self._random.getrandbits(32))

    def confirmed(self, question: Question) -> Question | None:
        again = self._ask("confirm", question=question._asdict())
        return question._replace(run=again[0].run) if again else None

    def _ask(self, op: str, **data: object) -> list[Question]:
        reply = self._sandbox.ask(Action(op, data={**self._course, **data}, cpu=_SECONDS))
        if reply.trouble:
            self.start_afresh()
            return []
        try:
            return [self._checked(question_from(each)) for each in json.loads(reply.value)]
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            return []

    def _checked(self, question: Question) -> Question:
        sources = self._sandbox.contents.sources
        texts = [question.function, question.question, question.form, question.answer]
        texts += [*question.given, question.legend]
        texts += [text for row in question.run for text in (row.file, row.code, row.note)]
        numbers = [question.line, question.steps, question.depth]
        numbers += [number for row in question.run for number in (row.line, row.depth)]
        lengths = {file: sources[file].count("\n") + 1 for file in (question.file, *question.shown)}
        if not (
            question.kind in KINDS
            and all(type(text) is str for text in texts)
            and all(type(number) is int and 0 <= number < 100_000 for number in numbers)
            and type(question.guessable) is int
            and 0 <= question.guessable <= 3
            and all(row.depth < 40 for row in question.run)
            and all(
                type(number) is int and 0 < number <= lengths[file]
                for file, lines in question.shown.items()
                for number in lines
            )
            and len(json.dumps(question)) < _MOST_CHARACTERS
        ):
            raise ValueError
        return question
