// What the check says of the unit in hand, shown on the chart where the player is looking.

import { button, byId, fill, html } from "./dom.js";
import { draft } from "./draft.js";
import { GENERAL_ORDERS } from "./form.js";
import { allRemarks, inFull } from "./remarks.js";
import { selection } from "./selection.js";
import { isPhone } from "./viewport.js";

const MOST_REMARKS = 2;
const callout = byId("callout");
/** What had been said before the last click on the chart, and null once that is history. */
let saidBefore = null;
let objection = null;

/** Before each click is acted on. The callout keeps to the other half of the chart. */
export function placeCallout(clientY) {
  const { top, height } = byId("map").getBoundingClientRect();
  callout.classList.toggle("low", clientY < top + height / 2);
  saidBefore = new Set(allRemarks().map((remark) => remark.text));
  objection = null;
}

export function showObjection(text) {
  objection = { text, tone: "problem" };
  showCallout(true);
}

/** Beside the panel it tells only what a click has brought about. On a phone it stands in for it. */
export function showCallout(isOrdering) {
  const { unit, units } = selection;
  if (!isOrdering || !unit) return fill(callout);
  const isOfUnit = (remark) => selection.ownerOf(remark.path, units)?.name === unit.name;
  const isNews = (remark) => remark.tone !== "forecast" && saidBefore?.has(remark.text) === false;
  const all = allRemarks();
  const standing = ["problem", "warning", "forecast"].flatMap((tone) =>
    all.filter((remark) => isPhone() && remark.tone === tone && isOfUnit(remark)),
  );
  const remarks = [...new Set([objection, ...all.filter(isNews), ...standing])].filter(Boolean);
  const announce = (name) => () => callout.dispatchEvent(new Event(name));
  const tools = isPhone()
    ? html(
        "div.bar",
        button(
          unit.name === GENERAL_ORDERS ? unit.name : `Orders for ${unit.name}`,
          announce("opened"),
          { "data-key": "its orders" },
        ),
        button("Done", () => selection.select(null), { "data-key": "done" }),
      )
    : remarks.length > 0 && button("×", forget, { class: "close", "aria-label": "Close the note" });
  const shown = JSON.stringify([unit.name, isPhone(), remarks]);
  // To replace a button between its press and its release would lose the click.
  if (callout.dataset.shown === shown && callout.firstChild) return;
  callout.dataset.shown = shown;
  const said = remarks.slice(0, isPhone() ? 1 : MOST_REMARKS).map(inFull);
  fill(callout, said.length > 0 && html("div.remarks", said), tools);
}

function forget() {
  saidBefore = objection = null;
  fill(callout);
}

selection.addEventListener("changed", forget);
draft.addEventListener("stepped", forget);
