/**
 * Runs the open file, or the tests in it.
 *
 * A worker cannot wait for the keyboard. So a program ends at an input() that has no answer, and
 * is run again from its start, with the same random numbers, once the student has typed one.
 */

import { shortName } from "./course";
import { byId, type Child, element, fill, paragraph, withoutTerminalCodes } from "./dom";
import { editor } from "./editor";
import { errorNote, failureReport } from "./failure";
import { closeKeyboard, nextAnswer } from "./keyboard";
import { python, Stopped, stopPython } from "./python";
import { type Run, record, stepButton } from "./recording";
import { showPanel } from "./tabs";
import { work } from "./work";

const BLOCK_LENGTH = 4000;
const MOST_BLOCKS = 400;

const printed = byId("printed");
let latestRun = 0;
/** The runs that Python is executing, or that are waiting for their turn. */
const executing = new Set<number>();

/** With `thenStep`, a program that has ended is opened in the stepper. */
export async function runOpenFile({ thenStep = false } = {}): Promise<void> {
  const path = editor.path();
  const thisRun = ++latestRun;
  stopProgram();
  showPanel("output");
  fill(printed);
  fill(byId("ending"));
  editor.markFailure();
  let ending: Child[];
  if (!path.endsWith(".py")) ending = [paragraph("Open a Python file to run it.")];
  else if (/(^|\/)test_[^/]*$/.test(path))
    ending = await runTests(path, thisRun).catch((e) => [errorNote(e)]);
  else ending = await runProgram(path, thisRun, thenStep);
  if (thisRun !== latestRun) return;
  closeKeyboard();
  fill(byId("ending"), ...ending);
}

/** Ends a program that is running, or that is waiting for an answer. */
export function stopProgram(): void {
  closeKeyboard();
  if (executing.size) stopPython();
}

async function runProgram(path: string, thisRun: number, thenStep: boolean): Promise<Child[]> {
  const request = { path, answers: [] as string[], seed: Date.now(), seen: "" };
  // An edit in the middle of a game must not change the rounds that have been played.
  const files = work.folder();
  const name = shortName(path);
  const run: Run = { title: `A run of ${name}`, files, call: "run", request, endless: true };
  const onPrinted = (text: string) => thisRun === latestRun && print(text);
  const options = { activity: `Running ${name}…`, onPrinted, files };
  try {
    for (;;) {
      executing.add(thisRun);
      const reply = python("run", request, options).finally(() => executing.delete(thisRun));
      const { asking, seen, failure, endless } = await reply;
      if (thisRun !== latestRun) return [];
      if (asking !== null) {
        request.answers.push(await typedAnswer(asking));
        request.seen = seen;
        continue;
      }
      run.endless = endless;
      editor.markFailure(failure?.place);
      if (thenStep) record(run);
      if (failure) return [failureReport("The program stopped", failure, stepButton(run))];
      const silent = printed.hasChildNodes() ? "" : ", and printed nothing";
      return [besideButton(paragraph(`${name} has ended${silent}.`, "muted"), run)];
    }
  } catch (error) {
    return [error instanceof Stopped ? besideButton(errorNote(error), run) : errorNote(error)];
  }
}

function besideButton(text: HTMLElement, run: Run): HTMLElement {
  return element("div", { className: "heading" }, text, stepButton(run));
}

async function typedAnswer(prompt: string): Promise<string> {
  // The unfinished last line belongs to the prompt, so it moves next to the box.
  const lines = prompt.split("\n");
  const question = lines.pop() ?? "";
  print(lines.map((line) => `${line}\n`).join(""));
  const answer = await nextAnswer(withoutTerminalCodes(question));
  print(`${question}${answer}\n`);
  return answer;
}

async function runTests(path: string, thisRun: number): Promise<Child[]> {
  const [request, files] = [{ path, seed: Date.now() }, work.folder()];
  executing.add(thisRun);
  const reply = python("run_tests", request, { activity: "Running the tests…", files });
  const tests = await reply.finally(() => executing.delete(thisRun));
  const passed = tests.filter((test) => !test.failure).length;
  editor.markFailure(tests.find((test) => test.failure)?.failure?.place);
  const summary = tests.length
    ? `${passed} of ${tests.length} tests passed.`
    : "This file has no tests yet. A test is a function whose name starts with test_.";
  const report = ({ name, failure, endless }: (typeof tests)[0]) => {
    const run: Run = { title: name, files, call: "run_tests", request, endless, test: name };
    return failure
      ? failureReport(name, failure, stepButton(run))
      : besideButton(paragraph(`✓ ${name}`), run);
  };
  const allPass = passed && passed === tests.length;
  return [...tests.map(report), paragraph(summary, `note ${allPass ? "good" : "warning"}`)];
}

/** Output is kept in blocks, so that the browser lays out only those that are in view. */
function print(text: string): void {
  if (!text) return;
  let rest = (printed.lastChild?.textContent ?? "") + withoutTerminalCodes(text);
  printed.lastChild?.remove();
  while (rest) {
    const lineEnd = rest.length > BLOCK_LENGTH ? rest.lastIndexOf("\n", BLOCK_LENGTH) + 1 : 0;
    const cut = lineEnd || BLOCK_LENGTH;
    printed.append(element("div", {}, rest.slice(0, cut)));
    rest = rest.slice(cut);
  }
  // A screen reader should not try to read a flood aloud.
  printed.ariaLive = printed.children.length > 1 ? "off" : "polite";
  if (printed.children.length > MOST_BLOCKS) {
    while (printed.children.length >= MOST_BLOCKS) printed.firstChild?.remove();
    printed.prepend(element("div", {}, "(Earlier output is no longer shown.)"));
  }
}
