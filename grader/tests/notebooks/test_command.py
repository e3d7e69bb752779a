"""grade notebooks."""

import subprocess
import sys

import pytest

from cardlab.commands import notebooks
from cardlab.commands.main import main


def prepare(folder):
    return main(["notebooks", "--out", str(folder), "--no-launch"])


def test_the_folder_has_the_solutions_the_checker_and_every_notebook(kit, tmp_path):
    assert prepare(tmp_path) == 0
    for name in ("solitaire/deck.py", "acey_deucey/acey_deucey.py"):
        assert (tmp_path / name).read_text() == (kit.root / "solutions" / name).read_text()
    for name in ("check.py", "solitaire/decks/win.txt", "notebooks/instructors.ipynb"):
        assert (tmp_path / name).is_file()


def test_a_second_run_keeps_edits_and_restores_what_was_deleted(tmp_path, capsys):
    prepare(tmp_path)
    edited, deleted = tmp_path / "notebooks/level_b.ipynb", tmp_path / "solitaire/card.py"
    edited.write_text("mine")
    deleted.unlink()
    capsys.readouterr()
    assert prepare(tmp_path) == 0
    assert edited.read_text() == "mine" and deleted.is_file()
    assert capsys.readouterr().out.endswith("fresh copy:\n  notebooks/level_b.ipynb\n")


def test_a_file_or_a_kit_is_refused_as_the_folder(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert prepare(tmp_path / "file") == 2
    assert "is a file" in capsys.readouterr().err
    for name in ("levels", "solutions"):
        (tmp_path / name).mkdir()
    assert prepare(tmp_path) == 2
    assert "is a kit" in capsys.readouterr().err


def test_without_jupyter_it_gives_the_command_and_writes_nothing(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    assert main(["notebooks", "--out", str(tmp_path / "room")]) == 2
    assert "-m pip install jupyterlab ipywidgets matplotlib\n" in capsys.readouterr().err
    assert not (tmp_path / "room").exists()


@pytest.mark.parametrize(("lab_status", "status"), [(0, 0), (1, 2)])
def test_it_starts_jupyterlab_in_the_folder(tmp_path, monkeypatch, lab_status, status):
    started = []
    popen = subprocess.Popen

    def stand_in(command, cwd):
        started.append((command[:3], cwd))
        return popen([sys.executable, "-c", f"raise SystemExit({lab_status})"])

    monkeypatch.setattr(notebooks, "find_spec", lambda package: "installed")
    monkeypatch.setattr(notebooks.subprocess, "Popen", stand_in)
    assert main(["notebooks", "--out", str(tmp_path)]) == status
    assert started == [([sys.executable, "-m", "jupyterlab"], tmp_path)]
