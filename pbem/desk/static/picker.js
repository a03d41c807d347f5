// Choosing one name: from a list that typing narrows, or by a click on the chart.

import { button, byId, capitalised, fill, html } from "./dom.js";

const MOST_SHOWN = 120;

/** Announces "changed" when it opens or closes. */
class Picker extends EventTarget {
  /** While it is open: its `title`, the `names` on offer, and `choose(name)`. */
  current = null;

  /**
   * Resolves to the name chosen, or undefined. `hints` gives a line for a name, `other` is the
   * label of one more choice that resolves to null, and `free` lets a new name be typed.
   */
  pick(title, names, { hints = () => "", other, free = false } = {}) {
    this.cancel();
    const opener = document.activeElement;
    const panel = byId("picker");
    return new Promise((resolve) => {
      const choose = (name) => {
        this.current = null;
        panel.hidden = true;
        byId("orders").inert = false;
        opener?.focus({ preventScroll: true });
        this.dispatchEvent(new Event("changed"));
        resolve(name);
      };
      const option = (name, label = name) =>
        button(
          [html("span", label), name !== null && hints(name) && html("small", hints(name))],
          () => choose(name),
        );
      const list = html("div.options");
      const narrow = (typed) => {
        const found = matching(names, typed, hints);
        fill(
          list,
          found.slice(0, MOST_SHOWN).map((name) => option(name)),
          free && typed && !found.includes(typed) && option(typed, `Use “${typed}”`),
          other && !typed && option(null, other),
          found.length > MOST_SHOWN &&
            html("p.soft", `Type to find ${found.length - MOST_SHOWN} more, or click the chart.`),
          !found.length &&
            !free &&
            html("p.soft", typed ? "Nothing matches." : "There is none to choose."),
        );
      };
      const search = html("input", {
        type: "text",
        placeholder: free ? "Find or type a name" : "Find",
        "aria-label": "Find",
        autocomplete: "off",
        oninput: () => narrow(search.value.trim()),
      });
      narrow("");
      panel.ariaLabel = capitalised(title);
      panel.onkeydown = (event) => steer(event, search, list);
      fill(
        panel,
        html(
          "div.bar",
          html("h2", capitalised(title)),
          button("Cancel", () => choose()),
        ),
        search,
        list,
      );
      panel.hidden = false;
      byId("orders").inert = true;
      // On a tablet the focus would raise a keyboard over the chart.
      (matchMedia("(pointer: coarse)").matches ? list.querySelector("button") : search)?.focus();
      this.current = { title: capitalised(title), names, choose };
      this.dispatchEvent(new Event("changed"));
    });
  }

  cancel() {
    this.current?.choose();
  }
}

/** The closest first, and names before numbered hexes. */
function matching(names, typed, hints) {
  const wanted = typed.toLowerCase();
  const rank = (name) => {
    const lower = name.toLowerCase();
    const closeness = [lower === wanted, lower.startsWith(wanted), lower.includes(wanted), true];
    return 2 * closeness.indexOf(true) + /^\d+$/.test(name);
  };
  const fits = (name) => `${name} ${hints(name) || ""}`.toLowerCase().includes(wanted);
  return names.filter(fits).sort((a, b) => rank(a) - rank(b));
}

function steer(event, search, list) {
  const stops = [search, ...list.querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === search) stops[1]?.click();
  else return;
  event.preventDefault();
}

export const picker = new Picker();
