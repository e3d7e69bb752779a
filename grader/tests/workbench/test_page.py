"""The workbench in a browser, offline and from a file, and the commands that build it."""

import io
import json
import lzma
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from edits import FULL, in_display, marks
from needs import skip_unless_in_ci
from playwright.sync_api import expect
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from cardlab.commands.main import main
from cardlab.kit.load import load_kit
from cardlab.publish.leaks import find_leaks
from cardlab.workbench.build import course_of

PATIENCE = 150  # Seconds. Python starts slowly on a busy machine.
expect.set_options(timeout=PATIENCE * 1000)
PASTE = """(editor, text) => editor.dispatchEvent(
    Object.assign(new Event("paste", { bubbles: true }), { clipboardData: { getData: () => text } })
)"""
# The test ends the wait for silent code itself, so that it need not last twenty seconds.
HOLD_THE_TIME_LIMIT = """() => {
    const real = setTimeout;
    window.setTimeout = (stop, wait, reason) => {
        if (reason?.includes("never finished")) {
            document.body.dataset.reason = reason;
            window.timeIsUp = () => stop(reason);
        }
        return real(stop, wait, reason);
    };
}"""
CHECK = "document.getElementById('check').click()"
SAVED_BY_RELEASE = Path(__file__).parents[1] / "released/workbench-0.2.json.xz"
STORE = """(entries) => new Promise((saved) => {
    indexedDB.open("cardlab-workbench-1").onsuccess = ({ target }) => {
        const change = target.result.transaction("work", "readwrite");
        for (const [key, text] of entries) change.objectStore("work").put(text, key);
        change.oncomplete = saved;
    };
})"""
# WebKit's test browser would ask where to save a download, so the test takes the bytes instead.
KEEP_THE_DOWNLOAD = """
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (blob) => {
        window.download = blob.arrayBuffer().then((bytes) => [...new Uint8Array(bytes)]);
    };
"""
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def built(node, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    assert main(["handout", "--workbench", "--out", str(folder / "cards.zip")]) == 0
    zipfile.ZipFile(folder / "cards.zip").extractall(folder)
    return folder / "workbench.html"


@pytest.fixture
def trouble():
    return []


@pytest.fixture
def context(page, trouble):
    """Fails the test if a page makes a request, or has an error of its own."""
    local = ("file:", "data:", "blob:")
    page.context.on("request", lambda r: r.url.startswith(local) or trouble.append(r.url))
    page.context.on("weberror", lambda error: trouble.append(error.error))
    page.context.set_default_timeout(PATIENCE * 1000)
    page.context.set_offline(True)
    yield page.context
    assert trouble == []


@pytest.fixture
def webkit(tmp_path):
    """Safari's engine, on a screen of its own. Playwright cannot drive Debian's build."""
    driver = shutil.which("WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        skip_unless_in_ci("webkit2gtk-driver or xvfb is missing")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no graphics card.
            service = webdriver.WebKitGTKService(driver, env=os.environ | settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                browser.set_window_size(1300, 850)
                yield browser
        finally:
            screen.terminate()


def visit(context, path):
    page = context.new_page()
    page.goto(path.as_uri())
    page.locator(".cm-content").wait_for()
    return page


def without_python(built, name, course=None):
    """A copy that starts at once, for tests of saving. It may hold another course."""
    text = re.sub(r'(?<=type="text/plain">)[^<]*', "", built.read_text("utf-8"))
    return copy_of(built, name, text, course)


def copy_of(built, name, text, course):
    if course:
        data = json.dumps(course).replace("<", r"\u003c")
        text = re.sub(r'(?<=type="application/json">)[^<]*', lambda _: data, text)
    built.with_name(name).write_text(text, "utf-8")
    return built.with_name(name)


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).last.click()


def write(page, text):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.locator(".cm-content").evaluate(PASTE, text)
    expect(page.locator("#saved")).not_to_have_text("Saving…")


def add_file(page, name):
    press(page, "Files…")
    page.get_by_label("Name of a new file").fill(name)
    press(page, "Add the file")
    expect(page.locator("#files [aria-current=true]")).to_have_text(name)


def open_file(page, name):
    page.locator("#files").get_by_role("button", name=name, exact=True).click()


def test_from_the_stubs_to_full_marks(context, built, kit, solution_files, capsys):
    """Python is slow to start, so everything that needs it is done in this one visit."""
    page = visit(context, built)
    get_a_first_step_wrong_and_then_right(page, solution_files)
    paste_in_the_rest(page, kit, solution_files)
    type_a_game_ahead(page)
    stop_a_flood(page)
    step_through_a_run(page)
    watch_a_game_on_an_upright_tablet(page)
    practise(page)
    be_warned_of_newer_python(page, solution_files)
    submission = hand_in(page, built)
    capsys.readouterr()
    assert main([str(submission), "--json", "--out", str(built.parent / "marked")]) == 0
    score = json.loads(capsys.readouterr().out)
    assert (marks(score), score["student"]["id"]) == (FULL, "sample001")
    open_earlier_work(page, submission, built.with_name("solitaire") / "solitaire.py")
    edit_another_file_beside_the_stepper(page)
    hang_outside_any_loop(page, solution_files)


def get_a_first_step_wrong_and_then_right(page, solution_files):
    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("C1 Card.__str__not started")
    page.keyboard.press("F8")
    expect(verdict).to_contain_text("C1 Card.__str__")
    expect(verdict).to_contain_text("Write your code for this step")
    page.keyboard.insert_text(f'return "{MARKUP}"')
    page.keyboard.press("Control+Enter")
    expect(verdict).to_contain_text(MARKUP)
    expect(page.locator(".failing-line")).to_contain_text("def __str__")
    expect(page.locator(".trace")).to_contain_text(MARKUP)
    press(page, "Step through it")
    press(page, "Forward")
    expect(page.locator(".stepped-line")).to_contain_text(MARKUP)
    page.locator(".stepped-line").click()
    page.keyboard.press("End")
    page.keyboard.insert_text(" ")
    expect(page.locator("#stale")).to_be_visible()
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_count(1)

    # A Check that is pressed during another is made too, on the newer code.
    card = solution_files["solitaire/card.py"].decode()
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.locator(".cm-content").evaluate(
        f"(editor, text) => {{ {CHECK}; ({PASTE})(editor, text); {CHECK} }}", card
    )
    expect(verdict).to_contain_text("Done: Card.__str__")
    expect(page.locator("#stale")).to_be_hidden()


def paste_in_the_rest(page, kit, solution_files):
    # With the last level first, the check that a level gets on opening has little to run.
    for level in reversed(kit.levels):
        press(page, f"{level.name}: {level.title}")
        for file in level.files:
            open_file(page, file)
            write(page, solution_files[f"{level.assignment}/{file}"].decode())
    press(page, "acey: Acey Deucey")
    expect(page.locator("#verdict")).to_contain_text("Every check of level acey passes")


def type_a_game_ahead(page):
    output = page.locator("#output")
    press(page, "Files…")
    page.get_by_text("Given files").click()
    press(page, "acey_fixed_deck.py")
    press(page, "Run")
    expect(page.get_by_label("Your answer")).to_be_focused()
    page.keyboard.type("10\nlots\n5\nq\n")  # faster than the program asks
    expect(output).to_contain_text("acey_fixed_deck.py has ended.")
    assert re.findall(r"Your chips: (\d+)", output.inner_text())[:3] == ["100", "110", "105"]


def stop_a_flood(page):
    """An edit that is made during it is kept."""
    output = page.locator("#output")
    add_file(page, "scratch.py")
    write(page, f"while True:\n    print('{MARKUP}')\n    sum(range(5000))")
    press(page, "Run")
    expect(output).to_contain_text(MARKUP)
    write(
        page, "class Odd:\n    def __eq__(self, other):\n        return self == other\nOdd() == 1"
    )
    press(page, "Stop")
    expect(page.locator("#ending")).to_contain_text("Stopped.")
    press(page, "Run")
    expect(output).to_contain_text("kept calling itself at line 3")
    assert page.locator("img[src=x]").count() == 0


def step_through_a_run(page):
    said = page.locator("#said")
    write(page, f"total = 1\nif total > 2:\n    total = 0\ntext = '{MARKUP}'")
    press(page, "Run")
    press(page, "Step through it")
    page.get_by_label("Ask me to predict").check()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".stepped-line")).to_have_text("total = 1")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".coming-line")).to_have_text("if total > 2:")
    expect(said).not_to_contain_text("The condition is")
    press(page, "True")
    expect(said).to_contain_text("You predicted “True”. The answer is “False”.")
    page.keyboard.press("End")
    expect(page.locator("#variables")).to_contain_text(MARKUP)
    page.keyboard.press("Home")
    expect(page.locator("#variables")).to_be_empty()
    write(page, "changed = 1")
    expect(page.locator("#stepper-stale")).to_be_visible()
    expect(page.locator(".stepped-line")).to_have_count(0)


