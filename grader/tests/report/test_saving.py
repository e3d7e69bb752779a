import json
import subprocess
import sys

import pytest
from sample_scores import mixed_score, score_saying

from cardlab.report.save import save_report, to_json
from cardlab.settings import FEEDBACK

# From mixed_score: the last choice of FEEDBACK that still shows each text.
SHOWN_UNTIL = {
    "pop from empty list": "full",
    "from solitaire import play_turn": "full",
    "8 of Diamonds": "full",
    "Count the cards before you draw": "hints",
    "first = deck.draw()": "hints",
    "Some orders come up": "hints",
    "A short deck is left alone": "titles",
    "A new deck has 52 cards": "titles",
    "165 of 400": "score",
    "Shown in the lab": "score",
    "There is no readme.txt": "score",
}


@pytest.mark.parametrize("feedback", FEEDBACK)
def test_feedback_limits_the_page_and_never_the_json(feedback, kit, tmp_path):
    save_report(mixed_score(), tmp_path, kit, feedback)
    page = (tmp_path / "feedback.html").read_text(encoding="utf-8")
    allowed = FEEDBACK[FEEDBACK.index(feedback) :]
    assert {text for text in SHOWN_UNTIL if text in page} == {
        text for text, last in SHOWN_UNTIL.items() if last in allowed
    }
    assert json.loads((tmp_path / "score.json").read_bytes()) == mixed_score()


def test_students_are_not_told_about_the_machine(kit, tmp_path):
    notice = {"code": "reduced-isolation", "message": "Ran without landlock.", "review": False}
    save_report(mixed_score() | {"notices": [notice]}, tmp_path, kit)
    assert b"landlock" not in (tmp_path / "feedback.html").read_bytes()


def test_there_is_no_json_without_its_page(kit, tmp_path):
    (tmp_path / "feedback.html").mkdir()
    with pytest.raises(OSError):
        save_report(mixed_score(), tmp_path, kit)
    assert not (tmp_path / "score.json").exists()


def test_json_keeps_any_text_and_is_safe_to_print():
    score = score_saying("Zoë ♣ \x1b[2J\x9b\x7f\u202e\ud800")
    assert json.loads(to_json(score)) == score
    assert to_json(score).isascii() and to_json(score).replace("\n", "").isprintable()


def test_jinja_is_not_imported_until_a_page_is_made():
    code = (
        "import sys, cardlab.report.save, cardlab.report.terminal; print('jinja2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
