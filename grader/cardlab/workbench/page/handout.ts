/** Shows the level's handout, which is the same page that the students' zip holds. */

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

/** Scrolls to the heading, or the bold opening of a paragraph, that starts with a TODO's name. */
export function showInHandout(todo: string): void {
  const headings = [...pane.querySelectorAll<HTMLElement>("h2, h3, p > strong:first-child")];
  const heading = headings.findLast((each) => each.textContent.split(/\W/)[0] === todo);
  const panel = byId("handout");
  if (heading) {
    panel.scrollTop += heading.getBoundingClientRect().top - panel.getBoundingClientRect().top - 16;
  }
}
