// Arrows round the counter in hand, one for each way that it can face.

import { svg } from "./dom.js";
import { draft } from "./draft.js";
import { ordersOf, standing } from "./form.js";
import { map } from "./map.js";
import { selection } from "./selection.js";

const FROM_THE_CENTRE = 38;

export function facingHandles(unit) {
  const orders = [unit, ...selection.namesakesOf(unit)].flatMap(ordersOf);
  const [path, field] = orders.find(([, each]) => Object.keys(each.bearings ?? {}).length) ?? [];
  const counter = map.counterHolding(unit.name);
  if (!field || !counter) return [];
  return Object.entries(field.bearings).map(([name, degrees]) =>
    svg(
      `g.facing${draft.at(path) === name ? ".faced" : ""}`,
      {
        transform: `translate(${counter.at}) rotate(${degrees}) translate(0 -${FROM_THE_CENTRE})`,
        "data-facing": name,
        onpointermove: (event) => event.stopPropagation(),
        onclick(event) {
          event.stopPropagation();
          // A second click takes the order back.
          draft.set(path, draft.at(path) === name ? standing(field) : name);
        },
      },
      svg("title", `Face ${name}`),
      svg("circle", { r: 10 }),
      svg("path", { d: "M0-7L6 5L0 2L-6 5Z" }),
    ),
  );
}
