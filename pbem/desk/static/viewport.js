// Panning and zooming an SVG by mouse, touch and keyboard.

const CLOSEST = 90;
const FARTHEST = 2600;
const DRAG_AFTER = 6;
const LONG_PRESS = 500;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** On a phone the chart and the papers take the screen in turn. desk.css has the same query. */
export const PHONE = matchMedia("(max-width: 640px), (max-height: 480px)");
export const isPhone = () => PHONE.matches;

export class Viewport {
  #pointers = new Map();
  #travelled = 0;
  #holding;
  #wasHeld = false;
  #home = { x: 0, y: 0, width: 1000, height: 1000 };
  #box = this.#home;

  /** `onTap` gets each click that was not the end of a drag, and `onHold` a finger's long press. */
  constructor(frame, canvas, { onTap, onHold }) {
    this.canvas = canvas;
    frame.addEventListener("pointerdown", (event) => this.#press(event, onHold));
    // Or the finger would click, as it lifts, on whatever its long press has put under it.
    frame.addEventListener("touchend", (event) => this.#wasHeld && event.preventDefault());
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const name of ["pointerup", "pointercancel"])
      addEventListener(name, (event) => {
        clearTimeout(this.#holding);
        this.#pointers.delete(event.pointerId);
      });
    frame.addEventListener("click", (event) => this.#travelled < DRAG_AFTER && onTap(event));
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(
          Math.exp(-Math.max(-120, Math.min(120, event.deltaY)) / 400),
          this.#onChart(event),
        );
      },
      { passive: false },
    );
  }

  setHome(home) {
    this.#home = home;
  }
  goHome() {
    this.#show(this.#home);
  }

  zoom(factor, about = this.#middle()) {
    const { x, y, width, height } = this.#box;
    const shrink = Math.min(Math.max(width / factor, CLOSEST), FARTHEST) / width;
    this.#show({
      x: about.x + (x - about.x) * shrink,
      y: about.y + (y - about.y) * shrink,
      width: width * shrink,
      height: height * shrink,
    });
  }

  /** To so many pixels for each unit of the chart, with a point as near the middle as it allows. */
  closeIn(scale, [x, y] = Object.values(this.#middle())) {
    const { width: across, height: down } = this.canvas.getBoundingClientRect();
    if (!across) return;
    const [width, height] = [across / scale, down / scale];
    const centred = (at, seen, whole) => {
      if (at < 0 || at > whole) return at;
      return seen > whole ? whole / 2 : Math.max(seen / 2, Math.min(at, whole - seen / 2));
    };
    // The bars above and below may yet take some of the height, which must not shrink the chart.
    const sure = height * 0.7;
    this.#show({
      x: centred(x, width, this.#home.width) - width / 2,
      y: centred(y, height * 0.85, this.#home.height) - sure / 2,
      width,
      height: sure,
    });
  }

  /** Widen the view, if need be, until these points are in it. A phone moves to the last. */
  reveal(points, margin = 45) {
    const edges = this.canvas.getBoundingClientRect();
    const near = this.#onChart({ clientX: edges.left, clientY: edges.top });
    const far = this.#onChart({ clientX: edges.right, clientY: edges.bottom });
    const hidden = points.filter(([x, y]) => x < near.x || x > far.x || y < near.y || y > far.y);
    if (!hidden.length || !edges.width) return;
    const { x, y, width, height } = this.#box;
    if (isPhone()) return this.closeIn(this.canvas.getScreenCTM().a, points.at(-1));
    const across = [x, x + width, ...hidden.flatMap(([at]) => [at - margin, at + margin])];
    const down = [y, y + height, ...hidden.flatMap(([, at]) => [at - margin, at + margin])];
    const [left, top] = [Math.min(...across), Math.min(...down)];
    this.#show({
      x: left,
      y: top,
      width: Math.max(...across) - left,
      height: Math.max(...down) - top,
    });
  }

  #middle() {
    return { x: this.#box.x + this.#box.width / 2, y: this.#box.y + this.#box.height / 2 };
  }

  #show(box) {
    this.#box = box;
    this.canvas.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
  }

  #pan(across, down) {
    this.#show({ ...this.#box, x: this.#box.x + across, y: this.#box.y + down });
  }

  #onChart({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.canvas.getScreenCTM().inverse());
  }

  #press(event, onHold) {
    if (event.button !== 0) return;
    if (!this.#pointers.size) this.#travelled = 0;
    this.#pointers.set(event.pointerId, event);
    this.#wasHeld = false;
    clearTimeout(this.#holding);
    if (event.pointerType !== "touch" || this.#pointers.size > 1) return;
    this.#holding = setTimeout(() => {
      this.#wasHeld = this.#travelled < DRAG_AFTER;
      if (this.#wasHeld) onHold(event);
    }, LONG_PRESS);
  }

  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const gap = (one, other) =>
      Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (this.#travelled + gap(last, event) < DRAG_AFTER) return;
    this.#travelled += gap(last, event);
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (other) return this.zoom(gap(event, other) / (gap(last, other) || 1), this.#onChart(other));
    const [from, to] = [last, event].map((each) => this.#onChart(each));
    this.#pan(from.x - to.x, from.y - to.y);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = this.#box.width / 10;
    if (event.key in ARROWS) this.#pan(...ARROWS[event.key].map((sign) => sign * stride));
    else if ("+=".includes(event.key)) this.zoom(1.3);
    else if (event.key === "-") this.zoom(1 / 1.3);
    else if (event.key === "0") this.goHome();
    else return;
    event.preventDefault();
  }
}
