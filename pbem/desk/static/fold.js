// A part of the panel that can be folded away.

import { html } from "./dom.js";

const unfolded = new Set();

/** A fold that stays as the player left it. */
export function fold(key, summary, ...content) {
  const ontoggle = (event) => (event.target.open ? unfolded.add(key) : unfolded.delete(key));
  return html(
    "details.fold",
    { open: unfolded.has(key), ontoggle },
    html("summary", { "data-key": key }, summary),
    content,
  );
}
