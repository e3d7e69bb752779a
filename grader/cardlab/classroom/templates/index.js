// Sorts and searches the table of everyone.

const table = /** @type {HTMLTableElement} */ (document.getElementById("students"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const rows = [...table.tBodies[0].rows];
const headings = [...table.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {HTMLElement} heading @param {number} column */
function sort(heading, column) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";
  const numeric = heading.classList.contains("number");
  const sorted = rows.toSorted((one, other) => {
    const [a, b] = [one, other].map((row) => row.cells[column].textContent?.trim());
    // An empty cell is not a zero, so it goes last either way.
    if (!a || !b) return Number(!a) - Number(!b);
    return direction * (numeric ? Number(a) - Number(b) : collator.compare(a, b));
  });
  table.tBodies[0].append(...sorted);
}

/** Without accents, capitals or punctuation. @param {string} text @returns {string[]} */
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

const known = rows.map((row) => {
  const cells = [...row.querySelectorAll("th, .id, .flag")];
  return wordsOf(cells.map((cell) => cell.textContent).join(" "));
});

/** Whole words come first, so that "Student 1" does not also find "Student 12". */
function filter() {
  const wanted = wordsOf(search.value);
  const whole = known.map((words) => wanted.every((word) => words.includes(word)));
  const partly = known.map((words) => wanted.every((word) => words.join(" ").includes(word)));
  const found = whole.includes(true) ? whole : partly;
  for (const [index, row] of rows.entries()) row.hidden = !found[index];
  shown.textContent = `${found.filter(Boolean).length} of ${rows.length}`;
}

for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => sort(heading, column));
}
search.addEventListener("input", filter);
// After Back, the browser refills the search box without an input event.
addEventListener("pageshow", () => setTimeout(filter));
