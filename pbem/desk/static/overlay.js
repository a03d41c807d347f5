// What the desk draws on the chart: legal places, routes, targets and the unit in hand.

import { fill, svg } from "./dom.js";
import { draft } from "./draft.js";
import { facingHandles } from "./facing.js";
import { isNamed, ordersOf, placeOf, samePath, slotsOf } from "./form.js";
import { map } from "./map.js";
import { destinations, isAt } from "./offers.js";
import { picker } from "./picker.js";
import { isChanged, isPlaced, isReplaced, selection } from "./selection.js";
import { shadows, survey } from "./survey.js";
import { isPhone } from "./viewport.js";

// To light up nearly every hex would say nothing, and hide the chart.
const MOST_OF_THE_HEXES = 0.6;

export function drawOverlay(isOrdering) {
  const { sea, surface, top, handles } = map.layers;
  if (!isOrdering) {
    for (const layer of Object.values(map.layers)) fill(layer);
    return;
  }
  const { unit, units } = selection;
  const isInHand = (way) => unit && samePath(way.unit.path, unit.path);
  // The chart itself shows a fixture, such as a convoy route, so long as it has no mistake.
  const needsAnArrow = (way) =>
    isChanged(way.unit) && (way.isFaulty || !draft.charts || !isFixture(way.unit));
  const ways = waysOf(units).filter(
    (way) => isInHand(way) || map.hasCounter(way.unit.name) || needsAnArrow(way),
  );
  const legal = picker.current ? lit(picker.current.names, "near") : unit ? reach(unit) : [];
  const isGround = (path) => path.matches(map.hexCount ? ":not(.counter-spot)" : ".region-spot");
  fill(sea, legal.filter(isGround));
  fill(
    surface,
    shadows(),
    legal.filter((path) => !isGround(path)),
    ways.filter((way) => !isInHand(way)).map((way) => arrow(way, unit ? "aside" : "plotted")),
    ways.filter(isInHand).map((way) => arrow(way, "in-hand")),
  );
  fill(
    top,
    unit && !picker.current && targets(unit, ways.filter(isInHand)),
    aims(units, unit),
    ways.filter(isInHand).map(cost),
    placements(units, unit),
    unit && map.counters(unit.name).map((counter) => svg("path.chosen", { d: counter.outline })),
    svg("path.hovered"),
    svg("g.sight"),
  );
  fill(handles, unit && !picker.current && facingHandles(unit));
}

const isFixture = (unit) =>
  ordersOf(unit).some(([, field]) => field.kind === "Route" && !field.start);

export function showHover(spot) {
  map.layers.top.querySelector(".hovered")?.setAttribute("d", spot?.outline ?? "");
}

