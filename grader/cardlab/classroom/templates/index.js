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

/**
 * Words without accents or capitals, and numbers without leading zeros.
 * @param {string} text @returns {string[]}
 */
function wordsOf(text) {
  const plain = text
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();
  return plain.match(/\p{L}+|[1-9]\d*|0(?!\d)/gu) ?? [];
}

/**
 * Whether `typed` could be meant for `word`. One or two digits would be part of nearly every ID.
 * @param {string} typed @param {string} word
 */
function isPartOf(typed, word) {
  if (/^\d\d?$/.test(typed)) return typed === word;
  return /^[a-z]{1,2}$/.test(typed) ? word.startsWith(typed) : word.includes(typed);
}

const known = rows.map(({ dataset }) => ({
  words: wordsOf(`${dataset.search} ${dataset.flags}`),
  codes: (dataset.flags ?? "").split(" "),
}));

/** The closest kind of match wins, so that "Ann" does not also find "Anna". */
function filter() {
  const [text, wanted] = [search.value.trim().toLowerCase(), wordsOf(search.value)];
  const kinds = [
    known.map(({ codes }) => text.includes("-") && codes.includes(text)),
    known.map(({ words }) => wanted.every((typed) => words.includes(typed))),
    known.map(({ words }) => wanted.every((typed) => words.some((word) => isPartOf(typed, word)))),
  ];
  const found = kinds.find((kind) => kind.includes(true)) ?? [];
  for (const [index, row] of rows.entries()) row.hidden = !found[index];
  shown.textContent = `${found.filter(Boolean).length} of ${rows.length}`;
}

for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => sort(heading, column));
}
search.addEventListener("input", filter);
// After Back, the browser refills the search box without an input event.
addEventListener("pageshow", () => setTimeout(filter));
