// Building a route one click at a time.

import { placeOf, standing } from "./form.js";

const legTo = (field, place) => (field.leg ? { to: place, ...standing(field.leg) } : place);
const goesByLinks = (field) => Object.keys(field.links).length > 0;
const endOf = (field, route) => (route.length ? placeOf(route.at(-1)) : field.start);

/** The places that one more step can reach. */
export function nextSteps(field, route) {
  if (field.longest && route.length >= field.longest) return [];
  const onward = goesByLinks(field) && field.links[endOf(field, route)];
  return onward ? onward.filter((place) => field.places.includes(place)) : field.places;
}

/** The places that a route can end at, by going on or by starting afresh. */
export function inReach(field) {
  if (!goesByLinks(field) || !field.start) return field.places;
  const ways = [...waysFrom(field, field.start)];
  return ways
    .filter(([, way]) => way.length && (!field.longest || way.length <= field.longest))
    .map(([place]) => place);
}

/**
 * The route after a click on a place. One that is on it already ends it there, and its end is
 * taken off. A place too far to add is made for afresh, if that is shorter.
 */
export function routeTo(field, route, place) {
  const at = route.map(placeOf).lastIndexOf(place);
  if (at >= 0) return route.slice(0, at === route.length - 1 ? at : at + 1);
  if (place === field.start && goesByLinks(field)) return [];
  const wayFrom = (start) => (goesByLinks(field) && waysFrom(field, start).get(place)) || [place];
  const legs = (way) => way.map((each) => legTo(field, each));
  const longer = [...route, ...legs(wayFrom(endOf(field, route)))];
  return field.longest && longer.length > field.longest ? legs(wayFrom(field.start)) : longer;
}

export const withStep = (field, route, place) =>
  nextSteps(field, route).includes(place)
    ? [...route, legTo(field, place)]
    : routeTo(field, route, place);

const searches = new WeakMap();

/** The cheapest way to each place, and between equals the safest. */
function waysFrom(field, start) {
  if (!searches.has(field)) searches.set(field, new Map());
  const known = searches.get(field);
  if (!known.has(start)) known.set(start, search(field, start));
  return known.get(start);
}

function search(field, start) {
  const places = new Set(field.places);
  const ways = new Map();
  const rank = (one, other) => one.cost - other.cost || one.danger - other.danger;
  const open = [{ here: start, way: [], cost: 0, danger: 0 }];
  while (open.length) {
    const { here, way, cost, danger } = open.sort(rank).shift();
    if (ways.has(here)) continue;
    ways.set(here, way);
    for (const next of (field.links[here] ?? []).filter((e) => places.has(e) && !ways.has(e)))
      open.push({
        here: next,
        way: [...way, next],
        cost: cost + (field.costs[here]?.[next] ?? 1),
        danger: danger + (field.dangers[next] ?? 0),
      });
  }
  return ways;
}
