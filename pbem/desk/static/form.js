// Reading a game's declaration of its orders. The kinds are those of engine/orders/fields.py.

export const GENERAL_ORDERS = "General orders";
const LISTS = ["Units", "Ranking", "Route", "Phrases"];

/** Players name their groups, and "constructor" is a fair name. */
export const own = (mapping, key) =>
  mapping && Object.hasOwn(mapping, key) ? mapping[key] : undefined;
export const startsWith = (path, start) =>
  start.every((key, at) => String(path[at]) === String(key));
export const samePath = (one, other) => one.length === other.length && startsWith(one, other);
export const isNamed = (field) => ["Choice", "Place", "Name"].includes(field?.kind);

const mapValues = (mapping, change) =>
  Object.fromEntries(Object.entries(mapping).map(([key, value]) => [key, change(value)]));

/** Whether two values are alike, in whatever order their keys come. */
export function alike(one, other) {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length &&
    keys.every((key) => alike(one[key], own(other, key)))
  );
}

/** What a field holds if the player leaves it alone. */
export function standing(field) {
  if (field.kind === "Section") return mapValues(field.fields, standing);
  if (field.kind === "Groups") return mapValues(field.members, standing);
  if (field.standing !== null) return structuredClone(field.standing);
  if (field.kind === "Formation") return {};
  if (LISTS.includes(field.kind)) return [];
  return field.kind === "Flag" ? Boolean(field.default) : structuredClone(field.default);
}

/** A field whose parts are forces, ships or the like, and not orders. */
export const isRoster = (field) =>
  field.kind === "Groups" || (field.kind === "Section" && field.noun !== "order");

/** The orders that belong to a unit itself, as [path, field], with its sections opened out. */
export function ordersOf({ path, field }) {
  if (field.kind !== "Section") return [[path, field]];
  return Object.entries(field.fields)
    .filter(([, inner]) => !isRoster(inner))
    .flatMap(([key, inner]) => ordersOf({ path: [...path, key], field: inner }));
}

/** The form as lists of units. Each other section is a unit too, and so are the orders left over. */
export function rostersOf(form, orders) {
  const parts = Object.entries(form.fields).filter(([, field]) => !isRoster(field));
  const loose = Object.fromEntries(parts.filter(([, field]) => field.kind !== "Section"));
  const sections = parts.filter(([, field]) => field.kind === "Section");
  const units = [
    { name: GENERAL_ORDERS, path: [], field: { ...form, fields: loose }, listed: true },
    ...sections.map(([key, field]) => ({ name: key, path: [key], field, listed: true })),
  ].filter((unit) => ordersOf(unit).length);
  const [rosters, rest] = [
    [...rostersIn(form, orders, [])],
    units.length ? [{ units, listed: true }] : [],
  ];
  const [first] = Object.values(form.fields);
  return first && isRoster(first) ? [...rosters, ...rest] : [...rest, ...rosters];
}

function* rostersIn(section, values, above) {
  for (const [key, field] of Object.entries(section.fields ?? {})) {
    const path = [...above, key];
    if (!isRoster(field)) {
      yield* rostersIn(field, values[key], path);
      continue;
    }
    const declared = field.members ?? field.fields;
    const units = [...new Set([...Object.keys(declared), ...Object.keys(values[key])])].map(
      (name) => {
        const member = own(declared, name) ?? field.new;
        const isGone = own(values[key], name) === undefined;
        const listed = member.listed || !alike(own(values[key], name), standing(member));
        return { name, path: [...path, name], field: member, group: field, isGone, listed };
      },
    );
    yield { title: path.join(" · "), path, field, units, listed: field.listed };
    for (const unit of units.filter((each) => !each.isGone)) {
      yield* rostersIn(unit.field, values[key][unit.name], unit.path);
    }
  }
}

/** The names that a field takes. A ranking or a free name can also be of a group just formed. */
export function namesFor(field, form, orders) {
  const names = (field.names ?? field.places).filter((name) => !field.short_forms?.includes(name));
  if (field.groups) return [...new Set([...names, ...Object.keys(orders[field.groups])])];
  if (field.kind !== "Name") return names;
  const formed = Object.entries(form.fields)
    .filter(([, groups]) => groups.kind === "Groups" && ["name", groups.noun].includes(field.noun))
    .flatMap(([key]) => Object.keys(orders[key]));
  return [...new Set([...formed, ...names])];
}

/** A phrase's value and clauses, as [key, field]. */
export const slotsOf = (wording) =>
  Object.entries({ with: wording.takes, ...wording.clauses }).filter(([, slot]) => slot);

/** Lists on the form that can name this group, as a purchase names the force that it is for. */
export function mentionsOf(form, orders, name) {
  const naming = (wording) =>
    slotsOf(wording).find(
      ([, slot]) => slot.kind === "Name" && namesFor(slot, form, orders).includes(name),
    );
  return Object.entries(form.fields).flatMap(([key, field]) => {
    const wordings = field.kind === "Phrases" ? Object.values(field.verbs) : [];
    return wordings.length && wordings.every(naming)
      ? [{ key, field, only: [naming(wordings[0])[0], name] }]
      : [];
  });
}

export const placeOf = (leg) => leg.to ?? leg;

/** A value in a few words. */
export function spelled(field, value) {
  if (value === null || value === undefined) return "none";
  if (field.kind === "Flag") return value ? "yes" : "no";
  if (field.kind === "Number") return `${value} ${field.unit}`.trim();
  if (field.kind === "Route") return value.map(placeOf).join(", ") || "none";
  if (field.kind === "Formation") return Object.keys(value).join(", ") || "none";
  if (field.kind === "Phrases")
    return value.map((each) => phrase(field, each)).join(", ") || "none";
  if (field.kind === "Action") {
    const takes = field.verbs[value.do];
    return takes ? `${value.do} ${spelled(takes, value.with)}` : value.do;
  }
  if (field.kind === "Section") {
    return Object.entries(field.fields)
      .map(([key, inner]) => `${key} ${spelled(inner, value[key])}`)
      .join(", ");
  }
  return Array.isArray(value) ? value.join(", ") || "none" : String(value);
}

export function phrase(field, parts) {
  const clauses = slotsOf(field.verbs[parts.do])
    .filter(([key]) => key in parts)
    .flatMap(([key, slot]) => [
      key !== "with" && key,
      slot.kind !== "Flag" && spelled(slot, parts[key]),
    ]);
  return [parts.count, parts.do, ...clauses].filter(Boolean).join(" ");
}

/** A field's note, unless it only shows how the order is typed. */
export const plainNote = (field) =>
  /[|`{[]|\.\.\.|\b[A-Z]{4,}\b/.test(field.note) ? "" : field.note;
