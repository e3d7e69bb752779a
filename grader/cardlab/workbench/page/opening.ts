/** Brings work in from a zip, from loose files, or from another course in this browser. */

import { base64Of } from "./bytes";
import { checkIfChanged } from "./checking";
import { course, type Files, withoutReadOnly } from "./course";
import { closeDialog, dialog } from "./dialogs";
import { button, byId, element, list, paragraph } from "./dom";
import { errorNote } from "./failure";
import { currentLevel, isBegun } from "./level";
import { python } from "./python";
import { stopProgram } from "./running";
import { work } from "./work";

const MOST_MEGABYTES = 20;

const chooser = byId<HTMLInputElement>("chooser");

async function openFiles(chosen: File[]): Promise<void> {
  stopProgram();
  try {
    if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 1e6) {
      throw new Error(
        `That is more than ${MOST_MEGABYTES} MB. Choose your submission.zip, or your .py files.`,
      );
    }
    const read = async (file: File): Promise<[string, string]> => [file.name, await base64Of(file)];
    const uploads = await Promise.all(chosen.map(read));
    const request = { uploads, assignment: currentLevel().assignment };
    const { files, skipped, behind } = await python("unpack", request, { activity: "Opening…" });
    await takeIn(files, skipped, behind);
  } catch (error) {
    await dialog("Nothing was opened", [errorNote(error)]);
  }
}

async function takeIn(files: Files, skipped: string[] = [], behind: string[] = []): Promise<void> {
  const changed = Object.keys(files).filter((path) => files[path] !== work.folder()[path]);
  const paths = changed.some(work.isEdited) ? await chooseAmong(changed, behind) : changed;
  if (!paths) return;
  work.replace(Object.fromEntries(paths.map((path) => [path, files[path]])));
  for (const level of course.levels.filter(isBegun)) checkIfChanged(level);
  checkIfChanged(currentLevel());
  await dialog("Opened", [
    paths.length ? list(paths) : paragraph("No file here was changed."),
    skipped.length > 0 && element("div", {}, "These were left out:", list(skipped)),
  ]);
}

/** Asks which files to take. One that would undo finished work starts without a tick. */
async function chooseAmong(paths: string[], behind: string[]): Promise<string[] | undefined> {
  const boxes = paths.map((path) =>
    element("input", { type: "checkbox", value: path, checked: !behind.includes(path) }),
  );
  const rows = boxes.map((box) => {
    let effect = work.isEdited(box.value) ? "replaces what you have written here" : "";
    if (behind.includes(box.value)) effect = "is less finished than the one here";
    const note = element("small", { className: "muted" }, effect);
    return element("label", { className: "choice" }, box, box.value, note);
  });
  const body = [element("div", {}, ...rows)];
  if (!(await dialog("Which files do you want?", body, "Open the ticked files"))) return;
  return boxes.filter((box) => box.checked).map((box) => box.value);
}

/** Offers to copy work that was saved under another name, in case the course was renamed. */
export function offerOtherCourses(otherCourses: Map<string, Files>): HTMLElement[] {
  return [...otherCourses].map(([id, files]) => {
    const copy = () => {
      closeDialog();
      takeIn(withoutReadOnly(files));
    };
    return element(
      "p",
      {},
      `This browser also holds work for ${id}. `,
      button("Copy it here", copy),
    );
  });
}

byId("open").onclick = () => chooser.click();
chooser.onchange = () => {
  const chosen = [...(chooser.files ?? [])];
  chooser.value = "";
  if (chosen.length) openFiles(chosen);
};
// Without these, a browser leaves the page to show a file that is dropped on it.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener(
  "drop",
  (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    openFiles([...event.dataTransfer.files]);
  },
  { capture: true },
);
