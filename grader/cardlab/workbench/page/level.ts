/** The level that the student is working on. It is kept in the address, to survive a reload. */

import { course, type Level } from "./course";
import { editor } from "./editor";
import { work } from "./work";

const listeners: (() => void)[] = [];
let chosen: Level;

export const currentLevel = () => chosen;
export const isBegun = (level: Level) => Object.keys(level.stubs).some(work.isEdited);
export const onLevelChosen = (listener: () => void) => listeners.push(listener);

export function levelsOfThisAssignment(): Level[] {
  return course.levels.filter((level) => level.assignment === chosen.assignment);
}

export function chooseLevel(level: Level): void {
  chosen = level;
  // A frame may be forbidden to change its address.
  if (window === top) history.replaceState(null, "", `#${encodeURIComponent(level.name)}`);
  for (const listener of listeners) listener();
}

/** Opens the level in the address, or else the one that the student last worked on. */
export function resume(): void {
  const bookmark = work.bookmark();
  chooseLevel(
    course.levels.find((level) => `#${encodeURIComponent(level.name)}` === location.hash) ??
      course.levels.find((level) => level.name === bookmark?.level) ??
      course.levels.findLast(isBegun) ??
      course.levels[0],
  );
  if (bookmark?.level === chosen.name && bookmark.path in work.folder()) editor.goTo(bookmark);
  editor.onMoved(() =>
    work.setBookmark({ level: chosen.name, path: editor.path(), line: editor.line() }),
  );
}
