// @ts-check
// Carrying the desk's calls to the worker. No reply is given until all that it changed is stored.

/** @typedef {import("../../desk/static/api.js").Reply} Reply */

/**
 * @param {import("./python.js").Python} python
 * @param {import("./storage.js").Storage} storage
 * @param {unknown} scenarios As they were listed when the page was built.
 * @returns {import("../../desk/static/api.js").Carrier}
 */
export function workerCarrier(python, storage, scenarios) {
  /** What the worker holds of each game. */
  const loaded = /** @type {Map<string, {stamp?: string, isWhole: boolean}>} */ (new Map());
  let hasStarted = false;
  /** @type {Promise<unknown>} */
  let queue = python.started.then(
    () => (hasStarted = true),
    () => {},
  );

  /** What the worker must be given before a call. @param {string} [named] */
  async function outdated(named) {
    const [stamps, load] = [await storage.stamps(), new Map()];
    for (const game of loaded.keys()) if (!stamps.has(game)) load.set(game, null);
    for (const [game, { stamp, isSolo }] of stamps) {
      // A call that names no game may be bringing a letter to any seat.
      const needsWhole = named ? game === named : !isSolo;
      const held = loaded.get(game);
      const isCurrent = held?.stamp === stamp && (held.isWhole || !needsWhole);
      if (!isCurrent && (needsWhole || isSolo))
        load.set(game, await storage.read(game, needsWhole));
    }
    for (const [game, read] of load)
      read ? loaded.set(game, { stamp: read.stamp, isWhole: read.isWhole }) : loaded.delete(game);
    return load;
  }

  /** @param {string} name @param {Record<string, any>} values @returns {Promise<Reply>} */
  async function run(name, values) {
    const { game } = values;
    const request = { name, values: JSON.stringify(values), game, load: await outdated(game) };
    const { reply, changes } = await python.run(request);
    if (!changes.size) return JSON.parse(reply);
    const before = new Map(loaded);
    // Until the changes are stored, what the worker holds of these games counts for nothing.
    for (const each of changes.keys()) loaded.set(each, { isWhole: false });
    const stamp = await storage.write(changes, (each) => before.get(each)?.stamp);
    // Another tab got there first, so the call is made again on what that tab left.
    if (!stamp) return run(name, values);
    for (const each of changes.keys()) loaded.set(each, { stamp, isWhole: true });
    return JSON.parse(reply);
  }

  /** @param {string} name @param {Record<string, any>} values */
  async function fromLastVisit(name, { game, exchange }) {
    if (name === "games") {
      const names = [...(await storage.stamps()).keys()].filter((each) => !each.startsWith("."));
      const summaries = await Promise.all(names.map((each) => storage.recall(each, "summary")));
      return summaries.every(Boolean) ? summaries : undefined;
    }
    const value = game && (await storage.recall(game, name));
    return name !== "report" || value?.exchange === exchange ? value : undefined;
  }

  /** @param {string} name @param {Record<string, any>} values @param {any} value */
  async function keepForNextVisit(name, { game }, value) {
    if (name === "games") for (const each of value) storage.remember(each.name, "summary", each);
    if (name === "state") storage.remember(game, "summary", value.summary);
    if (name === "state" || name === "rules") storage.remember(game, name, value);
    if (name === "report" && !(value.exchange < (await storage.recall(game, name))?.exchange))
      storage.remember(game, name, value);
  }

  return {
    async send(name, values) {
      try {
        if (name === "scenarios") return { value: scenarios };
        const known = hasStarted ? undefined : await fromLastVisit(name, values);
        if (known !== undefined) return { value: known };
        const replied = queue.then(() => run(name, values));
        queue = replied.catch(() => {});
        const reply = await replied;
        if (reply.error === undefined) keepForNextVisit(name, values, reply.value).catch(() => {});
        return reply;
      } catch (error) {
        return { error: /** @type {Error} */ (error).message };
      }
    },
    askToKeep: async () => (await navigator.storage?.persist?.().catch(() => false)) ?? false,
  };
}
