// Giving orders by pointing at the chart.

import { button, byId, capitalised, fill, html } from "./dom.js";
import { draft } from "./draft.js";
import { map } from "./map.js";
import { destinations, isAt, obviousOffer, offersAt } from "./offers.js";
import { drawOverlay, pointsOfInterest, showHover } from "./overlay.js";
import { picker } from "./picker.js";
import { selection } from "./selection.js";

let isOrdering = false;
let beginOrdering = () => false;

/** `begin` turns to the orders, and says whether it could. */
export function setPointing(ordering, begin) {
  [isOrdering, beginOrdering] = [ordering, begin];
  byId("map").classList.toggle("ordering", ordering);
  redraw();
  reveal();
}

const isLive = () => Boolean(isOrdering && map.plot && draft.form && !draft.misread.length);

function redraw() {
  drawOverlay(isLive());
  byId("prompt").textContent = isLive() ? instruction() : "";
}

function reveal() {
  if (isLive()) map.viewport.reveal(pointsOfInterest());
}

function instruction() {
  const { unit, units } = selection;
  const isOnChart = (names) => map.plot.spots.some((spot) => names.includes(spot.name));
  if (picker.current)
    return isOnChart(picker.current.names)
      ? `${picker.current.title}: choose on the chart or from the list`
      : "";
  if (!unit)
    return units.some((each) => map.counter(each.name))
      ? "Click one of your counters to give it orders"
      : "";
  const { near, far, isMove } = destinations(unit);
  if (!isOnChart([...near, ...far])) return "";
  return `${unit.name}: click ${isMove ? "where it should go" : "a target"}`;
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
  const isOurs = top?.kind === "counter" && top.side === map.side;
  const clicked = isOurs && units.find((each) => each.name === top.name);
  if (clicked && !(unit && wantsAll))
    return [{ label: top.name, spot: top, act: () => selection.select(clicked.path) }];
  if (!unit) {
    // What is set up with no counter of its own, such as wire, is found at its place.
    const here = units.filter(
      (each) => each.field.kind === "Place" && draft.at(each.path) === top?.name,
    );
    return here.map((each) => ({
      label: each.name,
      spot: top,
      act: () => selection.select(each.path),
    }));
  }
  const offers = offersAt(unit, spots, { rareToo: wantsAll });
  const obvious = !wantsAll && obviousOffer(unit, offers, top);
  return (obvious ? [obvious] : offers).map((offer) => ({
    ...offer,
    act: () => draft.set(offer.path, offer.value),
  }));
}

function showMenu(deeds, x, y) {
  const item = (deed) =>
    button(deed.label, () => (menu.hidePopover(), deed.act()), { role: "menuitem" });
  const menu = html(
    "div.menu",
    { popover: "auto", role: "menu" },
    html("p", selection.unit?.name),
    deeds.map(item),
  );
  menu.addEventListener("toggle", (event) => event.newState === "closed" && menu.remove());
  document.body.append(menu);
  menu.showPopover();
  menu.style.left = `${Math.max(0, Math.min(x + 6, innerWidth - menu.offsetWidth))}px`;
  menu.style.top = `${Math.max(0, Math.min(y + 6, innerHeight - menu.offsetHeight))}px`;
  menu.querySelector("button").focus();
}

map.addEventListener("tap", ({ detail: { spots, x, y } }) => {
  const isOurCounter = spots[0]?.kind === "counter" && spots[0].side === map.side;
  if (!isOrdering && !(isOurCounter && beginOrdering())) return;
  const deeds = isLive() ? deedsAt(spots) : [];
  if (deeds.length === 1) deeds[0].act();
  else if (deeds.length) showMenu(deeds, x, y);
});

map.addEventListener("menu", ({ detail: { spots, x, y } }) => {
  const deeds = isLive() ? deedsAt(spots, true) : [];
  if (deeds.length) showMenu(deeds, x, y);
});

map.addEventListener("hover", ({ detail: { spots } }) => {
  const deeds = isLive() ? deedsAt(spots) : [];
  byId("sea").classList.toggle("can-click", deeds.length > 0);
  showHover(deeds[0]?.spot);
  const preview =
    deeds.length > 1 ? `${deeds[0].spot.name}: click for a choice of orders` : deeds[0]?.label;
  if (isLive()) fill(byId("prompt"), preview ? capitalised(preview) : instruction());
});

for (const [source, name] of [
  [map, "shown"],
  [draft, "checked"],
  [selection, "changed"],
  [picker, "changed"],
]) {
  source.addEventListener(name, redraw);
}
selection.addEventListener("changed", reveal);
draft.addEventListener("checked", () => draft.isSettled && map.plot?.open_sea && reveal());
