"""A slip is mended, the mended program is marked, and the mend has its price."""

import json
import re
import shutil

import pytest
import slips
from edits import FULL, appended, failed, in_display, marks, replaced, results, written

from cardlab.commands.main import main
from cardlab.files import write_whole
from cardlab.grading import Grader
from cardlab.intake.model import Upload
from cardlab.kit.load import FOLDERS, load_kit
from cardlab.score.problems import first_level
from cardlab.settings import Settings
from cardlab.stage.pick import stage

DECK, GAME, ACEY, TESTS = "deck.py", "solitaire.py", "acey_deucey.py", "test_sorted_card_deck.py"
NO_COLON = DECK, "def shuffle(self):", "def shuffle(self)"

# the edit, the marks that are not 100, and the line as it was marked
SLIPS = {
    "colon": (NO_COLON, {"C": 90}, "def shuffle(self):"),
    "bracket": ((ACEY, "    play(deck)", "    play(deck"), {"acey": 90}, "play(deck)"),
    "class name": (
        ("sorted_card_deck.py", "class SortedCardDeck", "class SortedCarddeck"),
        {"A": 90},
        "class SortedCardDeck(Deck):",
    ),
    "variable": ((GAME, "is_red(fourth)", "is_red(forth)"), {"B": 90}, "is_red(fourth):"),
    "return": ((ACEY, "    return chips\n", ""), {"acey": 90}, "return chips"),
    "import": ((TESTS, "from rank import Rank\n", ""), {"A": 90}, "from rank import Rank"),
    "method": ((GAME, "first = deck.draw()", "first = deck.drw()"), {"B": 90}, "deck.draw()"),
    "built-in": ((DECK, "list(cards)", "lst(cards)"), {"C": 90}, "list(cards)"),
    "self": ((DECK, "self.deck = list(", "deck = list("), {"C": 92}, "self.deck = list(cards)"),
    "level A's line in level C's file": (
        ("card.py", "def __lt__(self, other):", "def __lt__(self, other)"),
        {"A": 90},
        "def __lt__(self, other):",
    ),
    "a slip that costs less unmended": ((DECK, "print(str", "prnt(str"), {"C": 97}, "print(str"),
    "a slip that only level A meets": (
        (GAME, "play(SortedCardDeck())", "play(SortedCardDek())"),
        {"A": 92},
        "play(SortedCardDeck())",
    ),
}


def mends_in(score):
    return [mend for level in score["levels"].values() for mend in level["mends"]]