def watch_a_game_on_an_upright_tablet(page):
    said = page.locator("#said")
    page.set_viewport_size({"width": 768, "height": 1024})
    press(page, "B: Solitaire")
    page.get_by_role("tab", name="Stepper").click()
    page.get_by_label("Start from").select_option("five-card-boundary")
    press(page, "Play")
    press(page, "Forward")
    for name, shown in [("It loses", "Turn 1"), ("Forward", "is “It wins”"), ("Back", "Turn 1")]:
        press(page, name)
        expect(said).to_contain_text(shown)
    expect(said.locator(".card").last).to_be_in_viewport(ratio=1)


def practise(page):
    exercise = page.locator("#exercise")
    page.get_by_role("tab", name="Practice").click()
    page.clock.set_fixed_time(1)  # The time chooses the questions.
    press(page, "Ask me questions")
    exercise.get_by_role("textbox").fill(MARKUP)
    expect(exercise).not_to_contain_text("The answer is")
    page.keyboard.press("Enter")
    expect(exercise).to_contain_text(f"You wrote {MARKUP}. The answer is")
    answer = exercise.locator(".note code").last.inner_text()
    press(page, "Step through it")
    expect(page.locator("#about-run")).to_contain_text(answer)
    expect(page.locator(".stepped-line")).to_contain_text("def ")
    count = int(exercise.locator("h2").text_content().split()[-1])
    for number in range(2, count + 1):
        press(page, "Next question")
        expect(exercise).to_contain_text(f"Question {number} of {count}")
        press(page, "Show me")
        expect(exercise).to_contain_text("The answer is")
    press(page, "Finish")
    expect(exercise).to_have_text(f"0 of {count} right.")
    press(page, "Ask me questions")
    exercise.get_by_role("textbox").fill(answer.lower())
    page.keyboard.press("Enter")
    expect(exercise).to_contain_text("✓ Right.")


