/** The box in which a student answers input(). As in a terminal, answers may be typed ahead. */

import { byId, onSubmit } from "./dom";
import { Stopped } from "./python";

const form = byId("answer-form");
const box = byId<HTMLInputElement>("answer");
let typedAhead: string[] = [];
let waiting: { resolve: () => void; reject: (error: Error) => void } | undefined;

/** The next line that is typed. The box then stays open, until closeKeyboard(). */
export async function nextAnswer(question: string): Promise<string> {
  if (!typedAhead.length) {
    byId("prompt").textContent = question;
    byId("stop").hidden = false;
    if (form.hidden) {
      form.hidden = false;
      box.focus();
    }
    await new Promise<void>((resolve, reject) => {
      waiting = { resolve, reject };
    }).finally(() => {
      byId("prompt").textContent = "";
      byId("stop").hidden = true;
    });
  }
  return typedAhead.shift() ?? "";
}

/** Drops the unused answers, and stops a program that is waiting for one. */
export function closeKeyboard(): void {
  waiting?.reject(new Stopped());
  typedAhead = [];
  box.value = "";
  form.hidden = true;
}

function enter(lines: string[], rest = ""): void {
  typedAhead.push(...lines);
  box.value = rest;
  box.focus();
  waiting?.resolve();
}

onSubmit(byId("send"), () => enter([box.value]));
box.onpaste = (event) => {
  const lines = (box.value + (event.clipboardData?.getData("text") ?? "")).split(/\r?\n/);
  if (lines.length < 2) return;
  event.preventDefault();
  enter(lines.slice(0, -1), lines.at(-1));
};
