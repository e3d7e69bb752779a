/** Builds submission.zip, downloads it, and says what the checks find in it. */

import { fromBase64 } from "./bytes";
import { README } from "./course";
import { dialog } from "./dialogs";
import { element, fill, list, paragraph } from "./dom";
import { errorNote, warningNote } from "./failure";
import { python } from "./python";
import { stopProgram } from "./running";
import { work } from "./work";

const IN_A_FRAME =
  "If it is not there, the page around the workbench has blocked it. Download the workbench, " +
  "open it from your computer, and copy your code into it, file by file.";
const NOT_MARKED =
  "Your program does not use these files, so they will not be marked. " +
  "They are in the zip's .backup folder, and Open brings them back:";

export async function handIn(): Promise<void> {
  stopProgram();
  try {
    if (await askWhoseWork()) await downloadAndReview();
  } catch (error) {
    await dialog("Nothing was downloaded", [errorNote(error)]);
  }
}

async function askWhoseWork(): Promise<boolean> {
  const name = element("input", { required: true, autocomplete: "name" });
  const id = element("input", { required: true });
  const known = python("author", {}).then((author) => {
    name.value ||= author.name;
    id.value ||= author.id;
  });
  const warnings = element("div", { className: "stack", role: "status" });
  const warned = python("warnings", {}).then((found) => fill(warnings, ...found.map(warningNote)));
  const ready = Promise.all([known, warned]);
  ready.catch((error) => fill(warnings, errorNote(error)));
  const body = [
    paragraph("This builds submission.zip. It is what you hand in, and it is your backup too."),
    element("label", {}, "Your name", name),
    element("label", {}, "Your student ID", id),
    warnings,
  ];
  if (!(await dialog("Hand in", body, "Download submission.zip"))) return false;
  await ready;
  work.replace({ [README]: await python("sign", { name: name.value, id: id.value }) });
  return true;
}

async function downloadAndReview(): Promise<void> {
  const { zip, packed, leftOut } = await python("pack", {});
  const href = URL.createObjectURL(new Blob([fromBase64(zip)], { type: "application/zip" }));
  element("a", { href, download: "submission.zip" }).click();

  const review = element("div", { className: "stack", role: "status" }, "Checking the zip…");
  const summary = element("summary", {}, `It holds ${packed.length} files`);
  // A page is never told whether its download happened.
  dialog("Look for submission.zip in your downloads", [
    paragraph("Nothing has been sent yet. Upload it where your instructor asks.", "note good"),
    window !== top && paragraph(IN_A_FRAME, "note warning"),
    review,
    element("details", {}, summary, list(packed)),
    leftOut.length > 0 && element("div", {}, NOT_MARKED, list(leftOut)),
  ]);
  try {
    const found = await python("review", {}, { activity: "Checking the zip…" });
    fill(review, list(found.levels), paragraph(found.outlook), ...found.warnings.map(warningNote));
  } catch (error) {
    fill(review, errorNote(error));
  }
}
