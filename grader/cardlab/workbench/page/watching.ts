/** Steps through a game that the student's code has played. The level's watch.py draws it. */

import { byId, element, fill, paragraph } from "./dom";
import { editor } from "./editor";
import { errorNote, failureReport } from "./failure";
import { currentLevel, onLevelChosen } from "./level";
import type { Calls } from "./protocol";
import { python } from "./python";
import { showPanel } from "./tabs";

const choice = byId<HTMLSelectElement>("watch-choice");
const prediction = byId<HTMLSelectElement>("watch-prediction");
const position = byId<HTMLInputElement>("watch-position");
const stage = byId("watch-frame");

let game: ReturnType<Calls["watch"]>;
let predicted = "";

async function prepare(): Promise<void> {
  const watcher = await python("watcher", { level: currentLevel().name });
  const chosen = choice.value;
  byId("watch-about").textContent = watcher.about;
  byId("watch-question").textContent = watcher.question;
  fill(choice, ...watcher.choices.map((name) => new Option(name, name, false, name === chosen)));
  fill(
    prediction,
    new Option("No prediction", ""),
    ...watcher.predictions.map((p) => new Option(p)),
  );
  byId("watch-form").hidden = false;
  if (byId("watch-controls").hidden) fill(stage);
}

async function play(): Promise<void> {
  byId("watch-controls").hidden = true;
  predicted = prediction.value;
  const request = { level: currentLevel().name, choice: choice.value, seed: Date.now() };
  game = await python("watch", request, { activity: "Playing…" });
  editor.markFailure(game.failure?.place);
  byId("watch-controls").hidden = game.frames.length < 2;
  position.max = String(Math.max(game.frames.length - 1, 0));
  showFrame(0);
  byId("watch-forward").focus();
}

function showFrame(index: number): void {
  position.valueAsNumber = index;
  const shown = position.valueAsNumber;
  const isLast = shown >= game.frames.length - 1;
  byId("watch-back").ariaDisabled = String(shown === 0);
  byId("watch-forward").ariaDisabled = String(isLast);
  const verdict = predicted === game.outcome ? "and you were right" : "but it went otherwise";
  const comment = predicted && ` You predicted “${predicted}”, ${verdict}.`;
  const ending = game.failure
    ? failureReport("The game stopped", game.failure)
    : paragraph(game.ending + comment, "note good");
  const frame = element("div", { innerHTML: game.frames[shown] ?? "" });
  fill(stage, element("style", {}, game.style), isLast && ending, frame);
}

function showError(error: unknown): void {
  fill(stage, errorNote(error));
}

byId("watch-tab").addEventListener("click", () => prepare().catch(showError));
byId("watch-form").onsubmit = (event) => {
  event.preventDefault();
  play().catch(showError);
};
byId("watch-back").onclick = () => showFrame(position.valueAsNumber - 1);
byId("watch-forward").onclick = () => showFrame(position.valueAsNumber + 1);
position.oninput = () => showFrame(position.valueAsNumber);

onLevelChosen(() => {
  byId("watch-tab").hidden = !currentLevel().watchable;
  byId("watch-form").hidden = byId("watch-controls").hidden = true;
  fill(stage, paragraph("Waiting for Python…", "muted"));
  if (!byId("watch").hidden) showPanel("handout");
});
