/** Makes a run again with the recorder on, and opens the recording in the stepper. */

import { finishedFunctions } from "./checking";
import type { Files } from "./course";
import { button, byId, paragraph } from "./dom";
import { errorNote } from "./failure";
import type { Calls } from "./protocol";
import { python } from "./python";
import { showChoice, stepThrough } from "./stepper";
import { showPanel } from "./tabs";

type Recordable = "run" | "run_tests" | "watch";

/** An earlier call to Python, with all that is needed to repeat it exactly. */
export interface Run {
  title: string;
  files: Files;
  call: Recordable;
  request: Parameters<Calls[Recordable]>[0];
  /** Whether the run had to be stopped. */
  endless: boolean;
  /** The name of the test to record, if the file holds tests. */
  test?: string;
}

export function stepButton(run: Run): HTMLElement {
  return button("Step through it", () => record(run));
}

export async function record({ title, files, call, request, endless, test }: Run): Promise<void> {
  const finished = byId<HTMLInputElement>("unfolded").checked ? [] : finishedFunctions();
  const options = { activity: "Recording…", files, onPrinted: () => {} };
  try {
    const asked = { call, request, endless, finished, test: test ?? "" };
    const recording = await python("record", asked, options);
    if (recording) return stepThrough({ ...recording, title, files });
    showChoice(paragraph("No line of your own code ran, so there is nothing to show.", "note"));
  } catch (error) {
    showChoice(errorNote(error));
  }
  showPanel("stepper");
}