def be_warned_of_newer_python(page, solution_files):
    game = solution_files["solitaire/solitaire.py"].decode()
    open_file(page, "solitaire.py")
    write(page, game.replace('"You win."', """f"You {"win" if won else "lose"}.\""""))
    press(page, "Hand in")
    expect(page.get_by_role("dialog")).to_contain_text("needs Python 3.12")
    press(page, "Cancel")
    write(page, game)


def hand_in(page, built):
    press(page, "Hand in")
    page.get_by_label("Your name").fill("Sample Student")
    page.get_by_label("Your student ID").fill("sample001")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    press(page, "Download submission.zip")
    expect(page.get_by_role("dialog")).to_contain_text("point to the letter A")
    assert len(re.findall(r" (\d+) of \1 steps done", page.get_by_role("dialog").inner_text())) == 4
    expect(page.get_by_role("dialog")).not_to_contain_text("Careful")
    # Firefox reports no download to Playwright, and saves the file in this folder by itself.
    submission = built.parents[1] / "submission.zip"
    for download in downloads:
        download.save_as(submission.with_name(download.suggested_filename))
    expect(page.get_by_role("dialog")).to_contain_text("back:acey_deucey/scratch.py")
    press(page, "Close")
    return submission


def open_earlier_work(page, submission, stub):
    press(page, "acey: Acey Deucey")
    open_file(page, "scratch.py")
    write(page, "# newer")
    for choice, text in [("Cancel", "# newer"), ("Open the ticked", "changed = 1")]:
        page.locator("#chooser").set_input_files(submission)
        expect(page.get_by_label("acey_deucey/scratch.py")).to_be_checked()
        press(page, choice)
        expect(page.locator(".cm-content")).to_contain_text(text)

    # A file as it was handed out replaces nothing unless the student ticks it.
    press(page, "Close")
    page.locator("#chooser").set_input_files(stub)
    expect(page.get_by_label("solitaire/solitaire.py")).not_to_be_checked()
    press(page, "Open the ticked")
    expect(page.get_by_role("dialog")).to_contain_text("No file here was changed")
    press(page, "Close")


