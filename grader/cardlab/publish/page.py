"""START-HERE and the handouts: pages that open with a double click, and need no network."""

import json
import re
from collections.abc import Sequence

from cardlab.checker.course import MACHINERY
from cardlab.course.model import NO_COURSE, Course
from cardlab.kit.model import Kit, Level
from cardlab.kit.pictures import read_pictures
from cardlab.kit.uses import files_used
from cardlab.publish.conditions import for_course, levels_set
from cardlab.publish.markdown import as_html, title_of
from cardlab.publish.marks import with_marks
from cardlab.report.pages import render
from cardlab.runtime.pictures import Pictures
from cardlab.text import decode

_MARKING_TITLE = "How your work is marked"
_MARKS_SECTION = re.compile(r"^## Mark.*\n(?:(?!## ).*\n)*", re.MULTILINE)


def start_page(
    markdown: str,
    kit: Kit,
    levels: Sequence[Level],
    notebooks: bool,
    workbench: bool,
    course: Course = NO_COURSE,
) -> str:
    """START-HERE, with links to `levels` and to the levels that they build on.

    The course's other levels are listed too, but hidden until their own zips are unpacked.
    """
    in_course, present = levels_set(kit, course, levels), kit.with_earlier(levels)
    markdown = for_course(markdown, kit, in_course, course)
    introduction, heading, rest = markdown.partition("\n## ")
    return render(
        "start.html",
        title=title_of(markdown),
        introduction=as_html(introduction, Pictures()),
        body=as_html(heading + rest, Pictures()),
        levels=[_links(kit, level, notebooks) for level in in_course],
        elsewhere=[level for level in in_course if level not in present],
        workbench=workbench,
        course=course,
    )


def unpacked_sign(level: Level) -> tuple[str, str]:
    """The path and text of a style sheet that shows this level in any START-HERE beside it."""
    name = json.dumps(level.name, ensure_ascii=False)
    return _sign_of(level), f"li[data-level={name}] {{ display: list-item; }}\n"


def marking_page(kit: Kit, levels: Sequence[Level], course: Course = NO_COURSE) -> str:
    """The one page on how every level is marked."""
    return render("marking.html", title=_MARKING_TITLE, **_marking(kit, levels, course))


def _marking(kit: Kit, levels: Sequence[Level], course: Course) -> dict[str, object]:
    """The kit's own levels/MARKING.md, if it has one, and the settings that the grader goes by."""
    path, in_course = kit.root / "levels/MARKING.md", levels_set(kit, course, levels)
    markdown = decode(path.read_bytes()) if path.exists() else ""
    return {
        "kit_policy": as_html(for_course(markdown, kit, in_course, course), Pictures()),
        "slip_cost": max(level.slip_cost for level in in_course),
        "stand_ins": _stand_ins(kit, in_course),
        "course": course,
    }


def _stand_ins(kit: Kit, levels: Sequence[Level]) -> str:
    """What a page may promise that our code stands in for: "all", "files" or nothing."""
    tested = {test.file for level in kit.levels for test in level.criteria}
    for level in levels:
        used = files_used(kit.assignments[level.assignment].solution)
        for file in tested.intersection(level.files):
            named = {other for each in kit.levels for other in each.uses.get(file, ())}
            if not file.startswith("test_") and not named >= tested.intersection(used[file]):
                return ""
    # A drafted test judges every function that it calls, so it may pay for another's mistake.
    if all(test.judges and not level.suite for level in levels for test in level.criteria):
        return "all"
    return "files" if any(level.uses for level in levels) else ""


def handout_page(
    markdown: str,
    kit: Kit,
    level: Level,
    notebooks: bool,
    course: Course = NO_COURSE,
    standalone: bool = False,
) -> str:
    """A level's handout. It links to the page on marking or, if `standalone`, holds that too."""
    pictures = pictures_for_students(kit)
    markdown = for_course(markdown, kit, levels_set(kit, course, [level]), course)
    markdown = with_marks(markdown, level)
    marks = _MARKS_SECTION.search(markdown)
    cut = marks.end() if marks else len(markdown)
    earlier = [other for other in kit.with_earlier([level]) if other is not level]
    return render(
        "handout.html",
        title=title_of(markdown),
        level=level,
        up_to_marks=as_html(markdown[:cut], pictures),
        after_marks=as_html(markdown[cut:], pictures),
        earlier=[_links(kit, other, notebooks) for other in earlier],
        notebook=_links(kit, level, notebooks)["notebook"],
        pictures=pictures,
        standalone=standalone,
        **_marking(kit, [level], course),
    )


def pictures_for_students(kit: Kit) -> Pictures:
    """The kit's rule for drawing, unless no handout names anything that it draws."""
    pictures = read_pictures(kit.root / "levels" / "common")
    handouts = (decode(path.read_bytes()) for path in kit.root.glob("levels/*/handout.md"))
    return pictures if any(re.search(pictures.pattern, text) for text in handouts) else Pictures()


def page_of(markdown: str) -> str:
    """A page with no links to others."""
    return render("reading.html", title=title_of(markdown), body=as_html(markdown, Pictures()))


def _links(kit: Kit, level: Level, notebooks: bool) -> dict[str, object]:
    """Where a level's handout and notebook are, from the top of the students' folder."""
    notebook = kit.notebook_of(level)
    return {
        "level": level,
        "sign": _sign_of(level),
        "handout": f"{level.assignment}/handout_{level.folder.name}.html",
        "notebook": kit.path_of(notebook) if notebooks and notebook.exists() else None,
    }


def _sign_of(level: Level) -> str:
    return f"{MACHINERY}/unpacked/{level.folder.name}.css"
