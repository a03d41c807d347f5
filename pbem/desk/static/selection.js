// Which unit is in hand. The chart and the orders panel both follow it.

import { draft } from "./draft.js";
import {
  alike,
  mentionsOf,
  ordersOf,
  own,
  rostersOf,
  samePath,
  standing,
  startsWith,
} from "./form.js";

export const isChanged = (unit) => !alike(draft.at(unit.path), standing(unit.field));
/** Whether its whole order is a place, as in a set-up. */
export const isPlaced = (unit) => unit.field.kind === "Place";
export const isReplaced = (unit) => isPlaced(unit) && isChanged(unit);

/** Announces "changed". */
class Selection extends EventTarget {
  #path = null;

  get rosters() {
    return draft.form ? rostersOf(draft.form, draft.orders) : [];
  }
  get units() {
    return this.rosters.flatMap((roster) => roster.units).filter((unit) => !unit.isGone);
  }
  get unit() {
    return this.#path && this.units.find((unit) => samePath(unit.path, this.#path));
  }

  /** The unit that an order belongs to. */
  ownerOf(path, units = this.units) {
    const owners = units.filter((unit) => startsWith(path, unit.path));
    return owners.sort((one, other) => other.path.length - one.path.length)[0];
  }

  /** Single orders under the same name in other lists, as a gun has a place and a facing. */
  namesakesOf(unit) {
    return this.units.filter(
      (each) =>
        each.name === unit.name && each.field.kind !== "Section" && !samePath(each.path, unit.path),
    );
  }

  select(path) {
    this.#path = path ?? null;
    this.dispatchEvent(new Event("changed"));
  }

  /** Go on to the next unit on the list, or back to the one before. */
  step(by) {
    const listed = this.rosters.filter((roster) => roster.listed).flatMap((roster) => roster.units);
    const round = listed.filter((unit) => unit.listed && !unit.isGone);
    const at = round.findIndex((unit) => this.#path && samePath(unit.path, this.#path));
    this.select(round.at((at < 0 ? Math.min(by, 0) : at + by) % round.length)?.path);
  }
}

export const selection = new Selection();

// An undo must not change one unit unseen while the player looks at another.
draft.addEventListener("stepped", ({ detail: before }) => {
  const differs = ([path]) => !alike(path.reduce(own, before), draft.at(path));
  const changed = selection.units.filter((unit) => ordersOf(unit).some(differs));
  const { unit } = selection;
  if (!unit || !changed.length || changed.some((each) => samePath(each.path, unit.path))) return;
  // What is bought for a group is shown on that group's page too.
  const isOnItsPage = ({ key, only: [slot, name] }) =>
    !alike(...[before, draft.orders].map((e) => e[key].filter((parts) => parts[slot] === name)));
  if (mentionsOf(draft.form, draft.orders, unit.name).some(isOnItsPage)) return;
  selection.select(changed.length === 1 ? changed[0].path : null);
});
