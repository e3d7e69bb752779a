// A marker's page. A mark has the shape of `Mark` in review/saved.py.
// Jinja includes this file, so two opening braces always have a space between them.

/** @typedef { {file: string, line: number, code: string, text: string} } LineComment */
/** @typedef { {deductions: string[], other: number} } ItemMark */
/** @typedef { {name: string, points: number, deductions: [string, number][]} } Item */
/**
 * @typedef { {digest: string, time: number, done: boolean, items: Record<string, ItemMark>,
 *   comments: LineComment[], summary: string} } Mark
 * @typedef { {key: string, names: string[], ids: string[], digest: string,
 *   disputes: string[]} } Student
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
const part = (id) => all(`#${id}`, HTMLElement)[0];

/**
 * @type { {version: number, review: string, marker: string, hideNames: boolean, items: Item[],
 *   students: Student[], marks: Record<string, Mark>} }
 */
const data = JSON.parse(part("data").textContent ?? "");
const { students, items } = data;
const [chooser] = all("#student", HTMLSelectElement);
const [hide] = all("#hide", HTMLInputElement);
const [summary] = all("#summary", HTMLTextAreaElement);
const fields = all("fieldset", HTMLFieldSetElement).map((fieldset) => ({
  ticks: all("[type=checkbox]", HTMLInputElement, fieldset),
  other: all("[type=number]", HTMLInputElement, fieldset)[0],
  total: all("output", HTMLOutputElement, fieldset)[0],
}));

// Keeping the work

const storageKey = `cardlab-review ${data.review} ${data.marker}`;
const marks = new Map(Object.entries(data.marks));
let view = { key: "", hideNames: data.hideNames, savedAt: latestChange() };
let storageWorks = true;

function latestChange() {
  return Math.max(0, ...[...marks.values()].map((mark) => mark.time));
}

/** Takes in whatever is newer in the browser's storage, from an earlier visit or another tab. */
function recall() {
  try {
    const kept = JSON.parse(localStorage.getItem(storageKey) ?? '{"marks": []}');
    for (const [key, mark] of kept.marks) {
      if (mark.time > (marks.get(key)?.time ?? 0)) marks.set(key, mark);
    }
    return kept.view;
  } catch {
    return undefined;
  }
}

function remember() {
  recall();
  try {
    localStorage.setItem(storageKey, JSON.stringify({ view, marks: [...marks] }));
  } catch {
    storageWorks = false;
    say("This browser cannot keep your work. Press Save before you close or reload the page.");
  }
}

function save() {
  recall();
  const { version, review, marker } = data;
  const file = JSON.stringify({ version, review, marker, marks: Object.fromEntries(marks) });
  // The time in the name keeps one saved file from replacing another.
  const stamp = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
  const download = `${marker}-${stamp}.json`;
  const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  const begun = students.filter((student) => marks.has(student.key) && !isDone(student)).length;
  const rest = begun ? ` Begun but not done: ${begun}.` : "";
  say(`Send ${download}, from your downloads, to the instructor.${rest}`);
  part("status").scrollIntoView({ block: "nearest" });
  view.savedAt = latestChange();
  remember();
  showProgress();
}

/** @param {string} text */
function say(text) {
  part("status").textContent = text;
}

// The marks

let current = students[0];

/** @returns {Mark} */
function currentMark() {
  const blank = { time: 0, done: false, items: {}, comments: [], summary: "" };
  return marks.get(current.key) ?? { digest: current.digest, ...blank };
}

/** @param {Partial<Mark>} changes */
function change(changes) {
  const time = Math.max(Date.now(), latestChange() + 1);
  marks.set(current.key, { ...currentMark(), ...changes, time });
  remember();
  showProgress();
}

/** Why a finished mark needs another look, or nothing. @param {Student} student */
function doubt(student) {
  const mark = marks.get(student.key);
  if (!mark?.done) return "";
  if (mark.digest !== student.digest) return "This student has handed in new code.";
  const fits = items.every(({ name, deductions }) =>
    mark.items[name]?.deductions.every((ticked) => deductions.some(([text]) => text === ticked)),
  );
  return fits ? "" : "The items or their deductions have changed.";
}