@pytest.mark.parametrize(("edit", "lower", "line"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_charged_once(grade_files, solution_files, edit, lower, line):
    levels = ["acey"] if "acey" in lower else ["C", "B", "A"]
    score = grade_files(replaced(solution_files, *edit), *levels)
    assert marks(score) == dict.fromkeys(levels, 100) | lower
    (mend,) = mends_in(score)
    assert line in mend["changes"][0]["after"]
    assert "mended" in [notice["code"] for notice in score["notices"]]
    assert all(level["passed"] for level in score["levels"].values())


def test_the_tests_never_choose_between_names(grade_files, solution_files):
    game = solution_files[f"solitaire/{GAME}"]
    for n, name in enumerate([b"first", b"second", b"third", b"fourth"], 1):
        game = game.replace(name, b"c%d" % n)
    files = replaced(solution_files | {f"solitaire/{GAME}": game}, GAME, "is_red(c4)", "is_red(c5)")
    assert mends_in(grade_files(files, "B")) == []


def test_one_slip_in_every_method_is_charged_once(grade_files, solution_files):
    files = dict(solution_files)
    for path in (f"solitaire/{DECK}", "solitaire/card.py"):
        files[path] = re.sub(rb"(?m)(def .*\)):$", rb"\1", files[path])
    score = grade_files(files, "C", "B", "A")
    assert marks(score) == {"C": 90, "B": 100, "A": 100}
    assert len(mends_in(score)[0]["changes"]) > 12


def test_a_method_of_comments_costs_a_slip_and_its_own_tests(grade_files, solution_files):
    files = replaced(solution_files, DECK, "random.shuffle(self.deck)", "# mix them")
    files[f"solitaire/{DECK}"] = re.sub(rb'(?m)^ *""".*"""\n', b"", files[f"solitaire/{DECK}"])
    score = grade_files(files, "C")
    assert failed(score, "C") == {"shuffle_mixes", "shuffle_any_size", "shuffle_keeps_the_cards"}
    assert marks(score) == {"C": 78}


def test_a_module_named_nearly_rightly_in_the_students_tests(grade_files, solution_files):
    files = replaced(
        solution_files, TESTS, "from sorted_card_deck import", "from sorted_deck import"
    )
    assert marks(grade_files(files, "A")) == {"A": 90}


def test_a_class_of_tests_that_lacks_its_import(grade_files, solution_files):
    files = written(
        solution_files,
        TESTS,
        """
        from sorted_card_deck import SortedCardDeck

        class TestAdd(unittest.TestCase):
            def test_lowest(self):
                deck = SortedCardDeck()
                card = deck.draw()
                deck.add(card)
                self.assertEqual(deck.look(), card)
        """,
    )
    (mend,) = mends_in(grade_files(files, "A"))
    assert mend["about"] == "`import unittest` is missing at the top of the file."
    unmendable = replaced(files, TESTS, "unittest.TestCase", "Case")
    test = results(grade_files(unmendable, "A"), "A")["own_tests_catch_something"]
    assert "name 'Case' is not defined" in test["message"]


def test_a_caller_that_wants_a_result_gets_no_return_added(grade_files, solution_files):
    files = replaced(
        solution_files, GAME, "        play_turn(deck)", "        deck = play_turn(deck)"
    )
    assert mends_in(grade_files(files, "B")) == []


def test_a_doubtful_bracket_that_crashes_is_vetoed(grade_files, solution_files):
    files = in_display(solution_files, 'print(str(self)[: "abc".index("c" + 2000])')
    (mend,) = mends_in(grade_files(files, "C"))
    assert mend["about"].endswith("so Deck.display was left out.")


def test_a_file_past_the_limit_says_so(grade_files, solution_files):
    files = appended(replaced(solution_files, *NO_COLON), DECK, "# a long remark\n" * 2600)
    notices = {each["code"]: each["message"] for each in grade_files(files, "C")["notices"]}
    assert notices["mend-limit"] == "No slip in deck.py is mended: it has over 40,000 characters."


def test_the_mend_comes_first_and_results_of_the_copy_say_so(grade_files, solution_files):
    files = replaced(solution_files, *NO_COLON)
    score = grade_files(replaced(files, GAME, "first.rank == fourth.rank", "False"), "C", "B")
    assert first_level(score) == "C"
    wrong = [results(score, "B")[test] for test in failed(score, "B")]
    assert wrong and all("result of the mended copy" in test["note"] for test in wrong)


def test_a_habit_of_the_editor_costs_once_a_level(grade_files, solution_files):
    odd = {p: data.replace(b"    ", "\xa0".encode() * 4) for p, data in solution_files.items()}
    assert marks(grade_files(odd, "acey")) == {"acey": 90}


def test_three_slips_are_mended_and_a_fourth_is_not(grade_files, solution_files):
    files = replaced(replaced(solution_files, *NO_COLON), DECK, "list(cards)", "lst(cards)")
    files = replaced(files, DECK, "self.deck.pop(0)", "self.deck.pop(0")
    assert marks(grade_files(files, "C")) == {"C": 70}
    score = grade_files(replaced(files, DECK, "print(str", "prnt(str"), "C")
    assert (len(mends_in(score)), failed(score, "C")) == (3, {"display"})
    assert any("at most 3 different slips" in each["message"] for each in score["notices"])


def test_a_mend_supplies_no_logic(grade_files, solution_files):
    files = replaced(replaced(solution_files, *NO_COLON), DECK, "n < 0 or ", "")
    score = grade_files(files, "C")
    assert failed(score, "C") == {"add_at_out_of_range"}
    assert marks(score) == {"C": 86}


def test_unreadable_code_costs_its_own_tests_and_no_less_than_a_slip(grade_files, solution_files):
    score = grade_files(in_display(solution_files, "show all the cards please"), "C", "B")
    assert (marks(score), failed(score, "C")) == ({"C": 90, "B": 100}, {"display"})
    assert results(score, "C")["display"]["location"]["text"] == "show all the cards please"
    assert marks(grade_files(appended(solution_files, DECK, "what now ?\n"), "C")) == {"C": 90}


def test_an_unused_file_is_not_mended(grade_files, solution_files):
    files = replaced(solution_files, DECK, "n < 0 or ", "") | {"solitaire/old.py": b"if x\n  pass"}
    score = grade_files(files, "C")
    assert (marks(score), mends_in(score)) == ({"C": 96}, [])


def test_strict_marks_the_code_as_it_is(solution_files, tmp_path, capsys):
    files = replaced(solution_files, *NO_COLON)
    for path, data in files.items():
        write_whole(tmp_path / "work" / path, data)
    command = [str(tmp_path / "work"), "--level", "C", "--json", "--out", str(tmp_path)]
    assert main([*command, "--strict"]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == 24
    assert main(command) == 0
    page = (tmp_path / "feedback.html").read_text()
    assert "does not work as you handed it in" in page and "def shuffle(self):" in page
    assert (tmp_path / "work/solitaire/deck.py").read_bytes() == files["solitaire/deck.py"]


def test_the_rubric_sets_the_cost(kit, solution_files, tmp_path):
    for folder in FOLDERS[:3]:
        shutil.copytree(kit.root / folder, tmp_path / folder)
    rubric = tmp_path / "levels/c/rubric.toml"
    rubric.write_text("slip_cost = 2.5\n" + rubric.read_text().replace("slip_cost = 10\n", ""))
    submission = stage(Upload("work", replaced(solution_files, *NO_COLON)), kit)
    with Grader(load_kit(tmp_path), Settings(("C",))) as grader:
        assert grader.grade(submission)["score"] == 97.5


def test_correct_work_is_never_searched(grade_files, solution_files, monkeypatch):
    monkeypatch.setattr("cardlab.marking.assignment.Mender", None)
    assert marks(grade_files(solution_files)) == FULL


def test_a_seeded_sample_of_slips(kit, grader):
    programs = slips.correct_programs(kit)
    sample = slips.sample(list(slips.every_slip(programs)), 12, seed=1)
    lost = [slips.losses(grader, kit, programs[each.program], each, False) for each in sample]
    assert len({each.kind for each in sample}) == 12
    worst = {each.kind: max(by_level.values()) for each, by_level in zip(sample, lost, strict=True)}
    # A slice without its colon leaves no sign of the slip, and no stub asks a helper for a result.
    assert {kind for kind in worst if worst[kind] > 10} <= {"colon", "return"}


def test_a_mend_that_breaks_a_wrong_test_is_no_help(grade_files, solution_files):
    wrong = """
        from unittest import mock
        class Helper:
            def match(self): pass
        Helper().match()
        @mock.patch("builtins.print")  # `patch` looks like a slip for `match`
        def test_wrong(printed): assert len(SortedCardDeck([])) == 1
    """
    score = grade_files(appended(solution_files, TESTS, wrong), "A")
    assert (failed(score, "A"), mends_in(score)) == ({"own_tests_accept_correct_decks"}, [])


def test_breaking_a_function_so_that_ours_stands_in_is_no_mend(grade_files, solution_files):
    # Only level B shows a deck of four cards. Spelling `fill` as `zfill` would fail level C's test.
    wraps = "import textwrap; print(textwrap.fill(str(self), 20 if len(self) == 4 else 9999))"
    score = grade_files(replaced(solution_files, DECK, "print(str(self))", wraps), "C", "B")
    assert mends_in(score) == []
    assert (failed(score, "B"), score["notices"]) == ({"prints_every_turn"}, [])
