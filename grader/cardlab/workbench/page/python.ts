/** The page's end of the worker. Calls take turns, and a stuck worker is replaced by a new one. */

import type { Files } from "./course";
import { byId } from "./dom";
import type { Calls, FromWorker, Payload } from "./protocol";
import { work } from "./work";

/** A call that is silent this long is stopped. The loop guard ends most endless loops sooner. */
const SILENCE_TIMEOUT_MS = 20_000;

interface Options {
  /** What the page says while the call runs. */
  activity?: string;
  /** The folder to use in place of the work as it is now. */
  files?: Files;
  /** Receives what is printed. Such a call has no time limit, since the student is watching it. */
  onPrinted?: (text: string) => void;
}

/** The student has ended a call. */
export class Stopped extends Error {
  message = "Stopped.";
}

let worker: Worker;
let started: Promise<unknown>;
let queue: Promise<unknown> = Promise.resolve();
let abandon: (() => void) | undefined;

/** Calls bridge/ on the work as it is when the call's turn comes. Errors are in plain words. */
export function python<Name extends keyof Calls>(
  name: Name,
  request: Parameters<Calls[Name]>[0],
  options: Options = {},
): Promise<ReturnType<Calls[Name]>> {
  const result = queue.then(async () => {
    await started;
    showActivity(options.activity ?? "", true);
    const message = JSON.stringify({ name, request, files: options.files ?? work.folder() });
    const reply = JSON.parse(await exchange(message, options));
    if (reply.refusal) throw new Error(reply.refusal);
    return reply.value;
  });
  queue = result.catch(() => {});
  return result;
}

/** Ends the call that is running, if there is one. */
export function stopPython(): void {
  abandon?.();
}

export function startPython(): void {
  showActivity("Python is starting…");
  started = launch().catch((error) => {
    showActivity("Python could not start");
    throw new Error(
      "Python could not start. Download this page afresh, and open the file from your computer " +
        `in a recent Chrome, Edge, Firefox or Safari. (${error.message})`,
    );
  });
}

async function launch(): Promise<void> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  const part = (id: string) => byId(id).textContent;
  // A page that was opened from a file may start a module worker only from a data: address.
  worker = new Worker(`data:text/javascript;base64,${part("worker")}`, { type: "module" });
  const [wasm, library, lock, modules] = ["wasm", "library", "lock", "modules"].map(part);
  await exchange({ wasm, library, lock, modules });
}

function exchange(message: Payload | string, { onPrinted }: Options = {}): Promise<string> {
  const isCall = typeof message === "string";
  return new Promise((resolve, reject) => {
    let timer = 0;
    const finish = () => {
      clearTimeout(timer);
      abandon = undefined;
      showActivity("");
    };
    const fail = (reason: string | Error) => {
      finish();
      worker.onmessage = null;
      worker.terminate();
      if (isCall) startPython();
      reject(typeof reason === "string" ? new Error(reason) : reason);
    };
    const restartTimer = (step: string) => {
      const reason =
        `Your code never finished${step && ` in ${step}`}, so it was stopped. ` +
        "The cause may be an endless loop, something very large, or something that waits.";
      clearTimeout(timer);
      if (isCall && !onPrinted) timer = setTimeout(fail, SILENCE_TIMEOUT_MS, reason);
    };
    worker.onerror = (event) => fail(event.message ?? "The worker failed.");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === "result") {
        finish();
        resolve(data.json);
      } else if (data.kind === "news") (onPrinted ?? restartTimer)(data.text);
      else fail(`Python itself was ended or crashed: ${data.text.trim().split("\n").at(-1)}`);
    };
    if (isCall) abandon = () => fail(new Stopped());
    restartTimer("");
    worker.postMessage(message);
  });
}

function showActivity(text: string, stoppable = false): void {
  byId("activity").textContent = text;
  byId("stop").hidden = !(text && stoppable);
}
