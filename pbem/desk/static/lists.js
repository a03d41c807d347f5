// The controls for orders that are lists: units, rankings, routes and phrases.

import { button, html, keyed } from "./dom.js";
import { draft } from "./draft.js";
import { phrase, placeOf, plainNote, slotsOf } from "./form.js";
import { picker } from "./picker.js";
import { firstValue } from "./prompts.js";
import { remarksAt } from "./remarks.js";
import { inReach, nextSteps, withStep } from "./routes.js";
import { isBoughtFor, isShop, shop } from "./shop.js";

function adder(field, path, add) {
  return button(`+ ${field.noun}`, add, {
    class: "add",
    "aria-label": `Add ${field.noun}`,
    ...keyed(path, "add"),
  });
}

function remover(path, index, name, keep = (list) => list.toSpliced(index, 1)) {
  const remove = () => draft.set(path, keep(draft.at(path)));
  return button("×", remove, {
    class: "icon",
    "aria-label": `Remove ${name}`,
    ...keyed(path, `remove ${index}`),
  });
}

function promoter(path, index, name) {
  const promote = () => {
    const list = draft.at(path);
    draft.set(path, list.toSpliced(index - 1, 2, list[index], list[index - 1]));
  };
  return (
    index > 0 &&
    button("↑", promote, {
      class: "icon",
      "aria-label": `Move ${name} up`,
      ...keyed(path, `up ${name}`),
    })
  );
}

export function units(field, path, role) {
  const chosen = draft.at(path);
  const rest = field.names.filter((name) => !chosen.includes(name));
  const add = async () => {
    const name = await picker.pick(role.label, rest, { other: rest.length > 1 && "All of them" });
    if (name === undefined) return;
    draft.set(
      path,
      field.names.filter((each) => name === null || each === name || chosen.includes(each)),
    );
  };
  return [
    chosen.map((name, index) => html("span.chip", name, remover(path, index, name))),
    isBoughtFor(path.slice(0, -1))
      ? html("span.soft", `${chosen.length ? "and " : ""}those bought for it`)
      : !chosen.length && !rest.length && html("span.soft", "none"),
    rest.length > 0 && adder(field, path, add),
  ];
}

export function ranking(field, path, role) {
  const chosen = draft.at(path);
  const rest = draft.namesFor(field).filter((name) => field.repeats || !chosen.includes(name));
  const add = async () => {
    const name = await picker.pick(role.label, rest);
    if (name) draft.set(path, [...chosen, name]);
  };
  const chip = (name, index) =>
    html(
      "span.chip",
      html("i", `${index + 1}.`),
      name,
      promoter(path, index, name),
      remover(path, index, name),
    );
  return [chosen.map(chip), rest.length > 0 && adder(field, path, add)];
}

/** `control` draws the fields inside a leg. */
export function route(field, path, role, control) {
  const legs = draft.at(path);
  const onward = [...new Set([...nextSteps(field, legs), ...inReach(field)])];
  const add = async () => {
    const place = await picker.pick(role.label, onward);
    if (place) draft.set(path, withStep(field, draft.at(path), place));
  };
  // Where each step leads from the last, those after a gap would make no sense.
  const cut = (index) =>
    Object.keys(field.links).length ? (list) => list.slice(0, index) : undefined;
  const leg = (each, index) => {
    const name = placeOf(each);
    const remove = remover(path, index, name, cut(index));
    if (!field.leg) return html("span.chip.leg", name, remove);
    return row(
      path,
      index,
      name,
      [html("b", name), control(field.leg, [...path, index], role)],
      remove,
    );
  };
  return [legs.map(leg), adder(field, path, add)];
}

function row(path, index, name, parts, ...tools) {
  return html(
    "div.item",
    { role: "group", "aria-label": name },
    html("i", `${index + 1}.`),
    html("div.parts", parts),
    html("span.tools", tools),
    remarksAt([...path, index]),
  );
}

/** With `role.only`, a clause and its value, it shows and adds just the phrases that have them. */
export function phrases(field, path, role, control) {
  const given = Object.fromEntries(role.only ? [role.only] : []);
  const hints = (verb) =>
    plainNote(field.verbs[verb]) || field.verbs[verb].help.replaceAll("`", "");
  const add = async () => {
    const verb = await picker.pick(role.label, Object.keys(field.verbs), { hints });
    const added = verb && (await completed(field, { do: verb, ...given }));
    if (added) draft.set(path, [...draft.at(path), added]);
  };
  const item = (parts, index) => {
    if (role.only && parts[role.only[0]] !== role.only[1]) return null;
    const name = phrase(field, parts);
    const tools = [!role.only && promoter(path, index, name), remover(path, index, name)];
    return row(path, index, name, partsOf(field, parts, [...path, index], given, control), tools);
  };
  const more = isShop(field)
    ? shop(field, path, given, (parts) => completed(field, parts))
    : Object.keys(field.verbs).length > 0 && adder(field, path, add);
  // The shelves stay where they are while the list below them grows.
  const items = draft.at(path).map(item);
  return isShop(field) ? [more, items] : [items, more];
}

const titleOf = (verb, key) => (key === "with" ? verb : `${verb} ${key}`);

async function completed(field, parts) {
  const wording = field.verbs[parts.do];
  for (const [key, slot] of slotsOf(wording).filter(([key]) => wording.required.includes(key))) {
    parts[key] ??= await firstValue(slot, titleOf(parts.do, key));
    if (parts[key] === undefined) return undefined;
  }
  return parts;
}

function partsOf(field, parts, path, given, control) {
  const wording = field.verbs[parts.do];
  const count = {
    kind: "Number",
    least: 1,
    most: field.most_of_each,
    step: 1,
    unit: "",
    default: 1,
  };
  const slots = slotsOf(wording).filter(([key]) => !(key in given));
  return [
    field.most_of_each > 0 &&
      control(count, [...path, "count"], { label: `How many ${parts.do}`, usual: 1 }),
    html("b", parts.do),
    html("span.note", wording.ware?.price ?? plainNote(wording)),
    slots
      .filter(([key]) => key in parts)
      .map(([key, slot]) => clause(wording, parts.do, slot, [...path, key], control)),
    slots
      .filter(([key]) => !(key in parts))
      .map(([key, slot]) => clauseAdder(parts.do, slot, [...path, key])),
  ];
}

const clauseName = (key, slot) => (key === "with" ? (slot.noun ?? (slot.unit || "number")) : key);

function clause(wording, verb, slot, path, control) {
  const key = path.at(-1);
  const drop = {
    class: "icon",
    "aria-label": `Without ${clauseName(key, slot)}`,
    ...keyed(path, "toggle"),
  };
  return html(
    "span.clause",
    key !== "with" && html("span", key),
    slot.kind !== "Flag" &&
      control(slot, path, { label: titleOf(verb, key), required: true, inline: true }),
    !wording.required.includes(key) && button("×", () => draft.set(path, undefined), drop),
  );
}

function clauseAdder(verb, slot, path) {
  const add = async () => draft.set(path, await firstValue(slot, titleOf(verb, path.at(-1))));
  return button(`+ ${clauseName(path.at(-1), slot)}`, add, {
    class: "add small",
    ...keyed(path, "toggle"),
  });
}
