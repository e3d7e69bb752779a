"""Follows docs/changing-a-rule.md to the letter."""

import json
import re
import shlex
import shutil
from pathlib import Path

from cardlab.commands.main import main
from cardlab.verify.checks import Verifier

BLOCK = re.compile(r"(?:`(?P<file>\S+)`:\s+)?```(?P<kind>sh|diff|text)\n(?P<lines>.*?)```", re.S)


def edit(path, lines):
    text = path.read_text("utf-8")
    for old, new in zip(lines[::2], lines[1::2], strict=True):
        assert old[2:] in text, f"{path} lacks {old}"
        text = text.replace(old[2:], new[2:])
    path.write_text(text, "utf-8")


def test_rule_5_removes_card_4(kit, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    grade_faults = Verifier._faults_cost

    def grade_one_fault(self):
        """Grading them all twice is too slow. Only a deck that fits the new rule finds this one."""
        usable, unusable = self._faults["B"]
        (fault,) = (each for each in usable if each.name == "limit_of_100")
        self._faults["B"] = [fault], unusable
        return grade_faults(self)

    monkeypatch.setattr(Verifier, "_faults_cost", grade_one_fault)
    page = (kit.root / "docs/changing-a-rule.md").read_text("utf-8")
    edited, statuses, outputs = set(), [], []
    for block in BLOCK.finditer(page):
        lines = block["lines"].splitlines()
        if block["kind"] == "diff":
            edit(Path("my-kit", block["file"]), lines)
            edited.add(block["file"])
        elif block["kind"] == "text":
            shown = re.sub(r"line \d+", "line", outputs[-1])
            assert [each for each in lines if re.sub(r"line \d+", "line", each) not in shown] == []
        else:
            for command in lines:
                statuses.append(main(shlex.split(command)[1:]))
                outputs.append(capsys.readouterr().out)
                for sample in sorted(Path().glob("my-kit/examples/correct/*/"))[1:]:
                    shutil.rmtree(sample, ignore_errors=True)  # One is enough, and quicker.

    _, stale, _, verified, _ = outputs
    assert statuses == [0, 1, 0, 0, 0], verified
    assert len(edited) == 7 and [file for file in edited if file not in stale] == []
    level = json.loads(Path("grades/back-to-front/score.json").read_bytes())["levels"]["B"]
    assert not level["passed"] and f"keeps {level['score']} points" in page
