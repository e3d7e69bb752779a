// Takes each answer's mark, keeps the marks in the browser, and saves them as a file.
// Jinja includes this file, so two opening braces always have a space between them.

/**
 * `marks` is "absent", "excused", or a letter for each question: r (right), w (wrong) or - (to do).
 * @typedef { {time: number, marks: string} } SheetMarks
 */

/** @type { {version: number, sheets: Record<string, SheetMarks>} } */
const { version, sheets } = JSON.parse(document.getElementById("data")?.textContent ?? "");
const sections = [...document.querySelectorAll("section")];
const questions = [...document.querySelectorAll("li")];
const chooser = /** @type {HTMLSelectElement} */ (document.getElementById("student"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
/** @type {Record<string, string>} */
const KEYS = { r: "r", w: "w", a: "absent", e: "excused" };
let current = 0;
let isUnsaved = false;
let reminder = "Press Save when you stop.";

/** @param {string} id */
const storageKey = (id) => `cardlab-quiz ${version} ${id}`;
/** @param {string} marks */
const isAway = (marks) => marks === "absent" || marks === "excused";
/** @param {HTMLElement} section */
const isDone = (section) => !(sheets[section.id]?.marks ?? "-").includes("-");

/** Takes in whatever is newer in the browser's storage, from an earlier visit or another tab. */
function recall() {
  for (const { id } of sections) {
    try {
      const kept = JSON.parse(localStorage.getItem(storageKey(id)) ?? "");
      if (kept.time > (sheets[id]?.time ?? 0)) {
        sheets[id] = kept;
        isUnsaved = true;
      }
    } catch {
      // Nothing is stored for this sheet, or the browser has no storage.
    }
  }
}

/** @param {HTMLElement[]} changed */
function show(changed, advice = "") {
  for (const section of changed) {
    const marks = sheets[section.id]?.marks ?? "";
    for (const button of section.querySelectorAll("button")) {
      const place = [...section.querySelectorAll("li")].findIndex((li) => li.contains(button));
      const mark = place < 0 || isAway(marks) ? marks : marks[place];
      button.ariaPressed = String(mark === button.dataset.mark);
    }
  }
  const done = `${sections.filter(isDone).length} of ${sections.length} sheets marked.`;
  status.textContent = `${done} ${isUnsaved ? reminder : advice}`;
}

/** @param {number} place */
function goTo(place) {
  questions[Math.max(0, Math.min(place, questions.length - 1))]?.focus();
  questions[current]?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLLIElement} question @param {string} mark */
function give(question, mark) {
  const section = /** @type {HTMLElement} */ (question.closest("section"));
  const own = [...section.querySelectorAll("li")];
  const before = sheets[section.id] ?? { time: 0, marks: "" };
  const kept = isAway(before.marks) ? "" : before.marks;
  const letters = own.map((each, place) => (each === question ? mark : (kept[place] ?? "-")));
  // Another marker's clock may be ahead of this one, and the later change must win.
  const time = Math.max(Date.now(), before.time + 1);
  sheets[section.id] = { time, marks: isAway(mark) ? mark : letters.join("") };
  isUnsaved = true;
  try {
    localStorage.setItem(storageKey(section.id), JSON.stringify(sheets[section.id]));
  } catch {
    reminder = "This browser keeps no marks, so press Save before you close the page.";
  }
  show([section]);
  goTo(questions.indexOf(isAway(mark) ? own[own.length - 1] : question) + 1);
}

function save() {
  recall();
  // The time in the name keeps one saved file from replacing another.
  const name = `quiz-marks-${new Date().toISOString().slice(0, 23).replace(/[T:.]/g, "-")}.json`;
  const file = new Blob([JSON.stringify({ version, sheets })], { type: "application/json" });
  const link = { href: URL.createObjectURL(file), download: name };
  Object.assign(document.createElement("a"), link).click();
  isUnsaved = false;
  show(sections, `Put ${name} in the results' quiz folder, and run grade quiz again.`);
}

questions.forEach((question, place) => {
  question.addEventListener("focusin", () => {
    current = place;
    chooser.value = question.closest("section")?.id ?? "";
  });
});
for (const section of sections) {
  for (const button of section.querySelectorAll("button")) {
    const question = button.closest("li") ?? section.querySelector("li");
    // Focusing a question shows its run, which would move the button before the click lands.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => question && give(question, button.dataset.mark ?? ""));
  }
}
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target === chooser) return;
  const [key, question] = [event.key.toLowerCase(), questions[current]];
  if (key === "j" || key === "k") goTo(current + (key === "j" ? 1 : -1));
  if (!(KEYS[key] && question)) return;
  // A stray key must not wipe a sheet's marks. The buttons can still do that.
  const hasMarks = /^[rw-]+$/.test(sheets[question.closest("section")?.id ?? ""]?.marks ?? "");
  if (!(hasMarks && isAway(KEYS[key]))) give(question, KEYS[key]);
});
chooser.addEventListener("change", () =>
  goTo(questions.findIndex((each) => each.closest("section")?.id === chooser.value)),
);
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
document.getElementById("save")?.addEventListener("click", save);

recall();
show(sections);
goTo(questions.findIndex((each) => !isDone(/** @type {HTMLElement} */ (each.closest("section")))));
