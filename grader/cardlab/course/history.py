"""Every attempt that a student is known to have handed in, and what was said about its time.

A download may hold only a student's latest attempt, and a worksheet or a sheet only the latest
time, so each run adds what it sees to the history. Nothing here reads or writes a file.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from cardlab.course.model import Course


@dataclass(frozen=True)
class AttemptRecord:
    """Each source of a time has its own field, so that none overwrites another."""

    id: str  # the start of the submission's digest; empty for work that cannot be read
    time: datetime | None = None  # as the download says
    late: bool = False  # as the platform says
    serial: int = 0  # the platform's number for the upload, which is greater for a later one
    worksheet_time: datetime | None = None
    worksheet_is_stale: bool = False  # This time may be that of other files.
    typed_time: datetime | None = None  # from the instructor's sheet of times

    @property
    def platform_time(self) -> datetime | None:
        return self.worksheet_time or self.time

    @property
    def counted_time(self) -> datetime | None:
        return self.typed_time or self.platform_time

    def in_words(self, course: Course) -> str:
        """For the staff: the attempt's id, and what each source says of its time."""
        sources = {
            "the download": self.time,
            "the worksheet": self.worksheet_time,
            "your sheet of times": self.typed_time,
        }
        said = [f"{course.written(time)} in {name}" for name, time in sources.items() if time]
        return f"{self.id or 'Unreadable'}: {'; '.join(said) or 'no time is known'}"


History = Sequence[AttemptRecord]  # oldest first


def with_attempt(
    history: History,
    seen: AttemptRecord,
    passed_over: Collection[datetime | None] = (),
    has_download: bool = True,
) -> tuple[list[AttemptRecord], int]:
    """The history with an attempt that a download holds, and that attempt's place in it.

    The attempt is the latest, unless a known one is shown to be later, as when an old download is
    given again. `passed_over` has the times of the attempts that this download knows of, but has
    put aside in favour of this one.
    """
    attempts = list(history)
    if seen.worksheet_time:
        attempts, seen = _with_worksheet(attempts, seen, has_download)
    earliest = len(attempts) if seen.worksheet_is_stale else 0
    if (found := _place_of(seen, attempts)) is not None:
        known = attempts.pop(found)
        seen = _merged(known, seen)
        earliest = found if seen.platform_time == known.platform_time else 0
    place = len(attempts)
    while place > earliest and _is_later(attempts[place - 1], seen, passed_over):
        place -= 1
    attempts.insert(place, seen)
    return attempts, place


def with_typed_time(history: History, typed: datetime | None) -> list[AttemptRecord]:
    """The history once the sheet of times gives the student this time, or none.

    The sheet is about the latest attempt. An attempt that has been replaced keeps the time that was
    typed for it, but a correction of the platform's time ends when the student's row is deleted.
    """
    *earlier, latest = history
    if not typed:
        earlier = [replace(e, typed_time=None) if e.platform_time else e for e in earlier]
    return [*earlier, replace(latest, typed_time=typed)]


def with_named_times(history: History, times: Mapping[str, datetime]) -> list[AttemptRecord]:
    """The history with the times of the rows that name an attempt. `times` is by attempt's id."""
    last_places = {each.id: place for place, each in enumerate(history) if each.id}
    attempts = list(history)
    for name in times.keys() & last_places.keys():
        attempts[last_places[name]] = replace(history[last_places[name]], typed_time=times[name])
    return attempts


def has_stale_time(history: History, place: int) -> bool:
    """Whether this attempt's time may be that of another attempt."""
    attempt = history[place]
    if attempt.typed_time:
        return attempt.typed_time in (each.typed_time for each in history[:place])
    return attempt.worksheet_is_stale


def attempt_from(saved: Mapping[str, Any]) -> AttemptRecord:
    """An attempt as JSON holds it."""
    times = {name: time_from(saved.get(name)) for name in ("time", "worksheet_time", "typed_time")}
    return AttemptRecord(**{**saved, **times})


def time_from(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _with_worksheet(
    attempts: History, seen: AttemptRecord, has_download: bool
) -> tuple[list[AttemptRecord], AttemptRecord]:
    """Decides whether the worksheet's time is really that of the attempt that was `seen`.

    A worksheet and a download are fetched separately, so either may be older than the other.
    """
    dated = [each for each in attempts if _has_own_worksheet_time(each)]
    owners = {each.id for each in dated if each.worksheet_time == seen.worksheet_time}
    if owners:
        return list(attempts), replace(seen, worksheet_is_stale=seen.id not in owners)
    # A new time for files that have one may be the time of files that are still to be downloaded.
    names = {each.id for each in dated}
    settled = [each for each in attempts if not each.worksheet_is_stale or each.id not in names]
    if seen.id in names and not has_download:
        seen = replace(seen, worksheet_is_stale=True)
        settled.append(seen)
    return settled, seen


def _place_of(seen: AttemptRecord, attempts: History) -> int | None:
    """Where the history has this attempt. The same files at another time are another attempt."""
    alike = [
        place
        for place, each in enumerate(attempts)
        if each.id == seen.id and _agree(each.time, seen.time) and _agree(each.serial, seen.serial)
    ]
    if seen.worksheet_time:
        same_time = [p for p in alike if attempts[p].worksheet_time == seen.worksheet_time]
        undated = [p for p in alike if not _has_own_worksheet_time(attempts[p])]
        alike = same_time or (alike if seen.worksheet_is_stale else undated)
    return alike[-1] if alike else None


def _agree(one: object, other: object) -> bool:
    return not one or not other or one == other


def _has_own_worksheet_time(attempt: AttemptRecord) -> bool:
    return bool(attempt.worksheet_time) and not attempt.worksheet_is_stale


def _merged(known: AttemptRecord, seen: AttemptRecord) -> AttemptRecord:
    """What is known of an attempt, with whatever the platform now adds."""
    known = replace(known, time=seen.time or known.time, serial=seen.serial or known.serial)
    if known.worksheet_time and not _has_own_worksheet_time(seen):
        return known
    return replace(seen, time=known.time, serial=known.serial, typed_time=known.typed_time)


def _is_later(
    known: AttemptRecord, seen: AttemptRecord, passed_over: Collection[datetime | None]
) -> bool:
    if known.platform_time and seen.platform_time:
        is_later = known.platform_time.timestamp() > seen.platform_time.timestamp()
        return is_later and known.platform_time not in passed_over
    if known.serial and seen.serial and known.serial != seen.serial:
        return known.serial > seen.serial
    if known.typed_time and seen.typed_time:
        return known.typed_time.timestamp() > seen.typed_time.timestamp()
    return False
