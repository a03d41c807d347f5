// Buying: every ware on its shelf, with its price, stock and date, over a running total.

import { button, fill, html, keyed, prose } from "./dom.js";
import { draft } from "./draft.js";
import { fold } from "./fold.js";
import { alike, mentionsOf, startsWith } from "./form.js";

export const isShop = (field) => Object.values(field.verbs).some((wording) => wording.ware);

/** `given` are clauses that each purchase takes, and `complete` asks for any others it needs. */
export function shop(field, path, given, complete) {
  const wares = Object.entries(field.verbs).filter(([, wording]) => wording.ware);
  const isOffSale = ([, { ware }]) => ware.stock === 0;
  const bought = (name) =>
    draft.at(path).reduce((sum, parts) => sum + (parts.do === name ? (parts.count ?? 1) : 0), 0);
  const buy = async (name) => {
    const added = await complete({ do: name, ...given });
    if (added) draft.set(path, withOneMore(field, draft.at(path), added));
  };
  const row = ([name, { ware, note }]) => {
    const left = ware.stock === null ? null : ware.stock - bought(name);
    return html(
      ware.stock === 0 ? "div.ware.off-sale" : "div.ware",
      html("b", name),
      html("span.stock", stockOf(ware, left)),
      html("span.price", ware.price),
      html("span.note", [note, ware.date].filter(Boolean).join(" · ")),
      button("Buy", () => buy(name), {
        "aria-label": `Buy ${name}`,
        disabled: left !== null && left <= 0,
        ...keyed(path, `buy ${name}`),
      }),
    );
  };
  const shelves = Map.groupBy(wares, ([, { ware }]) => ware.shelf);
  const shelf = ([title, on]) => {
    const rows = on.toSorted((one, other) => isOffSale(one) - isOffSale(other)).map(row);
    const folded = fold(`${path} ${title}`, `${title} (${on.length})`, rows);
    // Shelves of one name close each other, so that the list below stays near.
    folded.name = JSON.stringify(path);
    return folded;
  };
  const till = html("div.till", { "data-till": JSON.stringify(path), role: "status" });
  showTotal(till);
  return html("div.shop", [...shelves].map(shelf), till);
}

function stockOf({ stock, date }, left) {
  // Its date says why there is none.
  if (stock === null || (stock === 0 && date)) return "";
  return left > 0 ? `${left} left` : stock > 0 ? "on your list" : "none left";
}

/** Whether a shop's list has anything for the group at this path. */
export function isBoughtFor(path) {
  return mentionsOf(draft.form, draft.orders, path.at(-1)).some(
    ({ key, field, only: [clause, name] }) =>
      isShop(field) && draft.at([key]).some((parts) => parts[clause] === name),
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
