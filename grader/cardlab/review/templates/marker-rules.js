// The helpers of a marker's page that keep no state. A mark is a `Mark` of review/saved.py.
// Jinja includes this file, so two opening braces always have a space between them.

/**
 * @typedef { {file: string, line: number, code: string, between?: string[],
 *   text: string} } LineComment
 * @typedef { Record<string, {deductions: string[], other: number}> } ItemMarks
 * @typedef { {name: string, points: number, deductions: [string, number][]} } Item
 * @typedef { {digest: string, time: number, done: boolean, items: ItemMarks,
 *   comments: LineComment[], summary: string, replaces?: Record<string, number>} } Mark
 * @typedef { {key: string, names: string[], hidden: string[], digest: string, disputes: string[],
 *   rivals: ItemMarks[], former: {marker: string, gave: string, mark: Mark}[]} } Student
 */

/**
 * The points typed into a box, or NaN if they are no number up to `most`.
 * A comma is a decimal point, and "-2" in a box for points off can only mean two points off.
 * @param {string} typed @param {number} most
 */
export function readPoints(typed, most) {
  const digits = typed.normalize("NFKC").match(/^\s*[-−]?\s*(\d*)[.,]?(\d*)\s*$/);
  const points = digits ? Number(`0${digits[1]}.${digits[2]}`) : Number.NaN;
  return points <= most ? points : Number.NaN;
}

/**
 * What a mark takes off that the course file no longer lists. The marks for an item that is gone
 * matter only while another item is new, since that may be the same item under a new name.
 * @param {Mark} mark @param {Item[]} items
 */
export function unlistedTicks(mark, items) {
  const hasNewItem = items.some(({ name }) => !mark.items[name]);
  return Object.entries(mark.items).flatMap(([name, { deductions, other }]) => {
    const listed = items.find((item) => item.name === name)?.deductions.map(([text]) => text);
    if (listed) {
      return deductions.filter((text) => !listed.includes(text)).map((text) => `${name}: ${text}`);
    }
    const all = other ? [...deductions, `${other} other points off`] : deductions;
    return hasNewItem ? all.map((text) => `${name}: ${text}`) : [];
  });
}

/** Whether a mark matches the course file's items. @param {Mark} mark @param {Item[]} items */
export function fitsItems(mark, items) {
  return items.every(({ name }) => mark.items[name]) && !unlistedTicks(mark, items).length;
}

/** Whether another marker's mark still differs. @param {Mark} mark @param {Student} student @param {Item[]} items */
export function isDisputed(mark, student, items) {
  /** @param {ItemMarks} given */
  const verdict = (given) =>
    JSON.stringify(
      items.map(({ name }) => [given[name]?.deductions.toSorted(), given[name]?.other]),
    );
  const standing = student.former.filter((each) => mark.replaces?.[each.marker] !== each.mark.time);
  const others = [...student.rivals, ...standing.map((each) => each.mark.items)];
  return student.disputes.length > 0 && others.some((one) => verdict(one) !== verdict(mark.items));
}

/**
 * The mark, with the work of each former marker taken into it so that none of it is lost.
 * @param {Mark} mark @param {Student} student @returns {Mark}
 */
export function takenOver(mark, student) {
  let whole = mark;
  for (const { marker, mark: old } of student.former) {
    if (whole.replaces?.[marker] === old.time) continue;
    whole = {
      ...whole,
      items: Object.keys(whole.items).length ? whole.items : old.items,
      comments: [...whole.comments, ...old.comments],
      summary: [whole.summary, old.summary].filter(Boolean).join("\n\n"),
      replaces: { ...old.replaces, ...whole.replaces, [marker]: old.time },
    };
  }
  return whole;
}

/** The nearest lines above and below that are not blank. @param {string[]} lines @param {number} line */
function neighbours(lines, line) {
  return [lines.slice(0, line - 1).findLast(Boolean) ?? "", lines.slice(line).find(Boolean) ?? ""];
}

/**
 * An empty comment on a line of a file that has this `text`.
 * @param {string} file @param {string[]} text @param {number} line @returns {LineComment}
 */
export function newComment(file, text, line) {
  const lines = text.map((each) => each.trim());
  const isRepeated = lines.filter((each) => each === lines[line - 1]).length > 1;
  const comment = { file, line, code: text[line - 1], text: "" };
  return isRepeated ? { ...comment, between: neighbours(lines, line) } : comment;
}

/**
 * Where a comment's line is in a file that has this `text`, or 0 if that is not certain.
 * `_line_now` in review/merging.py follows the same rule.
 * @param {LineComment} comment @param {string[]} text
 */
export function lineNow({ line, code, between }, text) {
  const lines = text.map((each) => each.trim());
  const found = lines
    .flatMap((each, index) => (each === code.trim() ? index + 1 : []))
    .filter((number) => !between || neighbours(lines, number).join("\n") === between.join("\n"));
  if (found.includes(line)) return line;
  return found.length === 1 ? found[0] : 0;
}

/** Blanks these phrases, but not inside a longer word or number. @param {Node} root @param {string[]} phrases */
export function blank(root, phrases) {
  if (!phrases.length) return;
  const patterns = phrases.map((phrase) => {
    const [before, after] = [/^\d/, /\d$/].map((end) => (end.test(phrase) ? "\\d" : "\\p{LC}"));
    return `(?<!${before})${phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!${after})`;
  });
  const pattern = new RegExp(patterns.join("|"), "gu");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    node.textContent = (node.textContent ?? "").replace(pattern, "▒▒▒");
  }
}
