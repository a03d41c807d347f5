// Asking the player for a value.

import { draft } from "./draft.js";
import { standing } from "./form.js";
import { picker } from "./picker.js";

/** A first value for a field that must have one. Resolves to undefined if the player backs out. */
export async function firstValue(field, title) {
  if (field.kind === "Flag") return true;
  if (field.kind === "Number") return field.default ?? field.least;
  if (field.kind === "Action") return chooseAction(field, title);
  if (field.kind === "Section") return standing(field);
  return ["Choice", "Place", "Name"].includes(field.kind)
    ? pickName(field, title)
    : standing(field);
}

export function pickName(field, title, other) {
  return picker.pick(title, draft.namesFor(field), { other, free: field.kind === "Name" });
}

export async function chooseAction(field, title, other) {
  const verb = await picker.pick(title, Object.keys(field.verbs), {
    other,
    hints: (name) => field.meanings[name],
  });
  return verb ? completedAction(field, verb) : verb;
}

export async function completedAction(field, verb) {
  if (!field.verbs[verb]) return { do: verb, with: null };
  const argument = await firstValue(field.verbs[verb], verb);
  return argument === undefined ? undefined : { do: verb, with: argument };
}
