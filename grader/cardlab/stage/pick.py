"""From an Upload to a Submission."""

import hashlib
from collections.abc import Container, Mapping, Sequence
from os.path import commonprefix

from cardlab.errors import UnusableInput
from cardlab.intake.limits import MB, PYTHON_BYTES, OverLimit
from cardlab.intake.model import Upload
from cardlab.kit.model import Kit
from cardlab.notice import Notice
from cardlab.runtime.readme import Author
from cardlab.stage.attempts import Attempt, WorkFolder, choose_attempt, find_places
from cardlab.stage.contents import kit_files, source_text, support_of
from cardlab.stage.gather import Layout, gather
from cardlab.stage.model import Submission
from cardlab.stage.names import folder_of, name_of, nearness
from cardlab.stage.notices import (
    about_lookalikes,
    about_provided,
    about_renamed_copies,
    about_sources,
)
from cardlab.stage.readme import read_readmes
from cardlab.stage.students import refuse_several_students
from cardlab.text import some_of


def stage(upload: Upload, kit: Kit, levels: Sequence[str] = ()) -> Submission:
    """Picks each assignment's files out of the upload.

    `levels` names the levels that are set, or is empty for all. No notice asks for another's file.
    """
    set_levels = kit.with_earlier(kit.choose(levels))
    not_set = {file for level in kit.levels if level not in set_levels for file in level.files}
    not_set -= {file for level in set_levels for file in level.files}
    files = dict(sorted(upload.files.items()))
    modules = {path: data for path, data in files.items() if name_of(path).python}
    if sum(map(len, modules.values())) > PYTHON_BYTES:
        raise OverLimit(f"more than {PYTHON_BYTES // MB} MB of Python")
    texts = {path: source_text(data) for path, data in modules.items()}
    places = {name: find_places(texts, assignment) for name, assignment in kit.assignments.items()}
    if not any(places.values()):
        raise UnusableInput(_nothing_to_grade(upload, kit, not_set))
    support = support_of(kit)
    readmes = read_readmes(files, support)
    for found in places.values():
        refuse_several_students(upload.name, found, readmes, kit)

    attempts = _choose(places)
    work_folders = frozenset(place.folder for found in places.values() for place in found)
    kit_keys = frozenset(name_of(file).key for file in kit_files(*kit.assignments.values()))
    layout = Layout(
        upload.name, files, texts, attempts, work_folders, kit_keys, support, upload.unread
    )
    work = {}
    notices = list(upload.notices)
    for name, assignment in kit.assignments.items():
        if name in attempts:
            work[name], origins = gather(layout, assignment)
            notices += attempts[name].notices
            notices += about_sources(layout, assignment, work[name], origins)
            notices += about_renamed_copies(layout, assignment, origins)
            notices += about_provided(layout, assignment)
        notices += about_lookalikes(layout, assignment, not_set)
    student, about_readme = _student(readmes, list(attempts.values()))
    unique = tuple(dict.fromkeys(notices + about_readme))
    return Submission(upload.name, student.name, student.id, _digest(files), work, unique)


def _choose(places: Mapping[str, Sequence[WorkFolder]]) -> dict[str, Attempt]:
    attempts: dict[str, Attempt] = {}
    worked = {name: any(place.work for place in found) for name, found in places.items()}
    for name in sorted(places, key=lambda name: not worked[name]):
        found = places[name]
        if not worked[name]:  # stubs count as handed in, unless they lie in a copy that was ignored
            found = [place for place in found if _belongs(place.folder, list(attempts.values()))]
        if found:
            winners = [each.folders[0] for each in attempts.values() if each.contested]
            attempts[name] = choose_attempt(found, winners)
    return attempts


def _belongs(folder: str, attempts: Sequence[Attempt]) -> bool:
    """Whether `folder` lies at least as near to what is graded as to what is not."""
    graded = [each for attempt in attempts for each in attempt.folders]
    passed_over = [each for attempt in attempts for each in attempt.passed_over]
    return nearness(folder, graded) >= nearness(folder, passed_over)


def _student(
    readmes: Mapping[str, Author], attempts: Sequence[Attempt]
) -> tuple[Author, list[Notice]]:
    if not readmes:
        message = "No readme.txt with a name and ID was handed in."
        return Author(), [Notice("readme-missing", message)]

    def likelihood(path: str) -> tuple[object, ...]:
        known = len([value for value in (readmes[path].name, readmes[path].id) if value])
        plain = path.lower().endswith("readme.txt")
        return known > 0, _belongs(folder_of(path), attempts), plain, known, -len(path), path

    path = max(readmes, key=likelihood)
    student, notices = readmes[path], []
    lacking = [what for what, value in (("name", student.name), ("ID", student.id)) if not value]
    if lacking:
        message = f"{path} gives no {' or '.join(lacking)}; it needs the lines Name: and ID:."
        notices.append(Notice("readme-incomplete", message))
    if others := [other for other in readmes if readmes[other].differs_from(student)]:
        message = f"The student in {path} was taken, but {some_of(others)} names someone else."
        notices.append(Notice("readme-conflict", message, review=True))
    return student, notices


def _nothing_to_grade(upload: Upload, kit: Kit, not_set: Container[str]) -> str:
    for notice in upload.notices:
        if notice.code == "archive-unreadable":
            return notice.message
    found = some_of([*upload.files, *upload.unread]) or "only links, which are never read"
    files = (file for each in kit.assignments.values() for file in each.solution)
    wanted = ", ".join(file for file in files if file not in not_set)
    return f"{upload.name} holds no assignment file (found: {found}); hand in any of {wanted}."


def _digest(files: Mapping[str, bytes]) -> str:
    wrapper = folder_of(commonprefix(list(files)) + "*")
    digest = hashlib.sha256()
    for path, data in files.items():
        digest.update(f"{path.removeprefix(wrapper)}\0{len(data)}\0".encode() + data)
    return digest.hexdigest()
