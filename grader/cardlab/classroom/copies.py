"""`--similar`: comparing a class with itself, with the kit and with past classes."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from cardlab import __version__
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result, by_group, csv_of
from cardlab.classroom.store import STATE, Store, digest
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.kit.model import Kit
from cardlab.platforms.download import Download
from cardlab.platforms.roster import read_roster
from cardlab.report.listing import Code, fit_to_show, given_code, read_code
from cardlab.similarity.model import METHOD, STANDS_OUT, ComparedProgram, Pair
from cardlab.similarity.sources import kit_programs
from cardlab.stage.pick import stage

_LISTED_ANYWAY = 5  # the closest pairs, so that a person can see what is usual in the class
_LISTED_FIRST = 100  # Beyond these, a pair is listed only if it is some student's closest.


@dataclass(frozen=True)
class Match:
    """A pair that has a side-by-side view."""

    page: str  # from the results folder
    keys: Sequence[str]  # of the students on either side, with every member of their groups
    names: Sequence[str]  # of the two sides
    score: float
    is_new: bool = False  # It stands out, and did not at the last run.

    @property
    def stands_out(self) -> bool:
        return self.score >= STANDS_OUT


class CopyFinder:
    """Finds similar programs. The constructor only reads the past classes."""

    def __init__(self, request: Request, leaders: Mapping[str, str]) -> None:
        self._request, self._leaders = request, leaders
        self._wanted = request.similar or bool(request.past)
        if self._wanted and not find_spec("copydetect"):
            raise UnusableInput(
                "Looking for copies needs an extra. In cardlab's folder, run: "
                f'{sys.executable} -m pip install ".[similarity]"'
            )
        self._past = [
            ComparedProgram(f"past{number}/{key}", f"{key} in {path.name}", code, in_class=False)
            for number, path in enumerate(request.past, 1)
            for key, code in _past_class(path, request).items()
        ]

    def find(self, results: Sequence[Result], store: Store) -> list[Match] | None:
        """The closest pairs, or None if none were asked for. Unchanged code is compared once."""
        last = store.recall_versioned("similar")
        if not self._wanted:
            if last:
                _clear(store)
            return None
        kit, groups = self._request.kit, by_group(results, self._leaders)
        programs = [
            ComparedProgram(key, " and ".join(each.student.name for each in group), group[0].code)
            for key, group in groups.items()
        ]
        programs += [*kit_programs(kit), *self._past]
        assignments = list(dict.fromkeys(level.assignment for level in self._request.levels))
        cache_key = digest(__version__, METHOD, assignments, given_code(kit), *programs)
        before = [Match(**match) for match in last.get("matches", ())]
        if last.get("cache_key") == cache_key and (store.folder / "similar.csv").exists():
            return before
        _clear(store)
        matches = self._compare(programs, assignments, store.folder)
        stored = [
            {"page": m.page, "keys": m.keys, "names": m.names, "score": m.score} for m in matches
        ]
        store.remember_versioned("similar", {"cache_key": cache_key, "matches": stored})
        known = {_sides(match) for match in before if match.stands_out}
        return [replace(m, is_new=m.stands_out and _sides(m) not in known) for m in matches]

    def _compare(
        self, programs: list[ComparedProgram], assignments: list[str], out: Path
    ) -> list[Match]:
        from cardlab.similarity.ranking import Comparer  # These need the optional extra.
        from cardlab.similarity.view import side_by_side

        comparer = Comparer(given_code(self._request.kit))
        pairs = comparer.pairs(programs, assignments)
        by_key, matches = {program.key: program for program in programs}, []
        for number, pair in enumerate(_worth_a_view(pairs, by_key), 1):
            first, second = by_key[pair.first], by_key[pair.second]
            page = f"similar/{number}.html"
            write_whole(out / page, side_by_side(pair, first, second, comparer))
            keys = [key for key, lead in self._leaders.items() if lead in (first.key, second.key)]
            matches.append(Match(page, keys, [first.name, second.name], pair.score))
        rows = ((pair.first, pair.second, f"{pair.score:.3f}") for pair in pairs)
        write_whole(out / "similar.csv", csv_of([("first", "second", "score"), *rows]))
        return matches


def _sides(match: Match) -> frozenset[str]:
    """Who is in a pair. A side that is not a student of the class is known only by its name."""
    return frozenset([*match.keys, *match.names])


def _worth_a_view(pairs: Sequence[Pair], programs: Mapping[str, ComparedProgram]) -> Iterator[Pair]:
    """The pairs that get a side-by-side page.

    Thirty copies of one program make 435 pairs, which must not crowd out everyone else's.
    """
    seen: set[tuple[str, bool]] = set()  # a student, and whether their match is a classmate
    for rank, pair in enumerate(pairs):
        classmates = programs[pair.second].in_class
        sides = {(key, classmates) for key in (pair.first, pair.second) if programs[key].in_class}
        is_listed = rank < _LISTED_FIRST or not sides <= seen
        if (pair.stands_out and is_listed) or (pair.score and rank < _LISTED_ANYWAY):
            seen |= sides
            yield pair


def _clear(store: Store) -> None:
    store.remember_versioned("similar", {})
    for path in [store.folder / "similar.csv", *store.folder.glob("similar/[0-9]*.html")]:
        path.unlink(missing_ok=True)


def _past_class(path: Path, request: Request) -> dict[str, Code]:
    """The code in another results folder, or in anything that `grade class` could grade."""
    if not path.exists() or path.resolve() == request.out.resolve():
        raise UnusableInput(f"{path} is not a past class; check --past, or give --forget past.")
    if (path / STATE).is_dir():
        folders = sorted(path.glob("students/*/files"))
        found = {folder.parent.name: read_code(folder, request.kit) for folder in folders}
    else:
        found = dict(_submissions(path, request.kit))
    if not found:
        raise UnusableInput(f"{path} holds no work for this kit; give --past another folder.")
    return found


def _submissions(path: Path, kit: Kit) -> Iterator[tuple[str, Code]]:
    with Download(path) as download:
        for student in read_roster(download, kit).students:
            with suppress(UnusableInput):  # Nobody can have copied from a file that does not open.
                works = stage(download.upload(student), kit).work.items()
                code = {f"{name}/{f}": text for name, w in works for f, text in w.sources.items()}
                yield student.key, fit_to_show(code, kit)
