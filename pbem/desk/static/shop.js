// Buying: every ware on its shelf, with its price, stock and date, over a running total.

import { button, fill, html, keyed, prose } from "./dom.js";
import { draft } from "./draft.js";
import { fold } from "./fold.js";
import { alike, startsWith } from "./form.js";

export const isShop = (field) => Object.values(field.verbs).some((wording) => wording.ware);

/** `given` are clauses that each purchase takes, and `complete` asks for any others it needs. */
export function shop(field, path, given, complete) {
  const wares = Object.entries(field.verbs).filter(([, wording]) => wording.ware);
  const bought = (name) =>
    draft.at(path).reduce((sum, parts) => sum + (parts.do === name ? (parts.count ?? 1) : 0), 0);
  const buy = async (name) => {
    const added = await complete({ do: name, ...given });
    if (added) draft.set(path, withOneMore(field, draft.at(path), added));
  };
  const row = ([name, { ware, note }]) => {
    const left = ware.stock === null ? null : ware.stock - bought(name);
    return html(
      "div.ware",
      html(
        "span.words",
        html("b", name),
        html("span.note", [note, ware.date].filter(Boolean).join(" · ")),
      ),
      html("span.stock", left !== null && (left > 0 ? `${left} left` : "none left")),
      html("span.price", ware.price),
      button("Buy", () => buy(name), {
        "aria-label": `Buy ${name}`,
        disabled: left !== null && left <= 0,
        ...keyed(path, `buy ${name}`),
      }),
    );
  };
  const shelves = Map.groupBy(wares, ([, { ware }]) => ware.shelf);
  const till = html("div.till", { "data-till": JSON.stringify(path), role: "status" });
  showTotal(till);
  return html(
    "div.shop",
    [...shelves].map(([shelf, on]) =>
      fold(`${path} ${shelf}`, `${shelf} (${on.length})`, on.map(row)),
    ),
    till,
  );
}

function withOneMore(field, list, added) {
  const at = list.findIndex(({ count, ...parts }) => alike(parts, added));
  const count = (list[at]?.count ?? 1) + 1;
  return at >= 0 && count <= field.most_of_each
    ? list.with(at, { ...added, count })
    : [...list, added];
}

/** A purchase that cannot stand makes any total misleading, so its problem is shown instead. */
function showTotal(till) {
  const path = JSON.parse(till.dataset.till);
  const isHere = (remark) => startsWith(remark.path, path);
  const problem = draft.problems.find(isHere);
  const total = draft.forecast.find((line) => isHere(line) && "total" in line.figures);
  till.classList.toggle("grave", Boolean(problem));
  fill(till, prose((problem ?? total)?.text ?? ""));
}

draft.addEventListener("checked", () => document.querySelectorAll(".till").forEach(showTotal));
