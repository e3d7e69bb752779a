"""Questions on the student's own code, each with the run behind its answer."""

from __future__ import annotations

from cardlab.checker.course import CourseFolder
from cardlab.checker.practice import Exercise, exercises, is_right
from cardlab.workbench.bridge.pacing import at_this_computers_pace
from cardlab.workbench.bridge.protocol import Json, Tell, course_pictures, path_of
from cardlab.workbench.bridge.stepping import recording_json


def questions(course: CourseFolder, tell: Tell, level: str, seed: int) -> list[Json]:
    with at_this_computers_pace():
        chosen = exercises(course, [course.level(level)], seed)
    return [_exercise_json(course, each) for each in chosen]


def judge(course: CourseFolder, tell: Tell, typed: str, answer: str) -> bool:
    return is_right(typed, answer)


def _exercise_json(course: CourseFolder, exercise: Exercise) -> Json:
    question, assignment = exercise.question, exercise.assignment
    if change := question.change:
        # The question changed a line before the run, so the stepper must quote the changed file.
        path = path_of(course, assignment, change.file) or ""
        changed = change.applied({change.file: course.text(path)})[change.file]
        course = CourseFolder({**course.files, path: changed.encode()})
    return {
        "code": [
            {"path": path_of(course, assignment, file), "lines": lines}
            for file, lines in exercise.code.items()
        ],
        "place": {"path": path_of(course, assignment, question.file), "line": question.line},
        "note": exercise.note,
        "given": f"In {question.file}, {' '.join(question.given)}",
        "question": question.question,
        "form": question.form,
        "answer": question.answer,
        "recording": recording_json(course, assignment, exercise.record, course_pictures()),
    }
