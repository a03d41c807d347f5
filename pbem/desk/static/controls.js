// One control for each kind of field. Each reads and writes the draft at its path.

import { button, html, keyed } from "./dom.js";
import { draft } from "./draft.js";
import { spelled } from "./form.js";
import { formation } from "./formation.js";
import { phrases, ranking, route, units } from "./lists.js";
import { chooseAction, completedAction, pickName } from "./prompts.js";

const MOST_SEGMENTS = 4;
const LONGEST_SEGMENTS = 48;

/** `role` has the control's `label`, and `required` if it may not be left empty. */
export function control(field, path, role) {
  const kinds = {
    Choice: choice,
    Place: choice,
    Name: choice,
    Number: number,
    Flag: flag,
    Action: action,
    Section: section,
    Units: units,
    Ranking: ranking,
    Route: (...given) => route(...given, control),
    Phrases: (...given) => phrases(...given, control),
    Formation: formation,
  };
  return kinds[field.kind](field, path, role);
}

const canBeEmpty = (field, role) => !role.required && field.default === null;

function segments(names, path, current, choose) {
  const segment = (name) =>
    button(name ?? "none", () => choose(name), {
      "aria-pressed": name === current,
      ...keyed(path, name ?? "none"),
    });
  return html("span.segments", names.map(segment));
}

const areFew = (names) =>
  names.length <= MOST_SEGMENTS && names.join("").length <= LONGEST_SEGMENTS;

function opener(text, path, role, onclick) {
  return button(text, onclick, {
    class: "opener",
    "aria-haspopup": "dialog",
    "aria-label": `${role.label}: ${text}`,
    ...keyed(path),
  });
}

function choice(field, path, role) {
  const value = draft.at(path);
  const names = [...draft.namesFor(field), ...(canBeEmpty(field, role) ? [null] : [])];
  if (field.kind !== "Name" && !role.inline && areFew(names))
    return segments(names, path, value, (name) => draft.set(path, name));
  return opener(spelled(field, value), path, role, async () => {
    const name = await pickName(field, role.label, canBeEmpty(field, role) && "none");
    if (name !== undefined) draft.set(path, name);
  });
}

function flag(field, path) {
  const current = spelled(field, draft.at(path));
  return segments(["yes", "no"], path, current, (word) => draft.set(path, word === "yes"));
}

/** `role.usual` is a value that is written by leaving the key out. */
function number(field, path, role) {
  const { least, most, step } = field;
  const current = () => draft.at(path) ?? role.usual ?? null;
  const settle = (wanted) => {
    const allowed =
      least + Math.floor((Math.min(Math.max(wanted, least), most) - least) / step) * step;
    const value = Number.isNaN(wanted) ? (canBeEmpty(field, role) ? null : current()) : allowed;
    input.value = value ?? "";
    draft.set(path, value === role.usual ? undefined : value, true);
  };
  const input = html("input", {
    type: "number",
    min: least,
    max: most,
    step,
    value: current(),
    placeholder: "none",
    "aria-label": role.label,
    onchange: () => settle(input.valueAsNumber),
    ...keyed(path),
  });
  const nudge = (sign) => () => {
    if (current() === null) settle(least);
    else
      settle(
        sign < 0 && current() === least && canBeEmpty(field, role) ? NaN : current() + sign * step,
      );
  };
  // The arrow keys do the same in the box, so these are not stops for Tab.
  const less = button("−", nudge(-1), { "aria-label": `Less: ${role.label}`, tabindex: -1 });
  const more = button("+", nudge(1), { "aria-label": `More: ${role.label}`, tabindex: -1 });
  return html(
    "span.number",
    html("span.stepper", less, input, more),
    field.unit && html("span.soft", field.unit),
  );
}

function action(field, path, role) {
  const value = draft.at(path);
  const takes = value && field.verbs[value.do];
  const verbs = [...Object.keys(field.verbs), ...(canBeEmpty(field, role) ? [null] : [])];
  const adopt = (chosen) => chosen !== undefined && draft.set(path, chosen);
  const verbControl =
    areFew(verbs) && !role.inline
      ? segments(
          verbs,
          path,
          value?.do ?? null,
          async (verb) => verb !== value?.do && adopt(verb && (await completedAction(field, verb))),
        )
      : opener(value?.do ?? "none", path, role, async () =>
          adopt(await chooseAction(field, role.label, canBeEmpty(field, role) && "none")),
        );
  return [
    verbControl,
    takes && control(takes, [...path, "with"], { label: value.do, required: true, inline: true }),
  ];
}

function section(field, path) {
  return Object.entries(field.fields).map(([key, inner]) =>
    html(
      "span.clause",
      { role: "group", "aria-label": key },
      html("span.soft", key),
      control(inner, [...path, key], { label: key, inline: true }),
    ),
  );
}
