// @ts-check
// The folder of games in the worker's memory: filled from storage, and watched for changes.

export const GAMES = "/games";
// Any write gives a file a later time than this, however coarse the browser's clock.
const UNCHANGED = 1;

/** @param {any} fs Emscripten's. @param {string} path @param {Uint8Array} content */
export function writeFile(fs, path, content) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, content, { canOwn: true });
}

export class GamesFolder {
  /** The paths that storage has, for each game. Null if only a part of the game is here. */
  #stored = /** @type {Map<string, Set<string> | null>} */ (new Map());
  #fs;

  /** @param {any} fs */
  constructor(fs) {
    this.#fs = fs;
    fs.mkdir(GAMES);
  }

  /** @param {string} game @param {{files: import("./python.js").Files, isWhole: boolean} | null} content */
  replace(game, content) {
    if (this.#names(GAMES).includes(game)) this.#remove(`${GAMES}/${game}`);
    this.#stored.delete(game);
    if (!content) return;
    for (const [path, bytes] of content.files) {
      writeFile(this.#fs, `${GAMES}/${game}/${path}`, bytes);
      this.#fs.utime(`${GAMES}/${game}/${path}`, UNCHANGED, UNCHANGED);
    }
    this.#stored.set(game, content.isWhole ? new Set(content.files.keys()) : null);
  }

  /** Since the last look. @param {string} [only] @returns {import("./python.js").Changes} */
  changes(only) {
    const [present, found] = [this.#names(GAMES), new Map()];
    for (const game of only ? [only] : new Set([...present, ...this.#stored.keys()])) {
      if (this.#stored.get(game) === null) continue;
      if (present.includes(game)) {
        const files = this.#changedFiles(game);
        if (files.size) found.set(game, files);
      } else if (this.#stored.delete(game)) found.set(game, null);
    }
    return found;
  }

  /** @param {string} game */
  #changedFiles(game) {
    const [before, now, changed] = [this.#stored.get(game) ?? new Set(), new Set(), new Map()];
    for (const [file, time] of this.#walk(`${GAMES}/${game}`)) {
      const path = file.slice(`${GAMES}/${game}/`.length);
      now.add(path);
      if (time === UNCHANGED && before.has(path)) continue;
      changed.set(path, this.#fs.readFile(file));
      this.#fs.utime(file, UNCHANGED, UNCHANGED);
    }
    for (const path of before) if (!now.has(path)) changed.set(path, null);
    this.#stored.set(game, now);
    return changed;
  }

  /** Each file, and when it was written. @param {string} path @returns {[string, number][]} */
  #walk(path) {
    const { mode, mtime } = this.#fs.stat(path);
    if (!this.#fs.isDir(mode)) return [[path, mtime.getTime()]];
    return this.#names(path).flatMap((name) => this.#walk(`${path}/${name}`));
  }

  /** @param {string} path */
  #remove(path) {
    if (!this.#fs.isDir(this.#fs.stat(path).mode)) return this.#fs.unlink(path);
    for (const name of this.#names(path)) this.#remove(`${path}/${name}`);
    this.#fs.rmdir(path);
  }

  /** @param {string} path @returns {string[]} */
  #names(path) {
    return this.#fs.readdir(path).filter((/** @type {string} */ name) => !/^\.\.?$/.test(name));
  }
}
