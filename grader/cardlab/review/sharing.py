"""Sharing a class out among its markers."""

import math
import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from cardlab.errors import UnusableInput
from cardlab.people.names import words
from cardlab.review.groups import is_same_group
from cardlab.review.saved import VERSION, SavedMarks, Shares
from cardlab.stage.names import is_portable


def new_shares() -> Shares:
    name = secrets.token_hex(8)
    return {"version": VERSION, "review": name, "markers": {}, "overlap": 0, "hide_names": False}


def share_out(
    shares: Shares,
    markers: Sequence[str],
    keys: Sequence[str],
    marks: SavedMarks,
    sections: Mapping[str, list[str]] | None = None,
    section_of: Mapping[str, str] | None = None,
    finished: Collection[str] = (),
) -> Shares:
    """Even shares, moving as few students as possible, and nobody who has been marked.

    `sections` gives the markers of some sections, and `section_of` the section of each key.
    Nobody is given the `finished` keys.
    """
    before, sections, section_of = shares["markers"], sections or {}, section_of or {}
    # A known marker keeps their spelling, because their saved work is under it.
    known = [*reversed(markers), *(marker for each in marks.values() for marker in each), *before]
    spellings = {marker.casefold(): marker for marker in known}
    after: dict[str, list[str]] = {spellings[marker.casefold()]: [] for marker in markers}
    sections = {
        section: [spellings[marker.casefold()] for marker in own]
        for section, own in sections.items()
    }
    holders = _holders(before, keys)
    teams: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for key in dict.fromkeys([*holders, *keys]):
        begun = [marker for marker in after if marker in marks.get(key, {})]
        if begun and holders.get(key) not in after and key not in finished:
            holders[key] = begun[0]
        if holders.get(key) in begun:
            after[holders[key]].append(key)
        teams[_team(section_of.get(key, ""), sections, list(after))].append(key)
    # A marker may have work that is not saved yet, so students move only if the markers change.
    may_move = after.keys() != before.keys() or sections != shares.get("sections", {})
    placed, waiting = {key for share in after.values() for key in share}, []
    for team, team_keys in teams.items():
        most = math.ceil(len(team_keys) / len(team)) if may_move else len(keys)
        for key in team_keys:
            holder = holders.get(key, "")
            if key in placed or key in finished:
                continue
            if holder in team and len(set(after[holder]).intersection(team_keys)) < most:
                after[holder].append(key)
            else:
                waiting.append((key, team))
    for key, team in sorted(waiting, key=lambda each: len(each[1])):
        after[min(team, key=lambda marker: len(after[marker]))].append(key)
    # The overlap is taken from the start of a share, so a share keeps its order.
    places = {key: place for place, key in enumerate(holders)}
    for marker, share in after.items():
        share.sort(key=lambda key: places[key] if holders.get(key) == marker else len(places))
    return {**shares, "markers": after, "sections": sections}


def _holders(shares: Mapping[str, Sequence[str]], keys: Sequence[str]) -> dict[str, str]:
    """Whose share each key is in. A group that gains or loses a member keeps its marker."""
    holders: dict[str, str] = {}
    for marker, share in shares.items():
        for old in share:
            for key in keys:
                if key not in holders and is_same_group(key, old):
                    holders[key] = marker
    return holders


def _team(section: str, sections: Mapping[str, list[str]], markers: list[str]) -> tuple[str, ...]:
    """Who may mark a student: their section's markers, or else the markers without a section."""
    own = [marker for name in sections if is_in(section, name) for marker in sections[name]]
    taken = {marker for team in sections.values() for marker in team}
    return tuple(dict.fromkeys(own or [each for each in markers if each not in taken] or markers))


def is_in(cell: str, section: str) -> bool:
    """Whether a student's cell in the gradebook names `section`. A cell may list several."""
    listed = [*cell.split(";"), *re.split(r"[,;]| and ", cell)]
    return words(section) in map(words, [cell, *listed])


def students_of(marker: str, shares: Shares, marks: SavedMarks) -> set[str]:
    """The marker's share, the overlap with the marker before, and anyone they have marked."""
    markers = list(shares["markers"])
    first = markers[markers.index(marker) - 1]
    overlap = [
        key
        for key in shares["markers"][first][: shares["overlap"]]
        if not any(mark["done"] for by, mark in marks.get(key, {}).items() if by != first)
    ]
    return {*shares["markers"][marker], *overlap, *(key for key in marks if marker in marks[key])}


def marker_names(typed: Sequence[str]) -> list[str]:
    """The names that were typed. Each must be fit to name a file, since it names a page."""
    names = [name.strip() for word in typed for name in word.split(",") if name.strip()]
    for name in names:
        if not re.fullmatch(r"\w[\w .'@-]{0,39}", name) or not is_portable(f"{name}.html"):
            raise UnusableInput(f"{name!r} cannot name a marker; use up to 40 letters and digits.")
    return names


def markers_by_section(typed: Sequence[str]) -> dict[str, list[str]]:
    """The markers of each section, from words like "Lab 1=one,two". "Lab 1=" gives it none."""
    sections: dict[str, list[str]] = {}
    for word in typed:
        section, _, markers = word.rpartition("=")
        if not words(section):
            raise UnusableInput(f'{word!r} names no section; write it like --section "Lab 1=one".')
        sections.setdefault(section.strip(), []).extend(marker_names([markers]))
    return sections