def edit_another_file_beside_the_stepper(page):
    for name in ("Run", "Step through it"):
        press(page, name)
    expect(page.locator(".stepped-line")).to_have_text("changed = 1")
    for name in ("Files…", "readme.txt"):
        press(page, name)
    page.keyboard.type("Hello")
    expect(page.locator(".cm-content")).to_contain_text("HelloName: Sample Student")


def hang_outside_any_loop(page, solution_files):
    verdict = page.locator("#verdict")
    press(page, "C: Cards")
    expect(verdict).to_contain_text("Every check of level C passes")
    expect(page.locator("#activity")).to_be_empty()
    open_file(page, "deck.py")
    write(page, in_display(solution_files, "sum(range(10**15))")["solitaire/deck.py"].decode())
    page.evaluate(HOLD_THE_TIME_LIMIT)
    page.keyboard.press("F9")
    expect(page.locator("body")).to_have_attribute("data-reason", re.compile("Deck.display"))
    page.evaluate("timeIsUp()")
    expect(verdict).to_contain_text("Your code never finished in Deck.display")


def test_webkit_checks_and_hands_in(webkit, built, kit, solution_files):
    def wait_for(selector, text=""):
        def found(browser):
            shown = browser.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in shown if text in each.text), False)

        return WebDriverWait(webkit, PATIENCE, 0.3, [StaleElementReferenceException]).until(found)

    level_c = course_of(kit, kit.choose(["C"]))
    webkit.get(copy_of(built, "webkit.html", built.read_text("utf-8"), level_c).as_uri())
    wait_for("#verdict", "not started")
    card = solution_files["solitaire/card.py"].decode()
    editor = wait_for(".cm-content")
    editor.send_keys(Keys.CONTROL, "a")
    webkit.execute_script(f"({PASTE})(...arguments)", editor, card)
    wait_for("#check").click()
    wait_for("#verdict", "Done: Card.__str__")
    wait_for("#run").click()
    wait_for("#ending button", "Step through it").click()
    wait_for("#said", "card.py begins")

    webkit.execute_script(KEEP_THE_DOWNLOAD)
    wait_for("#hand-in").click()
    wait_for("dialog label:nth-of-type(1) input").send_keys("Sample Student")
    wait_for("dialog label:nth-of-type(2) input").send_keys("sample001")
    wait_for("dialog .primary").click()
    wait_for("dialog", "no letter yet")
    handed_in = zipfile.ZipFile(io.BytesIO(bytes(webkit.execute_script("return window.download"))))
    assert handed_in.read("solitaire/card.py").decode() == card
    assert b"sample001" in handed_in.read("readme.txt")


def test_two_tabs_keep_each_others_work(context, built):
    light = without_python(built, "tabs.html")
    one, two = visit(context, light), visit(context, light)
    write(one, "# from the first tab")
    expect(two.locator(".cm-content")).to_have_text("# from the first tab")

    # Each tab keeps its own cursor, and undoes only its own edits.
    two.locator(".cm-content").click()
    two.keyboard.press("Control+Home")
    two.keyboard.insert_text("# second\n")
    expect(one.locator(".cm-content")).to_contain_text("# second")
    one.keyboard.insert_text("!")
    expect(two.locator(".cm-content")).to_have_text("# second# from the first tab!")
    two.keyboard.press("Control+z")
    expect(one.locator(".cm-content")).to_have_text("# from the first tab!")

    add_file(two, "helper.py")
    expect(one.locator("#files")).to_contain_text("helper.py")


