// @ts-check
// The build's steps that need Node. toolchain.py runs this beside the packages in package.json.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

/** @type {Record<string, (...words: string[]) => Promise<unknown>>} */
const STEPS = {
  /** Join a script and all that it imports into one. */
  bundle: (script, output) =>
    build({
      entryPoints: [script],
      outfile: output,
      nodePaths: [fileURLToPath(new URL("node_modules", import.meta.url))],
      bundle: true,
      minify: true,
      format: "iife",
      globalName: "pbem",
      // Pyodide names these for when it runs under Node.
      external: ["node:*", "ws"],
      define: { "import.meta.url": "location.href" },
      logLevel: "error",
    }),

  /** Run a script in the page's own Python, which alone can compile for itself. */
  async python(script, folder) {
    // Bytecode is a sixth smaller without the columns that tracebacks underline.
    const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
    pyodide.mountNodeFS("/build", folder);
    pyodide.registerJsModule("pbem_primitives", {});
    pyodide.runPython(readFileSync(script, "utf-8"));
  },
};

const [step, ...words] = process.argv.slice(2);
await STEPS[step](...words).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
