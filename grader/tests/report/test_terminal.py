from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st
from sample_scores import check, level, mixed_score, score_of, score_saying

from cardlab.report.terminal import table


def test_the_table_matches_its_golden_file():
    golden = Path(__file__).with_name("table.txt").read_text(encoding="utf-8")
    assert table(mixed_score(), colour=False) + "\n" == golden


def test_colour_adds_only_colour():
    coloured = table(mixed_score(), colour=True)
    assert "\x1b[32mC " in coloured
    for code in ("0", "1", "32", "33"):
        coloured = coloured.replace(f"\x1b[{code}m", "")
    assert coloured == table(mixed_score(), colour=False)


def test_no_letter_is_mentioned_when_no_graded_level_gives_one():
    score = score_of({"acey": level("Acey Deucey", check("all", points=100))})
    assert table(score, colour=False).splitlines()[-1].split() == ["Total", "100", "/", "100"]


@settings(derandomize=True, max_examples=50, database=None, deadline=None)
@given(st.text().map("x{}".format))
@example("x\nTotal  400 / 400  letter A")
@example("x\r\x1b[2K\x9b1ATotal\u2028Total\x85Total\u202e\ud800")
@example("x" * 200 + " Total 400 / 400")
def test_student_text_cannot_forge_a_row(text):
    lines = table(score_saying(text), colour=False).splitlines()
    starts = [line.split()[0] for line in lines if line[:1].strip()]
    assert starts == ["Score", "C", "Total", "Fix", "Notices"]
    assert max(map(len, lines)) <= 80
    assert not set("".join(lines)) & set("\x1b\x9b\r\x08\u202e\ud800")
