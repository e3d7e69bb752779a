/** Checks a level, and shows the state of each step, what is wrong with one, and its hints. */

import {
  course,
  type Files,
  functionOf,
  type Level,
  labelOf,
  type Step,
  shortName,
} from "./course";
import { button, byId, element, fill, fillButtons, paragraph } from "./dom";
import { editor } from "./editor";
import { errorNote, failureDetails, placeButton, warningNote } from "./failure";
import { showInHandout } from "./handout";
import { chooseLevel, currentLevel, levelsOfThisAssignment, onLevelChosen } from "./level";
import type { LevelResult, Recording, State, StepResult } from "./protocol";
import { python } from "./python";
import { stepThrough } from "./stepper";
import { showPanel } from "./tabs";
import { work } from "./work";

const SIGNS: Record<State, string> = {
  done: "✓",
  wrong: "✗",
  waiting: "…",
  "not-started": "○",
  unchecked: "○",
};

const HOW_TO_BEGIN = "Press Next TODO, write your code there, and then press Check.";
const HOW_TO_GO_ON = "Write your code for this step, and then press Check.";

const results = new Map<Level, LevelResult & { files: Files }>();
/** The files of each level's latest check, which may still be running. */
const lastAsked = new Map<Level, Files>();
const hintsShown = new Map<Step, number>();
/** The step that the student picked. Without one, the first unfinished step is shown. */
let picked: Step | undefined;
/** A note above the step's details: which steps were just finished, or why the check stopped. */
let notice: HTMLElement | undefined;
let isChecking = false;
let checkIsWanted = false;

/** Checks the current level, and marks the line of its first failure. */
export async function checkLevel(): Promise<void> {
  showPanel("feedback");
  checkIsWanted = true;
  if (isChecking) return;
  isChecking = true;
  const unfinished = course.levels.flatMap((level) =>
    level.steps.filter((step) => results.has(level) && !isDone(level, step)),
  );
  let level = currentLevel();
  // However often Check is pressed during a check, one more follows, on the newest code.
  while (checkIsWanted) {
    checkIsWanted = false;
    level = currentLevel();
    await refresh(level);
  }
  isChecking = false;
  if (level !== currentLevel()) return;
  const finished = unfinished.filter((step) => isDone(level, step)).map((step) => step.name);
  if (finished.length) notice ??= paragraph(`✓ Done: ${finished.join(", ")}.`, "note good");
  picked = undefined;
  draw();
  // A student who has gone on typing must not be taken to another place.
  if (!isStale()) markShownStep();
}

/** Checks a level in the background, unless its files are those of its last check. */
export function checkIfChanged(level: Level): void {
  const files = lastAsked.get(level);
  if (!files || work.differsFrom(files, level.assignment)) refresh(level);
}

/** Brings the level's states up to date, and leaves the editor as it is. */
async function refresh(level: Level): Promise<void> {
  const files = work.folder();
  lastAsked.set(level, files);
  try {
    const reply = await python("check", { levels: [level.name] }, { activity: "Checking…", files });
    results.set(level, { ...reply[level.name], files });
    if (level === currentLevel()) notice = undefined;
  } catch (error) {
    results.delete(level);
    lastAsked.delete(level);
    if (level === currentLevel()) notice = errorNote(error);
  }
  draw();
}

/** Whether the level has results, and the files that it asks for are still those that gave them. */
function hasCurrentResults(level: Level): boolean {
  const checked = results.get(level)?.files;
  const now = work.folder();
  return level.steps.every((step) => checked?.[step.path] === now[step.path]);
}

/** Whether the level's files have changed since the results on the page were found. */
function isStale(): boolean {
  const checked = results.get(currentLevel())?.files;
  return checked !== undefined && work.differsFrom(checked, currentLevel().assignment);
}

/** Warns of old results, except for "not started", which stays useful while the student writes. */
function showStaleness(): void {
  byId("stale").hidden =
    !isStale() || resultOf(currentLevel(), shownStep())?.state === "not-started";
}

/** Goes to the first unfinished step. Pressed again before a check, it goes on to the next. */
export function goToNextTodo(): void {
  const level = currentLevel();
  const later = picked ? level.steps.slice(level.steps.indexOf(picked) + 1) : [];
  const step = later.find((each) => !isDone(level, each)) ?? nextStep(level);
  if (step) pick(step);
}

/** The file and name of each function of this assignment that passes all of its checks. */
export function finishedFunctions(): [string, string][] {
  const now = work.folder();
  const steps = levelsOfThisAssignment().flatMap((level) =>
    level.steps.map((step) => ({
      file: shortName(step.path),
      name: functionOf(step),
      done: isDone(level, step) && results.get(level)?.files[step.path] === now[step.path],
    })),
  );
  return steps
    .filter(({ name }) => steps.every((other) => other.done || other.name !== name))
    .map(({ file, name }) => [file, name]);
}

function pick(step: Step): void {
  picked = step;
  notice = undefined;
  showPanel("feedback");
  draw();
  markShownStep();
  const result = resultOf(currentLevel(), step);
  const place = result?.place ?? { path: step.path, line: 1 };
  if (result?.state === "wrong" || !editor.goToTodo(step)) editor.goTo(place);
  showInHandout(step);
}

function resultOf(level: Level, step?: Step): StepResult | undefined {
  return step && results.get(level)?.steps[level.steps.indexOf(step)];
}

