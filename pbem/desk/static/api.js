// @ts-check
// Calls to pbem, by whichever carrier this page has. pbem/desk/calls.py lists them.

/**
 * @typedef {{value?: any, error?: string, kind?: string}} Reply
 * @typedef {object} Carrier
 * @property {(name: string, values: Record<string, any>) => Promise<Reply>} send
 * @property {() => Promise<boolean>} [askToKeep] Only where the games are in a browser's storage.
 */

export class Refusal extends Error {
  /** @param {string} text @param {string} [kind] */
  constructor(text, kind) {
    super(text);
    this.kind = kind;
  }
}

/** @type {Carrier} */
export let carrier;
let game = "";

/** @param {Carrier} chosen */
export function useCarrier(chosen) {
  carrier = chosen;
}

/** @param {string} name Of the game that this tab shows. */
export function setGame(name) {
  game = name;
}

/** @param {string} name @param {Record<string, any>} [values] */
export async function call(name, values = {}) {
  const reply = await carrier.send(name, values);
  if (reply.error !== undefined) throw new Refusal(reply.error, reply.kind);
  return reply.value;
}

/** @param {string} name @param {Record<string, any>} [values] */
export const callForGame = (name, values = {}) => call(name, { game, ...values });

/** @param {string} markup Only what pbem's own templates have rendered, and so escaped. */
export const parseRendered = (markup) => new DOMParser().parseFromString(markup, "text/html");
