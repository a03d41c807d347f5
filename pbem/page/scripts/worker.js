// @ts-check
// The worker: Pyodide, with pbem in it, answering the desk's calls over a folder in memory.

import "./before-pyodide.js";
import { loadPyodide } from "pyodide";
// @ts-expect-error: it comes with no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import * as primitives from "../../envelope/primitives.js";
import { GAMES, GamesFolder, writeFile } from "./folder.js";
import { gunzip } from "./gunzip.js";

const NOWHERE = "https://pbem.invalid/";
const CANNOT_START =
  "This browser cannot run pbem's Python. Update it, or open this page in a current Chrome, " +
  "Edge, Firefox or Safari.";
const SET_UP = `
import gc, sys
gc.set_threshold(100_000)
sys.path.insert(0, "/packages")
from functools import partial
from pathlib import Path
from pbem.desk.calls import answer
from pbem.desk.desk import Desk
desk = Desk(Path("${GAMES}"))
partial(answer, desk)
`;

/** @type {(name: string, values: string) => string} */
let answer;
/** @type {() => boolean} */
let thinkAStep;
let isThinking = false;
/** @type {GamesFolder} */
let folder;

/** @param {Record<string, string | ArrayBuffer>} parts */
async function start(parts) {
  postMessage({ progress: "Starting Python", share: 0.5 });
  const packages = new Response(gunzip(parts.packages)).arrayBuffer();
  const pyodide = await Promise.race([
    standIn(parts),
    loadPyodide({
      indexURL: NOWHERE,
      createPyodideModule,
      lockFileContents: JSON.stringify({ info, packages: {} }),
    }),
  ]);
  postMessage({ progress: "Starting pbem", share: 0.8 });
  unpack(pyodide.FS, new Uint8Array(await packages));
  folder = new GamesFolder(pyodide.FS);
  pyodide.registerJsModule("pbem_primitives", { ...primitives });
  answer = pyodide.runPython(SET_UP);
  thinkAStep = pyodide.runPython("desk.background.step");
  return {};
}

/**
 * Give Pyodide what it would fetch. Rejects if its WebAssembly is refused, which it only logs.
 * @param {Record<string, string | ArrayBuffer>} parts @returns {Promise<never>}
 */
function standIn({ python, stdlib }) {
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (address) =>
    new Response(gunzip(String(address).endsWith(".wasm") ? python : stdlib), { headers });
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(reject);
      return instance;
    };
  });
}

/** As parts.py joined them. @param {any} fs @param {Uint8Array} joined */
function unpack(fs, joined) {
  let at = joined.indexOf("\n".charCodeAt(0)) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(joined.subarray(0, at)))) {
    writeFile(fs, path, joined.subarray(at, at + size));
    at += size;
  }
}

/** @param {import("./python.js").Request} request @returns {import("./python.js").Result} */
function run({ name, values, game, load }) {
  for (const [each, content] of load) folder.replace(each, content);
  if (!isThinking) pause.port2.postMessage(null);
  isThinking = true;
  return { reply: answer(name, values), changes: folder.changes(game) };
}

// A call can come between any two steps. Unlike a timer, a message is not slowed in a hidden tab.
const pause = new MessageChannel();
pause.port1.onmessage = () => {
  isThinking = thinkAStep();
  if (isThinking) pause.port2.postMessage(null);
};

self.onmessage = async ({ data }) => {
  try {
    postMessage(data.parts ? await start(data.parts) : run(data));
  } catch (error) {
    console.error(error);
    postMessage({ failure: data.parts ? `${CANNOT_START} (${String(error).slice(0, 300)})` : "" });
  }
};
