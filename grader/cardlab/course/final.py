"""The final mark: one pure function of a student's facts and the course's rules.

Nothing here reads a file or the clock, or changes its arguments. The same facts therefore give the
same mark, in whatever order they became known.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

from cardlab.course.adjustments import adjusted, without_a_score
from cardlab.course.deadlines import Deadlines
from cardlab.course.facts import Attempt, Facts
from cardlab.course.lateness import Lateness
from cardlab.course.model import QUIZ, Course
from cardlab.course.parts import Part, sum_of
from cardlab.kit.model import LEVEL_POINTS
from cardlab.notice import Notice
from cardlab.score.model import FinalDate, FinalMark, LevelScore, Score
from cardlab.score.totals import exact_sum, is_left_out, ladder_of, with_totals
from cardlab.text import in_a_list, number


@dataclass(frozen=True)
class Mark:
    attempt: int  # the place in Facts.attempts of the attempt that counts
    score: Score | None  # with its kept levels and adjustments; None if it could not be graded
    final: FinalMark | None  # None if there is no score, and the instructor has set no mark
    late: bool  # after the student's own deadline, even if within the grace
    notices: tuple[Notice, ...]  # for the staff

    def report(self) -> Score:
        """The score with the final mark in it. Only work that was graded has one."""
        assert self.score and self.final
        return {**self.score, "final": self.final}


def mark(facts: Facts, course: Course) -> Mark:
    """The student's mark, with the lines that explain it."""
    return _Student(facts, course).mark()


def needs_earlier_attempts(facts: Facts, course: Course) -> bool:
    """Whether the scores of attempts before the latest can change the mark."""
    latest = facts.attempts[-1].score
    if course.attempt == "best":
        return True
    if not latest:
        return False
    levels = latest["levels"]
    lacks_work = any(is_left_out(each) or each.get("missing_files") for each in levels.values())
    return lacks_work or Deadlines(facts, course, levels).fall_in_turn


def kept_levels(facts: Facts, course: Course, attempt: int) -> dict[str, int]:
    """Each level that this attempt leaves out, with the earlier attempt whose mark it keeps."""
    return _Student(facts, course).kept_levels(attempt)


def rounded(mark: float | Decimal) -> float:
    """A mark as a gradebook takes it: two decimals, with a half rounded up."""
    return exact_sum([_exact(mark).quantize(Decimal("0.01"), ROUND_HALF_UP)])


