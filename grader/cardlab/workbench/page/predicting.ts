/** Asks a student what a step will do, and afterwards puts their answer beside the truth. */

import { button, element, onSubmit, withCode } from "./dom";
import type { Question } from "./protocol";

/** A form that calls `answered` with the prediction, which is empty if none was made. */
export function askFor(
  question: Omit<Question, "answers">,
  answered: (prediction: string) => void,
): HTMLElement {
  const box = element("input", { type: "text", ariaLabel: "Your prediction", spellcheck: false });
  box.autocapitalize = box.autocomplete = "off";
  const show = element("button", {}, "Show me");
  onSubmit(show, () => answered(box.value.trim()));
  const choices = question.choices.map((choice) => button(choice, () => answered(choice)));
  return element(
    "form",
    { className: "question note", ariaLabel: question.text },
    element("p", {}, ...withCode(question.text)),
    ...(choices.length ? choices : [box]),
    show,
  );
}

/** A prediction that differs is not called wrong: it may be the same value in other notation. */
export function verdictOn({ answers }: Question, prediction: string): HTMLElement {
  const isRight = answers.some((answer) => plain(answer) === plain(prediction));
  const text = isRight
    ? `✓ You predicted “${prediction}”, and you were right.`
    : `You predicted “${prediction}”. The answer is “${answers[0]}”.`;
  return element("p", { className: `note ${isRight ? "good" : "warning"}` }, text);
}

/** Capitals, quotes, brackets and commas make no difference. */
function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s,'"[\](){}]+/g, " ")
    .trim();
}
