// The orders being written. Each change is saved to orders.yaml, and comes back checked.

import { callForGame } from "./api.js";
import { alike, mentionsOf, namesFor, own, standing } from "./form.js";
import { ask, complain, notify } from "./notices.js";

const NOTHING = {
  form: null,
  is_for_battles: false,
  orders: {},
  messages: {},
  problems: [],
  forecast: [],
  misread: [],
  charts: null,
};

/**
 * Announces "changed" when the orders do, "checked" when what is known of them does, and after an
 * undo or a redo "stepped", with the orders as they were.
 */
class Draft extends EventTarget {
  #past = [];
  #future = [];
  /** The orders that a click on the chart has given since the last undo. */
  #clicked = new Set();
  #saved = null;
  #saving = null;
  #isUnsaved = false;
  /** How often the orders on the page have been replaced, or a change to them turned down. */
  #upsets = 0;

  constructor() {
    super();
    Object.assign(this, NOTHING);
  }

  get canUndo() {
    return this.#past.length > 0 && !this.misread.length;
  }
  get canRedo() {
    return this.#future.length > 0;
  }
  get isSettled() {
    return !this.#saving && !this.#isUnsaved;
  }
  get failedToSave() {
    return !this.#saving && this.#isUnsaved;
  }

  async load() {
    const sheet = await callForGame("orders");
    const isSameTurn = this.form && alike(sheet.turn, this.turn);
    // What stood in for a file that could not be read was never the player's orders.
    const isStep =
      !this.misread.length &&
      !alike(this.#snapshot(), { orders: sheet.orders, messages: sheet.messages });
    if (!isSameTurn) this.#past = [];
    else if (isStep) this.#past.push(this.#snapshot());
    this.#upsets += 1;
    this.#future = [];
    this.#clicked.clear();
    this.#isUnsaved = false;
    Object.assign(this, sheet);
    this.#saved = this.#snapshot();
    this.#announce("changed", "checked");
  }

  /** What `recall` needs, after a reload, to go on undoing. */
  get steps() {
    return { version: this.version, past: this.#past, future: this.#future };
  }
  recall(steps) {
    if (steps?.version !== this.version) return;
    [this.#past, this.#future] = [steps.past, steps.future];
  }

  close() {
    Object.assign(this, NOTHING);
    this.#past = [];
    this.#future = [];
    this.#announce("changed", "checked");
  }

  at(path) {
    return path.reduce(own, this.orders);
  }
  namesFor(field) {
    return namesFor(field, this.form, this.orders);
  }

  /** Whether an order is still last turn's, so that a click on the chart starts it afresh. */
  isAsItStood(path, field) {
    return !this.#clicked.has(String(path)) && alike(this.at(path), standing(field));
  }
  setByClick(path, value) {
    this.#clicked.add(String(path));
    this.set(path, value);
  }
  startAgain({ path, field }) {
    this.#clicked.clear();
    this.set(path, standing(field));
  }

  /** A group goes with whatever else names it, such as what was bought for it. */
  disband(path) {
    const [groups, name] = [path.slice(0, -1), path.at(-1)];
    const mentions = mentionsOf(this.form, this.orders, name);
    this.change(() => {
      delete this.at(groups)[name];
      for (const { key, only } of mentions)
        this.orders[key] = this.orders[key].filter((parts) => parts[only[0]] !== name);
    });
  }

  /** `undefined` removes the key. `quietly` is for a control that shows the change already. */
  set(path, value, quietly = false) {
    if (alike(this.at(path), value)) return;
    this.change(() => {
      const holder = this.at(path.slice(0, -1));
      if (value === undefined) delete holder[path.at(-1)];
      else holder[path.at(-1)] = value;
    }, quietly);
  }

  /** One step that can be undone. */
  change(edit, quietly = false) {
    this.#past.push(this.#snapshot());
    this.#future = [];
    edit();
    this.save(quietly);
  }

  /** More of the last step. */
  amend(edit) {
    edit();
    this.save(true);
  }

  undo() {
    this.#step(this.#past, this.#future);
  }
  redo() {
    this.#step(this.#future, this.#past);
  }

  save(quietly = false) {
    this.#isUnsaved = true;
    this.#saving ??= this.#saveAll();
    this.#announce(...(quietly ? [] : ["changed"]), "checked");
  }

  /** Resolves to whether the file has come to hold what the page shows at this moment. */
  async settled() {
    const upsets = this.#upsets;
    if (this.#isUnsaved) this.#saving ??= this.#saveAll();
    await this.#saving;
    return this.isSettled && this.#upsets === upsets;
  }

  #step(from, to) {
    if (!from.length || this.misread.length) return;
    to.push(this.#snapshot());
    this.#clicked.clear();
    Object.assign(this, from.pop());
    this.save();
    this.dispatchEvent(new CustomEvent("stepped", { detail: to.at(-1).orders }));
  }

  #snapshot() {
    return structuredClone({ orders: this.orders, messages: this.messages });
  }

  #announce(...events) {
    for (const name of events) this.dispatchEvent(new Event(name));
  }

  async #saveAll() {
    try {
      while (this.#isUnsaved) await this.#saveOnce();
    } catch (error) {
      complain(error);
    }
    this.#saving = null;
    this.#announce("checked");
  }

  async #saveOnce() {
    const sent = this.#snapshot();
    this.#isUnsaved = false;
    try {
      const { orders, messages, copies, ...review } = await callForGame("write_orders", {
        draft: { version: this.version, charts_shown: this.charts?.digest, ...sent },
      });
      const wasMisread = this.misread.length > 0;
      if (review.charts && !review.charts.markup) review.charts = this.charts;
      Object.assign(this, review, { misread: [] });
      this.#saved = { orders, messages };
      for (const copy of copies) notify(`The file as it was is kept in ${copy}`);
      if (!this.#isUnsaved && (wasMisread || !alike(orders, this.orders))) this.#showSaved();
    } catch (error) {
      this.#upsets += 1;
      if (error.kind === "changed outside") return this.#settleConflict();
      this.#isUnsaved = error.kind !== "refusal";
      if (!this.#isUnsaved) this.#showSaved();
      throw error;
    }
  }

  #showSaved() {
    Object.assign(this, structuredClone(this.#saved));
    this.#announce("changed");
  }

  async #settleConflict() {
    const file = await callForGame("orders");
    if (!alike(file.turn, this.turn)) {
      notify("The game has moved on, so your last change was not made.", true);
      this.#isUnsaved = false;
      return this.#announce("outdated");
    }
    const answers = ["Use the file", "Keep the desk's orders"];
    const text =
      "It was edited elsewhere, perhaps in another tab, while you were at the desk. If you keep the desk's orders, a copy of the file goes into your seat's drafts.";
    if ((await ask("orders.yaml has changed", text, answers)) === answers[0]) return this.load();
    this.version = file.version;
    this.#isUnsaved = true;
  }
}

export const draft = new Draft();
