"""`python check.py practice`: asks each question, and then shows the run behind its answer."""

from __future__ import annotations

import random
from collections.abc import Sequence

from cardlab.checker.course import CourseFolder, LevelManifest
from cardlab.checker.practice import Exercise, exercises, is_right
from cardlab.checker.terminal.printing import BOLD, GREEN, YELLOW, say
from cardlab.runtime.questions.model import RULES
from cardlab.runtime.recording.trace import lines_of


def practise(course: CourseFolder, levels: Sequence[LevelManifest]) -> int:
    chosen, right = exercises(course, levels, random.getrandbits(32)), 0
    say("Work each answer out from your code, without running it. Nothing here is marked.", RULES)
    for number, exercise in enumerate(chosen, 1):
        question = exercise.question
        say("", f"Question {number} of {len(chosen)}", style=BOLD)
        _show(exercise)
        try:
            typed = input(f"Write {question.form}, or press Enter to see it: ")
        except EOFError:
            say("", "Stopped.")
            return 0
        if is_right(typed, question.answer):
            right += 1
            say("Right. This is what each line did:", style=GREEN)
        else:
            say(f"The answer is {question.answer}. This is what each line did:", style=YELLOW)
        say("", *(lines_of(question.run) if question.run else ()), indent="  ")
    say("", f"{right} of {len(chosen)} right. Run this again for other questions.")
    return 0


def _show(exercise: Exercise) -> None:
    for file, lines in exercise.code.items():
        say("", f"{exercise.assignment}/{file}", *(f"{n:>5}  {text}" for n, text in lines))
    question = exercise.question
    say("", *filter(None, [exercise.note]))
    say("", f"In {question.file}, {' '.join(question.given)}", question.question)
