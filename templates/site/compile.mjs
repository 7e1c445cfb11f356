// Run by node while a site is built: calls one function of site/compiling.py under Pyodide.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [source, step] = process.argv.slice(2);
// The seed keeps sets in one order. Bytecode without its columns is a sixth smaller.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };

try {
  const { loadPyodide } = await import(pathToFileURL(resolve(step, "pyodide.mjs")));
  const python = await loadPyodide({ indexURL: resolve(step), env });
  python.mountNodeFS("/site", resolve("home"));
  python.mountNodeFS("/scratch", resolve("."));
  python.runPython(`${readFileSync(source, "utf-8")}\n${step}()`);
} catch (problem) {
  console.error(problem.message);
  process.exit(1);
}