class _Student:
    """Works out one student's mark. An attempt is named by its index in `facts.attempts`."""

    def __init__(self, facts: Facts, course: Course) -> None:
        self._facts, self._course, self._attempts = facts, course, facts.attempts
        self._scores = {
            place: with_totals(attempt.score, facts.adjustments)
            for place, attempt in enumerate(facts.attempts)
            if attempt.score
        }
        graded = [list(score["levels"]) for score in self._scores.values()]
        self._levels = graded[-1] if graded else list(course.levels)
        self._deadlines = Deadlines(facts, course, self._levels)

    def mark(self) -> Mark:
        counted = len(self._attempts) - 1
        if self._course.attempt == "best" and self._scores:
            # Of attempts that are worth the same, the latest counts.
            counted = max(reversed(self._scores), key=self._most_it_can_earn)
        if counted not in self._scores:
            return self._mark_without_a_score(counted)
        score, timed = self._score(counted), self._timed_attempts(counted)
        final = self._with_dates(sum_of(self._parts(counted)), self._attempts[counted])
        # These adjustments come after the choice of attempt, as a set mark makes all of them equal.
        final = adjusted(final, self._facts.adjustments)
        return Mark(counted, score, final, bool(self._late(timed)), self._notices(counted, timed))

    def _mark_without_a_score(self, counted: int) -> Mark:
        final = without_a_score(self._facts.adjustments, self._course.total_points(self._levels))
        # The work may be meant for any level, so the last deadline decides whether it is late.
        timed = {self._deadlines.last_level: counted}
        return Mark(counted, None, final, bool(self._late(timed)), self._notices(counted, timed))

    def _most_it_can_earn(self, attempt: int) -> Decimal:
        """An attempt that waits for a mark by hand is not ruled out while it could still win."""
        parts = self._parts(attempt)
        hopes = (replace(p, points=p.out_of) if p.points is None else p for p in parts)
        return sum((part.earned for part in hopes), Decimal())

    # Which attempt's work counts for each level.

    def kept_levels(self, attempt: int) -> dict[str, int]:
        kept = {}
        for name, level in self._scores[attempt]["levels"].items():
            if is_left_out(level) and (earlier := self._earlier_with(name, attempt)):
                is_best = self._course.attempt == "best"
                kept[name] = self._worth_most(name, earlier) if is_best else earlier[0]
        return kept

    def _earlier_with(self, name: str, attempt: int) -> list[int]:
        """The attempts before this one that hold work for the level, latest first."""
        return [
            place
            for place in reversed(self._scores)
            if place < attempt and not is_left_out(self._scores[place]["levels"][name])
        ]

    def _worth_most(self, name: str, attempts: Sequence[int]) -> int:
        return max(attempts, key=lambda place: self._version(name, place)[0].earned)

    def _version(self, name: str, attempt: int) -> tuple[Part, int]:
        """What the level earns in this attempt, and the attempt whose time it counts at.

        Where levels fall due in turn, each hand-in holds the earlier levels again. Handing in a
        later level must not make late the points that this level had already earned.
        """
        score = self._scores[attempt]["levels"][name]["score"]
        versions = [(self._level_part(name, score, attempt), attempt)]
        if self._deadlines.fall_in_turn and self._attempts[attempt].time:
            for place in self._earlier_with(name, attempt):
                then = self._scores[place]["levels"][name]["score"]
                versions.append((self._level_part(name, min(score, then), place), place))

        def merit(version: tuple[Part, int]) -> tuple[object, ...]:
            part, place = version
            return part.earned, part.points, -part.lateness.days, bool(self._attempts[place].time)

        return max(versions, key=merit)

    def _versions(self, attempt: int) -> dict[str, tuple[Part, int]]:
        kept = self.kept_levels(attempt)
        return {name: self._version(name, kept.get(name, attempt)) for name in self._levels}

    def _timed_attempts(self, attempt: int) -> dict[str, int]:
        """For each level whose lateness counts, the attempt whose time it counts at.

        A hand-in may hold the stubs of a level that is overdue or not due yet. A level that earns
        nothing is therefore left out, unless all earn nothing.
        """
        levels, versions = self._score(attempt)["levels"], self._versions(attempt)
        earning = [name for name, level in levels.items() if level["score"]]
        handed_in = [name for name, level in levels.items() if level["status"] == "graded"]
        counting = earning or handed_in or [self._deadlines.last_level]
        return {name: versions[name][1] for name in counting}

    # What an attempt earns.

    def _score(self, attempt: int) -> Score:
        score = self._scores[attempt]
        levels: dict[str, LevelScore] = dict(score["levels"])
        for name, place in self.kept_levels(attempt).items():
            told = f"This hand-in has no work for level {name}, which keeps the mark that it earned"
            told += f" {self._as_handed_in(place)}."
            levels[name] = {**self._scores[place]["levels"][name], "kept": told}
        ladder = ladder_of(score) if self._course.letters else []
        score = {**score, "levels": levels, "kit": {**score["kit"], "ladder": ladder}}
        return with_totals(score, self._facts.adjustments)

    def _parts(self, attempt: int) -> list[Part]:
        """What the attempt's mark is the sum of: levels, items marked by hand, and the quiz."""
        timed, levels = self._timed_attempts(attempt), []
        for name, (part, place) in self._versions(attempt).items():
            if place != attempt:
                part = replace(part, label=f"{part.label}, {self._as_handed_in(place)}")
            levels.append(part if name in timed else replace(part, lateness=Lateness()))
        # An item has no deadline of its own, so it is as late as the level that is least late.
        least_late = min(part.lateness for part in levels if part.name in timed)
        parts = [*levels, *self._item_parts(self._attempts[attempt], least_late)]
        return [*parts, self._quiz_part(parts, least_late)] if self._course.quiz_points else parts

    def _level_part(self, name: str, score: float, attempt: int) -> Part:
        worth = self._course.worth(name)
        label = f"{name}: {number(score)} of {LEVEL_POINTS}"
        lateness = self._deadlines.lateness(name, self._attempts[attempt])
        return Part(name, label, _exact(score) * worth / LEVEL_POINTS, worth, lateness)

    def _item_parts(self, attempt: Attempt, lateness: Lateness) -> Iterator[Part]:
        scores = {item["name"]: item["score"] for item in attempt.by_hand}
        for item in self._course.items:
            name, worth, score = item.name, _exact(item.points), scores.get(item.name)
            if score is None:
                yield Part(name, f"{name} (not marked by hand yet)", None, worth, lateness)
            else:
                yield Part(name, name, _exact(score), worth, lateness)

    def _quiz_part(self, others: Sequence[Part], lateness: Lateness) -> Part:
        worth, quiz = _exact(self._course.quiz_points), self._facts.quiz
        if not quiz:
            return Part(QUIZ, f"{QUIZ} (not sat or not marked yet)", None, worth, lateness)
        if quiz.asked:
            label = f"{QUIZ}: {quiz.right} of {quiz.asked} right"
            return Part(QUIZ, label, worth * quiz.right / quiz.asked, worth, lateness)
        # This leaves the student's percentage as it would be without the quiz.
        marked = [part for part in others if part.points is not None]
        share = sum(part.earned for part in marked) / _exact(sum(p.out_of for p in marked) or 1)
        label = f"{QUIZ}: not sat, so it earns the same share as the rest"
        return Part(QUIZ, label, _exact(rounded(worth * share)), worth)

    # What is said about the mark.

    def _as_handed_in(self, attempt: int) -> str:
        time = self._attempts[attempt].time
        return f"as handed in on {self._course.spoken(time)}" if time else "as handed in before"

    def _with_dates(self, final: FinalMark, attempt: Attempt) -> FinalMark:
        course, dates = self._course, list(self._deadlines.dates())
        if attempt.time:
            handed_in = FinalDate(label="Handed in", when=course.spoken(attempt.time))
            submitted = course.local(attempt.time).isoformat()
            return {**final, "submitted": submitted, "dates": [*dates, handed_in]}
        return {**final, "days_late": final["days_late"] or None, "dates": dates}

    def _late(self, timed: Mapping[str, int]) -> list[str]:
        attempts = self._attempts
        return [name for name, at in timed.items() if self._deadlines.is_late(name, attempts[at])]

    def _notices(self, counted: int, timed: Mapping[str, int]) -> tuple[Notice, ...]:
        notices = list(self._about_work_left_out(counted)) if counted in self._scores else []
        if counted == len(self._attempts) - 1 and self._replaced_work_on_time(counted, timed):
            message = "This late attempt replaced one that was on time."
            notices.append(Notice("late-replaced", message, review=True))
        has_untimed_level = any(not self._attempts[place].time for place in timed.values())
        if self._attempts[counted].time and has_untimed_level and self._course.late.deducts:
            message = "A level counts as on time, from an earlier attempt whose time is unknown."
            notices.append(Notice("no-time", message, review=True))
        if self._deadlines.uses_a_partners_extension:
            message = (
                "Another member of the group has an extension, which counts for this student too. "
                "If it should not, give this student an extension until the usual deadline."
            )
            notices.append(Notice("group-extension", message, review=True))
        return tuple(notices)

    def _about_work_left_out(self, counted: int) -> Iterator[Notice]:
        if kept := list(self.kept_levels(counted)):
            message = f"This attempt leaves out {in_a_list(kept)}, so the earlier mark is kept."
            yield Notice("level-kept", message)
        for name, level in self._scores[counted]["levels"].items():
            earlier = (self._scores[at]["levels"][name] for at in self._earlier_with(name, counted))
            most = max((each["score"] for each in earlier), default=0)
            if name not in kept and level.get("missing_files") and most > level["score"]:
                message = (
                    f"Level {name} earned {number(most)} in an earlier attempt, but this attempt "
                    f"holds only a part of it, and lacks {in_a_list(level['missing_files'])}."
                )
                yield Notice("partial-attempt", message, review=True)

    def _replaced_work_on_time(self, counted: int, timed: Mapping[str, int]) -> bool:
        for name in self._late(timed):
            for earlier in (*self._facts.unseen_attempts, *self._attempts[:counted]):
                lacks_it = earlier.score and is_left_out(earlier.score["levels"][name])
                if not lacks_it and not self._deadlines.is_late(name, earlier):
                    return True
        return False


def _exact(value: float | Decimal) -> Decimal:
    return Decimal(str(value))
