// A marker's page. Jinja joins this file to the two that it imports, and leaves out the imports.
// Two opening braces always have a space between them, or Jinja would read them as its own.

// {#
import {
  blank,
  fitsItems,
  isDisputed,
  lineNow,
  newComment,
  readPoints,
  takenOver,
  unlistedTicks,
} from "./marker-rules.js";
import { data, download, latestChange, marks, recall, remember, view } from "./marker-storage.js";

// #}

/**
 * @typedef {import("./marker-rules.js").Mark} Mark
 * @typedef {import("./marker-rules.js").Student} Student
 * @typedef {import("./marker-rules.js").LineComment} LineComment
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 */
function all(selector, type, parent = document) {
  return [...parent.querySelectorAll(selector)].flatMap((each) =>
    each instanceof type ? each : [],
  );
}

/** @param {string} id */
const byId = (id) => all(`#${id}`, HTMLElement)[0];

/** @param {string} textContent @param {string} className */
function paragraph(textContent, className) {
  return Object.assign(document.createElement("p"), { textContent, className });
}

/** @param {string} text */
function say(text) {
  byId("status").textContent = text;
}

const { students, items } = data;
const [chooser] = all("#student", HTMLSelectElement);
const [hide] = all("#hide", HTMLInputElement);
const [summary] = all("#summary", HTMLTextAreaElement);
const fields = all("fieldset", HTMLFieldSetElement).map((fieldset) => ({
  ticks: all("[type=checkbox]", HTMLInputElement, fieldset),
  other: all(".other", HTMLInputElement, fieldset)[0],
  total: all("output", HTMLOutputElement, fieldset)[0],
  error: all(".error", HTMLElement, fieldset)[0],
}));

// The marks

let current = students[0];
let storageWorks = true;

function storeOrWarn() {
  storageWorks = remember();
  if (!storageWorks) {
    say("This browser cannot keep your work. Press Save before you close or reload the page.");
  }
}

/** The marker's own mark, which is blank until they begin. @param {Student} student @returns {Mark} */
function markOf(student) {
  const empty = { time: 0, done: false, items: {}, comments: [], summary: "" };
  return marks.get(student.key) ?? { digest: student.digest, ...empty };
}

const currentMark = () => takenOver(markOf(current), current);

/** @param {Student} student @param {Mark} mark */
function setMark(student, mark) {
  marks.set(student.key, { ...mark, time: Math.max(Date.now(), latestChange() + 1) });
  storeOrWarn();
}

/** @param {Partial<Mark>} changes */
function change(changes) {
  setMark(current, { ...currentMark(), ...changes });
  showProgress();
}

/** Why a finished mark needs another look, or "". @param {Student} student */
function reasonToRecheck(student) {
  const mark = markOf(student);
  if (!mark.done) return "";
  if (mark.digest !== student.digest) return "This student has handed in new code.";
  return fitsItems(mark, items) ? "" : "The items or their deductions have changed.";
}

/** @param {Student} student */
function inDispute(student) {
  return markOf(student).done && isDisputed(markOf(student), student, items);
}

/** @param {Student} student */
function isDone(student) {
  return markOf(student).done && !reasonToRecheck(student) && !inDispute(student);
}

/** @param {Student} student */
function isBegun(student) {
  const mark = markOf(student);
  const takesOff = Object.values(mark.items).some((each) => each.other || each.deductions.length);
  return !isDone(student) && Boolean(mark.done || takesOff || mark.comments.length || mark.summary);
}

/** The first box of points that does not hold a usable number. */
function badBox() {
  return fields.find(({ other }, at) => Number.isNaN(readPoints(other.value, items[at].points)));
}

/** @returns {Mark["items"]} */
function readItems() {
  const entries = items.map(({ name, points, deductions }, index) => {
    const { ticks, other } = fields[index];
    const ticked = deductions.filter((_, place) => ticks[place].checked).map(([text]) => text);
    return [name, { deductions: ticked, other: readPoints(other.value, points) || 0 }];
  });
  return Object.fromEntries(entries);
}

/** Only Done can finish a mark that no longer fits the items, or that has a bad number. */
function changeItems() {
  const mark = currentMark();
  change({ items: readItems(), done: mark.done && fitsItems(mark, items) && !badBox() });
}

