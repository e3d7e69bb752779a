import gc
import os
import shutil
from functools import partial

import pytest
from drafted import drafted, grade_drafted  # noqa: F401 (fixtures)
from kernels import open_kernel  # noqa: F401 (a fixture)
from needs import skip_unless_in_ci

from cardlab.grading import Grader
from cardlab.intake.model import Upload
from cardlab.kit.load import load_kit
from cardlab.sandbox import sandbox
from cardlab.settings import Settings
from cardlab.stage.pick import stage

gc.set_threshold(50_000)  # as the `grade` command does


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no core is left idle at the end."""
    slow = ("workbench", "notebooks", "running", "student")
    items.sort(key=lambda item: item.path.parent.name not in slow)


@pytest.fixture(scope="session")
def kit():
    return load_kit()


@pytest.fixture(scope="session")
def grader(kit):
    with Grader(kit, Settings()) as opened:
        yield opened


@pytest.fixture(scope="session")
def remembering_grader(kit):
    """Most tests grade the solution with a small change. This runs only what the change reaches."""
    with Grader(kit, Settings(), trusted=True) as opened:
        yield opened


def _files(kit, version):
    return {
        f"{name}/{file}": text.encode()
        for name, assignment in kit.assignments.items()
        for file, text in (getattr(assignment, version) | assignment.provided).items()
    }


@pytest.fixture(scope="session")
def solution_files(kit):
    return _files(kit, "solution") | {"readme.txt": b"Name: Sample Student\nID: sample001\n"}


@pytest.fixture(scope="session")
def starter_files(kit):
    return _files(kit, "starter")


@pytest.fixture(scope="session")
def grade_with_any(kit):
    def grade(files, *levels, grader, strict=False):
        submission = stage(Upload("submission", files), kit)
        return grader.grade(submission, levels=kit.choose(levels), strict=strict)

    return grade


@pytest.fixture(scope="session")
def grade_files(grade_with_any, remembering_grader):
    return partial(grade_with_any, grader=remembering_grader)


@pytest.fixture
def impatient(monkeypatch):
    """The first runaway gets its ordinary time, and not three times that."""
    monkeypatch.setattr(sandbox, "_PATIENCE", 1)


@pytest.fixture(scope="session")
def node():
    if not shutil.which("npm"):
        skip_unless_in_ci("Node.js and npm are not on PATH")
    return shutil.which("node")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    from playwright.sync_api import sync_playwright

    firefox = os.environ.get("CARDLAB_FIREFOX")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (firefox or chromium):
        skip_unless_in_ci("chromium is not on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        if firefox:
            downloads = str(tmp_path_factory.getbasetemp())
            settings = {"browser.download.folderList": 2, "browser.download.dir": downloads}
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=firefox, firefox_user_prefs=settings
            )
        else:
            yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()
