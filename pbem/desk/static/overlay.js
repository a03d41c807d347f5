// What the desk draws on the chart: legal places, routes, targets and the unit in hand.

import { fill, svg } from "./dom.js";
import { draft } from "./draft.js";
import { isNamed, ordersOf, placeOf, samePath, slotsOf, standing } from "./form.js";
import { map } from "./map.js";
import { destinations, isAt } from "./offers.js";
import { picker } from "./picker.js";
import { isChanged, isPlaced, isReplaced, selection } from "./selection.js";

// To light up nearly every hex would say nothing, and hide the chart.
const MOST_OF_THE_HEXES = 0.6;

export function drawOverlay(isOrdering) {
  const { sea, surface, top } = map.layers;
  if (!isOrdering) {
    for (const layer of [sea, surface, top]) fill(layer);
    return;
  }
  const { unit, units } = selection;
  const isInHand = (way) => unit && samePath(way.unit.path, unit.path);
  // The chart itself shows what has no counter, such as a convoy route, until that is changed.
  const ways = waysOf(units).filter(
    (way) => isInHand(way) || map.hasCounter(way.unit.name) || isChanged(way.unit),
  );
  const legal = picker.current ? lit(picker.current.names, "near") : unit ? reach(unit) : [];
  const isGround = (path) => path.matches(map.hexCount ? ":not(.counter-spot)" : ".region-spot");
  fill(sea, legal.filter(isGround));
  fill(
    surface,
    legal.filter((path) => !isGround(path)),
    ways.filter((way) => !isInHand(way)).map((way) => arrow(way, unit ? "aside" : "plotted")),
    ways.filter(isInHand).map((way) => arrow(way, "in-hand")),
  );
  fill(
    top,
    unit && !picker.current && targets(unit, ways.filter(isInHand)),
    ways.filter(isInHand).map(cost),
    placements(units, unit),
    unit && map.counters(unit.name).map((counter) => svg("path.chosen", { d: counter.outline })),
    svg("path.hovered"),
  );
}

export function showHover(spot) {
  map.layers.top.querySelector(".hovered")?.setAttribute("d", spot?.outline ?? "");
}

/** The points that the view should take in: those of the unit in hand, or else of every way. */
export function pointsOfInterest() {
  const { unit, units } = selection;
  const ways = waysOf(units).filter((way) => !unit || samePath(way.unit.path, unit.path));
  const counter = unit && map.counter(unit.name);
  return [
    ...(map.plot.open_sea ? ways.flatMap((way) => way.points) : []),
    ...(counter ? [counter.at] : []),
  ];
}

function spotsNamed(names) {
  const wanted = new Set(names);
  const isWanted = (spot) =>
    wanted.has(spot.name) || (spot.kind !== "hex" && names.some((name) => isAt(name, spot)));
  const found = map.plot.spots.filter(isWanted);
  return found.filter((spot) => spot.kind !== "site" || map.spot(spot.name) === spot);
}

function lit(names, nearness) {
  const spots = spotsNamed(names);
  const others = spots.filter((spot) => spot.kind !== "hex");
  const shown = spots.length - others.length > map.hexCount * MOST_OF_THE_HEXES ? others : spots;
  const areas = map.plot.spots.filter((spot) => spot.kind === "region");
  const isEverywhere = areas.every((area) => spots.includes(area));
  const strength = (spot) => (isEverywhere && spot.kind === "region" ? "far" : nearness);
  return shown.map((spot) =>
    svg(`path.legal.${strength(spot)}.${spot.kind}-spot`, {
      d: spot.outline,
      "data-legal": spot.name,
    }),
  );
}

function reach(unit) {
  const { near, far } = destinations(unit);
  return [
    ...lit(
      far.filter((name) => !near.includes(name)),
      "far",
    ),
    ...lit(near, "near"),
  ];
}

/** Every field in an order that holds a value, however deep, as [field, value]. */
function* partsOf(field, value) {
  if (!field || value === null || value === undefined) return;
  yield [field, value];
  if (field.kind === "Action") yield* partsOf(field.verbs[value.do], value.with);
  if (field.kind === "Section")
    for (const [key, inner] of Object.entries(field.fields)) yield* partsOf(inner, value[key]);
  for (const phrase of field.kind === "Phrases" ? value : []) {
    for (const [key, slot] of slotsOf(field.verbs[phrase.do])) yield* partsOf(slot, phrase[key]);
  }
}

const allPartsOf = (unit) =>
  ordersOf(unit).flatMap(([path, field]) => [...partsOf(field, draft.at(path))]);

