// Giving orders, and beginning notes, by pointing at the chart.

import { placeCallout, showCallout, showObjection } from "./callout.js";
import { byId, capitalised, fill } from "./dom.js";
import { draft } from "./draft.js";
import { alike, GENERAL_ORDERS, ordersOf, placeOf } from "./form.js";
import { map } from "./map.js";
import { closeMenu, pressClosedMenu, showMenu } from "./menu.js";
import { complain } from "./notices.js";
import { destinations, isAt, legalAmong, obviousOffer, offersAt } from "./offers.js";
import { drawOverlay, pointsOfInterest, showHover } from "./overlay.js";
import { picker } from "./picker.js";
import { noteDeeds } from "./pins.js";
import { isPlaced, isReplaced, selection } from "./selection.js";
import { lineOfSight, survey } from "./survey.js";

const TOUCH = matchMedia("(pointer: coarse)");

let isOrdering = false;
let isNoting = false;
let beginOrdering = () => false;
/** Why the last click did nothing. It outlasts answers that were on their way before the click. */
let refusal = "";

/** The panel's `tab` decides what a click does. `begin` turns to the orders, if it can. */
export function setPointing(tab, begin) {
  [isOrdering, isNoting, beginOrdering] = [tab === "orders", tab === "notes", begin];
  byId("map").classList.toggle("ordering", isOrdering);
  byId("map").classList.toggle("noting", isNoting);
  if (isOrdering || isNoting) map.playback?.skip();
  if (!isOrdering) closeMenu();
  redraw();
  reveal();
}

const isOurCounter = (spot) => spot?.kind === "counter" && spot.side === map.side;
const isEnemyCounter = (spot) => spot?.kind === "counter" && !isOurCounter(spot);
const isLive = () => Boolean(isOrdering && map.plot && draft.form && !draft.misread.length);

function redraw() {
  map.showDraft(isLive() ? draft.charts : null);
  if (isLive()) survey.keepUp();
  drawOverlay(isLive());
  showCallout(isLive());
  const otherwise = isNoting ? "Click a place or a counter to pin a note to it" : "";
  byId("prompt").textContent = isLive() ? refusal || instruction() : otherwise;
}

function refuse(why) {
  refusal = why;
  fill(byId("prompt"), why);
}

function reveal() {
  if (isLive()) map.viewport.reveal(pointsOfInterest());
}

function instruction() {
  const { unit, units } = selection;
  const isOnChart = (names) =>
    map.plot.spots.some((spot) => [spot.name, ...spot.members].some((e) => names.includes(e)));
  if (picker.current)
    return isOnChart(picker.current.names)
      ? `${picker.current.title}: choose on the chart or from the list`
      : "";
  if (!unit)
    return map.plot.spots.some((spot) => unitOf(spot, units))
      ? "Click one of your counters to give it orders"
      : "";
  const { near, far, isMove } = destinations(unit);
  if (!isOnChart([...near, ...far])) return "";
  const more = TOUCH.matches ? ", or hold a place for all its orders" : "";
  const target = unit.field.kind === "Choice" ? `its ${unit.field.noun}` : "a target";
  if (unit.name === GENERAL_ORDERS) return "Click a place to name it in these orders";
  return `${unit.name}: click ${isMove ? "where it should go" : target}${more}`;
}

/** What a click on these spots would do: one deed at once, or several to choose from. */
function deedsAt(spots, wantsAll = false) {
  if (picker.current) {
    const { names, choose } = picker.current;
    const found = spots
      .map((spot) => ({ spot, here: names.filter((name) => isAt(name, spot)) }))
      .find(({ here }) => here.length);
    return (
      found?.here.map((name) => ({ label: name, spot: found.spot, act: () => choose(name) })) ?? []
    );
  }
  const { unit, units } = selection;
  const [top] = spots;
  const others = unitsAt(spots, units).filter((each) => each.name !== unit?.name);
  const takings = others.map((each) => ({
    label: unit ? `Go on to ${each.name}` : each.name,
    spot: top,
    act: () => selection.select(each.path),
  }));
  if (!unit) return takings;
  // An enemy's counter can be the object of several orders, and the rarer must not be hidden.
  const offers = offersAt(unit, spots, { rareToo: wantsAll || isEnemyCounter(top) });
  const orders = (chosen) =>
    chosen.map((offer) => ({ ...offer, act: () => draft.setByClick(offer.path, offer.value) }));
  if (wantsAll) return orders(offers);
  if (isOurCounter(top) && unitsAt(spots, units).length) {
    // A unit that has yet to be placed may be meant to share the place.
    return isPlaced(unit) && !isReplaced(unit) ? [...orders(offers), ...takings] : takings;
  }
  const obvious = obviousOffer(unit, offers, top);
  return orders(obvious ? [obvious] : offers);
}