/** @param {Student} student */
function isDone(student) {
  return Boolean(marks.get(student.key)?.done) && !doubt(student);
}

/** @returns {Record<string, ItemMark>} */
function readItems() {
  const entries = items.map(({ name, points, deductions }, index) => {
    const { ticks, other } = fields[index];
    const ticked = deductions.filter((_, place) => ticks[place].checked).map(([text]) => text);
    // "-2" in a box for points off can only mean two points off.
    const amount = Math.min(Math.abs(other.valueAsNumber || 0), points);
    return [name, { deductions: ticked, other: amount }];
  });
  return Object.fromEntries(entries);
}

function finish() {
  change({ done: true, digest: current.digest, items: readItems() });
  const place = students.indexOf(current);
  const next = [...students.slice(place), ...students].find((student) => !isDone(student));
  show(next ?? current);
  if (!next) say("Everyone is marked. Press Save, and send the file to the instructor.");
}

// Showing a student

/** @type { {row: HTMLElement, file: string, line: number, code: string}[] } */
let lines = [];
let cursor = -1;

/** @param {Student | undefined} student */
function show(student) {
  if (!student) return;
  current = student;
  view = { ...view, key: student.key, hideNames: hide.checked };
  say("");
  remember();
  // The student's own text in this HTML was escaped when the page was made.
  const html = all('[type="text/html"]', HTMLScriptElement)[students.indexOf(student)].text;
  const [code, result] = new DOMParser().parseFromString(html, "text/html").body.children;
  part("code").replaceChildren(code);
  part("result").replaceChildren(result);
  lines = all(".file", HTMLElement, code).flatMap((file) =>
    all("li", HTMLElement, file).map((row, index) => ({
      row,
      file: file.dataset.path ?? "",
      line: index + 1,
      code: row.textContent ?? "",
    })),
  );
  cursor = -1;
  if (hide.checked) for (const root of [code, result]) hideNames(root);
  showMark();
  showProgress();
  scrollTo(0, 0);
}

