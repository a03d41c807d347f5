// What the orders risk. It is worked out in the background, for as long as the player wants it.

import { callForGame } from "./api.js";
import { button, fill, html } from "./dom.js";
import { draft } from "./draft.js";
import { startsWith } from "./form.js";
import { complain } from "./notices.js";

const MILLISECONDS_BETWEEN_LOOKS = 350;
let isWanted = false;
let timer;
/** The latest answer, with the version of the orders that it is for. */
let known = {};

/** A place for the odds of the orders at this path, and with none for all of them. */
export function oddsAt(path) {
  const slot = html("section.odds-slot", {
    "aria-label": "Odds",
    "data-odds": JSON.stringify(path),
  });
  show(slot);
  return slot;
}

const isCurrent = () => draft.isSettled && known.version === draft.version;

function show(slot) {
  const path = JSON.parse(slot.dataset.odds);
  const drawnFrom = JSON.stringify([isWanted, isCurrent() && known, draft.problems.length]);
  if (slot.dataset.drawnFrom === drawnFrom) return;
  slot.dataset.drawnFrom = drawnFrom;
  const label = isWanted ? "Hide the odds" : "Show the odds";
  fill(slot, button(label, toggle, { "data-key": "odds" }), isWanted && findings(path));
}

function findings(path) {
  if (draft.problems.length) return html("p.soft", "Put the orders right first.");
  if (!isCurrent()) return html("p.soft", "Working them out…");
  if (!known.odds) return html("p.soft", "This game has no odds.");
  const { chances, toll, trials, assumed } = known.odds;
  const lines = chances.filter((each) => startsWith(each.path, path)).map((each) => each.text);
  return [
    html(
      "ul",
      [...lines, ...toll].map((line) => html("li", line)),
    ),
    html("p.soft", `From ${trials} trials. ${assumed}`),
  ];
}

function toggle() {
  isWanted = !isWanted;
  keepUp();
}

function keepUp() {
  document.querySelectorAll("[data-odds]").forEach(show);
  clearTimeout(timer);
  const canAsk = draft.form && draft.isSettled && !draft.problems.length && !draft.misread.length;
  if (isWanted && canAsk && !isCurrent()) timer = setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
}

async function look() {
  const { version } = draft;
  try {
    const { is_ready: isReady, odds } = await callForGame("odds", { version });
    if (isReady) known = { version, odds };
  } catch (error) {
    // Orders that have changed meanwhile will be asked about in their turn.
    if (version !== draft.version || error.kind === "changed outside") return;
    isWanted = false;
    complain(error);
  }
  keepUp();
}

draft.addEventListener("checked", keepUp);
