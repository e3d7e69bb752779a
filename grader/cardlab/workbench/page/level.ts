/** The level that the student is working on. It is kept in the address, to survive a reload. */

import { course, type Level } from "./course";
import { work } from "./work";

const listeners: (() => void)[] = [];
let chosen: Level;

export const currentLevel = () => chosen;
export const isBegun = (level: Level) => Object.keys(level.stubs).some(work.isEdited);
export const onLevelChosen = (listener: () => void) => listeners.push(listener);

export function chooseLevel(level: Level): void {
  chosen = level;
  history.replaceState(null, "", `#${encodeURIComponent(level.name)}`);
  for (const listener of listeners) listener();
}

/** The level in the address, or else the last one that the student has begun. */
export function levelToResume(): Level {
  return (
    course.levels.find((level) => `#${encodeURIComponent(level.name)}` === location.hash) ??
    course.levels.findLast(isBegun) ??
    course.levels[0]
  );
}