/** As forecast, or where a mistake leaves no forecast, as written. */
function waysOf(units) {
  const isOf = (unit) => (remark) => selection.ownerOf(remark.path, units) === unit;
  const forecast = draft.forecast.filter((line) => line.way.length > 1);
  return units.flatMap((unit) => {
    const isFaulty = draft.problems.some(isOf(unit));
    const foreseen = forecast.filter(isOf(unit));
    const written = () =>
      allPartsOf(unit)
        .filter(([field]) => field.kind === "Route")
        .slice(0, 1)
        .map(([field, route]) => ({ way: [field.start, ...route.map(placeOf)], figures: {} }));
    const replaced = isReplaced(unit) && [{ way: [null, draft.at(unit.path)], figures: {} }];
    return (foreseen.length ? foreseen : replaced || written())
      .map(({ way, figures }) => ({ unit, figures, isFaulty, points: pointsOf(unit, way) }))
      .filter(({ points }) => points.length > 1);
  });
}

function pointsOf(unit, way) {
  const [start, ...rest] = way.map((name) => map.spot(name));
  // In a wide region a counter stands anywhere, so the way starts from the counter itself.
  const origin = (start?.kind !== "hex" && map.counter(unit.name)) || start;
  return [origin, ...rest]
    .filter(Boolean)
    .map((spot) => spot.at)
    .filter((at, index, all) => at !== all[index - 1]);
}

function arrow({ points, isFaulty, unit }, style) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const heading = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const line = { d: `M${points.join("L")}` };
  return svg(
    `g.way.${style}${isFaulty ? ".faulty" : ""}`,
    { "data-way": unit.name },
    svg("path.casing", line),
    svg("path.line", line),
    svg("path.head", {
      d: "M5 0L-13 9L-9 0L-13-9Z",
      transform: `translate(${x} ${y}) rotate(${heading})`,
    }),
  );
}

function cost({ points, figures }) {
  const [[, fromY], [x, y]] = points.slice(-2);
  const clearOfTheArrow = [x, y + (fromY < y - 1 ? 22 : -22)];
  const allowance = "allowance" in figures ? ` of ${figures.allowance}` : "";
  return (
    "cost" in figures && svg("g.in-hand", tag(clearOfTheArrow, `Cost ${figures.cost}${allowance}`))
  );
}

function tag([x, y], text) {
  const width = text.length * 8.4 + 12;
  return svg(
    "g.tag",
    svg("rect", { x: x - width / 2, y: y - 11, width, height: 21, rx: 4 }),
    svg("text", { x, y: y + 4.5 }, text),
  );
}

/** Sights on whatever else the unit's orders name. */
function targets(unit, ways) {
  const names = allPartsOf(unit).flatMap(([field, value]) => {
    if (field.kind === "Phrases") return value.map((phrase) => phrase.do);
    return field.kind === "Ranking" || (isNamed(field) && field !== unit.field) ? value : [];
  });
  const isOnTheWay = ({ at, kind }) =>
    kind !== "region" &&
    ways.some((way) =>
      way.points.some((point) => Math.hypot(point[0] - at[0], point[1] - at[1]) < 1),
    );
  return spotsNamed(names)
    .filter((spot) => spot.kind === "counter" || !isOnTheWay(spot))
    .map(({ at, kind }) =>
      svg(
        "g.sights",
        { transform: `translate(${at})` },
        svg("circle", { r: kind === "counter" ? 31 : 15 }),
      ),
    );
}

/** Where a unit's whole order is a place, as in a set-up, it is shown there once it is moved. */
function placements(units, inHand) {
  const placed = units.filter((unit) => isPlaced(unit) && map.spot(draft.at(unit.path)));
  const tagged = placed.filter(
    (unit) => !map.counter(unit.name) && (isReplaced(unit) || unit.name === inHand?.name),
  );
  const moved = placed.filter((unit) => isReplaced(unit) && map.counter(unit.name));
  const tags = [...Map.groupBy(tagged, (unit) => draft.at(unit.path))].map(([place, here]) => {
    const [x, y] = map.spot(place).at;
    const chosen = here.find((unit) => unit.name === inHand?.name);
    const text = chosen?.name ?? (here.length > 1 ? `${here.length} units` : here[0].name);
    return svg(
      chosen ? "g.in-hand" : "g.placed",
      { transform: `translate(${x} ${y + 14}) scale(.7)` },
      tag([0, 0], text),
    );
  });
  const leavesNoneBehind = (unit) =>
    !placed.some(
      (each) =>
        each.group === unit.group &&
        !map.counter(each.name) &&
        draft.at(each.path) === standing(unit.field),
    );
  const vacated = moved
    .filter(leavesNoneBehind)
    .map((unit) => svg("path.vacated", { d: map.counter(unit.name).outline }));
  return [vacated, moved.map(understudy), tags];
}

/** A copy of a unit's counter, where it is to start. */
function understudy(unit) {
  const [x, y] = map.spot(draft.at(unit.path)).at;
  const face = map.face(unit.name);
  for (const [key, value] of Object.entries({ x: x - 19, y: y - 19, width: 38, height: 38 }))
    face?.setAttribute(key, value);
  return face;
}
