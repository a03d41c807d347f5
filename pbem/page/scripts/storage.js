// @ts-check
// The games in IndexedDB, each as the files of its folder. Every later page must read this layout:
//   files    [game, path] -> its bytes
//   games    game -> {stamp, isSolo}, where the stamp is new after each change
//            The folder .clubs, with the player's personal links, is stored as a game is.
//   replies  [game, call] -> {build, value}: what was last shown, to show again before Python starts

const NAME = "pbem";
const VERSION = 1;
/** All that it takes to list a game against the computer, whose other files are many. */
const SOLO_SEAT = "seat/seat.db";
/** @type {Record<string, string>} */
const PROBLEMS = {
  QuotaExceededError:
    "This browser's storage is full, so that was not saved and nothing has changed. " +
    "Remove a finished game, or make room on the device, and try again.",
  VersionError:
    "A newer copy of this page has stored your games here. Use that one, or get the latest.",
  other:
    "This browser will not let the page store games, as may happen in a private window or with " +
    "site data blocked. Open it in an ordinary window.",
};

/** @typedef {{stamp: string, isSolo: boolean}} Stamp */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {any} error @returns {never} */
function explain(error) {
  throw new Error(PROBLEMS[error?.name] ?? PROBLEMS.other);
}

/** Arrays sort after all text. @param {string} game */
const allOf = (game) => IDBKeyRange.bound([game], [game, []]);

async function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    for (const name of ["files", "games", "replies"]) request.result.createObjectStore(name);
  };
  return result(request);
}

/** @param {string} build Of this page. */
export async function openStorage(build) {
  const storage = new Storage(build);
  await storage.stamps();
  return storage;
}

export class Storage {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #build;

  /** @param {string} build */
  constructor(build) {
    this.#build = build;
  }

  /** @returns {Promise<Map<string, Stamp>>} */
  stamps() {
    return this.#transaction("readonly", async ({ games }) => {
      const [names, stamps] = await Promise.all([games.getAllKeys(), games.getAll()].map(result));
      return new Map(names.map((name, index) => [name, stamps[index]]));
    });
  }

  /** @param {string} game @param {boolean} isWhole Or else only enough to list a solo game. */
  read(game, isWhole) {
    const range = isWhole ? allOf(game) : IDBKeyRange.only([game, SOLO_SEAT]);
    return this.#transaction("readonly", async ({ games, files }) => {
      const asked = [games.get(game), files.getAllKeys(range), files.getAll(range)];
      const [found, keys, contents] = await Promise.all(asked.map(result));
      /** @type {import("./python.js").Files} */
      const read = new Map();
      for (const [index, [, path]] of keys.entries()) read.set(path, contents[index]);
      return { stamp: /** @type {string | undefined} */ (found?.stamp), files: read, isWhole };
    });
  }

  /**
   * Resolves, once all is on the disk, to the new stamp. If another tab has changed one of these
   * games since it was read, it writes nothing and resolves to null.
   * @param {import("./python.js").Changes} changes
   * @param {(game: string) => string | undefined} stampWhenRead
   */
  write(changes, stampWhenRead) {
    const stamp = crypto.getRandomValues(new Uint32Array(4)).join();
    return this.#transaction("readwrite", async ({ games, files, replies }) => {
      const names = [...changes.keys()];
      const found = await Promise.all(names.map((game) => result(games.get(game))));
      if (names.some((game, index) => found[index]?.stamp !== stampWhenRead(game))) return null;
      for (const [game, changed] of changes) {
        if (!changed) {
          games.delete(game);
          for (const store of [files, replies]) store.delete(allOf(game));
          continue;
        }
        const isSolo = found[names.indexOf(game)]?.isSolo ?? changed.has(SOLO_SEAT);
        games.put({ stamp, isSolo }, game);
        for (const [path, bytes] of changed)
          bytes ? files.put(bytes, [game, path]) : files.delete([game, path]);
      }
      return stamp;
    });
  }

  /** @param {string} game @param {string} call */
  async recall(game, call) {
    const found = await this.#transaction("readonly", ({ replies }) =>
      result(replies.get([game, call])),
    );
    return found?.build === this.#build ? found.value : undefined;
  }

  /** Only time is lost if this fails. @param {string} game @param {string} call @param {unknown} value */
  remember(game, call, value) {
    const put = async (/** @type {Record<string, IDBObjectStore>} */ { games, replies }) => {
      if (await result(games.getKey(game)))
        replies.put({ build: this.#build, value }, [game, call]);
    };
    return this.#transaction("readwrite", put, "relaxed").catch(() => {});
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(stores: Record<string, IDBObjectStore>) => Promise<T>} work
   * @param {IDBTransactionDurability} durability
   * @returns {Promise<T>}
   */
  async #transaction(mode, work, durability = "strict") {
    try {
      const database = await this.#connection();
      const names = [...database.objectStoreNames];
      const transaction = database.transaction(names, mode, { durability });
      const abandon = () => {
        try {
          transaction.abort();
        } catch {
          // It has ended already.
        }
      };
      // WebKit freezes a page that is left, and its transaction would then block the next visit.
      addEventListener("pagehide", abandon);
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      }).finally(() => removeEventListener("pagehide", abandon));
      const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
      const worked = work(stores).catch((error) => {
        // Otherwise whatever was put before the failure would be kept.
        abandon();
        throw error;
      });
      return (await Promise.all([worked, ended]))[0];
    } catch (error) {
      this.#database = undefined;
      return explain(error);
    }
  }

  /** A browser may close it at any time, and a newer page needs it closed. */
  #connection() {
    this.#database ??= connect().then((database) => {
      database.onclose = database.onversionchange = () => {
        database.close();
        this.#database = undefined;
      };
      return database;
    });
    return this.#database;
  }
}