function isDone(level: Level, step: Step): boolean {
  return resultOf(level, step)?.state === "done";
}

function nextStep(level: Level): Step | undefined {
  const result = results.get(level);
  if (!result) return level.steps[0];
  return result.next === null ? undefined : level.steps[result.next];
}

function shownStep(): Step | undefined {
  return picked ?? nextStep(currentLevel());
}

function markShownStep(): void {
  const result = resultOf(currentLevel(), shownStep());
  editor.markFailure(result?.state === "wrong" ? result.place : null);
}

function draw(): void {
  const level = currentLevel();
  const step = shownStep();
  const warnings = results.get(level)?.warnings ?? [];
  const wasCutShort = notice && !results.has(level);
  showStaleness();
  fillButtons(byId("levels"), course.levels.map(levelButton));
  fillButtons(byId("progress"), level.steps.map(stepChip));
  fillButtons(byId("steps"), level.steps.map(stepRow));
  fill(
    byId("verdict"),
    step && notice,
    step ? !wasCutShort && stepDetails(step) : levelFinished(level, warnings.length > 0),
    ...warnings.map(warningNote),
  );
}

function levelButton(level: Level): HTMLElement {
  const done = level.steps.filter((step) => isDone(level, step)).length;
  const count = done === level.steps.length ? "✓" : `${done}/${level.steps.length}`;
  const made = button(labelOf(level), () => chooseLevel(level));
  made.ariaCurrent = String(level === currentLevel());
  if (level === currentLevel() ? results.has(level) : hasCurrentResults(level)) {
    made.append(element("small", {}, count));
    made.ariaLabel = `${labelOf(level)}, ${done} of ${level.steps.length} steps done`;
  }
  return made;
}

function stateOf(step: Step): Pick<StepResult, "state" | "words"> {
  return resultOf(currentLevel(), step) ?? { state: "unchecked", words: "not checked yet" };
}

function buttonFor(step: Step, ...content: (Node | string)[]): HTMLElement {
  const { state, words } = stateOf(step);
  const made = button("", () => pick(step));
  made.append(...content);
  made.ariaLabel = made.title = `${step.todo} ${step.name}: ${words}`.trim();
  made.ariaCurrent = String(step === shownStep());
  made.dataset.state = state;
  return made;
}

function stepChip(step: Step): HTMLElement {
  const { state } = stateOf(step);
  return buttonFor(step, SIGNS[state] === "○" ? "" : SIGNS[state]);
}

function stepRow(step: Step): HTMLElement {
  const { state, words } = stateOf(step);
  const cells = [SIGNS[state], step.todo, step.name, words];
  return buttonFor(step, ...cells.map((text) => element("span", {}, text)));
}

function stepDetails(step: Step): HTMLElement {
  const result = resultOf(currentLevel(), step);
  const { state, words } = stateOf(step);
  const shown = hintsShown.get(step) ?? 0;
  const canHint = state !== "done" && shown < step.hints.length;
  const heading = element(
    "div",
    { className: "heading" },
    element("h2", {}, `${step.todo} ${step.name}`),
    element("span", { className: "state" }, words),
    result?.place && placeButton(result.place),
    result?.recording && stepButton(step, result.recording),
    canHint && button(shown ? "Another hint" : "Hint", () => showHint(step), "hint-button"),
  );
  heading.dataset.state = state;
  const hints = step.hints.map(
    (hint, index) => `Hint ${index + 1} of ${step.hints.length}: ${hint}`,
  );
  return element(
    "div",
    { className: "stack" },
    heading,
    result && failureDetails(result),
    (!result || state === "not-started") &&
      paragraph(picked ? HOW_TO_GO_ON : HOW_TO_BEGIN, "muted"),
    ...(result?.notes ?? []).map((note) => paragraph(note, "note said")),
    ...hints.slice(0, state === "done" ? 0 : shown).map((hint) => paragraph(hint, "note hint")),
  );
}

function stepButton(step: Step, recording: Recording): HTMLElement {
  const files = results.get(currentLevel())?.files ?? {};
  return button("Step through it", () => stepThrough({ ...recording, title: step.name, files }));
}

function showHint(step: Step): void {
  hintsShown.set(step, (hintsShown.get(step) ?? 0) + 1);
  draw();
  const panel = byId("feedback");
  (panel.querySelector<HTMLElement>(".hint-button") ?? panel).focus({ preventScroll: true });
  [...panel.querySelectorAll(".hint")].at(-1)?.scrollIntoView({ block: "nearest" });
}

function levelFinished(level: Level, warned: boolean): HTMLElement {
  const next = course.levels[course.levels.indexOf(level) + 1];
  const notes = new Set(results.get(level)?.steps.flatMap((step) => step.notes));
  const title = warned
    ? `The checks of level ${level.name} pass, but read the warning below.`
    : `✓ Every check of level ${level.name} passes. Well done!`;
  return element(
    "div",
    { className: `stack note ${warned ? "warning" : "good"}` },
    element("h2", {}, title),
    paragraph("The marking tests more than these checks do, so read the handout once more."),
    ...[...notes].map((note) => paragraph(note, "said")),
    next &&
      element(
        "p",
        {},
        button(`Go on to ${next.title}`, () => chooseLevel(next)),
      ),
  );
}

work.onChanged(showStaleness);
onLevelChosen(() => {
  picked = undefined;
  notice = undefined;
  editor.markFailure();
  draw();
  checkIfChanged(currentLevel());
});
