// What the unit in hand sees and can reach, and its line of sight to wherever the pointer is.

import { callForGame } from "./api.js";
import { fill, svg } from "./dom.js";
import { draft } from "./draft.js";
import { map } from "./map.js";
import { selection } from "./selection.js";

/** Announces "changed" when an answer comes. */
class Survey extends EventTarget {
  #asked = "";
  #answer = null;
  #unit = "";

  /** As `Survey` in engine/orders/review.py, or null if the game has none for this unit. */
  get current() {
    return String(selection.unit?.path) === this.#unit ? this.#answer : null;
  }

  async keepUp() {
    const { unit } = selection;
    const question = JSON.stringify([unit?.path, draft.version]);
    if (!unit || !draft.isSettled || question === this.#asked) return;
    this.#asked = question;
    const asking = callForGame("survey", { orders: draft.orders, unit: unit.path });
    // It is only an aid, and whatever stopped it will stop the next order with a message too.
    const answer = await map.awaiting(asking).catch(() => null);
    if (question !== this.#asked) return;
    [this.#answer, this.#unit] = [answer, String(unit.path)];
    this.dispatchEvent(new Event("changed"));
  }
}

export const survey = new Survey();

/** Shade over all that the unit cannot see. */
export function shadows() {
  const hidden = Object.keys(survey.current?.blocked ?? {}).map((name) => map.spot(name));
  return hidden
    .filter(Boolean)
    .map(({ name, outline }) => svg("path.unseen", { d: outline, "data-unseen": name }));
}

/** Draw the line to the place among these spots, and say whether it is clear. */
export function lineOfSight(spots) {
  const layer = map.layers.top.querySelector(".sight");
  if (!layer) return "";
  const { origin, sees = [], blocked = {} } = survey.current ?? {};
  const spot = spots.find(({ name }) => sees.includes(name) || Object.hasOwn(blocked, name));
  const from = map.spot(origin);
  fill(layer);
  if (!spot || !from || spot.name === origin) return "";
  const [place, obstacle] = blocked[spot.name] ?? [];
  const inTheWay = map.spot(place);
  fill(
    layer,
    svg(`path.${obstacle ? "blocked" : "clear"}`, { d: `M${from.at}L${spot.at}` }),
    inTheWay && svg("path.obstacle", { d: inTheWay.outline }),
  );
  return obstacle ? `Hidden from ${origin} by ${obstacle}` : `In sight from ${origin}`;
}
