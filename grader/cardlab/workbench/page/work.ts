/** The student's files, saved in the browser at each edit and kept in step between tabs. */

import { createStore, del, entries, set, update } from "idb-keyval";
import { course, type Files, given, type Level, stubs, withoutReadOnly } from "./course";
import { banner } from "./dialogs";
import { byId } from "./dom";

type Key = [course: string, kind: "file" | "level" | "bookmark", name: string];

/** Where the student was last working. */
interface Bookmark {
  level: string;
  path: string;
  line: number;
}

const store = createStore("cardlab-workbench-1", "work");
const otherTabs = new BroadcastChannel(`cardlab-workbench ${course.id}`);
const LOAD_TIMEOUT_MS = 10_000;

/** The files that the student has edited or added. */
const own = new Map<string, string>();
/** What this tab last read from the store or wrote to it. */
const stored = new Map<string, string>();
const unsaved = new Set<string>();
const replaceListeners: ((byOtherTab: boolean) => void)[] = [];
const changeListeners: (() => void)[] = [];
let bookmark: Bookmark | undefined;
let askedToKeep = false;
let writing: Promise<void> = Promise.resolve();
let storageFailed = false;

export const work = {
  files: (): Files => ({ ...stubs(), ...Object.fromEntries(own) }),
  /** The whole folder, as check.py would find it. */
  folder: (): Files => ({ ...given(), ...withoutReadOnly(work.files()) }),
  isEdited: (path: string) => own.has(path) && own.get(path) !== { ...given(), ...stubs() }[path],
  /** `listener` is called when files change other than by typing. */
  onReplaced: (listener: (byOtherTab: boolean) => void) => replaceListeners.push(listener),
  /** `listener` is called when files change in any way. */
  onChanged: (listener: () => void) => changeListeners.push(listener),
  bookmark: () => bookmark,

  /** Whether an assignment's files are no longer those of an earlier folder(). */
  differsFrom(earlier: Files, assignment: string): boolean {
    const now = work.folder();
    const paths = Object.keys({ ...earlier, ...now });
    return paths.some((path) => path.startsWith(`${assignment}/`) && earlier[path] !== now[path]);
  },

  setBookmark(place: Bookmark): void {
    const text = JSON.stringify(place);
    if (storageFailed || text === JSON.stringify(bookmark)) return;
    bookmark = place;
    writing = writing.then(() => set([course.id, "bookmark", ""], text, store)).catch(cannotStore);
  },

  write(path: string, text: string): void {
    own.set(path, text);
    save(path);
  },

  replace(files: Files): void {
    for (const [path, text] of Object.entries(files)) work.write(path, text);
    notifyReplaced();
  },

  /** Deletes a file. One that came with the course becomes its stub again. */
  remove(path: string): void {
    own.delete(path);
    save(path);
    notifyReplaced();
  },
};

/** Reads the saved work. Returns the files of the other courses that this browser holds. */
export async function loadWork(): Promise<Map<string, Files>> {
  const slow = new Promise<never>((_, reject) => setTimeout(reject, LOAD_TIMEOUT_MS));
  const saved = await Promise.race([readStore(), slow]).catch(cannotStore);
  const otherCourses = new Map<string, Files>();
  for (const [[id, kind, name], value] of saved ?? []) {
    if (id !== course.id && kind === "file") {
      otherCourses.set(id, { ...otherCourses.get(id), [name]: value });
    }
  }
  if (saved) {
    adoptFiles(saved);
    joinEarlierParts(saved);
    bookmark = JSON.parse(ofKind(saved, "bookmark").get("") ?? "null") ?? undefined;
  }
  return otherCourses;
}

async function readStore(): Promise<[Key, string][]> {
  return entries<Key, string>(store);
}

function ofKind(saved: [Key, string][], wanted: Key[1]): Map<string, string> {
  const mine = saved.filter(([[id, kind]]) => id === course.id && kind === wanted);
  return new Map(mine.map(([[, , name], value]) => [name, value]));
}

function adoptFiles(saved: [Key, string][]): void {
  const files = ofKind(saved, "file");
  const paths = [...new Set([...files.keys(), ...stored.keys()])];
  const changed = paths.filter((path) => !unsaved.has(path) && files.get(path) !== own.get(path));
  for (const path of changed) {
    setOrDelete(own, path, files.get(path));
    setOrDelete(stored, path, files.get(path));
  }
  if (changed.length) notifyReplaced(true);
}

/**
 * A course may be handed out as several pages. This page's levels are saved for the other pages,
 * and their saved levels are added here if the student has begun that assignment.
 */
function joinEarlierParts(saved: [Key, string][]): void {
  const here = new Set(course.levels.map((level) => level.assignment));
  for (const level of course.levels) {
    set([course.id, "level", level.name], JSON.stringify(level), store).catch(cannotStore);
  }
  for (const text of ofKind(saved, "level").values()) {
    const level: Level = JSON.parse(text);
    const begun = [...own.keys()].some((path) => path.startsWith(`${level.assignment}/`));
    if (begun && !here.has(level.assignment)) course.levels.push(level);
  }
  course.levels.sort((one, other) => one.order - other.order);
}

function save(path: string): void {
  // Without this, a browser may delete the work when its disk is nearly full.
  if (!askedToKeep) navigator.storage?.persist?.().catch(() => {});
  askedToKeep = true;
  for (const listener of changeListeners) listener();
  unsaved.add(path);
  byId("saved").textContent = storageFailed ? "Not saved" : "Saving…";
  writing = writing.then(() => writeOut(path)).catch(cannotStore);
}

async function writeOut(path: string): Promise<void> {
  if (!unsaved.has(path)) return;
  const key: Key = [course.id, "file", path];
  const text = own.get(path);
  let theirs: string | undefined;
  if (text === undefined) await del(key, store);
  else {
    const detectConflict = (found?: string) => {
      if (found !== stored.get(path) && found !== text) theirs = found;
      return text;
    };
    await update(key, detectConflict, store);
  }
  setOrDelete(stored, path, text);
  if (own.get(path) === text) unsaved.delete(path);
  if (theirs !== undefined) keepCopy(path, theirs);
  if (!unsaved.size) byId("saved").textContent = "Saved in this browser";
  otherTabs.postMessage("saved");
}

/** Another tab changed the same file before this one heard of it, so both versions are kept. */
function keepCopy(path: string, text: string): void {
  let copy = path;
  while (copy === path || own.has(copy)) copy = copy.replace(/(\.\w+)?$/, "_other_tab$1");
  work.replace({ [copy]: text });
  banner(`${path} was changed in another tab too. That version is kept as ${copy}.`);
}

function cannotStore(): undefined {
  if (!storageFailed) {
    banner(
      "This browser is not saving your work, so it will be gone when you close the page. " +
        "Before you leave, download it from Hand in. Next time, Open that file.",
    );
  }
  storageFailed = true;
  byId("saved").textContent = "Not saved";
}

function setOrDelete(texts: Map<string, string>, path: string, text?: string): void {
  if (text === undefined) texts.delete(path);
  else texts.set(path, text);
}

function notifyReplaced(byOtherTab = false): void {
  for (const listener of replaceListeners) listener(byOtherTab);
  for (const listener of changeListeners) listener();
}

function loadChangesFromOtherTabs(): void {
  if (!storageFailed) writing = writing.then(readStore).then(adoptFiles).catch(cannotStore);
}

otherTabs.onmessage = loadChangesFromOtherTabs;
addEventListener("focus", loadChangesFromOtherTabs);
addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
