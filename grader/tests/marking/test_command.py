"""`grade PATH`, as an instructor types it."""

import json
import shutil

import pytest
from edits import marks

from cardlab.commands.main import COMMANDS, main


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_sample_shows_passes_and_failures(kit, tmp_path, capsys):
    assert main([str(kit.root / "examples/sample-submission")]) == 0
    folder = tmp_path / "grades/sample-submission"
    score = json.loads((folder / "score.json").read_text())
    assert (marks(score), score["letter"]) == ({"C": 96, "B": 95, "A": 63, "acey": 92}, "B")
    assert (folder / "feedback.html").exists()
    assert "346 / 400" in capsys.readouterr().out


def test_json_is_all_that_is_printed_and_nothing_is_written(kit, tmp_path, capsys):
    archive = shutil.make_archive("solutions", "gztar", kit.root / "solutions")
    assert main([archive, "--json", "--level", "c", "--seed", "7"]) == 0
    score = json.loads(capsys.readouterr().out)
    assert (score["score"], score["max_score"], score["seed"]) == (100, 100, 7)
    assert [path.name for path in tmp_path.iterdir()] == ["solutions.tar.gz"]


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (["--level", "D"], "There is no level 'D'; choose from C, B, A, acey."),
        (["--python", "no-such-python"], "no-such-python cannot be started"),
        (["--python", "false"], "cannot run student code"),
        (["--kit", "."], "has no levels/*/rubric.toml"),
        (["--level", "C", "--out", "taken/below"], "check the path"),
    ],
)
def test_a_wrong_call_gets_one_sentence(kit, tmp_path, capsys, options, sentence):
    (tmp_path / "taken").touch()
    assert main([str(kit.root / "solutions"), *options]) == 2
    output = capsys.readouterr()
    assert sentence in output.err
    assert (output.out, output.err.count("\n")) == ("", 1)


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_command_has_help(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert capsys.readouterr().out.startswith(f"usage: grade {command}")


def test_no_command_shares_a_name_with_a_folder_that_one_would_grade():
    assert not {"starter", "solutions", "submission", "examples"} & COMMANDS.keys()
