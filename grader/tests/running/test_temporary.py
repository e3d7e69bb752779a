"""A run's temporary files are gone after it, or after the next run if it was killed."""

import subprocess
import sys
import tempfile

from cardlab.temporary import own_temporary_folder

KILLED = """
import os, sys, tempfile
from cardlab.temporary import own_temporary_folder
tempfile.tempdir = sys.argv[1]
with own_temporary_folder():
    tempfile.mkdtemp()
    os._exit(1)
"""


def test_a_killed_runs_folder_goes_and_a_live_ones_stays(tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False)
    (abandoned,) = tmp_path.glob("*/*")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with own_temporary_folder(), tempfile.TemporaryDirectory() as live:
        tempfile.tempdir = str(tmp_path)
        with own_temporary_folder():
            pass
        assert not abandoned.exists()
        assert [str(path) for path in tmp_path.glob("*/*")] == [live]
    assert not list(tmp_path.iterdir())
