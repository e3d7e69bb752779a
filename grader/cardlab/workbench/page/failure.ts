/** How a failure is shown, whether it comes from a check, a run or a watched game. */

import { shortName } from "./course";
import { button, type Child, element, paragraph } from "./dom";
import { editor } from "./editor";
import type { Failure, Place, Trace } from "./protocol";

function placeLabel({ path, line }: Place): string {
  return `${shortName(path)}, line ${line}`;
}

export function placeButton(place: Place): HTMLElement {
  return button(placeLabel(place), () => editor.goTo(place), "quiet");
}

/** A button that shows only a line's number, and goes to that line. */
export function lineButton(place: Place): HTMLElement {
  const made = button(String(place.line), () => editor.goTo(place), "quiet");
  made.ariaLabel = made.title = placeLabel(place);
  return made;
}

/** The parts of a failure that check.py prints. On a wide screen, the trace is beside the rest. */
export function failureDetails(failure: Failure): HTMLElement {
  const { heading, detail, expected, actual, difference, claim, example, trace } = failure;
  const side = (label: string, html: string) =>
    element(
      "div",
      {},
      element("dt", {}, label),
      element("dd", { className: "value", innerHTML: html || "<em>nothing</em>" }),
    );
  const sides = [side("Expected", expected), side("Your code gave", actual)];
  const words = element(
    "div",
    { className: "stack failure-words" },
    heading && paragraph(heading, expected || claim || trace ? "said headline" : "said"),
    ...blocksOf(detail),
    (expected || actual) && element("dl", { className: "compare" }, ...sides),
    difference && paragraph(difference),
    claim && paragraph(`The check: ${claim}`, "example"),
    example &&
      element(
        "details",
        { className: "example" },
        element("summary", {}, "To see it yourself, run this in a new file"),
        element("pre", {}, example),
      ),
  );
  return element("div", { className: "failure" }, words, trace && traceList(trace));
}

/** In a message, indented lines are code or a game's transcript, and keep their columns. */
function blocksOf(message: string): HTMLElement[] {
  const blocks = message.split(/((?:^ {4}.*\n?)+)/m).filter((block) => block.trim());
  return blocks.map((block) =>
    block.startsWith("    ")
      ? element("pre", { className: "quoted" }, block.replace(/^ {4}/gm, "").trimEnd())
      : paragraph(block.trim(), "said"),
  );
}

function traceList({ title, rows }: Trace): HTMLElement {
  const drawn = rows.map(({ place, depth, code, note }) => {
    const parts = [element("span", {}, code), element("span", { className: "outcome" }, note)];
    const text = element("div", { className: place ? "traced" : "traced muted" }, ...parts);
    text.style.paddingLeft = `${1.2 * depth}em`;
    return element("li", { className: "trace-row" }, place && lineButton(place), text);
  });
  const lines = element("ol", { className: "trace-rows" }, ...drawn);
  return element("div", { className: "trace" }, paragraph(title, "example"), lines);
}

/** The details under a heading, with a button that leads to the line. */
export function failureReport(title: string, failure: Failure, action: Child): HTMLElement {
  const heading = element("h2", { className: "state" }, `✗ ${title}`);
  heading.dataset.state = "wrong";
  const place = failure.place && placeButton(failure.place);
  const top = element("div", { className: "heading" }, heading, place, action);
  return element("div", { className: "stack" }, top, failureDetails(failure));
}

export function warningNote(warning: string): HTMLElement {
  return paragraph(`Careful: ${warning}`, "note warning said");
}

/** An error from `python()`, whose message is already in plain words. */
export function errorNote(error: unknown): HTMLElement {
  return paragraph((error as Error).message, "note warning said");
}
