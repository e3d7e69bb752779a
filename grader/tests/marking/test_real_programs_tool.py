"""tools/real_programs, on a small model-written data set of the same form."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

TOOL = Path(__file__).parents[3] / "tools/real_programs"
RIGHT = "def ends(items):\n    return items[0], items[-1]\n"
QUESTION = {
    "reference": RIGHT,
    "given": "DAYS = [1, 2, 3]\n",
    "cases": [["ends([7])", "(7, 7)"], ["ends(DAYS)", "(1, 3)"], ["ends('ab')", "('a', 'b')"]],
    "correct": {"good": RIGHT, "twin": RIGHT, "listed": "def ends(a):\n    return [a[0], a[-1]]\n"},
    "wrong": {"colon": RIGHT.replace(":", ""), "lucky": RIGHT + "print(DAYS)\n"},
}


def run_tool(*arguments):
    return subprocess.run([sys.executable, TOOL, *arguments], capture_output=True, text=True)


def test_kits_from_ordinary_tests_are_compared_with_plain_pytest(tmp_path):
    wrong = QUESTION["wrong"] | {"stray": f"{RIGHT}1 / 0\n"}
    (tmp_path / "data.json").write_text(json.dumps({"1": QUESTION | {"wrong": wrong}}))
    names = ("good", "listed", "colon", "stray")
    report = run_tool(tmp_path / "data.json", *names, "--ordinary", "--jobs", "1").stdout
    assert "### colon: 90 of 100" in report
    assert "| The same verdict on every test | 3 |" in report
    assert "could not import the file or one of its names | 1 |" in report


def test_it_reports_agreement_and_each_finding(tmp_path):
    data = tmp_path / "data.json.gz"
    data.write_bytes(gzip.compress(json.dumps({"1": QUESTION}).encode()))
    report = run_tool(data, "--jobs", "1", "--pages", tmp_path / "pages").stdout
    assert "| question_1, correct | 3 | 2 | 1 | 0 |" in report
    assert "| question_1, wrong | 2 | 1 | 1 | 1 |" in report
    disagreements, mends = report.split("\n## ")[1:3]
    assert "### listed: 0 of 100" in disagreements and "Got: [7, 7]" in disagreements
    assert "### lucky: 100 of 100" in disagreements and "It uses DAYS" in disagreements
    assert "### colon: 90 of 100" in mends and "line 3 becomes: def ends(items):" in mends
    assert "twin" in (tmp_path / "pages/twin/feedback.html").read_text(encoding="utf-8")

    assert "has no program absent" in run_tool(data, "absent").stderr
    data.write_text("[]")
    assert "cannot be read as the data set" in run_tool(data).stderr
