/** Steps forwards and back through a recording: a failed check, a run, or a game's pictures. */

import type { Files } from "./course";
import { byId, type Child, element, fill, withCode, withoutTerminalCodes } from "./dom";
import { editor } from "./editor";
import { lineButton } from "./failure";
import { currentLevel, onLevelChosen } from "./level";
import { askFor, verdictOn } from "./predicting";
import type { Moment, Question, Recording, Row } from "./protocol";
import { onPanelShown, showPanel } from "./tabs";
import { work } from "./work";

/** A recording, and what the page knows about it besides. */
interface Showing extends Recording {
  title: string;
  /** The files whose run was recorded. */
  files: Files;
  /** A question that is asked before the first step, and answered by the last. */
  outcome?: Question;
  /** What is shown with the last moment. */
  ending?: Child;
  style?: string;
  /** What is shown above every moment. */
  about?: Child;
}

/** The items of a list that is longer than this are drawn small. */
const MOST_LARGE_ITEMS = 8;
const PRINTED_LINES = 6;

const panel = byId("stepper");
const position = byId<HTMLInputElement>("position");
const predicting = byId<HTMLInputElement>("predicting");
let showing: Showing | undefined;
let index = 0;
/** The student's predictions, by the position of the moment that settles each. */
const predictions = new Map<number, string>();
let isAsking = false;

export function stepThrough(chosen: Showing): void {
  showing = chosen;
  predictions.clear();
  position.max = String(chosen.moments.length - 1);
  byId("stepping-title").textContent = byId("stepping-title").title = chosen.title;
  byId("over").hidden = !chosen.moments.some((moment) => moment.calls.length > 1);
  fill(byId("about-run"), chosen.about);
  showStage(true);
  goTo(0);
  showPanel("stepper");
  byId("forward").focus();
}

/** Puts a message, or nothing, in place of the recording, beneath the choice of what to run. */
export function showChoice(message?: Child): void {
  showing = undefined;
  showStage(false);
  fill(byId("about-run"));
  fill(byId("stepper-message"), message);
  editor.markStep();
}

function showStage(isShown: boolean): void {
  byId("stage").hidden = !isShown;
  byId("stepper-start").hidden = isShown;
}

function goTo(wanted: number): void {
  if (!showing) return;
  index = Math.min(Math.max(wanted, 0), showing.moments.length - 1);
  isAsking = false;
  draw(showing);
}

/** Shows the next moment. If the student is predicting, it first asks about that moment. */
function forward(): void {
  if (!showing) return;
  const settledAt = index === 0 && showing.outcome ? showing.moments.length - 1 : index + 1;
  const question = questionAt(showing, settledAt);
  if (isAsking || !predicting.checked || !question || predictions.has(settledAt)) {
    goTo(index + 1);
    return;
  }
  isAsking = true;
  draw(showing);
  const form = askFor(question, (prediction) => {
    if (prediction) predictions.set(settledAt, prediction);
    forward();
    byId("forward").focus();
  });
  fill(byId("said"), codeLine(showing.moments[index + 1], "coming"), form);
  form.querySelector<HTMLElement>("input, button")?.focus();
}

/** Goes to the next moment of this call or of its caller, past any calls that it makes. */
function over(): void {
  const moments = showing?.moments ?? [];
  const depth = moments[index]?.calls.length;
  const next = moments.findIndex((moment, at) => at > index && moment.calls.length <= depth);
  goTo(next < 0 ? moments.length : next);
}

function questionAt({ moments, outcome }: Showing, at: number): Question | null | undefined {
  return (at === moments.length - 1 && outcome) || moments[at]?.question;
}

