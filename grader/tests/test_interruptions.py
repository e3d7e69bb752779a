"""A full disk, a Ctrl-C or a kill leaves a plain sentence and no litter."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardlab.classroom.store import Store
from cardlab.commands.main import main
from cardlab.files import in_words, write_whole

INTERRUPTED_IMPORT = """
import sys
class Interrupter:
    def find_spec(self, name, *_):
        if name == "argparse":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupter())
from cardlab.commands.main import main
sys.exit(main(["--help"]))
"""
INTERRUPTED_WORKER = """
import os, signal
from contextlib import nullcontext
if __name__ != "__main__":  # A new worker imports this file before it is ready.
    os.kill(os.getpid(), signal.SIGINT)
def held(_worker, _job):
    return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, [])
if __name__ == "__main__":
    from cardlab.pool import Pool
    with Pool(nullcontext(1), 1) as pool:
        print(*pool.map(held, ["job"]))
"""


def test_a_ctrl_c_during_start_up_is_one_sentence():
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_IMPORT], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (130, "grade: interrupted.\n")


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_a_worker_that_is_starting_takes_no_notice_of_ctrl_c(tmp_path):
    (tmp_path / "run.py").write_text(INTERRUPTED_WORKER)
    done = subprocess.run(
        [sys.executable, tmp_path / "run.py"],
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    assert (done.stdout, done.stderr) == ("('job', False)\n", "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_sentence():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "cardlab", "--version"],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    [line] = done.stderr.splitlines()
    assert (done.returncode, line[:23]) == (2, "grade: the disk is full")


def test_a_full_disk_is_told_with_the_file_that_the_user_knows(tmp_path, monkeypatch):
    def full(path, _data):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(OSError, match="No space") as raised:
        write_whole(tmp_path / "grades.csv", "")
    assert in_words(raised.value).startswith(
        f"the disk is full, so {tmp_path / 'grades.csv'} could"
    )


def test_a_full_temporary_folder_is_named_before_anything_is_graded(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=10**9, free=4096))
    assert main([str(tmp_path)]) == 2
    assert "the disk is full, so temporary files in" in capsys.readouterr().err


def test_the_next_run_clears_what_a_kill_left_in_any_folder_but_a_students_own(tmp_path):
    places = [
        "",
        "review",
        "staff",
        "similar",
        ".cardlab/scores/a",
        "students/a",
        "students/a/files",
    ]
    for place in places:
        write_whole(tmp_path / place / ".page.html.123.partial", "half")
    with Store(tmp_path):
        assert [path.parent.name for path in tmp_path.rglob("*.partial")] == ["files"]
