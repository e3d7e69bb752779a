"""Choosing one attempt when an upload holds an assignment's files more than once."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardlab.kit.model import Assignment
from cardlab.notice import Notice
from cardlab.runtime.imports import imported_names
from cardlab.stage.contents import Lines, kit_files, lines_of
from cardlab.stage.names import folder_of, name_of, nearness, words_of
from cardlab.text import some_of

STALE = {
    *("old", "older", "backup", "backups", "bak", "copy", "copie", "copia", "kopie", "draft"),
    *("previous", "prev", "archive", "original", "orig", "broken", "tmp", "temp", "scratch"),
    *("first", "trash", "unused", "starter"),
}
FRESH = {"final", "new", "newest", "latest", "fixed", "revised", "resubmit", "submit"}


@dataclass(frozen=True)
class Version:
    path: str
    lines: Lines
    untouched: bool


@dataclass(frozen=True)
class WorkFolder:
    """A folder that holds some of one assignment's files."""

    folder: str
    files: Mapping[str, Sequence[Version]]  # by the kit's name, the likeliest first
    work: Mapping[str, Lines]  # the likeliest of each, unless it is untouched
    helpers: Mapping[str, Lines]  # the modules beside them that they import

    def contradicts(self, other: "WorkFolder") -> bool:
        mine, theirs = {**self.work, **self.helpers}, {**other.work, **other.helpers}
        shared = mine.keys() & theirs.keys() if self.work.keys() & other.work.keys() else ()
        return any(mine[file] != theirs[file] for file in shared)


@dataclass
class Attempt:
    paths: dict[str, str] = field(default_factory=dict)  # the kit's name -> path in the upload
    folders: list[str] = field(default_factory=list)  # the main one first
    passed_over: list[str] = field(default_factory=list)  # folders that hold other copies
    notices: list[Notice] = field(default_factory=list)
    contested: bool = False


def find_places(texts: Mapping[str, str], assignment: Assignment) -> list[WorkFolder]:
    wanted = {name_of(file).key: file for file in assignment.solution}
    found: dict[str, dict[str, list[Version]]] = defaultdict(lambda: defaultdict(list))
    for path, text in texts.items():
        if file := wanted.get(name_of(path).key):
            lines = lines_of(text)
            untouched = lines in ((), lines_of(assignment.starter.get(file, "")))
            found[folder_of(path)][file].append(Version(path, lines, untouched))
    places = [_place(folder, files) for folder, files in sorted(found.items())]
    return places if len(places) == 1 else [_with_helpers(p, texts, assignment) for p in places]


def _place(folder: str, files: Mapping[str, list[Version]]) -> WorkFolder:
    # Files with one mark, such as "-1", were saved together, so the largest such set is preferred.
    sets = Counter(
        mark
        for versions in files.values()
        for mark in {name_of(version.path).mark for version in versions if not version.untouched}
    )

    def likelihood(version: Version) -> tuple[object, ...]:
        mark = name_of(version.path).mark
        exact = version.path.removeprefix(folder) in files
        return not version.untouched, -_staleness(mark), sets[mark], exact, copy_order(version.path)

    ranked = {file: sorted(files[file], key=likelihood, reverse=True) for file in files}
    work = {file: best.lines for file, (best, *_) in ranked.items() if not best.untouched}
    return WorkFolder(folder, ranked, work, {})


def copy_order(path: str) -> tuple[object, ...]:
    """Highest for the name that Python would import, then for the copy with the highest number."""
    mark = name_of(path).mark
    return not mark, path.endswith(".py"), _numbers(mark), path


def _with_helpers(
    place: WorkFolder, texts: Mapping[str, str], assignment: Assignment
) -> WorkFolder:
    imported = imported_names(map("\n".join, place.work.values()), ())
    files = {f"{name.replace('.', '/')}.py" for name in imported}
    files -= set(kit_files(assignment))
    paths = {file: place.folder + file for file in files}
    helpers = {file: lines_of(texts[path]) for file, path in paths.items() if path in texts}
    return replace(place, helpers=helpers)


def choose_attempt(places: Sequence[WorkFolder], chosen_before: Sequence[str]) -> Attempt:
    """Picks the folders to grade, preferring those near the ones `chosen_before` for other work."""

    def likelihood(place: WorkFolder) -> tuple[object, ...]:
        folder, work = place.folder, place.work
        rivals = [other.folder for other in places if place.contradicts(other)]
        superseded = any(_staleness(rival) < _staleness(folder) for rival in rivals)
        return (
            bool(work),
            not superseded,
            nearness(folder, chosen_before),
            len(work),
            -_staleness(folder),
            len(FRESH.intersection(words_of(folder))),
            -folder.count("/"),
            _numbers(folder),
            sum(map(len, work.values())),
            folder,
        )

    main, *others = sorted(places, key=likelihood, reverse=True)
    others.sort(key=lambda place: -nearness(place.folder, [main.folder]))
    rivals = [place for place in others if place.contradicts(main)]
    taken = [main]
    for place in others:
        if place in rivals or not place.work.keys() - {file for p in taken for file in p.work}:
            continue
        near = nearness(place.folder, [rival.folder for rival in rivals])
        if (
            any(map(place.contradicts, taken))
            or near > nearness(place.folder, [main.folder])
            or _staleness(place.folder) > _staleness(main.folder)
        ):
            rivals.append(place)
        else:
            taken.append(place)
    rivals += [p for p in others if p not in rivals + taken and any(map(p.contradicts, taken))]
    return _attempt(taken, rivals, [place for place in others if place not in taken])


def _attempt(taken: list[WorkFolder], rivals: list[WorkFolder], left: list[WorkFolder]) -> Attempt:
    attempt = Attempt(contested=bool(rivals))
    attempt.folders = [place.folder for place in taken]
    attempt.passed_over = [place.folder for place in left]
    if rivals:
        message = (
            f"There is more than one attempt: the one in {_shown(taken[0])} was graded, "
            f"and nothing from {some_of([_shown(rival) for rival in rivals])}."
        )
        attempt.notices.append(Notice("several-attempts", message, review=True))
    ignored = [_shown(place) for place in left if place not in rivals]
    for file in sorted({file for place in taken for file in place.files}):
        versions = [version for place in taken for version in place.files.get(file, ())]
        best, *rest = sorted(versions, key=lambda version: version.untouched)
        attempt.paths[file] = best.path
        differing = [v.path for v in rest if not v.untouched and v.lines != best.lines]
        ignored += [version.path for version in rest if version.path not in differing]
        if differing:
            attempt.notices.append(several_copies(file, best.path, differing))
    if ignored:
        message = f"Ignored, as untouched starter files or identical copies: {some_of(ignored)}."
        attempt.notices.append(Notice("copy-ignored", message))
    return attempt


def several_copies(file: str, taken: str, others: Sequence[str]) -> Notice:
    message = f"There is more than one {file}: {taken} was graded, and not {some_of(others)}."
    return Notice("several-copies", message, review=True)


def _shown(place: WorkFolder) -> str:
    return place.folder or "the top folder"


def _staleness(path: str) -> int:
    return sum(word in STALE for word in words_of(path))


def _numbers(path: str) -> list[tuple[int, str]]:
    digits = [word.lstrip("0") for word in words_of(path) if word.isdigit()]
    return [(len(number), number) for number in digits]