/** Students write their names in their code too. @param {Node} root */
function hideNames(root) {
  const words = [...current.names, ...current.ids].join(" ").match(/[\p{L}\p{N}]{3,}/gu);
  if (!words) return;
  const names = new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})(?![\\p{L}\\p{N}])`, "gu");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    node.textContent = (node.textContent ?? "").replace(names, "▒▒▒");
  }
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
  part("displaced").replaceChildren();
  for (const comment of mark.comments) {
    const row = lines.find((line) => samePlace(line, comment))?.row;
    if (row) row.append(commentBox(comment));
    else {
      const place = `On line ${comment.line} of the earlier ${comment.file}: ${comment.code}`;
      part("displaced").append(paragraph(place, "muted"), commentBox(comment));
    }
  }
}

function showProgress() {
  const options = students.map((student, index) => {
    const sign = isDone(student) ? "✓" : marks.has(student.key) ? "…" : "○";
    const name = hide.checked ? `Student ${index + 1}` : student.names.join(", ");
    const disputed = student.disputes.length ? " (markers disagree)" : "";
    return new Option(`${sign} ${name}${disputed}`, "", false, student === current);
  });
  chooser.replaceChildren(...options);
  const done = students.filter(isDone).length;
  Object.assign(part("progress"), { max: students.length, value: done });
  part("left").textContent = `${students.length - done} of ${students.length} left`;
  part("previous").toggleAttribute("disabled", current === students[0]);
  part("next").toggleAttribute("disabled", current === students.at(-1));
  part("save").classList.toggle("unsaved", latestChange() > view.savedAt);
  part("undo").hidden = !currentMark().done;
  const again = doubt(current) && `${doubt(current)} Check your mark, then press Done again.`;
  const alerts = [again, ...current.disputes].filter(Boolean);
  part("alerts").replaceChildren(...alerts.map((text) => paragraph(text, "alert")));
  const given = readItems();
  items.forEach(({ name, points, deductions }, index) => {
    const ticked = deductions.filter(([text]) => given[name].deductions.includes(text));
    const left = ticked.reduce((sum, [, value]) => sum - value, points - given[name].other);
    fields[index].total.value = String(Number(Math.max(left, 0).toFixed(6)));
  });
}

/** @param {string} textContent @param {string} className */
function paragraph(textContent, className) {
  return Object.assign(document.createElement("p"), { textContent, className });
}

// Comments on lines

/** @param {Omit<LineComment, "text">} one @param {Omit<LineComment, "text">} other */
function samePlace(one, other) {
  return one.file === other.file && one.line === other.line && one.code === other.code;
}

/** @param {LineComment} comment */
function commentBox(comment) {
  const box = Object.assign(document.createElement("textarea"), {
    className: "comment",
    value: comment.text,
    ariaLabel: `Comment on line ${comment.line}`,
    placeholder: "The student will see this. An empty comment is dropped.",
  });
  box.addEventListener("input", () => {
    const others = currentMark().comments.filter((other) => !samePlace(other, comment));
    change({ comments: box.value.trim() ? [...others, { ...comment, text: box.value }] : others });
  });
  box.addEventListener("blur", () => {
    box.hidden = !box.value.trim();
  });
  return box;
}

/** @param {number} place */
function moveCursor(place) {
  if (!lines[place]) return;
  lines[cursor]?.row.classList.remove("cursor");
  cursor = place;
  lines[cursor].row.classList.add("cursor");
  lines[cursor].row.scrollIntoView({ block: "nearest" });
}

/** @param {number} place */
function isOwn(place) {
  return lines[place].row.matches("[open] .own");
}

function commentAtCursor() {
  if (cursor < 0) keys.j();
  if (cursor < 0) return;
  const { row, ...place } = lines[cursor];
  const box = row.querySelector("textarea") ?? row.appendChild(commentBox({ ...place, text: "" }));
  box.hidden = false;
  box.focus();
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
  const [typing] = all(":is(textarea, select, [type=number]):focus", HTMLElement);
  const control = event.ctrlKey || event.metaKey;
  if (typing && (key === "escape" || (key === "enter" && control))) typing.blur();
  else if (control ? key === "s" : key in keys && !typing && !event.altKey) {
    event.preventDefault();
    // A held key may move through lines or students, but must not mark a run of students.
    if (!event.repeat || /^(j|k|arrow.*)$/.test(key)) keys[key]();
  }
});
part("code").addEventListener("click", ({ target }) => {
  const place = lines.findIndex(({ row }) => target instanceof Node && row.contains(target));
  if (place < 0 || getSelection()?.toString()) return;
  moveCursor(place);
  commentAtCursor();
});
for (const fieldset of all("fieldset", HTMLElement)) {
  fieldset.addEventListener("input", () => change({ items: readItems() }));
}
summary.addEventListener("input", () => change({ summary: summary.value }));
part("form").addEventListener("submit", (event) => event.preventDefault());
part("previous").addEventListener("click", keys.arrowleft);
part("next").addEventListener("click", keys.arrowright);
part("done").addEventListener("click", finish);
part("undo").addEventListener("click", () => change({ done: false }));
part("save").addEventListener("click", save);
hide.addEventListener("change", () => show(current));
chooser.addEventListener("change", () => {
  show(students[chooser.selectedIndex]);
  chooser.blur();
});
addEventListener("storage", () => {
  const shown = currentMark().time;
  recall();
  if (currentMark().time > shown) show(current);
  else showProgress();
});
addEventListener("beforeunload", (event) => {
  if (!storageWorks && latestChange() > view.savedAt) event.preventDefault();
});

view = recall() ?? view;
hide.checked = view.hideNames;
const firstUnmarked = students.find((student) => !isDone(student));
show(students.find((student) => student.key === view.key) ?? firstUnmarked ?? current);
