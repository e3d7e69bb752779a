/** The course that was built into this page. build.py writes it. */

import { byId } from "./dom";

/** Texts, by their paths in the students' folder. */
export type Files = Record<string, string>;

export interface Step {
  name: string;
  todo: string;
  path: string;
  hints: string[];
}

export interface Level {
  name: string;
  title: string;
  order: number;
  assignment: string;
  handout: string;
  watchable: boolean;
  /** Whether it has questions to practise. A level that an earlier release saved does not say. */
  practisable?: boolean;
  steps: Step[];
  /** The files that students edit, as they were handed out. */
  stubs: Files;
  /** The rest of the level: handout, public tests, data and provided modules. */
  given: Files;
  /** The given files that students may change. A level that an earlier release saved has none. */
  extras?: string[];
}

interface Course {
  /** Every part of one course has the same id, and its work is saved under that id. */
  id: string;
  title: string;
  levels: Level[];
  pictureStyle: string;
  practiceRules: string;
}

export const README = "readme.txt";

export const course: Course = JSON.parse(byId("course").textContent);

export function stubs(): Files {
  return Object.assign({}, ...course.levels.map((level) => level.stubs));
}

export function given(): Files {
  return Object.assign({}, ...course.levels.map((level) => level.given));
}

export function isReadOnly(path: string): boolean {
  return course.levels.some((level) => path in level.given && !level.extras?.includes(path));
}

export function withoutReadOnly(files: Files): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => !isReadOnly(path)));
}

/** A level's name and title, unless one only repeats the other. */
export function labelOf({ name, title }: Level): string {
  const letters = (text: string) => text.toLowerCase().replace(/[\s_-]/g, "");
  return letters(name) === letters(title) ? title : `${name}: ${title}`;
}

/** A step may be one part of a function, as in "total: discounts". */
export function functionOf(step: Step): string {
  return step.name.split(":")[0];
}

/** A path as it is known inside its assignment's folder. */
export function shortName(path: string): string {
  return path.slice(path.indexOf("/") + 1);
}
