"""Folders for the notebooks to run in, and a real Jupyter kernel to run them."""

import contextlib

import nbformat
import pytest

from cardlab.files import write_whole
from cardlab.publish.notebook_folder import prepare_folder
from cardlab.publish.starter import starter_files


class Kernel:
    def __init__(self, client, room):
        self.client = client
        self.room = room

    def run(self, code):
        """Run a cell, and return the words of its outputs. A traceback fails the test."""
        self.cell = nbformat.v4.new_code_cell(code)
        self.client.nb.cells.append(self.cell)
        self.client.execute_cell(self.cell, len(self.client.nb.cells) - 1)
        outputs = self.cell.outputs
        assert [output for output in outputs if output.get("name") == "stderr"] == []
        return "".join(output.get("text") or output.data["text/plain"] + "\n" for output in outputs)

    def html(self):
        """What the last cell drew."""
        return "".join(output.get("data", {}).get("text/html", "") for output in self.cell.outputs)

    def run_notebook(self, name):
        """Each code cell's source, words and HTML."""
        cells = nbformat.read(self.room / "notebooks" / name, as_version=4).cells
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        return [(source, self.run(source), self.html()) for source in code]


@pytest.fixture(scope="session")
def open_kernel(kit, tmp_path_factory):
    from nbclient import NotebookClient

    @contextlib.contextmanager
    def opened(solved):
        room = tmp_path_factory.mktemp("a room é")
        if not solved:
            for name, content in starter_files(kit).items():
                write_whole(room / name, content)
        prepare_folder(kit, room)
        client = NotebookClient(nbformat.v4.new_notebook(), kernel_name="python3", timeout=240)
        client.reset_execution_trackers()
        with client.setup_kernel(cwd=str(room / "notebooks")):
            kernel = Kernel(client, room)
            kernel.run("import random; random.seed(0)")
            yield kernel

    return opened