/** The points that the view should take in: those of the unit in hand, or else of every way. */
export function pointsOfInterest() {
  const { unit, units } = selection;
  // A phone cannot take in every way, and would move off the counters to the end of one.
  const ways = waysOf(units).filter((way) =>
    unit ? samePath(way.unit.path, unit.path) : !isPhone(),
  );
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
  if (survey.current?.reaches.length) return lit(survey.current.reaches, "near");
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
    return (foreseen.length ? foreseen : written())
      .map(({ way, figures, stop = null, back_to: port = "" }) => {
        const points = pointsOf(unit, way);
        const thisTurn = stop === null ? points : pointsOf(unit, way.slice(0, stop + 1));
        return { unit, figures, isFaulty, points, thisTurn, port };
      })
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

/** What is left for later or leads back to port is dotted, and a ring marks where a move ends. */
function arrow({ points, thisTurn, isFaulty, unit, port }, style) {
  const home = port && map.spot(port)?.at;
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const heading = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const line = { d: `M${thisTurn.join("L")}` };
  const [later, [cx, cy]] = [points.slice(thisTurn.length - 1), thisTurn.at(-1) ?? points[0]];
  return svg(
    `g.way.${style}${isFaulty ? ".faulty" : ""}`,
    { "data-way": unit.name },
    later.length > 1 && svg("path.later", { d: `M${later.join("L")}` }),
    home && svg("path.later", { d: `M${x} ${y}L${home}`, "data-back-to": port }),
    home && svg("circle.stop", { cx: home[0], cy: home[1], r: 7 }),
    svg("path.casing", line),
    svg("path.line", line),
    later.length > 1 && svg("circle.stop", { cx, cy, r: 7 }),
    svg("path.head", {
      d: "M5 0L-13 9L-9 0L-13-9Z",
      transform: `translate(${x} ${y}) rotate(${heading})`,
    }),
  );
}

function cost({ points, thisTurn, figures, port }) {
  const [[x, y], [, fromY]] = [thisTurn.at(-1) ?? points[0], thisTurn.at(-2) ?? points[0]];
  const allowance = "allowance" in figures ? ` of ${figures.allowance}` : "";
  const spent = "cost" in figures && `Cost ${figures.cost}${allowance}`;
  const goesOn = thisTurn.length < points.length;
  const text = [goesOn && "This turn ends here", spent, port && `Then to ${port}`]
    .filter(Boolean)
    .join(". ");
  const half = tagWidth(text) / 2;
  let at = [x, y + (fromY < y - 1 ? 22 : -22)];
  // Above or below, it would lie on the rest of a way that runs north or south.
  const [endX, endY] = points.at(-1);
  if (goesOn && Math.abs(endY - y) > Math.abs(endX - x))
    at = [x + (half + 16) * (endX > x ? -1 : 1), y];
  if (!map.plot.open_sea) at[0] = Math.max(half, Math.min(at[0], map.plot.width - half));
  return text && svg("g.in-hand", tag(at, text));
}

const tagWidth = (text) => text.length * 8.4 + 12;

function tag([x, y], text) {
  const width = tagWidth(text);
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
    // A free name says whom a purchase is for, and is no target.
    if (field.kind === "Name" && map.hasCounter(value)) return [];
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

/** A unit whose whole order is a place is named there, unless its own counter shows it. */
function placements(units, inHand) {
  const needsTag = (unit) =>
    draft.charts || !isReplaced(unit)
      ? unit.name === inHand?.name && !map.counter(unit.name)
      : true;
  const tagged = units.filter(
    (unit) => isPlaced(unit) && map.spot(draft.at(unit.path)) && needsTag(unit),
  );
  return [...Map.groupBy(tagged, (unit) => draft.at(unit.path))].map(([place, here]) => {
    const [x, y] = map.spot(place).at;
    const chosen = here.find((unit) => unit.name === inHand?.name);
    const text = chosen?.name ?? (here.length > 1 ? `${here.length} units` : here[0].name);
    return svg(
      chosen ? "g.in-hand" : "g.placed",
      { transform: `translate(${x} ${y + 14}) scale(.7)` },
      tag([0, 0], text),
    );
  });
}

/** Every unit's attacks, searches and the like stay on the chart, whichever is in hand. */
function aims(units, inHand) {
  const find = (name) => map.counterHolding(name) ?? map.spot(name) ?? spotsNamed([name])[0];
  const lines = draft.forecast.filter(({ aim }) => aim?.every(find));
  const drawn = lines.map(({ aim, path, purpose }) => {
    const owner = selection.ownerOf(path, units)?.name;
    const [from, to] = aim.map((name) => find(name).at);
    return svg(
      `g.aim${purpose ? ".harmless" : ""}${inHand && inHand.name !== owner ? ".aside" : ""}`,
      { "data-aim": owner },
      [".casing", ""].flatMap((coat) => [
        svg(`path${coat}`, { d: `M${from}L${to}` }),
        svg(`circle${coat}`, { cx: to[0], cy: to[1], r: 7 }),
      ]),
    );
  });
  const byTarget = Map.groupBy(
    lines.filter(({ purpose }) => purpose),
    ({ aim }) => aim[1],
  );
  const words = [...byTarget].map(([target, here]) => {
    const [x, y] = find(target).at;
    const said = [...new Set(here.map(({ purpose }) => purpose))].join(", ");
    return svg("text.purpose", { x, y: y - 12 }, said);
  });
  return [drawn, words];
}
