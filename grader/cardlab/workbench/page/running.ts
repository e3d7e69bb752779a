/**
 * Runs the open file, or the tests in it.
 *
 * A worker cannot wait for the keyboard. So a program ends at an input() that has no answer, and
 * is run again from its start, with the same random numbers, once the student has typed one.
 */

import { shortName } from "./course";
import { byId, type Child, element, fill, paragraph } from "./dom";
import { editor } from "./editor";
import { errorNote, failureReport } from "./failure";
import { closeKeyboard, nextAnswer } from "./keyboard";
import { python, stopPython } from "./python";
import { showPanel } from "./tabs";
import { work } from "./work";

const BLOCK_LENGTH = 4000;
const MOST_BLOCKS = 400;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with one.
const TERMINAL_CODE = /\x1b(\[[0-9;?]*[A-Za-z]|c)/g;

const printed = byId("printed");
let latestRun = 0;
/** The runs that Python is executing, or that are waiting for their turn. */
const executing = new Set<number>();

export async function runOpenFile(): Promise<void> {
  const path = editor.path();
  const thisRun = ++latestRun;
  stopProgram();
  showPanel("output");
  fill(printed);
  fill(byId("ending"));
  editor.markFailure();
  let ending: Child[];
  try {
    if (!path.endsWith(".py")) ending = [paragraph("Open a Python file to run it.")];
    else if (/(^|\/)test_[^/]*$/.test(path)) ending = await runTests(path);
    else ending = await runProgram(path, thisRun);
  } catch (error) {
    ending = [errorNote(error)];
  }
  if (thisRun !== latestRun) return;
  closeKeyboard();
  fill(byId("ending"), ...ending);
}

/** Ends a program that is running, or that is waiting for an answer. */
export function stopProgram(): void {
  closeKeyboard();
  if (executing.size) stopPython();
}

async function runProgram(path: string, run: number): Promise<Child[]> {
  const request = { path, answers: [] as string[], seed: Date.now(), seen: "" };
  // An edit in the middle of a game must not change the rounds that have been played.
  const files = work.folder();
  const onPrinted = (text: string) => run === latestRun && print(text);
  const options = { activity: `Running ${shortName(path)}…`, onPrinted, files };
  for (;;) {
    executing.add(run);
    const reply = python("run", request, options).finally(() => executing.delete(run));
    const { asking, seen, failure } = await reply;
    if (run !== latestRun) return [];
    if (failure) {
      editor.markFailure(failure.place);
      return [failureReport("The program stopped", failure)];
    }
    if (asking === null) {
      const silent = printed.hasChildNodes() ? "" : ", and printed nothing";
      return [paragraph(`${shortName(path)} has ended${silent}.`, "muted")];
    }
    request.seen = seen;
    request.answers.push(await typedAnswer(asking));
  }
}

async function typedAnswer(prompt: string): Promise<string> {
  // The unfinished last line belongs to the prompt, so it moves next to the box.
  const lines = prompt.split("\n");
  const question = lines.pop() ?? "";
  print(lines.map((line) => `${line}\n`).join(""));
  const answer = await nextAnswer(question.replace(TERMINAL_CODE, ""));
  print(`${question}${answer}\n`);
  return answer;
}

async function runTests(path: string): Promise<Child[]> {
  const tests = await python(
    "run_tests",
    { path, seed: Date.now() },
    { activity: "Running the tests…" },
  );
  const passed = tests.filter((test) => !test.failure).length;
  editor.markFailure(tests.find((test) => test.failure)?.failure?.place);
  const summary = tests.length
    ? `${passed} of ${tests.length} tests passed.`
    : "This file has no tests yet. A test is a function whose name starts with test_.";
  const report = ({ name, failure }: (typeof tests)[0]) =>
    failure ? failureReport(name, failure) : paragraph(`✓ ${name}`);
  const allPass = passed && passed === tests.length;
  return [...tests.map(report), paragraph(summary, `note ${allPass ? "good" : "warning"}`)];
}

/** Output is kept in blocks, so that the browser lays out only those that are in view. */
function print(text: string): void {
  if (!text) return;
  let rest = (printed.lastChild?.textContent ?? "") + text.replace(TERMINAL_CODE, "");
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
