/** The Stepper tab's choice of what to step through: the open file, or a game from watch.py. */

import { shortName } from "./course";
import { byId, fill, onSubmit, paragraph } from "./dom";
import { editor } from "./editor";
import { errorNote, failureReport } from "./failure";
import { currentLevel, levelsOfThisAssignment, onLevelChosen } from "./level";
import type { Watcher } from "./protocol";
import { python } from "./python";
import { stepButton } from "./recording";
import { runOpenFile, stopProgram } from "./running";
import { showChoice, stepThrough } from "./stepper";
import { showPanel } from "./tabs";
import { work } from "./work";

const choice = byId<HTMLSelectElement>("game");
let watcher: Watcher;

async function offerGames(): Promise<void> {
  const level = currentLevel();
  if (!level.watchable) return;
  const reply = await python("watcher", { level: level.name });
  if (level !== currentLevel()) return;
  watcher = reply;
  const chosen = choice.value;
  byId("about-games").textContent = watcher.about;
  fill(choice, ...watcher.choices.map((name) => new Option(name, name, false, name === chosen)));
  byId("games").hidden = false;
}

async function play(): Promise<void> {
  stopProgram();
  const files = work.folder();
  const request = { level: currentLevel().name, choice: choice.value, seed: Date.now() };
  const game = await python("watch", request, { activity: "Playing…", files });
  const title = `The game on ${request.choice}`;
  editor.markFailure(game.failure?.place);
  const ending = game.failure
    ? failureReport(
        "The game stopped",
        game.failure,
        stepButton({ title, files, call: "watch", request, endless: game.endless }),
      )
    : paragraph(game.ending, "note good");
  if (!game.frames.length) return showChoice(ending);
  const blank = { place: null, code: "", calls: [], rows: [], printed: "", question: null };
  const outcome = { text: watcher.question, choices: watcher.predictions, answers: [game.outcome] };
  stepThrough({
    title,
    files,
    ending,
    style: game.style,
    outcome: game.failure ? undefined : outcome,
    moments: game.frames.map((_, index) => ({ ...blank, said: [index] })),
    texts: game.frames,
    rows: [],
    cut: false,
  });
}

function showError(error: unknown): void {
  showChoice(errorNote(error));
}

byId("stepper-tab").addEventListener("click", () => offerGames().catch(showError));
byId("leave-stage").addEventListener("click", () => offerGames().catch(showError));
byId("step-file").onclick = () => runOpenFile({ thenStep: true });
onSubmit(byId("play"), () => play().catch(showError));
editor.onOpened(() => {
  byId("step-file").textContent = `Step through ${shortName(editor.path())}`;
});
onLevelChosen(() => {
  byId("games").hidden = true;
  const stubPaths = levelsOfThisAssignment().flatMap((level) => Object.keys(level.stubs));
  byId("unfolding").hidden = stubPaths.length < 2;
  if (!byId("stepper").hidden) showPanel("handout");
});
