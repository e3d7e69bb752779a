"""Plays each failed test's lines again under the recorder, to show the student their own run.

This happens when every verdict is settled, and in children of its own, so it changes no mark. Only
lines that the student is shown are recorded, and only with none of our code standing in.
"""

import json
from collections.abc import Collection, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Any

from cardlab.kit.model import Level
from cardlab.marking.model import FailingCase, Outcome, Outcomes
from cardlab.marking.showing import tidied
from cardlab.runtime.difference import difference
from cardlab.runtime.explain import Explanation, explain, explain_wrong_result
from cardlab.runtime.pictures import Pictures
from cardlab.runtime.recording.findings import (
    Findings,
    StoredNone,
    function_to_record,
    is_endless,
    is_whole,
    may_be_recorded,
)
from cardlab.runtime.recording.record import Function
from cardlab.runtime.recording.trace import MAX_ROWS, Row, Trace, last_answer_shown, rows_beside
from cardlab.sandbox.channel import Reply
from cardlab.sandbox.launcher import Launcher
from cardlab.sandbox.sandbox import Action, Runaways, Sandbox

_MOST_RECORDED = 4  # Of a test's last few actions that the student is shown.
_MAX_TEXT = 400


def with_runs_shown(
    outcomes: Outcomes, levels: Sequence[Level], launcher: Launcher, pictures: Pictures
) -> dict[str, dict[str, Outcome]]:
    """The same verdicts, with a trace and any known cause for each failure.

    `levels` are all of one assignment's, whether or not they were marked.
    """
    with ExitStack() as stack:
        replays = _Replays(stack, launcher, pictures, *_sound_and_folded(outcomes, levels))
        return {
            level: {test: replays.shown(outcome) for test, outcome in tests.items()}
            for level, tests in outcomes.items()
        }


def _sound_and_folded(
    outcomes: Outcomes, levels: Sequence[Level]
) -> tuple[set[Function], set[Function]]:
    """The functions that passed all their tests unaided, and those that failed none."""
    judged, failing, unmarked = set(), set(), set()
    for level in levels:
        for test in level.criteria:
            functions = {(test.file, name) for name in test.judges}
            judged |= functions
            if not (outcome := outcomes.get(level.name, {}).get(test.id)):
                unmarked |= functions
            elif outcome.status != "passed" or outcome.rescued:
                failing |= functions
    return judged - failing - unmarked, judged - failing


class _Replays:
    def __init__(
        self,
        stack: ExitStack,
        launcher: Launcher,
        pictures: Pictures,
        sound: Collection[Function],
        folded: Collection[Function],
    ) -> None:
        self._stack, self._launcher, self._pictures = stack, launcher, pictures
        self._sound, self._folded = sound, folded
        self._sandboxes: dict[int, Sandbox] = {}  # One for each version of the student's files.
        self._unstoppable: set[Function] = set()  # Nobody waits for these a second time.

    def shown(self, outcome: Outcome) -> Outcome:
        case, outcome = outcome.case, replace(outcome, case=None)
        if not case or outcome.status != "failed":
            return outcome
        findings = self._findings(case, outcome.message)
        if case.trouble:
            said = explain(case.trouble, case.program, *case.checked, findings, self._sound)
        else:
            said = Explanation(outcome.message, outcome.place)
            results = outcome.expected, outcome.actual
            said = explain_wrong_result(said, *results, case.program, *case.checked, findings)
        return replace(
            outcome,
            message=tidied(said.message),
            place=said.place,
            cause=said.cause,
            trace=findings.trace,
            difference=difference(outcome.expected, outcome.actual, self._pictures),
        )

    def _findings(self, case: FailingCase, message: str) -> Findings:
        only = function_to_record(case.checked, case.trouble, case.contents.sources, self._folded)
        if not (case.script.shown and may_be_recorded(case.trouble)) or only in self._unstoppable:
            return Findings()
        sandbox, endless = self._sandbox(case), is_endless(case.trouble)
        sandbox.begin(case.checked[0], case.script.seed)
        options = {
            "pictures": self._pictures.without_style(),
            "only": only,
            "folded": list(self._folded),
            "endless": endless,
        }
        sandbox.ask(Action("prepare to record", data=options))
        recorded = set(map(id, case.script.shown[-_MOST_RECORDED:]))
        exchanges = list(case.script.exchanges)
        while exchanges and recorded.isdisjoint(map(id, exchanges[-1][0])):
            exchanges.pop()
        for actions, first_reply in exchanges:
            reply = sandbox.ask(
                *(each._replace(op="record") if id(each) in recorded else each for each in actions)
            )
            if reply.ended:
                self._unstoppable.add(only)
                return Findings()
            if not (_is_alike(reply, first_reply) or is_endless(first_reply.trouble)):
                return Findings()  # The record would be of some other run than the one that failed.
        extent = rows_beside(message), last_answer_shown(message)
        try:
            findings, is_cut = _decoded(sandbox.ask(Action("findings", data=extent)).value, case)
        except (ValueError, TypeError, LookupError, RecursionError):
            return Findings()
        return findings if is_whole(is_cut, case.trouble) else Findings()

    def _sandbox(self, case: FailingCase) -> Sandbox:
        if id(case.contents) not in self._sandboxes:
            # As if something had run away already, so that no call gets extra time.
            runaways = Runaways(statements=list(case.skipped), files={""})
            sandbox = Sandbox(self._launcher, case.contents, runaways)
            self._sandboxes[id(case.contents)] = self._stack.enter_context(closing(sandbox))
        return self._sandboxes[id(case.contents)]


def _is_alike(one: Reply, other: Reply) -> bool:
    kinds = [reply.trouble and (reply.trouble.kind, reply.trouble.type) for reply in (one, other)]
    is_same_value = repr(one.typed) == repr(other.typed)
    return kinds[0] == kinds[1] and is_same_value and one.screens == other.screens


def _decoded(text: str, case: FailingCase) -> tuple[Findings, bool]:
    """The findings, and whether the record was cut. Student code could forge any part of them."""
    trace, lines_run, stored_none, is_cut = json.loads(text)
    if trace:
        title, rows = trace
        rows = tuple(Row(*_checked(row, str, int, int, str, str)) for row in rows[:MAX_ROWS])
        if not all(
            0 <= row.depth <= 40 and (not row.line or row.file in case.program.sources)
            for row in rows
        ):
            raise ValueError
        trace = Trace(_checked([title], str)[0], rows) if any(row.line for row in rows) else None
    if stored_none:
        stored_none = StoredNone(*_checked(stored_none, str, int, str, str))
        if stored_none.file not in case.program.sources:
            raise ValueError
    lines = frozenset((file, line) for file, line in lines_run)
    return Findings(trace or None, lines, stored_none or None), bool(is_cut)


def _checked(values: Sequence[Any], *kinds: type) -> list[Any]:
    if tuple(map(type, values)) != kinds:
        raise ValueError
    return [each[:_MAX_TEXT] if type(each) is str else each for each in values]