function finish() {
  if (isDonePaused) {
    pauseDone();
    return say("This student has only just appeared, so Done did nothing.");
  }
  if (!byId("unlisted").hidden) {
    byId("cleared").focus();
    return say("First deal with what you ticked before, which is listed above the deductions.");
  }
  if (badBox()) return badBox()?.other.focus();
  change({ done: true, digest: current.digest, items: readItems() });
  const place = students.indexOf(current);
  const others = [...students.slice(place + 1), ...students.slice(0, place)];
  const next = others.find((student) => !isDone(student));
  show(next ?? current);
  if (students.every((student) => markOf(student).done && !reasonToRecheck(student))) {
    const open = students.filter(inDispute).length;
    const state = open ? `Still in dispute, so without a mark: ${open}.` : "Everyone is marked.";
    say(`${state} Press Save, and send the file to the instructor.`);
  }
}

function save() {
  const name = download();
  const begun = students.filter((student) => isBegun(student) && !inDispute(student)).length;
  const open = students.filter(inDispute).length;
  const told = [`Send ${name}, from your downloads, to the instructor.`];
  if (begun) told.push(`Begun but not done: ${begun}.`);
  if (open) told.push(`Still in dispute: ${open}.`);
  say(told.join(" "));
  remember();
  showProgress();
}

// Guarding against slips of the mouse and keys

const PAUSE = 1000; // milliseconds; presses that are closer together belong to one movement
let isDonePaused = false;
let pauseTimer = 0;

/** Switches Done off for a moment, since nobody can have read a student who has just appeared. */
function pauseDone() {
  isDonePaused = true;
  byId("done").ariaDisabled = "true";
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => {
    isDonePaused = false;
    byId("done").ariaDisabled = null;
  }, PAUSE);
}

/**
 * The latest unbroken run of keys outside any box, with each mark as it was before that run.
 * @type { {lastKeyAt: number, isProse: boolean, first: Student, hidNames: boolean,
 *   before: Map<Student, Mark>} | undefined }
 */
let run;

/**
 * Whether a key is part of a sentence that is being typed outside any box by mistake. If so,
 * whatever the sentence's earlier letters did as shortcuts is undone.
 * @param {string} key
 */
function isProse(key) {
  if (!run || Date.now() - run.lastKeyAt > PAUSE) {
    run = {
      lastKeyAt: 0,
      isProse: false,
      first: current,
      hidNames: hide.checked,
      before: new Map(),
    };
  }
  run.lastKeyAt = Date.now();
  if (!run.before.has(current)) run.before.set(current, markOf(current));
  if (!run.isProse && /^\p{L}$/u.test(key) && !(key in keys)) {
    run.isProse = true;
    for (const [student, mark] of run.before) {
      if (markOf(student).time !== mark.time) setMark(student, mark);
    }
    hide.checked = run.hidNames;
    const place = scrollY;
    show(run.first);
    scrollTo(0, place);
    say("You typed outside a comment box, so those keys changed nothing. Click a line first.");
  }
  return run.isProse;
}

// Showing a student

/** @type { {row: HTMLElement, file: string, line: number}[] } */
let lines = [];
/** Each file's lines, as they were before any name was blanked. @type {Map<string, string[]>} */
let texts = new Map();
let cursor = -1;

/** @param {Student | undefined} student */
function show(student) {
  if (!student) return;
  if (student !== current) {
    pauseDone();
    // A control that kept the focus would be pressed for the new student by Space or Enter.
    for (const control of all("aside :focus", HTMLElement)) control.blur();
    all("aside", HTMLElement)[0].scrollTo(0, 0);
  }
  current = student;
  Object.assign(view, { key: student.key, hideNames: hide.checked });
  say("");
  storeOrWarn();
  // The student's own text in this HTML was escaped when the page was made.
  const html = all('[type="text/html"]', HTMLScriptElement)[students.indexOf(student)].text;
  const [code, result] = new DOMParser().parseFromString(html, "text/html").body.children;
  byId("code").replaceChildren(code);
  byId("result").replaceChildren(result);
  lines = [];
  texts = new Map();
  cursor = -1;
  for (const listing of all(".file", HTMLElement, code)) {
    const [file, rows] = [listing.dataset.path ?? "", all("li", HTMLElement, listing)];
    const text = rows.map((row) => row.textContent ?? "");
    lines = lines.concat(rows.map((row, index) => ({ row, file, line: index + 1 })));
    texts.set(file, text);
  }
  hideNames(code);
  hideNames(result);
  showMark();
  showComments();
  showProgress();
  scrollTo(0, 0);
}

