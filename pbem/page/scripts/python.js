// @ts-check
// Starting the worker in which Python runs, and talking to it.

import { gunzip } from "./gunzip.js";

/**
 * @typedef {Map<string, Uint8Array>} Files By their paths in a game's folder.
 * @typedef {Map<string, Map<string, Uint8Array | null> | null>} Changes By game. Null is "gone".
 * @typedef {object} Request
 * @property {string} name
 * @property {string} values As JSON.
 * @property {string} [game] The only one that the call can change, if it names one.
 * @property {Map<string, {files: Files, isWhole: boolean} | null>} load To replace first.
 * @typedef {{reply: string, changes: Changes}} Result
 * @typedef {{started: Promise<unknown>, run: (request: Request) => Promise<Result>}} Python
 */

const STOPPED = "Python has stopped. Your games are as they were last saved. Reload the page.";

/** @param {(text: string, share: number) => void} onProgress @returns {Python} */
export function startPython(onProgress) {
  /** @type {Worker} */
  let worker;

  /** One at a time. @param {unknown} message @returns {Promise<any>} */
  const send = (message) =>
    new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error(STOPPED));
      worker.onmessage = ({ data }) => {
        if (data.progress) onProgress(data.progress, data.share);
        else if ("failure" in data) reject(new Error(data.failure || STOPPED));
        else resolve(data);
      };
      worker.postMessage(message);
    });

  async function start() {
    if (document.readyState === "loading")
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    const { worker: script, ...parts } = await readParts(onProgress);

    const text = await new Response(gunzip(script)).text();
    // Made from a blob, it is held to this page's content policy, and starts from a file too.
    worker = new Worker(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
    return send({ parts });
  }

  const started = start();
  return { started, run: (request) => started.then(() => send(request)) };
}

/**
 * Each is in the document as base64, or else beside it on the site.
 * @param {(text: string, share: number) => void} onProgress
 * @returns {Promise<Record<string, string | ArrayBuffer>>}
 */
async function readParts(onProgress) {
  const tags = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-part]")]);
  if (!tags.some((tag) => tag.dataset.part === "end"))
    throw new Error("This copy of the page is cut short. Get it again, and save the whole file.");
  let done = 0;
  const parts = tags.map(async (tag) => {
    const { part, address, integrity } = tag.dataset;
    const content = address ? await download(address, integrity) : tag.textContent;
    tag.remove();
    onProgress("Loading", (0.4 * ++done) / tags.length);
    return [part, content];
  });
  return Object.fromEntries(await Promise.all(parts));
}

/** @param {string} address @param {string} [integrity] */
const download = (address, integrity) =>
  fetch(address, { integrity })
    .then((response) => response.arrayBuffer())
    .catch(() => {
      throw new Error("Part of the page did not arrive. Check the network, and reload it.");
    });