function draw(shown: Showing): void {
  const moment = shown.moments[index];
  const isLast = index === shown.moments.length - 1;
  const question = questionAt(shown, index);
  const prediction = predictions.get(index);
  position.valueAsNumber = index;
  byId("count").textContent = position.ariaValueText = `${index + 1} of ${shown.moments.length}`;
  byId("back").ariaDisabled = String(index === 0);
  byId("forward").ariaDisabled = byId("over").ariaDisabled = String(isLast);
  byId("calls").textContent = moment.calls.join(" › ");
  fill(
    byId("said"),
    codeLine(moment),
    question && prediction && verdictOn(question, prediction),
    isLast && shown.cut && element("p", { className: "note" }, "The recording ends here."),
    isLast && shown.ending,
    ...moment.said.map((text) => element("div", { innerHTML: shown.texts[text] })),
    shown.style && element("style", {}, shown.style),
  );
  fill(byId("variables"), ...moment.rows.map((row) => variableRow(shown.rows[row], shown.texts)));
  const printed = shown.moments.slice(0, index + 1).map((each) => each.printed);
  const lines = withoutTerminalCodes(printed.join("")).trimEnd().split("\n");
  byId("so-far").textContent = lines.slice(-PRINTED_LINES).join("\n");
  byId("so-far-box").hidden = !byId("so-far").textContent;
  const changed = [...panel.querySelectorAll(".changed")].at(-1);
  (changed ?? (moment.printed ? byId("so-far") : null))?.scrollIntoView({ block: "nearest" });
  highlightLine();
}

function codeLine({ place, code }: Moment, className = ""): Child {
  if (!place) return null;
  const parts = [lineButton(place), element("code", {}, code)];
  return element("div", { className: `code-line ${className}` }, ...parts);
}

function variableRow({ names, about, items, numbered, changed }: Row, texts: string[]): Child {
  const size = items.length <= MOST_LARGE_ITEMS ? "value" : "";
  const drawn = items.map((item) => element("li", { innerHTML: texts[item] }));
  const row = element(
    "div",
    { className: "variable" },
    element("dt", {}, ...names.map((name) => element("code", {}, name))),
    element(
      "dd",
      {},
      about && element("p", { className: "about" }, ...withCode(about)),
      element("ol", { className: numbered ? `items numbered ${size}` : "items" }, ...drawn),
    ),
  );
  row.classList.toggle("changed", changed);
  row.classList.toggle("shared", names.length > 1);
  if (changed) row.title = "Changed by this step";
  return row;
}

/** Shows a note, and returns true, if an edit may have made the recorded line numbers wrong. */
function noteStaleness(): boolean {
  const isStale = Boolean(showing && work.differsFrom(showing.files, currentLevel().assignment));
  byId("stepper-stale").hidden = !isStale;
  return isStale;
}

function highlightLine(): void {
  const moment = showing?.moments[isAsking ? index + 1 : index];
  editor.markStep(noteStaleness() || panel.hidden ? null : moment?.place, isAsking);
}

const KEYS: Record<string, () => void> = {
  ArrowLeft: () => goTo(isAsking ? index : index - 1),
  ArrowRight: forward,
  ArrowDown: over,
  Home: () => goTo(0),
  End: () => goTo(Number.POSITIVE_INFINITY),
};

byId("stage").onkeydown = (event) => {
  const isTyping = (event.target as Element).matches("input[type=text]");
  if (isTyping || event.altKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
  if (!panel.contains(document.activeElement)) byId("forward").focus();
};
byId("back").onclick = KEYS.ArrowLeft;
byId("forward").onclick = forward;
byId("over").onclick = over;
byId("leave-stage").onclick = () => showChoice();
position.oninput = () => goTo(position.valueAsNumber);
predicting.onchange = () => goTo(index);
onLevelChosen(showChoice);
onPanelShown((id) => (id === "stepper" || panel.hidden) && highlightLine());
// An edit only clears the highlight, because highlighting a line would open that line's file.
// The clearing is put off because the editor cannot be changed while it is reporting an edit.
work.onChanged(() => noteStaleness() && queueMicrotask(() => editor.markStep()));