/** @param {Node} root */
function hideNames(root) {
  if (hide.checked) blank(root, current.hidden);
}

function showMark() {
  const mark = currentMark();
  items.forEach(({ name, deductions }, index) => {
    const given = mark.items[name];
    fields[index].other.value = String(given?.other || "");
    deductions.forEach(([text], place) => {
      fields[index].ticks[place].checked = Boolean(given?.deductions.includes(text));
    });
  });
  summary.value = mark.summary;
}

function showProgress() {
  const options = students.map((student, index) => {
    const sign = isDone(student) ? "✓" : isBegun(student) ? "…" : "○";
    const name = hide.checked ? `Student ${index + 1}` : student.names.join(", ");
    const disputed = inDispute(student) ? " (markers disagree)" : "";
    return new Option(`${sign} ${name}${disputed}`, "", false, student === current);
  });
  chooser.replaceChildren(...options);
  const done = students.filter(isDone).length;
  Object.assign(byId("progress"), { max: students.length, value: done });
  byId("left").textContent = `${students.length - done} of ${students.length} left`;
  byId("previous").toggleAttribute("disabled", current === students[0]);
  byId("next").toggleAttribute("disabled", current === students.at(-1));
  byId("save").classList.toggle("unsaved", latestChange() > view.savedAt);
  byId("undo").hidden = !markOf(current).done;
  showAlerts();
  showTotals();
}

function showAlerts() {
  const alerts = current.former.map(
    ({ marker, gave }) =>
      `${marker}, who no longer marks, gave ${gave}. Your mark takes over from theirs, with their comments.`,
  );
  const reason = reasonToRecheck(current);
  if (reason) alerts.push(`${reason} Check your mark, then press Done again.`);
  if (!isDone(current)) alerts.push(...current.disputes);
  byId("alerts").replaceChildren(...alerts.map((text) => paragraph(text, "alert")));
  const unlisted = unlistedTicks(currentMark(), items);
  byId("unlisted").hidden = !unlisted.length;
  byId("ticked").replaceChildren(...unlisted.map((text) => paragraph(text, "said")));
  // The form is locked until the marker clears these ticks, since any change would erase them.
  for (const fieldset of all("fieldset", HTMLFieldSetElement))
    fieldset.disabled = unlisted.length > 0;
}

function showTotals() {
  const given = readItems();
  items.forEach(({ name, points, deductions }, index) => {
    const { other, total, error } = fields[index];
    const ticked = deductions.filter(([text]) => given[name].deductions.includes(text));
    const off = readPoints(other.value, points);
    const left = ticked.reduce((sum, [, value]) => sum - value, points - off);
    total.value = Number.isNaN(off) ? "?" : String(Number(Math.max(left, 0).toFixed(6)));
    error.hidden = !Number.isNaN(off);
    other.ariaInvalid = String(Number.isNaN(off));
  });
}

// Comments on lines

/** The comment that each box on the page is for. @type {Map<HTMLTextAreaElement, LineComment>} */
const boxes = new Map();

function showComments() {
  boxes.clear();
  byId("displaced").replaceChildren();
  for (const comment of currentMark().comments) {
    const number = lineNow(comment, texts.get(comment.file) ?? []);
    const row = lines.find(({ file, line }) => file === comment.file && line === number)?.row;
    if (row) row.append(commentBox(comment));
    else {
      const place = `On line ${comment.line} of the earlier ${comment.file}: ${comment.code}`;
      const quoted = paragraph(place, "muted");
      hideNames(quoted);
      byId("displaced").append(quoted, commentBox(comment));
    }
  }
}

/** @param {LineComment} comment */
function commentBox(comment) {
  const box = Object.assign(document.createElement("textarea"), {
    className: "comment",
    value: comment.text,
    ariaLabel: "Comment on this line",
    placeholder: "The student will see this. An empty comment is dropped.",
  });
  boxes.set(box, comment);
  box.addEventListener("input", () => {
    const written = [...boxes].filter(([each]) => each.value.trim());
    change({ comments: written.map(([each, place]) => ({ ...place, text: each.value })) });
  });
  return box;
}

/** Closing a box moves the lines below it, so this must wait until a click has found its line. */
function closeEmptyBoxes() {
  for (const box of all("#code textarea:not(:focus)", HTMLTextAreaElement)) {
    if (!box.value.trim()) box.remove();
  }
}

