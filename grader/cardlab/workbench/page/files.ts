/** The row of files above the editor, and the dialog that adds, resets and deletes them. */

import { course, given, isReadOnly, README, shortName, stubs } from "./course";
import { closeDialog, dialog } from "./dialogs";
import { button, byId, element, fillButtons, paragraph } from "./dom";
import { editor } from "./editor";
import { currentLevel, onLevelChosen } from "./level";
import { work } from "./work";

const inAssignment = (path: string) => path.startsWith(`${currentLevel().assignment}/`);

function drawTabs(): void {
  const later = course.levels.filter((level) => level.order > currentLevel().order);
  const isDue = (path: string) => !later.some((level) => path in level.stubs);
  const paths = Object.keys(work.files()).filter((path) => inAssignment(path) && isDue(path));
  const programs = currentLevel().extras?.filter((path) => path.endsWith(".py")) ?? [];
  const tabs = [...new Set([...paths, ...programs, editor.path()])].map((path) => {
    const label = shortName(path) + (isReadOnly(path) ? " (read only)" : "");
    const tab = button(label, () => editor.open(path));
    tab.ariaCurrent = String(path === editor.path());
    return tab;
  });
  fillButtons(byId("files"), tabs);
  tabs.find((tab) => tab.ariaCurrent === "true")?.scrollIntoView({ block: "nearest" });
}

function openFirstFile(): void {
  editor.open(currentLevel().steps[0].path);
}

async function showAllFiles(): Promise<void> {
  const name = element("input", {
    required: true,
    placeholder: "helpers.py",
    pattern: String.raw`([A-Za-z_]\w*/)*([A-Za-z_]\w*\.py|[\w\-]+\.(txt|csv|json))`,
    title: "Letters, digits and underscores, ending in .py, .txt, .csv or .json",
    autocapitalize: "off",
    autofocus: true,
  });
  const path = () => `${currentLevel().assignment}/${name.value}`;
  name.oninput = () => {
    const taken = Object.keys(work.folder()).some((p) => p.toLowerCase() === path().toLowerCase());
    name.setCustomValidity(taken ? "There is already a file of that name." : "");
  };
  const own = Object.keys(work.files()).filter((p) => inAssignment(p) || !p.includes("/"));
  const provided = Object.keys(given()).filter((p) => inAssignment(p) && !p.endsWith(".html"));
  const body = [
    element("div", {}, ...own.map(ownFileRow)),
    element(
      "details",
      {},
      element("summary", {}, "Given files, to read or run"),
      ...provided.sort().map(openButton),
    ),
    element("label", {}, "Name of a new file", name),
  ];
  if (await dialog("Files", body, "Add the file")) {
    work.replace({ [path()]: "" });
    editor.goTo({ path: path(), line: 1 });
  }
}

function openButton(path: string): HTMLElement {
  const open = () => {
    closeDialog();
    editor.goTo({ path, line: 1 });
  };
  return button(shortName(path), open, "quiet");
}

function ownFileRow(path: string): HTMLElement {
  const action = path in stubs() || path in given() ? "Start again" : "Delete";
  const remove = button(action, () => askToRemove(path, action), "quiet");
  remove.ariaLabel = `${action}: ${shortName(path)}`;
  const removable = work.isEdited(path) && path !== README;
  return element("div", { className: "file-row" }, openButton(path), removable && remove);
}

async function askToRemove(path: string, action: string): Promise<void> {
  closeDialog();
  const warning = paragraph(`Everything that you wrote in ${shortName(path)} will be removed.`);
  if (await dialog(`${action}?`, [warning], action)) work.remove(path);
}

byId("all-files").onclick = showAllFiles;
editor.onOpened(drawTabs);
onLevelChosen(openFirstFile);
work.onReplaced(() => {
  if (editor.path() in work.folder()) drawTabs();
  else if (editor.path()) openFirstFile();
});
