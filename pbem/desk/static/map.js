// The report's charts, with clickable spots and layers for the desk to draw on.

import { parseRendered } from "./api.js";
import { button, byId, fill, html, svg } from "./dom.js";
import { isPhone, PHONE, Viewport } from "./viewport.js";

const FINGER = 42;

/** Announces "shown" for each new chart, and "tap", "menu" and "hover" with the spots in question. */
class ChartTable extends EventTarget {
  #reported = [];
  #charts = [];
  #drafted = null;
  #spotOf = new WeakMap();
  #canvas = svg("svg");
  #targets = svg("g.spots");
  #ours = [];
  #faces = new Map();
  #questions = 0;
  plot = null;
  playback = null;
  /** To draw on: under the land or hex grid, under the counters, over them, and to be clicked. */
  layers = {
    sea: svg("g.overlay"),
    surface: svg("g.overlay"),
    top: svg("g.overlay"),
    handles: svg("g.handles"),
  };
  pins = svg("g.pins");

  constructor() {
    super();
    const sea = byId("sea");
    sea.append(this.#canvas);
    this.viewport = new Viewport(sea, this.#canvas, {
      // A click that opens a battle is not also meant for a counter beneath it.
      onTap: (event) => event.target.closest(".opens") || this.#announce("tap", event),
      onHold: (event) => {
        this.#announce("hover", event);
        this.#announce("menu", event);
      },
    });
    byId("playback").addEventListener("scene", ({ detail }) => this.viewport.reveal(detail));
    PHONE.addEventListener("change", () => this.plot && this.#frame());
    sea.addEventListener("pointermove", (event) => this.#announce("hover", event));
    sea.addEventListener("pointerleave", () =>
      this.dispatchEvent(new CustomEvent("hover", { detail: { spots: [] } })),
    );
    sea.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.#announce("menu", event);
    });
  }

