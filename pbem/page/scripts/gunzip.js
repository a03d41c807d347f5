// @ts-check

import { fromBase64 } from "../../desk/static/files.js";

/** @param {string | Blob} part Gzipped, and in base64 if it is text. */
export const gunzip = (part) =>
  (typeof part === "string" ? new Blob([fromBase64(part)]) : part)
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
