/** Starts the workbench, and connects its buttons and keys. */

import { checkIfChanged, checkLevel, goToNextTodo } from "./checking";
import { course } from "./course";
import { banner, dialog } from "./dialogs";
import { byId } from "./dom";
import "./files";
import { handIn } from "./handing_in";
import { currentLevel, isBegun, resume } from "./level";
import { offerOtherCourses } from "./opening";
import { startPython, stopPython } from "./python";
import { runOpenFile, stopProgram } from "./running";
import { showPanel } from "./tabs";
import "./choosing";
import "./practising";
import { loadWork } from "./work";

function check(): void {
  stopProgram();
  checkLevel();
}

function stop(): void {
  stopProgram();
  stopPython();
}

function showHelp(): void {
  const text = byId<HTMLTemplateElement>("help-text").content.cloneNode(true);
  dialog("How the workbench works", [text, ...offerOtherCourses(otherCourses)]);
}

function actionFor({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
  if (key === "F9") return check;
  if (key === "F8") return goToNextTodo;
  if (!ctrlKey && !metaKey) return;
  if (key === ".") return goToNextTodo;
  if (key === "Enter") return shiftKey ? runOpenFile : check;
  // People press this to save. The work is saved already, so it is checked instead.
  if (key === "s") return check;
}

byId("not-started").remove();
if (window !== top) {
  banner(
    "The workbench is inside another page, which may block your download or lose your work. " +
      "Download this file, and open it from your computer instead.",
  );
}
showPanel("handout");
showPanel("feedback");
startPython();
const otherCourses = await loadWork();
resume();
for (const level of course.levels) {
  if (level !== currentLevel() && isBegun(level)) checkIfChanged(level);
}

byId("check").onclick = check;
byId("run").onclick = () => runOpenFile();
byId("stop").onclick = stop;
byId("next-todo").onclick = goToNextTodo;
byId("hand-in").onclick = handIn;
byId("help").onclick = showHelp;
addEventListener(
  "keydown",
  (event) => {
    const action = !document.querySelector("dialog") && actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  },
  { capture: true },
);