  /** `page` has a report's charts as rendered, and `plots` say where things lie on them. */
  setCharts(page, plots, side) {
    [this.#reported, this.#drafted, this.side] = [chartsIn(page, plots), null, side];
    this.#lay(this.#reported);
  }

  /** The charts as the draft leaves them, or with none the report's own. */
  showDraft(drafted) {
    if (drafted === this.#drafted) return;
    this.#drafted = drafted;
    const charts = drafted && chartsIn(parseRendered(drafted.markup), drafted.plots);
    this.#lay(charts ?? this.#reported, { keepsView: true });
  }

  #lay(charts, how) {
    const chosen = charts.findIndex(({ plot }) => plot.title === this.plot?.title);
    this.#charts = charts;
    this.#faces = new Map(charts.toReversed().flatMap((chart) => facesOf(chart, this.side)));
    if (charts.length) this.#show(charts[Math.max(chosen, 0)], how);
    else this.#canvas.replaceChildren();
  }

  /** The chart counts as unsettled until this promise is. */
  async awaiting(answer) {
    byId("map").dataset.settled = false;
    this.#questions += 1;
    try {
      return await answer;
    } finally {
      this.#questions -= 1;
      byId("map").dataset.settled = this.#questions === 0;
    }
  }

  hasCounter(name) {
    return this.#faces.has(name);
  }

  /** A small copy of one of our counters. */
  face(name) {
    const counter = this.#faces.get(name)?.cloneNode(true);
    counter?.removeAttribute("transform");
    counter?.classList.remove("off-stage");
    counter?.querySelector("title")?.remove();
    return counter && svg("svg", { viewBox: "-23 -23 47 47", "aria-hidden": true }, counter);
  }

  /** A place by that name before a counter, and the widest such place. */
  spot(name) {
    return this.byName.get(name);
  }
  counter(name) {
    return this.counters(name)[0];
  }
  /** Ours by that name. A group that is split has several. */
  counters(name) {
    return this.#ours.filter((spot) => spot.name === name);
  }

  /** Its own counter or the one that it is under, on either side. */
  counterHolding(name) {
    const all = [...this.#ours, ...this.plot.spots.filter((spot) => spot.kind === "counter")];
    return all.find((spot) => spot.name === name) ?? all.find((e) => e.members.includes(name));
  }

  hasSpotFor(name) {
    return this.#charts.some(({ plot }) => spotsFor(name, plot).length > 0);
  }
  turnToChartWith(name) {
    const found = this.#charts.find(({ plot }) => spotsFor(name, plot).length > 0);
    if (found && !spotsFor(name, this.plot).length) this.#show(found);
  }

  #show(chart, { keepsView = false } = {}) {
    const { drawing, key, plot, playback } = chart;
    const [width, height] = [plot.width, plot.height];
    const isSameFrame =
      this.plot?.title === plot.title && this.plot.height === height && !plot.open_sea;
    const hadCounters = this.plot?.spots.some((spot) => spot.kind === "counter");
    this.plot = plot;
    this.#ours = plot.spots.filter((spot) => spot.kind === "counter" && spot.side === this.side);
    this.hexCount = plot.spots.filter((spot) => spot.kind === "hex").length;
    this.byName = new Map(plot.spots.toReversed().map((spot) => [spot.name, spot]));
    drawing.setAttribute("width", width);
    drawing.setAttribute("height", height);
    const isShown = ({ kind, at: [x, y] }) =>
      plot.open_sea || kind !== "hex" || (x > 0 && x < width && y > 0 && y < height);
    const spots = plot.spots.filter(isShown);
    const beyond =
      plot.open_sea &&
      svg("path.hexes", {
        d: spots
          .filter((spot) => spot.kind === "hex")
          .map((spot) => spot.outline)
          .join(""),
      });
    const under = (parts) => drawing.querySelector(`:scope > :is(${parts})`);
    drawing.insertBefore(this.layers.surface, under(".counter, .label"));
    drawing.insertBefore(
      this.layers.sea,
      under(".hexes") ?? under(".shallows, .land") ?? this.layers.surface,
    );
    fill(
      this.#targets,
      spots.map((spot) => this.#target(spot)),
    );
    drawing.append(this.layers.top, this.#targets, this.pins, this.layers.handles);
    fill(this.#canvas, beyond, drawing);
    byId("sea").classList.toggle("open-sea", plot.open_sea);
    fill(byId("key").lastElementChild, key);
    this.viewport.setHome({ x: 0, y: 0, width, height });
    const isFirstCounter = !hadCounters && plot.spots.some((spot) => spot.kind === "counter");
    if ((!isSameFrame && !keepsView) || (isFirstCounter && isPhone())) this.#frame();
    this.playback = playback && Object.assign(playback, { chart: drawing });
    fill(byId("playback"), playback);
    this.#drawTools(chart);
    this.dispatchEvent(new Event("shown"));
  }

  /** A phone starts close enough for a finger to hit a counter, and on one of ours. */
  #frame() {
    this.viewport.goHome();
    const counters = [...this.#targets.querySelectorAll("[data-kind=counter]")];
    if (!isPhone() || !counters.length) return;
    const smallest = Math.min(...counters.map((counter) => counter.getBBox().width));
    this.viewport.closeIn(FINGER / smallest, this.#ours[0]?.at);
  }

  #target(spot) {
    const target = svg(
      "path",
      { d: spot.outline, "data-kind": spot.kind, "data-name": spot.name },
      spot.note && svg("title", `${spot.name}: ${spot.note}`),
    );
    this.#spotOf.set(target, spot);
    return target;
  }

  #drawTools(shown) {
    const tool = (sign, label, act) =>
      button(sign, act, { "aria-label": label, title: label, "data-key": label });
    const chooser = (chart) =>
      button(chart.plot.title, () => this.#show(chart), {
        "aria-pressed": chart === shown,
        "data-key": chart.plot.title,
      });
    fill(
      byId("map-tools"),
      this.#charts.length > 1 && html("span.segments", this.#charts.map(chooser)),
      html(
        "span.segments.zoom",
        tool("+", "Zoom in", () => this.viewport.zoom(1.4)),
        tool("−", "Zoom out", () => this.viewport.zoom(1 / 1.4)),
        tool("Fit", "Show the whole chart", () => this.viewport.goHome()),
      ),
    );
  }

  /** The spots under the pointer, topmost first. */
  #announce(name, { clientX: x, clientY: y }) {
    // A menu is for places too, even while clicks go through them.
    byId("map").classList.toggle("probing", name === "menu");
    const spots = document
      .elementsFromPoint(x, y)
      .map((element) => this.#spotOf.get(element))
      .filter(Boolean);
    byId("map").classList.toggle("probing", false);
    this.dispatchEvent(new CustomEvent(name, { detail: { spots, x, y } }));
  }
}

/** The place of that name, or else the counters that bear it, or else one that it is under. */
export function spotsFor(name, { spots }) {
  const named = spots.filter((spot) => spot.name === name);
  const place = named.find((spot) => spot.kind !== "counter");
  if (named.length) return place ? [place] : named;
  return spots.filter((spot) => spot.members.includes(name)).slice(0, 1);
}

function chartsIn(page, plots) {
  return [...page.querySelectorAll("figure[data-chart]")].map((figure, index) => ({
    drawing: figure.querySelector("svg"),
    key: figure.querySelector("figcaption"),
    playback: figure.querySelector("turn-playback"),
    plot: plots[index],
  }));
}

/** A counter is known by where it is drawn. */
function facesOf({ drawing, plot }, side) {
  const drawn = [...drawing.querySelectorAll("g.counter[transform]")].map((counter) => {
    const [x, y] = counter
      .getAttribute("transform")
      .match(/-?[\d.]+/g)
      .map(Number);
    return { counter, x, y };
  });
  return plot.spots
    .filter((spot) => spot.kind === "counter" && spot.side === side)
    .map(({ name, at }) => [
      name,
      drawn.find(({ x, y }) => Math.hypot(x - at[0], y - at[1]) < 1)?.counter,
    ]);
}

export const map = new ChartTable();
