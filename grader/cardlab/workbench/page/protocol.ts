/** What the page asks of Python, and what comes back. Each call is a function in bridge/. */

export interface Place {
  path: string;
  line: number;
}

/** Why code failed. */
export interface Failure {
  /** What went wrong, in one sentence, and the rest of the message. */
  heading: string;
  detail: string;
  /** These two are HTML from pictures.py, which has escaped the student's text. */
  expected: string;
  actual: string;
  difference: string;
  /** What the check says should be true, and lines that show the failure when they are run. */
  claim: string;
  example: string;
  place: Place | null;
  trace: Trace | null;
  recording: Recording | null;
}

/** The few lines of a run that feedback shows. A row with no place says what is left out. */
export interface Trace {
  title: string;
  rows: { place: Place | null; depth: number; code: string; note: string }[];
}

/** How a run ended. */
interface Ending {
  failure: Failure | null;
  /** Whether it had to be stopped. */
  endless: boolean;
}

/** A run, as the stepper shows it. A number is a position in `rows` or in `texts`. */
export interface Recording {
  moments: Moment[];
  rows: Row[];
  /** HTML from pictures.py, which has escaped the student's text. */
  texts: string[];
  /** Whether the run went on after the last moment. */
  cut: boolean;
}

/** Something that has just happened, and the variables after it. */
export interface Moment {
  place: Place | null;
  code: string;
  /** The functions that are running, outermost first. */
  calls: string[];
  said: number[];
  rows: number[];
  printed: string;
  /** What may be asked before this moment is shown. */
  question: Question | null;
}

/** One value, with every name that it has. */
export interface Row {
  names: string[];
  about: string;
  items: number[];
  numbered: boolean;
  changed: boolean;
}

export interface Question {
  text: string;
  /** With no choices, the prediction is typed. */
  choices: string[];
  /** The ways to write the true answer. */
  answers: string[];
}

export type State = "done" | "wrong" | "waiting" | "not-started" | "unchecked";

export interface StepResult extends Failure {
  state: State;
  /** The state in check.py's words. */
  words: string;
  notes: string[];
}

export interface LevelResult {
  steps: StepResult[];
  /** The position of the step to work on, unless all are done. */
  next: number | null;
  warnings: string[];
}

export interface Watcher {
  about: string;
  choices: string[];
  question: string;
  predictions: string[];
}

/** A question on the student's own code. In its sentences, backticks mark code. */
export interface Exercise {
  code: { path: string; lines: [line: number, text: string][] }[];
  place: Place;
  note: string;
  given: string;
  question: string;
  /** What to write, such as "a number". */
  form: string;
  answer: string;
  recording: Recording | null;
}

export interface Calls {
  check(request: { levels: string[] }): Record<string, LevelResult>;
  run(request: { path: string; answers: string[]; seed: number; seen: string }): Ending & {
    /** The prompt of an input() that has no answer yet. */
    asking: string | null;
    /** A digest of what was printed. The next run of the same game must print the same. */
    seen: string;
  };
  run_tests(request: { path: string; seed: number }): (Ending & { name: string })[];
  watcher(request: { level: string }): Watcher;
  watch(request: { level: string; choice: string; seed: number }): Ending & {
    frames: string[];
    style: string;
    outcome: string;
    ending: string;
  };
  record(request: {
    call: string;
    request: object;
    /** The functions that are recorded without their lines. */
    finished: [file: string, name: string][];
    endless: boolean;
    test: string;
  }): Recording | null;
  questions(request: { level: string; seed: number }): Exercise[];
  judge(request: { typed: string; answer: string }): boolean;
  warnings(request: object): string[];
  author(request: object): { name: string; id: string };
  sign(request: { name: string; id: string }): string;
  pack(request: object): { zip: string; packed: string[]; leftOut: string[] };
  review(request: object): { levels: string[]; outlook: string; warnings: string[] };
  unpack(request: { uploads: [name: string, base64: string][]; assignment: string }): {
    files: Record<string, string>;
    skipped: string[];
    /** The files in which less is written than in those that they would replace. */
    behind: string[];
  };
}

export type FromWorker =
  { kind: "result"; json: string } | { kind: "crash" | "news"; text: string };

/** The parts of Python that the page carries, each in base64. */
export type Payload = Record<"wasm" | "library" | "lock" | "modules", string>;
