// @ts-check
// Keeping up with each club's members' room, and taking each seat that is waiting there.

import { call, carrier } from "./api.js";
import { nap, post, visitNow } from "./club.js";
import { notify } from "./notices.js";

/**
 * @typedef {import("./club.js").Errand} Errand
 * @typedef {object} Room
 * @property {any} [shown] As pbem/desk/rooms.py gives it, once the club has known us as a member.
 * @property {{text: string, link: string}[]} doubts Invitations that the player must read first.
 * @property {string} [trouble]
 * @property {Errand} [errand] To ask again with, while nothing changes.
 * @property {number} madeAt
 * @property {number} restsUntil
 */

const MILLISECONDS_TO_REUSE = 60_000;
const NOT_A_MEMBER = 404;

/** By club. @type {Map<string, Room>} */
export const rooms = new Map();
/** It tells of each "change" to a room, and when the "games" must be drawn again. */
export const roomEvents = new EventTarget();

/** One thing at a time, so that a slow reply cannot undo a later one. @type {Promise<any>} */
let queue = Promise.resolve();

/** @template T @param {() => Promise<T>} work @returns {Promise<T>} */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** @param {string} club */
function roomAt(club) {
  if (!rooms.has(club)) rooms.set(club, { doubts: [], madeAt: 0, restsUntil: 0 });
  return /** @type {Room} */ (rooms.get(club));
}

/** @param {string | null} club */
export const isMemberOf = (club) => Boolean(club && rooms.get(club)?.shown?.name);

/** Resolves to the name of the last seat that it took, if any. @param {string} club @param {string} reply */
async function takeReply(club, reply) {
  const room = roomAt(club);
  const shown = await call("room_reply", { club, reply });
  const known = new Set(room.shown?.cards.map((/** @type {any} */ card) => card.challenge.id));
  const isHome = !document.getElementById("home")?.hidden;
  for (const card of shown.cards)
    if (card.is_for_me && !known.has(card.challenge.id) && !isHome)
      notify(`${card.title}. ${card.who} You can answer it under Games.`);
  const isNewMember = !room.shown?.name;
  Object.assign(room, { shown, doubts: [], trouble: undefined, errand: undefined });
  if (isNewMember) roomEvents.dispatchEvent(new Event("games"));
  let game;
  for (const errand of shown.seats) {
    try {
      const seated = await call("seat_reply", { club, reply: await post(errand) });
      if (seated.link) room.doubts.push(seated);
      if (!seated.game) continue;
      game = seated.game;
      notify(seated.text);
      visitNow();
      roomEvents.dispatchEvent(new Event("games"));
    } catch (error) {
      // With no stamp, the next look brings the whole room, and so tries again.
      Object.assign(room, { trouble: /** @type {Error} */ (error).message });
      shown.stamp = "";
    }
  }
  if (shown.closed) room.restsUntil = Number.POSITIVE_INFINITY;
  else if (room.trouble) room.restsUntil = Date.now() + MILLISECONDS_TO_REUSE / 4;
  else room.restsUntil = 0;
  roomEvents.dispatchEvent(new Event("change"));
  return /** @type {string | undefined} */ (game);
}

/** @param {string} club */
async function look(club) {
  const room = roomAt(club);
  const [after, before] = [room.shown?.stamp ?? "", room.trouble];
  try {
    if (!room.errand || Date.now() - room.madeAt > MILLISECONDS_TO_REUSE) {
      room.errand = await call("room_errand", { club, after });
      room.madeAt = Date.now();
    }
    const reply = await post(/** @type {Errand} */ (room.errand));
    room.trouble = undefined;
    // With no news, Python is not troubled.
    if (JSON.parse(reply).stamp !== after) return await takeReply(club, reply);
  } catch (error) {
    const { message, cause } = /** @type {Error} */ (error);
    room.trouble = message;
    if (cause === NOT_A_MEMBER && !room.shown) room.restsUntil = Number.POSITIVE_INFINITY;
    else if (cause || !room.shown) room.restsUntil = Date.now() + MILLISECONDS_TO_REUSE / 4;
  }
  if (room.trouble !== before) roomEvents.dispatchEvent(new Event("change"));
}

/** Call after anything that may have changed this device's keys. */
export const lookAfresh = () =>
  inTurn(async () => {
    for (const club of await call("known_clubs").catch(() => [])) {
      const room = Object.assign(roomAt(club), { errand: undefined, restsUntil: 0 });
      // The player may have read such an invitation, and joined.
      if (room.doubts.length) room.shown.stamp = "";
      await look(club);
    }
  });

/**
 * Post a request that the club answers with its room. Resolves to the seat that it gave, if any.
 * @param {string} club @param {Errand} errand
 */
export function act(club, errand) {
  carrier.askToKeep?.();
  return inTurn(async () => takeReply(club, await post(errand)));
}

/** For as long as the page is open. @param {() => void} onGames */
export async function keepLooking(onGames) {
  roomEvents.addEventListener("games", onGames);
  // Another tab may have joined a club, or replaced a link.
  addEventListener("focus", lookAfresh);
  await lookAfresh();
  for (;;) {
    await nap();
    for (const [club, room] of rooms)
      if (room.restsUntil <= Date.now()) await inTurn(() => look(club));
  }
}