def test_a_given_file_that_may_be_changed_is_saved_and_can_be_started_again(context, built):
    page = visit(context, without_python(built, "extras.html"))
    for name, is_editable in [("suit.py", False), ("fixed_deck.py", True)]:
        press(page, "Files…")
        page.get_by_text("Given files").click()
        press(page, name)
        write(page, "# mine")
        assert (page.locator(".cm-content").inner_text() == "# mine") == is_editable
    page.reload()
    expect(page.locator(".cm-content")).to_have_text("# mine")
    for name in ("Files…", "Start again", "Start again"):
        press(page, name)
    expect(page.locator(".cm-content")).to_contain_text("Cards in a known order")


def test_work_from_the_last_release_opens_whole(context, built, kit):
    """It was saved by a page for levels C and B, and is opened in a page for the next part."""
    saved = json.loads(lzma.decompress(SAVED_BY_RELEASE.read_bytes()))
    page = visit(context, without_python(built, "next.html", course_of(kit, kit.choose(["acey"]))))
    page.evaluate(STORE, saved)
    page.reload()
    page.set_viewport_size(
        {"width": 1600, "height": 3000}
    )  # The editor draws only what is in view.
    press(page, "B: Solitaire")
    for (_, kind, path), text in saved:
        if kind == "file":
            open_file(page, path.partition("/")[2])
            expect(page.locator(".cm-line")).to_have_text(text.split("\n"))


def test_a_kit_on_another_subject_has_no_cards_and_no_empty_panel(context, built, tmp_path):
    assert main(["new", str(tmp_path / "kit")]) == 0
    kit = load_kit(tmp_path / "kit")
    course = course_of(kit, kit.levels)
    page = visit(context, without_python(built, "other.html", course))
    for step in course["levels"][0]["steps"]:
        press(page, "Next TODO")
        page.keyboard.insert_text(f"# {step['name']} here")
        above, _, _ = page.locator(".cm-content").inner_text().partition(f"# {step['name']} here")
        assert "TODO" in above.rstrip().rpartition("\n")[2]
        assert "NotImplementedError" not in above
    words = page.locator("#handout main").inner_text()
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert page.locator(f"#{tab.get_attribute('aria-controls')}").bounding_box()
        words += page.locator("body").inner_text()
    press(page, "Help")
    words += page.get_by_role("dialog").inner_text()
    assert not re.findall(r"(?i)\b(?:card|deck|game|shuffle)s?\b", words)
    assert page.locator("#practice-tab").is_visible() == course["levels"][0]["practisable"]


def test_the_work_and_the_place_in_it_are_kept(context, built):
    context.add_init_script(
        "if (navigator.storage) navigator.storage.persist = async () => (window.asked = true)"
    )
    light = without_python(built, "kept.html")
    page = visit(context, light)
    press(page, "B: Solitaire")
    open_file(page, "deck.py")
    write(page, "# one\n# two\n#")
    page.get_by_text("# two").click()
    page.keyboard.press("End")
    page.keyboard.insert_text("!")
    expect(page.locator("#saved")).to_have_text("Saved in this browser")
    assert page.evaluate("window.asked")

    page = visit(context, light)
    expect(page.locator(".cm-activeLine")).to_have_text("# two!")
    expect(page.locator("#levels [aria-current=true]")).to_have_text("B: Solitaire")

    # The Find panel's controls stay in one or two rows.
    page.keyboard.press("Control+f")
    assert page.locator(".cm-search").bounding_box()["height"] < 100


