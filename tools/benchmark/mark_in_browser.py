"""Marks every student on one.html, saves the file beside it, and prints the times as JSON."""

import json
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The page times itself, so that the cost of driving the browser from outside is not counted.
TIMER = """
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
const secondsSince = (start) => nextFrame().then(() => (performance.now() - start) / 1000);
addEventListener("load", () => { window.latest = secondsSince(0); });
addEventListener("keydown", (event) => { window.latest = secondsSince(event.timeStamp); }, true);
"""

chromium, folder = sys.argv[1], Path(sys.argv[2]).resolve()
with sync_playwright() as playwright:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    page = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
    page.add_init_script(TIMER)
    page.goto((folder / "one.html").as_uri())
    opening, keys = page.evaluate("latest"), []
    for key in ["1", "c", "x", "Escape", "d"] * page.locator("option").count():
        if key == "d":  # Done is switched off for a moment after each student appears.
            page.locator("[aria-disabled=true]").wait_for(state="detached")
        page.keyboard.press(key)
        keys.append(page.evaluate("latest"))
    with page.expect_download() as started:
        page.keyboard.press("s")
    started.value.save_as(folder / "one.json")
print(json.dumps({"opening": opening, "key": max(keys)}))
