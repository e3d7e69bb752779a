const table = document.getElementById("students");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

headings.forEach((heading, column) => heading.addEventListener("click", () => {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");
  const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
  table.tBodies[0].append(...[...rows].sort((one, other) => {
    const [a, b] = [one, other].map((row) => row.cells[column].textContent.trim());
    // An empty cell is not a zero: it goes last either way.
    return a && b ? direction * compare(a, b) : !a - !b;
  }));
}));

document.getElementById("search").addEventListener("input", (event) => {
  const words = plain(event.target.value).split(/\s+/);
  for (const row of rows) {
    const text = plain([...row.querySelectorAll("th, th + td, .flag")].map((cell) => cell.textContent).join(" "));
    row.hidden = !words.every((word) => text.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
});