def test_a_page_that_is_held_back_by_its_host_says_so(context, built, trouble):
    light, page = without_python(built, "inner.html"), context.new_page()

    def framed(permissions):
        outer = built.with_name("outer.html")
        outer.write_text(f'<iframe sandbox="{permissions}" src="inner.html" width=1200 height=700>')
        page.goto(outer.as_uri())
        return page.frame_locator("iframe")

    expect(framed("").get_by_text("its scripts are blocked")).to_be_visible()

    frame = framed("allow-scripts")  # but neither forms nor downloads
    expect(frame.get_by_role("alert")).to_contain_text("may block your download")
    press(frame, "Files…")
    frame.get_by_label("Name of a new file").fill("helper.py")
    frame.get_by_label("Name of a new file").press("Enter")
    expect(frame.locator("#files")).to_contain_text("helper.py")

    # Canvas allows a file only the scripts that are inline or on its own site.
    policy = "script-src 'self' 'unsafe-eval' 'unsafe-inline'"
    meta = f'<head><meta http-equiv="Content-Security-Policy" content="{policy}">'
    light.write_text(light.read_text("utf-8").replace("<head>", meta, 1), "utf-8")
    page.goto(light.as_uri())
    expect(page.get_by_text("its scripts are blocked")).to_be_visible()
    expect(page.locator("#check")).to_be_hidden()
    # Firefox reports the script that this test has blocked as an error of the page.
    trouble[:] = [each for each in trouble if "settings blocked a script" not in str(each)]


def test_a_tab_that_missed_an_edit_keeps_both_versions(context, built):
    context.add_init_script(
        "BroadcastChannel.prototype.postMessage = () => {};"
        "addEventListener('focus', (event) => event.stopImmediatePropagation());"
    )
    light = without_python(built, "tabs.html")
    one, two = visit(context, light), visit(context, light)
    write(one, "# first")
    write(two, "# second")
    press(two, "card_other_tab.py")
    expect(two.locator(".cm-content")).to_have_text("# first")


def test_work_reaches_later_parts_and_no_other_course(context, built, kit):
    def part(level, **changes):
        course = course_of(kit, kit.choose([level])) | changes
        return visit(context, without_python(built, "part.html", course))

    write(part("C"), "# mine")
    for later in ("B", "acey"):
        expect(part(later).locator(".cm-content")).to_have_text("# mine")
    other = part("C", id="another course")
    expect(other.locator(".cm-content")).to_contain_text("One playing card")
    write(other, "# theirs")
    expect(part("C").locator(".cm-content")).to_have_text("# mine")


def test_a_browser_that_cannot_store_says_so(context, built):
    context.add_init_script("IDBFactory.prototype.open = () => { throw new Error('refused'); }")
    page = visit(context, without_python(built, "private.html"))
    write(page, "# mine")
    expect(page.get_by_role("alert")).to_contain_text("not saving your work")
    expect(page.locator("#saved")).to_have_text("Not saved")


def test_a_huge_file_is_refused_at_once(context, built, tmp_path):
    page = visit(context, without_python(built, "huge.html"))
    (tmp_path / "film.zip").write_bytes(bytes(21_000_000))
    page.locator("#chooser").set_input_files(tmp_path / "film.zip")
    expect(page.get_by_role("dialog")).to_contain_text("more than 20 MB")


def test_the_page_is_small_offered_first_and_has_its_licences(built):
    text, start = built.read_text("utf-8"), built.with_name("START-HERE.html").read_text("utf-8")
    assert built.stat().st_size < 15_000_000
    assert re.search('href="(.*?)"', start)[1] == "workbench.html"
    for name in ("Mozilla Public License", "@codemirror/view", "idb-keyval", "pytest", "pygments"):
        assert name in text[text.index("Licences of the software") :]


def test_a_leak_builds_nothing(node, kit, tmp_path, capsys):
    own, out = tmp_path / "kit", tmp_path / "workbench.html"
    assert main(["kit", str(own)]) == 0
    solution = kit.assignments["solitaire"].solution["deck.py"]
    assert find_leaks(kit, {"deck.py": solution.encode()})
    (own / "levels/b/watch.py").write_text(solution)
    assert main(["workbench", "--kit", str(own), "--out", str(out)]) == 2
    assert "holds code from solutions/solitaire/deck.py" in capsys.readouterr().err
    assert not out.exists()


def test_without_node_only_the_workbench_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["workbench", "--out", str(tmp_path / "workbench.html")]) == 2
    assert "Install it from nodejs.org" in capsys.readouterr().err
    assert main(["handout", "--level", "C", "--out", str(tmp_path / "cards.zip")]) == 0
