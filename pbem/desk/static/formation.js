// The control for a formation: a grid, in which each cell asks which unit stands there.

import { button, html, keyed } from "./dom.js";
import { draft } from "./draft.js";
import { alike } from "./form.js";
import { picker } from "./picker.js";

const upTo = (length) => [...Array(length).keys()];

export function formation(field, path) {
  const rows = upTo(field.rows).map((row) =>
    html(
      "div",
      upTo(field.columns).map((column) => cell(field, path, [column, row])),
    ),
  );
  return html("div.formation", rows);
}

function cell(field, path, at) {
  const placed = Object.entries(draft.at(path));
  const here = placed.filter(([, cell]) => alike(cell, at)).map(([name]) => name);
  const title = `Row ${at[1] + 1}, column ${at[0] + 1}`;
  const place = async () => {
    const name = await picker.pick(
      title,
      field.names.filter((each) => !here.includes(each)),
      {
        other: here.length > 0 && "Empty this cell",
        hints: (each) => placed.some(([name]) => name === each) && "moves from another cell",
      },
    );
    if (name === undefined) return;
    const displaced =
      name === null ? here : here.slice(0, Math.max(0, here.length + 1 - field.stack));
    const kept = placed.filter(([each]) => !displaced.includes(each));
    draft.set(path, Object.fromEntries(name === null ? kept : [...kept, [name, at]]));
  };
  return button(here.join(" + "), place, {
    class: here.length ? "taken" : null,
    "aria-label": `${title}: ${here.join(" and ") || "empty"}`,
    ...keyed(path, title),
  });
}
