/** Shows the level's handout, which is the same page that the students' zip holds. */

import { functionOf, type Step } from "./course";
import { byId } from "./dom";
import { currentLevel, onLevelChosen } from "./level";

// A shadow root keeps the handout's style and the workbench's apart.
const pane = byId("handout").attachShadow({ mode: "open" });

onLevelChosen(() => {
  const { given, handout } = currentLevel();
  const page = new DOMParser().parseFromString(given[handout], "text/html");
  for (const link of page.links) link.target = "_blank";
  pane.replaceChildren(...page.querySelectorAll("style, main"));
  byId("handout").scrollTop = 0;
});

/** Scrolls to the heading, or the bold opening of a paragraph, that is about a step. */
export function showInHandout(step: Step): void {
  const headings = [...pane.querySelectorAll<HTMLElement>("h2, h3, p > strong:first-child")];
  const heading = headings.findLast(({ textContent }) =>
    step.todo
      ? textContent.split(/\W/)[0] === step.todo
      : textContent.split("(")[0] === functionOf(step),
  );
  const panel = byId("handout");
  if (heading) {
    panel.scrollTop += heading.getBoundingClientRect().top - panel.getBoundingClientRect().top - 16;
  }
}
