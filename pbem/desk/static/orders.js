// The orders panel: the list of units, or the orders of the one in hand.

import { callForGame } from "./api.js";
import { battlesPage } from "./battles.js";
import { control } from "./controls.js";
import { button, byId, fill, html, keyed, prose, ruleLink } from "./dom.js";
import { draft } from "./draft.js";
import { fold } from "./fold.js";
import {
  alike,
  GENERAL_ORDERS,
  mentionsOf,
  ordersOf,
  plainNote,
  samePath,
  standing,
} from "./form.js";
import { map } from "./map.js";
import { busyWith, notify } from "./notices.js";
import { oddsAt } from "./odds.js";
import { picker } from "./picker.js";
import { remarksAt, showRemarks } from "./remarks.js";
import { faceOf, messages, rosterPage, titleOf } from "./roster.js";
import { selection } from "./selection.js";

const panel = byId("orders");
const HOW_THE_DESK_WORKS =
  "Whatever you leave alone keeps the orders shown, and nothing counts until you seal them.";
let state,
  ahead,
  shownPath,
  rosterScroll = 0,
  warningsShown = 0;

export function setOrdersContext(newState, sentences) {
  [state, ahead] = [newState, sentences];
}

function draw() {
  picker.cancel();
  if (!draft.form) return fill(panel);
  if (draft.is_for_battles && !draft.misread.length) {
    fill(panel, battlesPage(ahead, state.sides), messages(state));
    return annotate();
  }
  const { unit } = selection;
  if (!shownPath) rosterScroll = panel.scrollTop;
  fill(
    panel,
    draft.misread.length ? misreadPage() : unit ? unitPage(unit) : [opening(), rosterPage(state)],
  );
  annotate();
  if (!alike(unit?.path, shownPath)) {
    panel.scrollTop = unit ? 0 : rosterScroll;
    followWithFocus(unit);
  }
  shownPath = unit?.path;
}

function followWithFocus(unit) {
  const left =
    shownPath &&
    panel.querySelector(`[data-unit="${CSS.escape(shownPath.at(-1) ?? GENERAL_ORDERS)}"]`);
  const isStepping = shownPath && document.activeElement.closest(".steps-between");
  if (!isStepping) (unit ? panel.querySelector("h2") : left)?.focus({ preventScroll: true });
}

function annotate() {
  if (draft.is_for_battles) return showRemarks(panel, () => true);
  const { unit, units } = selection;
  const owner = (remark) => selection.ownerOf(remark.path, units)?.path;
  // The list keeps what is grave, or about no one order. The rest waits on its unit's page.
  const isForList = (remark) =>
    owner(remark)?.length || remark.tone !== "forecast" || !owner(remark);
  // On a unit's page, what is said of another finds a slot only if that order is shown here too.
  const isForPage = (remark) => unit.path.length > 0 || owner(remark)?.length === 0;
  showRemarks(panel, unit ? isForPage : isForList);
}

function opening() {
  const suggest = () =>
    busyWith(async () => {
      const orders = await callForGame("suggestion");
      draft.change(() => (draft.orders = orders));
      notify("Your staff has written orders. Change what you like, or undo.");
    });
  return [
    ahead.length > 0 && html("p.ahead", prose(ahead.join(" "))),
    html("div.hint.aim", prose(draft.form.help), " ", HOW_THE_DESK_WORKS),
    html(
      "p.buttons",
      button("Ask the staff for orders", suggest, {
        "data-key": "suggest",
        title: "Fill in every order as the computer would",
      }),
    ),
    oddsAt([]),
  ];
}

function misreadPage() {
  const fault = ({ line, typed, text }) =>
    html("li", html("code", `${line ?? 1}: ${typed.trim()}`), html("p.problem", prose(text)));
  return html(
    "section.misread",
    html("h2", "Part of orders.yaml cannot be read"),
    html("ul", draft.misread.map(fault)),
    html(
      "p",
      "The desk has not touched the file. Correct it in your editor and come back, or go on here with the orders that could be read. A copy of the file is then kept in your seat's drafts.",
    ),
    button("Go on with what could be read", () => draft.save(), { "data-key": "salvage" }),
  );
}

