// What a unit could be ordered to do with something on the chart, read from the declaration.

import { callForGame } from "./api.js";
import { capitalised } from "./dom.js";
import { draft } from "./draft.js";
import {
  alike,
  isNamed,
  ordersOf,
  own,
  phrase,
  samePath,
  slotsOf,
  spelled,
  standing,
} from "./form.js";
import { inReach, nextSteps, routeTo } from "./routes.js";

/** Whether a name means this spot. A base's facilities, such as "Rabaul port", are at the base. */
export function isAt(name, spot) {
  if (name.toLowerCase() === spot.name.toLowerCase() || spot.members.includes(name)) return true;
  return (
    spot.kind === "site" &&
    name.startsWith(spot.name) &&
    /^ \p{Ll}/u.test(name.slice(spot.name.length))
  );
}

/** Each order that one click could give: its `label`, `path`, `value` and the `spot` it names. */
export function offersAt(unit, spots, { rareToo }) {
  const usual = chartOrders(unit).filter(([, field]) => field.listed);
  const offers = rareToo ? [] : offersAmong(unit, usual, spots);
  return offers.length ? offers : offersAmong(unit, chartOrders(unit), spots);
}

function offersAmong(unit, orders, spots) {
  const nameOf = (path) => path.at(samePath(path, unit.path) ? -2 : -1);
  const offers = spots.flatMap((spot) =>
    orders.flatMap(([path, field]) =>
      choices(field, toGoOnFrom(path, field), spot).map(({ words, ...offer }) => ({
        ...offer,
        path,
        spot,
        label: `${capitalised(nameOf(path))}: ${words}`,
      })),
    ),
  );
  return [...new Map(offers.reverse().map((offer) => [offer.label, offer])).values()].reverse();
}

/** Last turn's move is not added to: the first click of a turn starts a new one. */
function toGoOnFrom(path, field) {
  const value = draft.at(path);
  if (!draft.isAsItStood(path, field)) return value;
  // A route with no start is a fixture, such as a convoy's, and not a move.
  if (field.kind === "Route") return field.start ? [] : value;
  if (field.kind === "Phrases") return reachOf(field, value).isMove ? [] : value;
  const takes = field.kind === "Action" && field.verbs[value?.do];
  return takes?.kind === "Route" ? { ...value, with: [] } : value;
}

/**
 * The offers that would be legal orders, and the objection to the first that would not. One that
 * only the unit's move stands in the way of comes back in `halting`, with that move's path.
 */
export async function legalAmong(unit, offers) {
  const objections = await objectionsTo(draft.orders, offers);
  const barred = offers.filter((_, at) => objections[at]);
  const legal = offers.filter((offer) => !barred.includes(offer));
  return { legal, halting: await legalAtAHalt(unit, barred), objection: objections.find(Boolean) };
}

async function legalAtAHalt(unit, offers) {
  const [movePath] =
    ordersOf(unit).find(([, field]) => field.kind === "Route" && field.start) ?? [];
  const others = offers.filter((offer) => movePath && !samePath(offer.path, movePath));
  if (!others.length || !draft.at(movePath).length) return [];
  const orders = structuredClone(draft.orders);
  movePath.slice(0, -1).reduce(own, orders)[movePath.at(-1)] = [];
  const objections = await objectionsTo(orders, others);
  return others.filter((_, at) => !objections[at]).map((offer) => ({ ...offer, movePath }));
}

function objectionsTo(orders, offers) {
  const changes = offers.map(({ path, value }) => ({ path, value }));
  return callForGame("objections", { orders, changes });
}

/** The order that a plain click gives without asking, if the click can mean only one thing. */
export function obviousOffer(unit, offers, top) {
  if (offers.length <= 1) return offers[0];
  const [first] = offers;
  if (top.kind === "counter") return undefined;
  const { movePath = [] } = destinations(unit);
  const here = offers.filter((each) => each.spot === first.spot);
  const moves = here.filter((each) => samePath(each.path, movePath));
  const rivals = moves.length ? moves : here;
  return (
    rivals.find((each) => each.isUnderWay) ??
    (rivals.length === 1 && rivals[0].isMove ? rivals[0] : undefined)
  );
}

