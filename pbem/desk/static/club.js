// @ts-check
// Carrying letters to and from clubs. pbem makes and reads each request, and this posts it.

import { call } from "./api.js";
import { notify } from "./notices.js";

/** @typedef {{url: string, body: string}} Errand */

const MILLISECONDS = { betweenVisits: 3000, whenHidden: 30_000, toReuse: 60_000, toWait: 60_000 };
const UNREACHABLE = "The club cannot be reached.";

/** Why each game's last visit failed, if it did. @type {Map<string, string>} */
export const troubles = new Map();

/** @type {Record<string, Errand>} */
let visits = {};
let madeAt = 0;
let wake = () => {};

/** Resolves to the reply's text. A refusal has its status as its `cause`. @param {Errand} errand */
export async function post({ url, body }) {
  const how = { method: "POST", body, signal: AbortSignal.timeout(MILLISECONDS.toWait) };
  /** @returns {never} */
  const fail = () => {
    throw new Error(UNREACHABLE);
  };
  const response = await fetch(url, { ...how, credentials: "omit", redirect: "error" }).catch(fail);
  const text = await response.text().catch(fail);
  if (response.ok) return text;
  // Anything else comes from a proxy in front of it.
  const isOwn = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error((isOwn && text.slice(0, 500)) || UNREACHABLE, { cause: response.status });
}

/** Until it is time to ask a club again. @returns {Promise<void>} */
export const nap = () =>
  new Promise((resolve) =>
    setTimeout(resolve, document.hidden ? MILLISECONDS.whenHidden : MILLISECONDS.betweenVisits),
  );

/** Call after anything that may have given a seat something to send. */
export function visitNow() {
  madeAt = 0;
  wake();
}

/** Resolves to whether anything has changed. @param {string} game @param {Errand} errand */
async function visit(game, errand) {
  const before = troubles.get(game);
  try {
    const reply = await post(errand);
    const { letters, taken, closed } = JSON.parse(reply);
    troubles.delete(game);
    // With no news, the same request will do again, and Python is not troubled.
    if (!letters.length && !Object.keys(taken).length && !closed) return before !== undefined;
    const remarks = await call("club_reply", { game, reply });
    for (const remark of remarks) notify(remark.text, true, true);
    madeAt = remarks.length ? 1 : 0;
    return true;
  } catch (error) {
    troubles.set(game, /** @type {Error} */ (error).message);
    return troubles.get(game) !== before;
  }
}

/** For as long as the page is open. @param {() => void} onNews */
export async function keepVisiting(onNews) {
  addEventListener("online", visitNow);
  addEventListener("focus", visitNow);
  for (;;) {
    if (Date.now() - madeAt > MILLISECONDS.toReuse) {
      madeAt = Date.now();
      visits = await call("club_visits").catch(() => ({}));
    }
    const changes = await Promise.all(Object.entries(visits).map((each) => visit(...each)));
    if (changes.includes(true)) onNews();
    if (madeAt === 0) continue;
    await new Promise((resolve) => {
      wake = () => resolve(null);
      nap().then(wake);
    });
  }
}
