"""Chooses five questions that fit on a page, and are about as hard as anyone else's."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from random import Random
from typing import NamedTuple

from cardlab.quiz.sheet import Asked, code_of
from cardlab.runtime.questions.model import Question
from cardlab.stage.model import Work

QUESTIONS, FEWEST_KINDS = 5, 3
_STEPS = 32  # On a whole sheet.
_ROWS, _COLUMNS = 64, 60  # The room for code on a page.
_CHARACTERS = 1400  # The room for questions beside it.
_SWAPS = 300
_UNFIT = 1000  # The cost of a fault that no sheet may have.
_GUESSING = (0, 8, 36, 48)  # The cost of a question, by how guessable it is.
_USUAL_MOST = {"loop": 1, "tests": 1, "result": 1}  # of a kind; any other may appear twice

_Option = tuple[Asked, int]  # A question, with a bit set for each row of code that it needs.


class Demands(NamedTuple):
    kinds: int = FEWEST_KINDS
    may_repeat: bool = False  # Whether one question may be asked again, with another answer.


def choose(
    found: Sequence[Asked], work: Mapping[str, Work], random: Random, demands: Demands
) -> list[Asked]:
    """Swaps questions at random, and keeps each swap that does no harm. Empty if none will do."""
    if len(found) < QUESTIONS:
        return []
    # Each sort of question is drawn as often as any other, however many there are of it.
    by_sort: dict[object, list[_Option]] = {}
    for (name, each), rows in zip(found, _rows(found, work), strict=True):
        by_sort.setdefault((each.kind, each.function, each.guessable), []).append(
            ((name, each), rows)
        )
    sorts = list(by_sort.values())
    sheet = [random.choice(random.choice(sorts)) for _ in range(QUESTIONS)]
    cost = _cost(sheet, demands)
    for swap in range(_SWAPS):
        other = [*sheet]
        other[swap % QUESTIONS] = random.choice(random.choice(sorts))
        if (new_cost := _cost(other, demands)) <= cost:
            sheet, cost = other, new_cost
    chosen = [asked for asked, _ in sheet] if cost < _UNFIT else []
    return sorted(chosen, key=lambda asked: (asked[0], asked[1].file, asked[1].line))


def is_good(sheet: Sequence[Asked]) -> bool:
    """False for a sheet that more inputs might improve."""
    questions = [question for _, question in sheet]
    return _unevenness(questions) <= 5 and sum(each.guessable for each in questions) <= 5


def _unevenness(questions: Sequence[Question]) -> int:
    return abs(sum(each.steps for each in questions) - _STEPS)


def _rows(found: Sequence[Asked], work: Mapping[str, Work]) -> Iterator[int]:
    bits, used = {}, 0
    for file, lines in code_of(found, work).items():
        heights = {number: 1 + len(text) // _COLUMNS for number, text in lines}
        for number, height in {0: 2, **heights}.items():  # Line 0 is the file's heading.
            bits[file, number], used = (2**height - 1) << used, used + height
    for name, question in found:
        yield sum(bits[(name, f), n] for f, lines in question.shown.items() for n in {0, *lines})


def _cost(sheet: Sequence[_Option], demands: Demands) -> int:
    questions = [question for (_, question), _ in sheet]
    kinds, forms = [each.kind for each in questions], [each.form for each in questions]

    def repeats(values: set[object]) -> int:
        return QUESTIONS - len(values)

    rows = reduce(or_, (each for _, each in sheet)).bit_count()
    characters = len(
        "".join(t for each in questions for t in (*each.given, each.question)).replace("`", "")
    )
    unfit = (
        max(0, demands.kinds - len(set(kinds)))
        + max(0, rows - _ROWS + 9) // 10
        + max(0, characters - _CHARACTERS + 99) // 100
        + repeats({(each.question, each.answer) for each in questions})
    )
    alike = (
        repeats({(each.file, each.question) for each in questions})
        # A question names a line that runs, which would help with another on the same call.
        + repeats({each.case.code + str(each.case.typed) for each in questions})
        + repeats({str(each.given) for each in questions})
    )
    return (
        _UNFIT * unfit
        + (20 if demands.may_repeat else _UNFIT) * alike
        + 50 * max(0, FEWEST_KINDS - len(set(kinds)))
        + 2 * max(0, _unevenness(questions) - 2)
        + rows // 5
        + sum(
            _GUESSING[each.guessable] + 3 * max(0, 4 - each.steps) + 3 * each.depth
            for each in questions
        )
        + 6 * sum(max(0, kinds.count(kind) - _USUAL_MOST.get(kind, 2)) for kind in set(kinds))
        + 4 * repeats({(each.file, each.line) for each in questions})
        + 8 * max(0, max(map(forms.count, forms)) - 3)
        # Several questions on one function's lines give away how it is laid out.
        + 4 * repeats({(each.function, each.form) for each in questions})
        + 12 * repeats({each.answer for each in questions})
        + 2 * repeats({each.function for each in questions})
    )
