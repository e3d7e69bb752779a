/** The code editor. Each file keeps its own cursor and its own history for undoing. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import {
  type ChangeSpec,
  EditorState,
  StateEffect,
  type StateEffectType,
  StateField,
  Transaction,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { functionOf, isReadOnly, type Step, shortName } from "./course";
import { byId } from "./dom";
import type { Place } from "./protocol";
import { work } from "./work";

const STUB_LINE = "raise NotImplementedError";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--keyword)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.comment, color: "var(--comment)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--name)" },
  { tag: tags.definition(tags.className), color: "var(--name)" },
]);

const todos = new MatchDecorator({
  regexp: /\bTODO( \w+)?/g,
  decoration: Decoration.mark({ class: "todo" }),
});
const markTodos = ViewPlugin.define(
  (view) => ({
    marks: todos.createDeco(view),
    update(change) {
      this.marks = todos.updateDeco(change, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

/** One line that stands out. A failure and the stepper each have such a mark. */
function lineMark() {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(set))?.value ?? marks.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  return { set, field };
}
const failingLine = lineMark();
const steppedLine = lineMark();

const view = new EditorView({ parent: byId("editor") });
/** The editor's state for each file that was opened earlier and is not showing now. */
const setAside = new Map<string, EditorState>();
const openListeners: (() => void)[] = [];
const moveListeners: (() => void)[] = [];
let openPath = "";

export const editor = {
  path: () => openPath,
  line: () => view.state.doc.lineAt(view.state.selection.main.head).number,
  /** `listener` is called when the cursor moves, or another file is opened. */
  onMoved: (listener: () => void) => moveListeners.push(listener),
  onOpened: (listener: () => void) => openListeners.push(listener),

  open(path: string): void {
    if (path !== openPath) {
      setAside.set(openPath, view.state);
      openPath = path;
      view.setState(setAside.get(path) ?? newState(path));
      setAside.delete(path);
      view.dispatch({ scrollIntoView: true });
    }
    for (const listener of [...openListeners, ...moveListeners]) listener();
  },

  /** Puts the cursor on a line. An unfinished stub is selected, so that typing replaces it. */
  goTo({ path, line }: Place): void {
    editor.open(path);
    const { from, to, text } = lineAt(line);
    const start = from + Math.max(text.search(/\S/), 0);
    view.dispatch({
      selection: { anchor: start, head: text.trim() === STUB_LINE ? to : start },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    view.focus();
  },

  /** Goes to the unfinished line beneath a step's TODO. Returns false if that has been deleted. */
  goToTodo(step: Step): boolean {
    const { path, todo } = step;
    const lines = work.folder()[path].split("\n");
    const start = todo
      ? lines.findIndex((line) => line.match(/\bTODO (\w+)/)?.[1] === todo)
      : namelessTodo(lines, step);
    if (start < 0) return false;
    const below = lines.findIndex((line, index) => index > start && !/^\s*#/.test(line));
    editor.goTo({ path, line: 1 + (below < 0 ? start : below) });
    return true;
  },

  /** Opens the file of a failure and marks its line. With no place, it clears the mark. */
  markFailure(place?: Place | null): void {
    moveMark(failingLine.set, "failing-line", place);
  },

  /** Does the same for the line that the stepper shows, or for the one that it asks about. */
  markStep(place?: Place | null, isComing = false): void {
    moveMark(steppedLine.set, isComing ? "coming-line" : "stepped-line", place);
  },
};

/** For a step whose TODO has no name: the index of the first TODO line in its code, or -1. */
function namelessTodo(lines: string[], step: Step): number {
  const defined = lines.map((line) => line.match(/^\s*(?:def|class) (\w+)/)?.[1]);
  const isScript = step.path.endsWith(step.name);
  let start = -1;
  for (const name of isScript ? [] : functionOf(step).split(".")) {
    start = defined.indexOf(name, start + 1);
    if (start < 0) return -1;
  }
  const todo = lines.findIndex((line, at) => at > start && /#.*\bTODO\b/.test(line));
  return isScript || !defined.slice(start + 1, todo).some(Boolean) ? todo : -1;
}

function moveMark(set: StateEffectType<DecorationSet>, style: string, place?: Place | null): void {
  const cleared = { effects: set.of(Decoration.none) };
  for (const [path, state] of setAside) setAside.set(path, state.update(cleared).state);
  view.dispatch(cleared);
  if (!place) return;
  editor.open(place.path);
  const { from } = lineAt(place.line);
  const mark = Decoration.set(Decoration.line({ class: style }).range(from));
  view.dispatch({ effects: [set.of(mark), EditorView.scrollIntoView(from, { yMargin: 90 })] });
}

function lineAt(number: number) {
  return view.state.doc.line(Math.min(Math.max(number, 1), view.state.doc.lines));
}

function newState(path: string): EditorState {
  const readOnly = isReadOnly(path);
  const label = `${shortName(path)}${readOnly ? ", read only" : ""}. Escape, then Tab, leaves.`;
  return EditorState.create({
    doc: work.folder()[path],
    extensions: [
      path.endsWith(".py") ? [pythonLanguage, syntaxHighlighting(colours), markTodos] : [],
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping],
      [history(), indentUnit.of("    "), indentOnInput(), bracketMatching()],
      [failingLine.field, steppedLine.field],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        const isEdit = docChanged && !readOnly && `${state.doc}` !== work.folder()[path];
        if (isEdit) work.write(path, `${state.doc}`);
        if (selectionSet) for (const listener of moveListeners) listener();
      }),
    ],
  });
}

/** Shows the changes that were made outside the editor. Undo takes back only this tab's own. */
function followWork(byOtherTab: boolean): void {
  const annotations = Transaction.addToHistory.of(!byOtherTab);
  const files = work.folder();
  const updateFile = (path: string, state: EditorState) => {
    const shown = `${state.doc}`;
    return state.update({ changes: difference(shown, files[path] ?? shown), annotations });
  };
  for (const [path, state] of setAside) setAside.set(path, updateFile(path, state).state);
  view.dispatch(updateFile(openPath, view.state));
}

/** The one stretch in which two texts differ. Replacing only that leaves the cursor in place. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (from + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

work.onReplaced(followWork);
