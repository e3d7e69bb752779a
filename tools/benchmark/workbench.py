"""The workbench in Chromium, driven by Playwright from the environment that runs the benchmark."""

import atexit
import shutil
from collections.abc import Iterator

from measure import InvalidRun, Measurement, RunCost, expect, run
from workspace import CHECKOUT, Workspace

# The seconds from pressing Check until the verdict is drawn, and that verdict.
_CHECK = """() => new Promise((resolve) => {
    const verdict = document.getElementById("verdict"), start = performance.now();
    const drawn = () => resolve([(performance.now() - start) / 1000, verdict.textContent]);
    new MutationObserver(drawn).observe(verdict, { childList: true });
    document.getElementById("check").click();
})"""


def checking(workspace: Workspace) -> Iterator[Measurement]:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError as error:
        raise InvalidRun("This needs Playwright: python3 run.py python tools/benchmark") from error
    folder = workspace.folder()
    run([workspace.program("cardlab", "grade"), "workbench", "--out", "workbench.html"], folder)
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(offline=True)
    page.set_default_timeout(120_000)
    page.goto((folder / "workbench.html").as_uri())
    page.locator("#chooser").set_input_files(sorted(CHECKOUT.glob("solutions/*/*.py")))
    page.get_by_role("button", name="Close").click()
    page.get_by_text("Every check of level C passes").wait_for()

    def once() -> RunCost:
        seconds, verdict = page.evaluate(_CHECK)
        expect("Whether level C passes", "Every check of level C passes" in verdict, True)
        return RunCost(seconds)

    method = (
        f"The workbench runs in headless Chromium {browser.version}, offline. Its time runs from "
        "pressing Check to the verdict, once Python has started and has checked the level before."
    )
    label = "the workbench: Check on level C, solved"
    yield Measurement(
        "workbench", label, once, workspace.sizes.short_repeats, warm_up=once, method=method
    )
