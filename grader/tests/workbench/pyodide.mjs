// Runs the workbench's Python under Node: a line of JSON in for each call, and a line out.
// Its arguments are the folder of npm packages, and a zip of the Python modules.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [packages, modules] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${packages}/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(modules)), "zip", { extractDir: "/modules" });
pyodide.runPython("import sys; sys.path.append('/modules')");
const bridge = pyodide.pyimport("cardlab.workbench.bridge");

for await (const call of createInterface({ input: process.stdin })) {
  let news = "";
  const reply = bridge.answer(call, (text) => {
    news += text;
  });
  console.log(JSON.stringify({ ...JSON.parse(reply), news }));
}
