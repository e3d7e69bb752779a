/** How a failure is shown, whether it comes from a check, a run or a watched game. */

import { shortName } from "./course";
import { button, type Child, element, paragraph } from "./dom";
import { editor } from "./editor";
import type { Failure, Place } from "./protocol";

export function placeButton(place: Place): HTMLElement {
  const label = `${shortName(place.path)}, line ${place.line}`;
  return button(label, () => editor.goTo(place), "quiet");
}

export function failureDetails(failure: Failure): HTMLElement {
  const { claim, message, expected, actual, example } = failure;
  const side = (label: string, html: string) =>
    element(
      "div",
      {},
      element("dt", {}, label),
      element("dd", { className: "value", innerHTML: html || "<em>nothing</em>" }),
    );
  const sides = [side("Expected", expected), side("Your code gave", actual)];
  return element(
    "div",
    { className: "stack" },
    claim && element("p", {}, element("strong", {}, "Not true yet: "), claim),
    message && paragraph(message, "said"),
    (expected || actual) && element("dl", { className: "compare" }, ...sides),
    example &&
      element("div", { className: "example" }, "The check did this:", element("pre", {}, example)),
  );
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
