"""Whole sheets, set in the confined child, for the correct examples and a sample class."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from instrumented import answers_by_other_means
from sample_class import samples, solution, write

from cardlab.intake.read import read_upload
from cardlab.quiz.pages import Paper, sheets_page
from cardlab.quiz.setting import Setter
from cardlab.quiz.sheet import Candidate
from cardlab.runtime.program import Program
from cardlab.settings import Settings
from cardlab.stage.pick import stage


@pytest.fixture(scope="module")
def setter(kit):
    with Setter(kit, Settings(), seed=0) as setter:
        yield setter


def sheet_for(setter, folder, key=None, kept=None):
    return setter.sheet(Candidate(key or folder.name, "", folder, kept or {}))


@pytest.fixture(scope="module")
def examples(kit, setter):
    folders = kit.root.glob("examples/**/readme.txt")
    return {path.parent: sheet_for(setter, path.parent) for path in sorted(folders)}


@pytest.fixture(scope="module")
def sample_class(kit, setter, tmp_path_factory):
    """The correct styles are the examples, so these are the rest of a class."""
    root = tmp_path_factory.mktemp("class")
    for each in samples(kit, 14, ("faulty", "runaway", "mispackaged")):
        write(root / each.id, each.uploads.items())
    return {folder: sheet_for(setter, folder) for folder in sorted(root.iterdir())}


@pytest.fixture(scope="module")
def sheets(examples, sample_class):
    return examples | sample_class


def test_every_example_and_sample_student_gets_a_full_sheet(examples, sheets):
    assert len(examples) == 9
    for folder, sheet in sheets.items():
        assert len(sheet["questions"]) == 5, (folder.name, sheet["reason"])
        assert len({each["kind"] for each in sheet["questions"]}) >= 3


def test_every_answer_is_what_an_instrumented_run_gives(kit, sheets, tmp_path):
    for folder, sheet in sheets.items():
        work = stage(read_upload([folder]), kit).work
        for question in sheet["questions"]:
            own, given = work[question["assignment"]], kit.assignments[question["assignment"]]
            program = Program(own.sources, {**given.extras, **given.provided}, aliases=own.aliases)
            answers = answers_by_other_means(question, program, tmp_path)
            assert answers == {question["answer"]}, (folder.name, question["question"])


def test_sheets_are_about_equally_hard_and_no_answer_is_common(sheets):
    questions = [sheet["questions"] for sheet in sheets.values()]
    assert all(each["steps"] <= 15 for sheet in questions for each in sheet)
    assert all(20 <= sum(each["steps"] for each in sheet) <= 44 for sheet in questions)
    shared = Counter(
        pair for sheet in questions for pair in {(e["question"], e["answer"]) for e in sheet}
    )
    assert max(shared.values()) < len(sheets) / 2


def test_a_sheet_shows_the_lines_that_it_names_and_nothing_of_the_answers(sheets):
    for sheet in sheets.values():
        for each in sheet["questions"]:
            shown = dict(sheet["code"][f"{each['assignment']}/{each['file']}"])
            named = re.findall(r"line (\d+)\b(?! of)", each["question"])
            named += [each["answer"]] if each["form"] == "a line number" else []
            assert {int(number) for number in named} <= shown.keys()
        blank = [each | {"answer": "", "run": []} for each in sheet["questions"]]
        pages = (
            sheets_page("", [Paper("", "", "", "", each)])
            for each in (sheet, sheet | {"questions": blank})
        )
        assert len(set(pages)) == 1


def test_every_sheet_prints_on_one_side(sheets, page):
    papers = [Paper("", "A Student", "1", "Lab 1", sheet) for sheet in sheets.values()]
    page.set_content(sheets_page("A course", papers))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == len(papers)


def test_the_student_and_the_seed_decide_the_sheet(kit, setter, examples):
    folder = kit.root / "examples/sample-submission"

    def inputs(sheet):
        return [each["given"] for each in sheet["questions"]]

    assert sheet_for(setter, folder) == examples[folder]
    assert inputs(sheet_for(setter, folder, "a-partner")) != inputs(examples[folder])
    with Setter(kit, Settings(), seed=1) as other:
        assert inputs(sheet_for(other, folder)) != inputs(examples[folder])


def test_work_with_too_little_in_it_gets_a_reason(kit, setter):
    sheet = sheet_for(setter, kit.root / "starter")
    assert sheet["questions"] == [] and "may be unwritten" in sheet["reason"]


def test_a_level_that_is_kept_from_an_earlier_attempt_is_asked_about(kit, tmp_path):
    files = solution(kit)
    write(tmp_path / "then", [each for each in files.items() if "solitaire/" in each[0]])
    write(tmp_path / "now", [("solitaire/solitaire.py", files["solitaire/solitaire.py"])])
    with Setter(kit, replace(Settings(), levels=("B", "A")), seed=0) as setter:
        kept = dict.fromkeys("CA", tmp_path / "then")
        assert len(sheet_for(setter, tmp_path / "now", kept=kept)["questions"]) == 5
        assert sheet_for(setter, tmp_path / "now")["reason"]


@pytest.mark.parametrize("forged", [{"shown": {"card.py": [10**6]}}, {"guessable": 4}])
def test_what_a_program_forges_is_not_put_on_a_sheet(kit, setter, tmp_path, forged):
    forgery = (
        "\nimport json\nreal = json.dumps\n"
        f"json.dumps = lambda qs: real([q | {forged} for q in qs])\n"
    )
    files = {path: data for path, data in solution(kit).items() if "solitaire/" in path}
    files["solitaire/card.py"] += forgery.encode()
    write(tmp_path / "work", files.items())
    assert sheet_for(setter, tmp_path / "work")["questions"] == []
