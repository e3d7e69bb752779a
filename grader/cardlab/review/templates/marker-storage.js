// A marker's marks, which the browser keeps from visit to visit and shares between tabs.
// Jinja includes this file, so two opening braces always have a space between them.

/** @typedef {import("./marker-rules.js").Mark} Mark */

/**
 * @type { {version: number, review: string, marker: string, hideNames: boolean,
 *   items: import("./marker-rules.js").Item[], students: import("./marker-rules.js").Student[],
 *   marks: Record<string, Mark>} }
 */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
export const marks = new Map(Object.entries(data.marks));
export const view = { key: "", hideNames: data.hideNames, savedAt: latestChange() };

const storageKey = `cardlab-review ${data.review} ${data.marker}`;

export function latestChange() {
  return Math.max(0, ...[...marks.values()].map((mark) => mark.time));
}

/** Takes in whatever is newer in the browser's storage, from an earlier visit or another tab. */
export function recall() {
  try {
    const kept = JSON.parse(localStorage.getItem(storageKey) ?? '{"marks": []}');
    if (kept.version > data.version) return { isFromLaterPage: true };
    for (const [key, mark] of kept.marks) {
      if (mark.time > (marks.get(key)?.time ?? 0)) marks.set(key, mark);
    }
    return kept;
  } catch {
    return {};
  }
}

/** Stores the marks, and says whether that worked. What a later version stored is left alone. */
export function remember() {
  if (recall().isFromLaterPage) return false;
  const { version, hideNames } = data;
  try {
    localStorage.setItem(
      storageKey,
      JSON.stringify({ version, hideNames, view, marks: [...marks] }),
    );
    return true;
  } catch {
    return false;
  }
}

/** Downloads the file that the marker sends back, and returns its name. */
export function download() {
  recall();
  const { version, review, marker } = data;
  const file = JSON.stringify({ version, review, marker, marks: Object.fromEntries(marks) });
  // The time in the name keeps one saved file from replacing another.
  const stamp = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
  const name = `${marker}-${stamp}.json`;
  const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  view.savedAt = latestChange();
  return name;
}

const lastVisit = recall();
Object.assign(view, lastVisit.view);
// If the instructor has since asked for hidden names, that replaces the marker's own choice.
if (data.hideNames && !lastVisit.hideNames) view.hideNames = true;
