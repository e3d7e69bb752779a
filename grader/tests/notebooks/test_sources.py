"""The notebooks as they are committed."""

import ast
import re

import nbformat
import pytest

from cardlab.kit.load import default_root

FOLDER = default_root() / "notebooks"
NOT_SHARED = r"cardlab(?!\.(runtime|checker))"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))


def code_in(path):
    if path.suffix == ".py":
        return path.read_text(encoding="utf-8")
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


def test_each_level_has_a_notebook_and_so_have_instructors(kit):
    expected = {f"level_{level.folder.name}" for level in kit.levels} | {"instructors"}
    assert {path.stem for path in NOTEBOOKS} == expected


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_is_valid_and_has_no_outputs(path):
    notebook = nbformat.read(path, as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert [cell for cell in notebook.cells if cell.get("outputs")] == []


@pytest.mark.parametrize(
    "path", sorted([*FOLDER.glob("level_*.ipynb"), *FOLDER.glob("*/*.py")]), ids=lambda p: p.name
)
def test_what_students_receive_is_python_39_and_needs_only_the_shared_part_of_cardlab(path):
    tree = ast.parse(code_in(path), feature_version=(3, 9))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [line for line in map(ast.unparse, imports) if re.search(NOT_SHARED, line)] == []
