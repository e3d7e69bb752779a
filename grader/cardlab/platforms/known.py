"""The platforms that the grader knows."""

from cardlab.platforms.base import Platform
from cardlab.platforms.blackboard import Blackboard
from cardlab.platforms.brightspace import Brightspace
from cardlab.platforms.canvas import Canvas
from cardlab.platforms.gradescope import Gradescope
from cardlab.platforms.moodle import Moodle

FOLDER = Platform()
# Of two that fit equally, the first is taken. Canvas, whose names are the least distinct, is last.
PLATFORMS = (Gradescope(), Moodle(), Blackboard(), Brightspace(), Canvas())


def platform_named(name: str) -> Platform:
    return next((each for each in PLATFORMS if each.name == name), FOLDER)
