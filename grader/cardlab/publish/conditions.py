"""The passages of a page that depend on the course: on the levels that it sets, and on letters."""

import re
from collections.abc import Collection

from cardlab.course.model import Course
from cardlab.errors import UnusableInput
from cardlab.kit.model import Kit, Level
from cardlab.publish.markdown import title_of

LETTERS = "letters"
_PASSAGE = re.compile(r"\{\{ *if (\S+?) *\}\}(.*?)\{\{ *end *\}\}", re.DOTALL)
_LEFT_OVER = re.compile(r"\{\{ *(?:if \S+?|end) *\}\}")


def levels_set(kit: Kit, course: Course, chosen: Collection[Level] = ()) -> tuple[Level, ...]:
    """The levels that the course sets or that are being handed out, with those they build on."""
    return kit.with_earlier([*kit.choose(course.levels), *chosen])


def for_course(markdown: str, kit: Kit, levels: Collection[Level], course: Course) -> str:
    """Keeps each `{{if NAME}} ... {{end}}` only if that level is set, or if letters are given."""
    holds = {level.name: level in levels for level in kit.levels}
    holds[LETTERS] = course.letters and any(level.letter for level in levels)

    # A level that was deleted from the kit is not set, so an unknown name is no error.
    markdown = _PASSAGE.sub(lambda found: found[2] if holds.get(found[1]) else "", markdown)
    if stray := _LEFT_OVER.search(markdown):
        title = title_of(markdown)
        raise UnusableInput(
            f'The page "{title}" has a {stray[0]} without its partner; give each {{{{if NAME}}}} '
            "one {{end}}, and do not put one such passage inside another."
        )
    return markdown
