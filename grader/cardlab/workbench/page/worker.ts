/** Runs Python apart from the page, so that no program can freeze the editor. */

import { loadPyodide } from "pyodide";
// @ts-expect-error Pyodide has no types for this module, and it is only handed back to Pyodide.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { fromBase64 } from "./bytes";
import type { FromWorker, Payload } from "./protocol";

const STACK_BYTES = 128 * 1024;
const BURST = 40;
const BURST_MS = 50;

let answer: (request: string) => string;
let gathered = "";
let burstBegan = 0;
let sentInBurst = 0;

const send = (message: FromWorker) => postMessage(message);

function unzipped(base64: string, type = ""): Response {
  // In WebKit, a worker that was started from a data: address cannot read a Blob.
  const stream = new Response(fromBase64(base64)).body;
  const headers = { "Content-Type": type };
  return new Response(stream?.pipeThrough(new DecompressionStream("gzip")), { headers });
}

async function start(payload: Payload): Promise<void> {
  // Pyodide fetches its two large files, and they are answered from memory.
  globalThis.fetch = async (address) =>
    `${address}`.endsWith(".wasm")
      ? unzipped(payload.wasm, "application/wasm")
      : unzipped(payload.library);
  const pyodide = await loadPyodide({
    indexURL: "https://workbench.invalid/",
    lockFileContents: await unzipped(payload.lock).text(),
    createPyodideModule,
  });
  limitStack(pyodide);
  const modules = await unzipped(payload.modules).arrayBuffer();
  pyodide.unpackArchive(modules, "zip", { extractDir: "/modules" });
  pyodide.runPython("import sys; sys.path.append('/modules')");
  const bridge = pyodide.pyimport("cardlab.workbench.bridge");
  answer = (request) => {
    // A check reports each step as it starts. If a report were held back and the step then hung,
    // the page would blame an earlier step.
    const isCheck = ["check", "review"].includes(JSON.parse(request).name);
    return bridge.answer(request, isCheck ? tellAtOnce : tell);
  };
}

/**
 * A method such as __eq__ that calls itself fills the browser's small stack before Python's own
 * limit is reached, which ends Python. With less room, Python raises RecursionError in time.
 */
function limitStack(pyodide: object): void {
  const { _module: c } = pyodide as { _module: Record<string, (...values: number[]) => number> };
  const start = c._emscripten_stack_get_base() - STACK_BYTES;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), start, STACK_BYTES);
}

/** Sends text to the page. After BURST messages in BURST_MS, the rest wait and go as one. */
function tell(text: string): void {
  gathered += text;
  if (performance.now() - burstBegan > BURST_MS) {
    burstBegan = performance.now();
    sentInBurst = 0;
  }
  if (sentInBurst++ < BURST) flush();
}

function tellAtOnce(text: string): void {
  send({ kind: "news", text });
}

function flush(): void {
  if (gathered) tellAtOnce(gathered);
  gathered = "";
}

self.onmessage = async ({ data }: MessageEvent<Payload | string>) => {
  try {
    if (typeof data !== "string") await start(data);
    const json = typeof data === "string" ? answer(data) : "{}";
    flush();
    send({ kind: "result", json });
  } catch (error) {
    flush();
    send({ kind: "crash", text: String(error) });
  }
};
