// @ts-check
// A finished game over the desk: what its audit found, and its replay.

import { button, html } from "./dom.js";
import { save } from "./files.js";

/**
 * @typedef {object} Replay
 * @property {string} game
 * @property {string[]} findings
 * @property {boolean} is_whole
 * @property {{role: string, name: string, fingerprint: string}[]} signers
 * @property {string} page
 */

/** @param {Replay} replay */
export function showReplay({ game, findings, is_whole: isWhole, signers, page }) {
  const audit = html(
    "details.audit",
    { open: !isWhole },
    html("summary", isWhole ? "Verified ✓" : "Verified in part"),
    findings.map((finding) => html("p", finding)),
    html(
      "dl.facts",
      signers.map(({ role, name, fingerprint }) => [
        html("dt", role),
        html("dd", html("bdi", name), " ", html("code", fingerprint)),
      ]),
    ),
  );
  const dialog = html(
    "dialog.replay",
    { "aria-label": "Replay", onclose: () => dialog.remove() },
    html(
      "div.bar",
      audit,
      button("Save the replay", () => save(`${game}-replay.html`, page)),
      button("Close", () => dialog.close()),
    ),
    // The sandbox keeps the replay's script from the desk and its storage.
    html("iframe", { title: "Replay", sandbox: "allow-scripts allow-downloads", srcdoc: page }),
  );
  document.body.append(dialog);
  dialog.showModal();
}