function unitPage(unit) {
  const orders = ordersOf(unit);
  const isUsual = ([path, field]) =>
    field.listed || !alike(draft.at(path), standing(field)) || orders.length === 1;
  const hasUsual = orders.some(isUsual);
  const rare = orders.filter((each) => hasUsual && !isUsual(each));
  // Who is in a force matters less, from turn to turn, than where it goes.
  const comesLast = ([, field]) => field.kind === "Units" && field.standing?.length > 0;
  const usual = orders
    .filter((each) => !rare.includes(each))
    .sort((a, b) => comesLast(a) - comesLast(b));
  const line = ([path, field]) => orderLine(unit, path, field);
  const isGroup = unit.group?.kind === "Groups";
  const mentions = isGroup && mentionsOf(draft.form, draft.orders, unit.name).map(mentionLine);
  const isNew = isGroup && !Object.hasOwn(unit.group.members, unit.name);
  return [
    html(
      "div.bar",
      button("All orders", () => selection.select(null), { "data-key": "back" }),
      html(
        "span.steps-between",
        button("Previous", () => selection.step(-1), { "data-key": "previous", title: "P" }),
        button("Next", () => selection.step(1), { "data-key": "next", title: "N" }),
      ),
    ),
    html(
      "div.heading",
      faceOf(unit),
      html(
        "div",
        html("h2", { tabindex: -1 }, titleOf(unit)),
        unit.path.length > 0 && html("p.note", unit.field.note),
      ),
    ),
    unit.field.kind === "Section" && remarksAt(unit.path),
    html(
      "div.orders",
      // A new force needs its ships before anything else.
      isNew ? [mentions, usual.map(line)] : [usual.map(line), mentions],
      selection.namesakesOf(unit).map(namesakeLine),
    ),
    rare.length > 0 &&
      fold(
        "more orders",
        `More orders: ${rare.map(([path]) => path.at(-1)).join(", ")}`,
        html("div.orders", rare.map(line)),
      ),
    unit.path.length > 0 && html("p.buttons", unitTools(unit)),
    unit.path.length > 0 && oddsAt(unit.path),
  ];
}

const namesakeLine = (unit) => orderLine(unit, unit.path, unit.field);

function mentionLine({ key, field, only }) {
  const label = [key, ...only].join(" ");
  return html(
    "div.order",
    { role: "group", "aria-label": label },
    html("h3", label),
    html("div.control", control(field, [key], { label, only })),
  );
}

function unitTools(unit) {
  const disband = () => {
    draft.disband(unit.path);
    selection.select(null);
  };
  return [
    button("Start again", () => draft.startAgain(unit), {
      title: "Put back the orders that it came with",
      ...keyed(unit.path, "reset"),
    }),
    unit.group?.kind === "Groups" &&
      button(`Disband ${unit.group.noun}`, disband, keyed(unit.path, "disband")),
  ];
}

function orderLine(unit, path, field) {
  const isWholeUnit = samePath(path, unit.path);
  const label = isWholeUnit ? path.at(-2) : path.slice(unit.path.length).join(" · ");
  // A note with no figures in it only says again what the help does.
  const note = !isWholeUnit && (!field.help || /\d/.test(field.note)) && plainNote(field);
  return html(
    "div.order",
    { role: "group", "aria-label": label },
    html("h3", { title: field.help }, label),
    html("div.control", control(field, path, { label }), note && html("span.note", note)),
    html(
      "span.cite",
      field.rule
        .split(", ")
        .filter(Boolean)
        .map((rule) => ruleLink(rule)),
    ),
    field.help && html("p.hint", prose(field.help)),
    remarksAt(path),
  );
}

export const showFirstProblem = () => showRemark(draft.problems[0]);

/** Each call shows the next. */
export function showWarning() {
  const warnings = draft.forecast.filter((line) => line.warning);
  showRemark(warnings[warningsShown++ % warnings.length]);
}

/** Bring it into view, with the focus on its remedy or its order. */
function showRemark({ path, text }) {
  selection.select(selection.ownerOf(path)?.path);
  const shown = [...panel.querySelectorAll(".problem, .warning")].find((each) =>
    each.textContent.startsWith(text.replaceAll("`", "")),
  );
  const folded = shown?.closest("details");
  if (folded) folded.open = true;
  shown?.scrollIntoView({ block: "center" });
  (
    shown?.querySelector("button") ?? shown?.closest(".order")?.querySelector("[data-key]")
  )?.focus();
}

draft.addEventListener("changed", draw);
draft.addEventListener("checked", annotate);
// The chart of a draft comes after the change that it shows.
map.addEventListener("shown", () => {
  for (const face of panel.querySelectorAll(".face")) fill(face, map.face(face.dataset.face));
});
selection.addEventListener("changed", draw);