/** In a form with no list of units, any counter of ours stands for its one set of orders. */
function unitOf(spot, units) {
  if (!isOurCounter(spot)) return undefined;
  const isOnlyOne = selection.rosters.every((roster) => !roster.field) && units.length === 1;
  return isOnlyOne ? units[0] : units.find((each) => each.name === spot.name);
}

/** A counter's unit, and those with none here: under it, set up here, or routed this way. */
function unitsAt(spots, units) {
  const named = unitOf(spots[0], units);
  const places = spots.filter((spot) => spot.kind !== "counter").map((spot) => spot.name);
  const isSetUpHere = (unit) => isPlaced(unit) && places.includes(draft.at(unit.path));
  const isRoutedHere = (unit) =>
    ordersOf(unit).some(
      ([path, field]) =>
        field.kind === "Route" && draft.at(path).some((leg) => places.includes(placeOf(leg))),
    );
  const members = isOurCounter(spots[0]) ? spots[0].members : [];
  const isUnseenHere = (unit) =>
    !map.hasCounter(unit.name) &&
    (isSetUpHere(unit) ||
      members.includes(unit.name) ||
      (!named && unit.group && isRoutedHere(unit)));
  const found = [named, ...units.filter(isUnseenHere)].filter(Boolean);
  return found.filter((unit) => unit === found.find((each) => each.name === unit.name));
}

function inPlaceOfTheMove({ label, path, value, movePath }) {
  const act = () =>
    draft.change(() => {
      draft.at(movePath.slice(0, -1))[movePath.at(-1)] = [];
      draft.at(path.slice(0, -1))[path.at(-1)] = value;
    });
  return { label: `${label}, in place of its move`, act };
}

/** A menu holds only legal orders. If there is none, the chart says why. */
async function offerMenu(deeds, x, y, notes = []) {
  const orders = deeds.filter((deed) => deed.path);
  if (!orders.length) return showMenu("", [...deeds, ...notes], x, y);
  const [inHand, before] = [selection.unit.name, structuredClone(draft.orders)];
  const tried = map.awaiting(legalAmong(selection.unit, orders)).catch((error) => {
    complain(error);
    return { legal: [], halting: [] };
  });
  const { legal, halting, objection } = await tried;
  if (selection.unit?.name !== inHand || !alike(before, draft.orders)) return;
  const left = [
    ...deeds.filter((deed) => !deed.path || legal.includes(deed)),
    ...halting.map(inPlaceOfTheMove),
  ];
  if (left.length || notes.length) showMenu(inHand, [...left, ...notes], x, y);
  if (!left.length && objection) showObjection(objection);
}

map.addEventListener("tap", ({ detail: { spots, x, y } }) => {
  if (pressClosedMenu()) return;
  if (isNoting) {
    const notes = noteDeeds(spots);
    if (notes.length > 1) showMenu("", notes, x, y);
    else notes[0]?.act();
    return;
  }
  if (!isOrdering && !(isOurCounter(spots[0]) && beginOrdering())) return;
  if (!isLive() || !spots.length) return;
  const deeds = deedsAt(spots);
  const { unit } = selection;
  refusal = "";
  placeCallout(y);
  if (deeds.length === 1) deeds[0].act();
  else if (deeds.length) offerMenu(deeds, x, y);
  else if (picker.current) refuse(`${spots[0].name} is not one of the choices`);
  else if (unit && !unitOf(spots[0], selection.units))
    refuse(`${unit.name}: no order can name ${spots[0].name}`);
});

map.addEventListener("menu", ({ detail: { spots, x, y } }) => {
  const deeds = isLive() ? deedsAt(spots, true) : [];
  const notes = picker.current ? [] : noteDeeds(spots);
  placeCallout(y);
  if (deeds.length || notes.length) offerMenu(deeds, x, y, notes);
});

map.addEventListener("hover", ({ detail: { spots } }) => {
  refusal = "";
  const deeds = isLive() ? deedsAt(spots) : [];
  byId("sea").classList.toggle("can-click", deeds.length > 0);
  showHover(deeds[0]?.spot);
  const preview = deeds.length > 1 ? `${deeds[0].spot.name}: click for a choice` : deeds[0]?.label;
  if (!isLive()) return;
  const sight = lineOfSight(spots);
  fill(
    byId("prompt"),
    [capitalised(preview ?? ""), sight].filter(Boolean).join(". ") || instruction(),
  );
});

for (const source of [draft, selection, picker])
  source.addEventListener("changed", () => (refusal = ""));
for (const [source, name] of [
  [map, "shown"],
  [draft, "checked"],
  [selection, "changed"],
  [picker, "changed"],
  [survey, "changed"],
]) {
  source.addEventListener(name, redraw);
}
selection.addEventListener("changed", reveal);
selection.addEventListener("changed", closeMenu);
draft.addEventListener("stepped", closeMenu);
draft.addEventListener("checked", () => draft.isSettled && map.plot?.open_sea && reveal());