/** The names to light up for a unit's move: `near` by one step, and `far` by more. */
export function destinations(unit) {
  if (unit.field.kind === "Choice") return { near: draft.namesFor(unit.field), far: [] };
  const usual = chartOrders(unit).filter(([, field]) => field.listed);
  const fields = (usual.length ? usual : chartOrders(unit)).map(([path, field]) => ({
    ...reachOf(field, toGoOnFrom(path, field)),
    movePath: path,
  }));
  return (
    fields.find((reach) => reach.isMove) ?? fields.find((reach) => reach.near.length) ?? NOWHERE
  );
}

const NOWHERE = { near: [], far: [] };

// A click on a place never changes a set of units, though a ship may be named after one.
const chartOrders = (unit) => ordersOf(unit).filter(([, field]) => field.kind !== "Units");

function reachOf(field, value) {
  if (field?.kind === "Route")
    return { near: nextSteps(field, value ?? []), far: inReach(field), isMove: true };
  if (field?.kind === "Place") return { near: draft.namesFor(field), far: [], isMove: true };
  if (field?.kind === "Ranking") return { near: draft.namesFor(field), far: [] };
  const inner = Object.entries(field?.verbs ?? {}).map(([verb, takes]) =>
    field.kind === "Phrases"
      ? reachOf(onlySlot(takes)?.[1])
      : reachOf(takes, value?.do === verb ? value.with : undefined),
  );
  const underWay = inner[Object.keys(field?.verbs ?? {}).indexOf(value?.do)];
  return (
    (underWay?.isMove
      ? underWay
      : (inner.find((reach) => reach.far.length) ?? inner.find((reach) => reach.isMove))) ?? NOWHERE
  );
}

function onlySlot(wording) {
  const needed = slotsOf(wording).filter(([key]) => wording.required.includes(key));
  return needed.length === 1 ? needed[0] : undefined;
}

function choices(field, value, spot) {
  // An order that can name the counter itself is not offered for each of its members too.
  const named = () => {
    const here = draft.namesFor(field).filter((name) => isAt(name, spot));
    const isOwnName = (name) => name.toLowerCase() === spot.name.toLowerCase();
    return here.some(isOwnName)
      ? here.filter((name) => !spot.members.includes(name) || isOwnName(name))
      : here;
  };
  if (isNamed(field))
    return named().map((name) => ({ words: name, value: name, isMove: field.kind === "Place" }));
  if (field.kind === "Ranking") return named().map((name) => ranked(field, value, name));
  if (field.kind === "Route") {
    if (!field.places.includes(spot.name) || spot.kind === "counter") return [];
    const route = routeTo(field, value, spot.name);
    return [
      { words: spelled(field, route), value: route, isMove: true, isUnderWay: value.length > 0 },
    ];
  }
  if (field.kind === "Action")
    return Object.entries(field.verbs).flatMap(([verb, takes]) =>
      actions(verb, takes, value, spot),
    );
  if (field.kind === "Phrases")
    return Object.keys(field.verbs).flatMap((verb) => phrases(field, verb, value, spot));
  return [];
}

function ranked(field, list, name) {
  return list.includes(name) && !field.repeats
    ? { words: `no longer ${name}`, value: list.filter((each) => each !== name) }
    : { words: name, value: [...list, name] };
}

function actions(verb, takes, action, spot) {
  if (!takes) return [];
  const argument = action?.do === verb ? action.with : standing(takes);
  return choices(takes, argument, spot).map((choice) => ({
    ...choice,
    words: `${verb} ${choice.words}`,
    value: { do: verb, with: choice.value },
  }));
}

function phrases(field, verb, list, spot) {
  const wording = field.verbs[verb];
  // A click on a port does not buy the ship that is named after it.
  if (wording.ware) return [];
  const [key, slot] = onlySlot(wording) ?? [];
  const meant = Object.hasOwn(field.verbs, spot.name) ? [spot.name] : spot.members;
  if (meant.includes(verb) && !wording.required.length) {
    // The name of a target, which goes first so that no wider order shadows it.
    const others = list.filter((each) => !alike(each, { do: verb }));
    return [{ words: verb, value: [{ do: verb }, ...others] }];
  }
  if (!isNamed(slot)) return [];
  return choices(slot, undefined, spot).map((choice) => {
    const added = { do: verb, [key]: choice.value };
    return { ...choice, words: phrase(field, added), value: [...list, added] };
  });
}