/** @param {number} place */
function moveCursor(place) {
  if (!lines[place]) return;
  lines[cursor]?.row.classList.remove("cursor");
  cursor = place;
  lines[cursor].row.classList.add("cursor");
  lines[cursor].row.scrollIntoView({ block: "nearest" });
}

/** Whether the student wrote this line, and its file is open. @param {number} place */
function isOwn(place) {
  return lines[place].row.matches("[open] .own");
}

function commentAtCursor() {
  if (cursor < 0) keys.j();
  if (cursor < 0) return summary.focus();
  const { row, file, line } = lines[cursor];
  const comment = newComment(file, texts.get(file) ?? [], line);
  (row.querySelector("textarea") ?? row.appendChild(commentBox(comment))).focus();
}

// The keyboard and the mouse

/** @type {Record<string, () => void>} */
const keys = {
  arrowleft: () => show(students[students.indexOf(current) - 1]),
  arrowright: () => show(students[students.indexOf(current) + 1]),
  j: () => moveCursor(lines.findIndex((_, place) => place > cursor && isOwn(place))),
  k: () => moveCursor(lines.findLastIndex((_, place) => place < cursor && isOwn(place))),
  f: () => {
    const file = lines[Math.max(cursor, 0)]?.file;
    moveCursor(lines.findIndex((line, at) => at > cursor && line.file !== file && isOwn(at)));
    lines[cursor]?.row.scrollIntoView();
  },
  c: commentAtCursor,
  w: () => summary.focus(),
  d: finish,
  h: () => hide.click(),
  s: save,
};
for (const [place, tick] of fields.flatMap((field) => field.ticks).entries()) {
  keys[place + 1] = () => tick.click();
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const [typing] = all(":is(textarea, select, .other):focus", HTMLElement);
  if (event.ctrlKey || event.metaKey) {
    if (key === "enter") typing?.blur();
    if (key !== "s") return;
    event.preventDefault();
    if (!event.repeat) save();
  } else if (typing) {
    run = undefined;
    if (key !== "escape") return;
    typing.blur();
    closeEmptyBoxes();
  } else if (event.altKey) return;
  else if (isProse(key) && key.length === 1) event.preventDefault();
  else if (key in keys) {
    event.preventDefault();
    // A held key may move through lines or students, but must not mark a run of students.
    if (!event.repeat || /^(j|k|arrow.*)$/.test(key)) keys[key]();
  }
});
// The second half of a double click would land on whatever the first half has moved into its place.
for (const type of ["mousedown", "click"]) {
  all("main", HTMLElement)[0].addEventListener(
    type,
    (event) => {
      if (!(event instanceof MouseEvent && event.target instanceof Element)) return;
      const isOnLine = event.target.closest("#code") && !event.target.closest("textarea, summary");
      if (event.detail < 2 || !(isDonePaused || isOnLine)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
document.addEventListener("pointerdown", () => {
  run = undefined;
});
byId("code").addEventListener("click", ({ target }) => {
  const place = lines.findIndex(({ row }) => target instanceof Node && row.contains(target));
  if (place < 0 || target instanceof HTMLTextAreaElement || getSelection()?.toString()) return;
  moveCursor(place);
  commentAtCursor();
});
document.addEventListener("click", closeEmptyBoxes);
for (const fieldset of all("fieldset", HTMLElement))
  fieldset.addEventListener("input", changeItems);
summary.addEventListener("input", () => change({ summary: summary.value }));
byId("form").addEventListener("submit", (event) => event.preventDefault());
byId("previous").addEventListener("click", keys.arrowleft);
byId("next").addEventListener("click", keys.arrowright);
byId("done").addEventListener("click", finish);
byId("undo").addEventListener("click", () => change({ done: false }));
byId("cleared").addEventListener("click", changeItems);
byId("save").addEventListener("click", save);
hide.addEventListener("change", () => show(current));
chooser.addEventListener("change", () => {
  show(students[chooser.selectedIndex]);
  chooser.blur();
});
addEventListener("storage", () => {
  const shown = markOf(current).time;
  recall();
  if (markOf(current).time > shown) show(current);
  else showProgress();
});
addEventListener("beforeunload", (event) => {
  if (!storageWorks && latestChange() > view.savedAt) event.preventDefault();
});

hide.checked = view.hideNames;
const firstUnmarked = students.find((student) => !isDone(student));
current = students.find((student) => student.key === view.key) ?? firstUnmarked ?? current;
show(current);
