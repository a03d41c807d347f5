// Private notes on the chart: a pin on each place or counter that has one, and the way to add one.

import { fill, svg } from "./dom.js";
import { map, spotsFor } from "./map.js";
import { pressClosedMenu, showMenu } from "./menu.js";
import { editNote, notes } from "./notes.js";

const HEAD = "M0 0C-3-6-8-9-8-15A8 8 0 1 1 8-15C8-9 3-6 0 0Z";

const adding = (name) => ({ label: `Add a note on ${name}`, act: () => editNote(null, name) });

/** For a menu: the counter that was pointed at, and the places beneath it. */
export function noteDeeds(spots) {
  const meant = spots.filter((spot) => spot === spots[0] || spot.kind !== "counter");
  return [...new Set(meant.map((spot) => spot.name))].map(adding);
}

function drawPins() {
  const pinned = notes.all.flatMap((note) =>
    (map.plot ? spotsFor(note.pin, map.plot) : []).map((spot) => ({ spot, note })),
  );
  fill(
    map.pins,
    [...Map.groupBy(pinned, ({ spot }) => spot)].map(([spot, here]) =>
      pin(
        spot,
        here.map(({ note }) => note),
      ),
    ),
  );
}

function pin(spot, here) {
  const spelled = (note) => (note.pin === spot.name ? note.text : `${note.pin}: ${note.text}`);
  const read = (event) => {
    event.stopPropagation();
    if (pressClosedMenu()) return;
    const deeds = here.map((note) => ({ label: spelled(note) || "…", act: () => editNote(note) }));
    showMenu(spot.name, [...deeds, adding(spot.name)], event.clientX, event.clientY, "pinned");
  };
  return svg(
    "g.note-pin",
    { transform: `translate(${tipOf(spot)})`, "data-pin": spot.name, onclick: read },
    svg("title", here.map(spelled).join("\n")),
    svg("g", svg("circle.reach", { cy: -15, r: 10 }), svg("path", { d: HEAD })),
  );
}

/** Clear of the middle of a counter, a port or a hex, which must still be easy to click. */
function tipOf({ kind, at: [x, y], outline }) {
  if (kind === "region") return [x, y];
  const corners = outline.match(/-?[\d.]+,-?[\d.]+/g).map((each) => each.split(",").map(Number));
  const [left, top] = [0, 1].map((axis) => Math.min(...corners.map((corner) => corner[axis])));
  const share = kind === "counter" ? 0.8 : 0.35;
  return [x + (left - x) * share, y + (top - y) * share];
}

/** Turn to a chart that has the note's pin, and bring that into view. */
export function pointOut(note) {
  map.turnToChartWith(note.pin);
  const spots = spotsFor(note.pin, map.plot);
  map.viewport.reveal(spots.map((spot) => spot.at));
  for (const each of map.pins.children) {
    const isSought = spots.some((spot) => spot.name === each.dataset.pin);
    each.classList.toggle("sought", isSought);
  }
}

map.addEventListener("shown", drawPins);
notes.addEventListener("changed", drawPins);
