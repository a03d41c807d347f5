// @ts-check

import { fromBase64 } from "../../desk/static/files.js";

/** @param {string | ArrayBuffer} part Gzipped, and in base64 if it is text. */
export function gunzip(part) {
  // Not by way of a Blob, which WebKit cannot read in a worker that a file started.
  const { body } = new Response(typeof part === "string" ? fromBase64(part) : part);
  return body?.pipeThrough(new DecompressionStream("gzip"));
}
