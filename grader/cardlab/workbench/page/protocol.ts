/** What the page asks of Python, and what comes back. Each call is a function in bridge/. */

export interface Place {
  path: string;
  line: number;
}

/** Why code failed. */
export interface Failure {
  /** What the check says should be true, and the check's own lines. */
  claim: string;
  example: string;
  message: string;
  /** These two are HTML from pictures.py, which has escaped the student's text. */
  expected: string;
  actual: string;
  place: Place | null;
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

export interface Calls {
  check(request: { levels: string[] }): Record<string, LevelResult>;
  run(request: { path: string; answers: string[]; seed: number; seen: string }): {
    /** The prompt of an input() that has no answer yet. */
    asking: string | null;
    /** Stands for what was printed. The next run of the same game must print the same. */
    seen: string;
    failure: Failure | null;
  };
  run_tests(request: { path: string; seed: number }): { name: string; failure: Failure | null }[];
  watcher(request: { level: string }): Watcher;
  watch(request: { level: string; choice: string; seed: number }): {
    frames: string[];
    style: string;
    outcome: string;
    ending: string;
    failure: Failure | null;
  };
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
