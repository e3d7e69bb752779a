"""Rubrics and decks load the same however an instructor's editor saved them."""

import shutil
from dataclasses import replace

import pytest
from intake.packing import KIT

from cardlab.kit.load import load_kit


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-8", "\r\n")]
)
def test_a_kit_saved_another_way(tmp_path, encoding, line_end):
    for folder in ("levels", "solutions", "starter"):
        shutil.copytree(KIT.root / folder, tmp_path / folder)
    paths = [*tmp_path.glob("levels/*/rubric.toml"), *tmp_path.glob("levels/*/decks/*.txt")]
    assert {path.suffix for path in paths} == {".toml", ".txt"}
    for path in paths:
        path.write_bytes(path.read_text("utf-8").replace("\n", line_end).encode(encoding))
    kit = load_kit(tmp_path)
    levels = tuple(replace(a, folder=b.folder) for a, b in zip(kit.levels, KIT.levels, strict=True))
    assert replace(kit, root=KIT.root, levels=levels) == KIT
