import shutil

import pytest

from cardlab.commands.main import main
from cardlab.errors import UnusableInput
from cardlab.kit.load import FOLDERS, load_kit
from cardlab.publish.kit_copy import copy_kit


def test_the_copy_is_the_same_kit(kit, tmp_path, capsys):
    copy = tmp_path / "my kit"
    assert main(["kit", str(copy)]) == 0
    assert load_kit(copy).digest == kit.digest
    present = {name for name in FOLDERS if (kit.root / name).is_dir()}
    assert {path.name for path in copy.iterdir()} == present
    assert not list(copy.rglob("__pycache__"))
    assert f"grade verify --kit '{copy}'" in capsys.readouterr().out


@pytest.mark.parametrize("target", [".", "notes.txt"])
def test_nothing_is_overwritten(tmp_path, capsys, target):
    (tmp_path / "notes.txt").write_text("mine")
    assert main(["kit", str(tmp_path / target)]) == 2
    assert "new or empty folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_kit_is_not_copied_into_itself(tmp_path):
    with pytest.raises(UnusableInput, match="inside the kit"):
        copy_kit(tmp_path, tmp_path / "levels" / "mine")


def test_a_failed_copy_can_be_tried_again(kit, tmp_path, monkeypatch):
    def full_disk(source, copy):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", full_disk)
        assert main(["kit", str(tmp_path)]) == 2
    assert main(["kit", str(tmp_path)]) == 0
