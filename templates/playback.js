// Plays a turn on its chart, scene by scene. Reports, the desk and replays all use it.

(() => {
  const SVG = "http://www.w3.org/2000/svg";
  const MOVING = 900;
  const FLARING = 450;
  const READING_A_LETTER = 28;
  const GAP_BETWEEN_PIECES = 47;
  const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

  function drawn(name, attributes, ...children) {
    const element = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  }

  /** Announces "scene" with the points to look at, "battle" before it opens one, and "ended". */
  class TurnPlayback extends HTMLElement {
    #shown = -1;
    #timer;

    connectedCallback() {
      if (this.scenes) return;
      // The desk keeps the chart elsewhere, and says where.
      if (!this.chart) this.#useChartBelow();
      this.scenes = JSON.parse(this.dataset.scenes);
      this.stage = this.querySelector(".stage");
      this.pieces = [...this.stage.querySelectorAll(".piece")];
      const deeds = {
        play: () => (this.#timer ? this.pause() : this.play()),
        back: () => this.#step(-1),
        step: () => this.#step(1),
        skip: () => this.skip(),
        open: () => this.#open([this.scenes[this.#shown]]),
      };
      for (const [name, deed] of Object.entries(deeds)) this.#button(name).onclick = deed;
      this.#opensOnClick(this.stage.querySelector(".flare"), deeds.open);
      for (const mark of this.chart.querySelectorAll("[data-clash]")) {
        const at = String(mark.dataset.clash.split(",").map(Number));
        const here = this.scenes.filter((scene) => scene.account && String(scene.clash) === at);
        if (here.length) this.#opensOnClick(mark, () => this.#open(here));
      }
      this.#showControls();
    }

    /** It may run off the foot of the window, and on a phone it scrolls sideways. */
    #useChartBelow() {
      this.chart = this.closest("figure").querySelector("svg[role=img]");
      const frame = this.chart.parentElement;
      for (const name of ["play", "step"])
        this.#button(name).addEventListener("click", () => {
          const { top, height } = frame.getBoundingClientRect();
          if (top + height * 0.7 > innerHeight) this.scrollIntoView();
        });
      this.addEventListener("scene", ({ detail: points }) => {
        if (!points.length) return;
        const { x } = new DOMPoint(...points.at(-1)).matrixTransform(this.chart.getScreenCTM());
        const { left, width } = frame.getBoundingClientRect();
        frame.scrollBy(x - left - width / 2, 0);
      });
    }

    disconnectedCallback() {
      this.skip();
    }

    /** Unless the reader has asked for less motion. Says whether it began. */
    autoplay() {
      if (!isStill()) this.play();
      return !isStill();
    }

    play() {
      if (this.#shown === this.scenes.length - 1) {
        this.skip();
        return this.dispatchEvent(new Event("ended", { bubbles: true }));
      }
      const { text, moves } = this.scenes[this.#shown + 1];
      const length = (moves.length ? MOVING : 0) + 2 * FLARING + text.length * READING_A_LETTER;
      this.#timer = setTimeout(() => this.play(), length);
      this.#show(this.#shown + 1);
    }

    pause() {
      this.#timer = clearTimeout(this.#timer);
      this.#showControls();
    }

    /** To the end of the turn, which is the chart as it was drawn. */
    skip() {
      this.#shown = -1;
      this.stage.remove();
      this.chart.classList.remove("playing");
      this.pause();
    }

    #step(by) {
      this.pause();
      if (this.scenes[this.#shown + by]) this.#show(this.#shown + by);
      else this.skip();
    }

    #button(name) {
      return this.querySelector(`button[name=${name}]`);
    }

    #showControls() {
      const scene = this.scenes[this.#shown];
      this.classList.toggle("under-way", Boolean(scene));
      this.querySelector("p").textContent = scene
        ? `${this.#shown + 1} of ${this.scenes.length}. ${scene.text}`
        : "";
      this.#button("play").textContent = this.#timer ? "Pause" : scene ? "Go on" : "Watch the turn";
      this.#button("back").hidden = this.#button("skip").hidden = !scene;
      this.#button("back").disabled = this.#shown === 0;
      this.#button("open").hidden = !scene?.account;
      this.#button("open").textContent = scene?.clash ? "Open the battle" : "Read more";
    }

    #opensOnClick(mark, open) {
      mark.classList.add("opens");
      mark.onclick = open;
    }

    #open(scenes) {
      const sections = [...document.querySelectorAll("[data-account]")].filter((section) =>
        scenes.some((scene) => scene.account === section.dataset.account),
      );
      if (!sections.length) return;
      this.pause();
      this.dispatchEvent(new Event("battle", { bubbles: true }));
      for (const section of sections) section.querySelector("details")?.setAttribute("open", "");
      sections[0].scrollIntoView();
      sections[0].focus({ preventScroll: true });
    }

    /** Where each piece that is on the chart stands, once so many scenes have been played. */
    #placesAfter(played) {
      const places = new Map();
      for (const { piece, points, appears } of this.scenes.flatMap((scene) => scene.moves))
        if (!places.has(piece)) places.set(piece, appears ? null : points[0]);
      for (const { moves, gone } of this.scenes.slice(0, played)) {
        for (const { piece, points } of moves) places.set(piece, points.at(-1));
        for (const piece of gone) places.set(piece, null);
      }
      return new Map(
        [...places].filter(([piece, at]) => at && !this.pieces[piece].matches(".air")),
      );
    }

    /** Pieces in one place stand side by side. */
    #spread(places) {
      const gap = GAP_BETWEEN_PIECES * this.dataset.scale;
      const spread = ([piece, [x, y]]) => {
        const here = [...places].filter(([, at]) => at[0] === x && at[1] === y).map(([p]) => p);
        const [columns, index] = [Math.ceil(Math.sqrt(here.length)), here.indexOf(piece)];
        const across = (index % columns) - (columns - 1) / 2;
        const down = Math.floor(index / columns) - (Math.ceil(here.length / columns) - 1) / 2;
        return [piece, [x + across * gap, y + down * gap]];
      };
      return new Map([...places].map(spread));
    }

    #show(index) {
      this.#shown = index;
      const scene = this.scenes[index];
      const cast = this.pieces.filter((each) => !each.matches(".air")).map((e) => e.dataset.piece);
      // Old sightings and fresh wrecks are known only at the end of the turn.
      for (const old of this.chart.querySelectorAll(".counter.faded, .late"))
        cast.push(old.dataset.counter);
      for (const part of this.chart.querySelectorAll("[data-counter]"))
        part.classList.toggle("off-stage", cast.includes(part.dataset.counter));
      this.chart.classList.add("playing");
      this.chart.append(this.stage);
      for (const animation of this.stage.getAnimations({ subtree: true })) animation.cancel();
      this.#movePieces(scene, this.#placesAfter(index));
      this.#drawTraces(index);
      this.#showControls();
      const points = [...scene.moves, ...scene.fire].flatMap((each) => each.points);
      const detail = scene.clash ? [...points, scene.clash] : points;
      this.dispatchEvent(new CustomEvent("scene", { bubbles: true, detail }));
    }

    #movePieces({ moves, gone }, before) {
      const moved = moves.map(({ piece, points }) => [piece, points.at(-1)]);
      const [from, to] = [before, new Map([...before, ...moved])].map((e) => this.#spread(e));
      const pose = ([x, y]) => ({
        transform: `translate(${x}px,${y}px) scale(${this.dataset.scale})`,
      });
      this.pieces.forEach((element, piece) => {
        const move = moves.find((each) => each.piece === piece);
        element.classList.toggle("absent", !to.has(piece));
        element.classList.toggle("acting", Boolean(move) || gone.includes(piece));
        element.classList.toggle("leaving", gone.includes(piece));
        if (!to.has(piece)) return;
        const company = moved.filter(([, at]) => String(at) === String(move?.points.at(-1))).length;
        element.classList.toggle("named", company === 1 && !element.matches(".air"));
        Object.assign(element.style, pose(to.get(piece)));
        if (!move || isStill()) return;
        const way = [from.get(piece) ?? move.points[0], ...move.points.slice(1, -1), to.get(piece)];
        element.animate(way.map(pose), { duration: MOVING, easing: "ease-in-out" });
        if (move.appears) element.animate({ opacity: [0, 1] }, FLARING);
        if (gone.includes(piece)) element.animate({ opacity: [1, 1, 0.35] }, MOVING + 2 * FLARING);
      });
    }

    #drawTraces(index) {
      const { moves, fire, clash, veils } = this.scenes[index];
      const line = (points, style = "") =>
        drawn("path", { class: style, d: `M${points.join("L")}` });
      const wake = ({ piece, points }, age = "") => {
        const [, side, air = ""] = this.pieces[piece].className.baseVal.match(/(side\d)( air)?/);
        return line(points, `track ${side}${air} ${age}`);
      };
      const shots = fire.map(({ points, style }) => {
        const [cx, cy] = points[1];
        return drawn(
          "g",
          { class: `fire ${style}` },
          line(points),
          drawn("circle", { cx, cy, r: 4 }),
        );
      });
      const clouds = veils.map(({ at: [cx, cy], cover }) =>
        drawn("circle", { class: `veil ${cover}`, cx, cy, r: this.dataset.hex / 2 }),
      );
      const earlier = this.scenes[index - 1]?.moves ?? [];
      this.stage
        .querySelector(".traces")
        .replaceChildren(
          ...clouds,
          ...earlier.map((e) => wake(e, "past")),
          ...moves.map((e) => wake(e)),
          ...shots,
        );
      const flare = this.stage.querySelector(".flare");
      flare.classList.toggle("absent", !clash);
      if (clash)
        flare.setAttribute("transform", `translate(${clash}) scale(${4.5 * this.dataset.scale})`);
      if (isStill()) return;
      const delay = moves.some((each) => each.points.length > 1) ? MOVING : 0;
      const timing = { delay, duration: FLARING, fill: "backwards" };
      for (const shot of shots) shot.animate({ opacity: [0, 1] }, timing);
      flare.firstElementChild.animate(
        { transform: ["scale(0)", "scale(1.4)", "scale(1)"] },
        timing,
      );
    }
  }

  customElements.define("turn-playback", TurnPlayback);
})();
