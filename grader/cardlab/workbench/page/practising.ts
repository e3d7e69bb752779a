/** The Practice tab: questions on the student's own code, and the run behind each answer. */

import { course, type Files, shortName } from "./course";
import { button, byId, type Child, element, fill, paragraph, withCode } from "./dom";
import { errorNote } from "./failure";
import { currentLevel, onLevelChosen } from "./level";
import { askFor } from "./predicting";
import type { Exercise } from "./protocol";
import { python } from "./python";
import { stopProgram } from "./running";
import { showChoice, stepThrough } from "./stepper";
import { showPanel } from "./tabs";
import { work } from "./work";

/** One set of questions, about the files as they were when it was made. */
interface Round {
  exercises: Exercise[];
  files: Files;
  right: number;
}

const panel = byId("practice");

async function begin(): Promise<void> {
  stopProgram();
  const [level, files] = [currentLevel(), work.folder()];
  const request = { level: level.name, seed: Date.now() };
  byId("practice-start").hidden = true;
  fill(byId("exercise"), paragraph("Running your code, to make the questions…", "muted"));
  const exercises = await python("questions", request, { activity: "Making questions…", files });
  if (level === currentLevel()) ask({ exercises, files, right: 0 }, 0);
}

/** Shows the introduction, and beneath it how the last round ended. */
function showStart(message?: Child): void {
  byId("practice-start").hidden = false;
  fill(byId("exercise"), message);
}

function ask(round: Round, index: number): void {
  const exercise = round.exercises[index];
  const text = `${exercise.question} Write ${exercise.form}.`;
  const answering = element("div", { className: "stack", ariaLive: "polite" });
  const answered = async (typed: string) => {
    const isRight = typed !== "" && (await python("judge", { typed, answer: exercise.answer }));
    if (!answering.contains(form)) return; // Enter was pressed twice.
    round.right += Number(isRight);
    fill(answering, paragraph(text), verdict(exercise, typed, isRight), nextButtons(round, index));
    answering.querySelector("button")?.focus();
  };
  const form = askFor({ text, choices: [] }, (typed) => answered(typed).catch(showError));
  answering.append(form);
  fill(
    byId("exercise"),
    element("h2", {}, `Question ${index + 1} of ${round.exercises.length}`),
    ...exercise.code.map((part) => listing(part, exercise)),
    exercise.note && paragraph(exercise.note, "example"),
    element("div", { className: "stack asking" }, paragraph(exercise.given), answering),
  );
  panel.scrollTop = 0;
  form.querySelector("input")?.focus({ preventScroll: true });
}

function listing({ path, lines }: Exercise["code"][0], { place }: Exercise): HTMLElement {
  const rows = lines.map(([line, code]) => {
    const asked = path === place.path && line === place.line ? "asked" : "";
    const cells = [element("span", { className: "muted" }, `${line}`), element("code", {}, code)];
    return element("li", { className: `trace-row ${asked}` }, ...cells);
  });
  const title = element("p", { className: "example" }, shortName(path));
  return element("div", {}, title, element("ol", { className: "trace-rows" }, ...rows));
}

function verdict({ answer }: Exercise, typed: string, isRight: boolean): HTMLElement {
  const code = (text: string) => element("code", {}, text);
  const yours = typed && !isRight ? ["You wrote ", code(typed), ". "] : [];
  const words = [isRight && "✓ Right. ", ...yours, "The answer is ", code(answer), "."];
  return element("p", { className: `note ${isRight ? "good" : "warning"}` }, ...words);
}

/** The buttons that follow an answer. In the stepper, the question stays in view. */
function nextButtons(round: Round, index: number): HTMLElement {
  const { exercises, files } = round;
  const { question, answer, recording } = exercises[index];
  const isLast = index === exercises.length - 1;
  const about = element("div", { className: "question note" });
  const goOn = () => {
    if (about.isConnected) showChoice();
    showPanel("practice");
    if (!isLast) return ask(round, index + 1);
    showStart(paragraph(`${round.right} of ${exercises.length} right.`, "note"));
    byId("begin-practice").focus();
  };
  const next = () => button(isLast ? "Finish" : "Next question", goOn, "primary");
  const words = [...withCode(question), " Answer: ", element("code", {}, answer)];
  fill(about, element("p", {}, ...words), next());
  const title = `The run behind question ${index + 1}`;
  const step =
    recording &&
    button("Step through it", () => stepThrough({ ...recording, title, files, about }));
  return element("div", { className: "heading" }, step, next());
}

function showError(error: unknown): void {
  showStart(errorNote(error));
}

byId("practice-rules").textContent = course.practiceRules;
byId("begin-practice").onclick = () => begin().catch(showError);
onLevelChosen(() => {
  byId("practice-tab").hidden = !currentLevel().practisable;
  if (!panel.hidden && !currentLevel().practisable) showPanel("handout");
  showStart();
});
