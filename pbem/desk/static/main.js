// The desk as a whole: it follows the seat, and turns between the report, the orders and the post.

import { get, post } from "./api.js";
import { byId } from "./dom.js";
import { draft } from "./draft.js";
import { alike } from "./form.js";
import { join, showGames, showJoining } from "./lobby.js";
import { showMasthead, showTabs } from "./masthead.js";
import { showNextStep } from "./next.js";
import { busyWith, clearNotices, complain, notify } from "./notices.js";
import { setOrdersContext, showFirstProblem, showWarning } from "./orders.js";
import { picker } from "./picker.js";
import { setPointing } from "./pointing.js";
import { connectPost, showPost, takeIn, watchForLetters } from "./post.js";
import { showReport } from "./report.js";
import { loadRules } from "./rules.js";
import { selection } from "./selection.js";

const MILLISECONDS_BETWEEN_LOOKS = 20_000;
const desk = { state: null, report: null, tab: "report", isEditedSinceState: false };

const isLatest = () => desk.report?.exchange === desk.state.reports.at(-1);

const deeds = {
  async turnTo(tab) {
    if (tab === "orders" && !isLatest()) await turnToReport(desk.state.reports.at(-1));
    picker.cancel();
    desk.tab = tab;
    draw();
  },
  /** The focus leaves the button, which is about to become the one that seals. */
  async beginOrders() {
    await deeds.turnTo("orders");
    byId("orders").focus();
  },
  showLatest: () => turnToReport(desk.state.reports.at(-1)),
  showProblem: showFirstProblem,
  showWarning,
  showGames: () => busyWith(async () => (await draft.settled()) && showGames(refresh)),
  playOn: () =>
    busyWith(async () => (await post("resume", { game: desk.state.kept_as }), refresh())),
  seal: (asDraft) =>
    busyWith(async () => {
      if (!(await draft.settled()))
        return notify("Nothing was sealed. Look over the orders, and seal them again.", true);
      if (draft.problems.length) return showFirstProblem();
      clearNotices();
      try {
        await post("seal", { version: draft.version, draft: asDraft });
        if (desk.state.post) desk.tab = "post";
      } finally {
        await refresh();
      }
    }),
};

async function turnToReport(exchange) {
  desk.report = await showReport(desk.state, exchange, (other) =>
    turnToReport(other).catch(complain),
  );
  draw();
}

function draw() {
  const { state } = desk;
  if (!desk.report || (desk.tab === "orders" && !state.can_order))
    desk.tab = state.post ? "post" : "report";
  byId("lobby").hidden = true;
  byId("table").hidden = false;
  byId("table").classList.toggle("no-chart", !desk.report?.plots.length);
  showMasthead(desk, deeds);
  showTabs(desk, deeds);
  showPost(state);
  showNextStep(desk, deeds);
  setPointing(
    desk.tab === "orders",
    () => state.can_order && isLatest() && (deeds.turnTo("orders"), true),
  );
}

/** Catch up with the seat, which an editor or another command may also have changed. */
async function refresh(known) {
  const before = desk.state;
  const state = known ?? (await get("state"));
  if (!state.status) {
    desk.state = state;
    return state.solo ? showGames(refresh) : showJoining(state.folder, refresh);
  }
  const isNewGame = state.status.game !== before?.status?.game;
  const isNewTurn = isNewGame || state.reports.at(-1) !== before.reports.at(-1);
  if (isNewGame) {
    await loadRules();
    document.body.classList.toggle("hints", state.is_newcomer);
  }
  if (isNewTurn || !state.can_order) {
    draft.close();
    selection.select(null);
  }
  Object.assign(desk, { state, isEditedSinceState: false });
  if (isNewTurn) {
    const latest = state.reports.at(-1);
    desk.report =
      latest === undefined
        ? null
        : await showReport(state, latest, (other) => turnToReport(other).catch(complain));
    desk.tab = "report";
    setOrdersContext(state, desk.report?.ahead);
  }
  if (state.can_order && (!draft.form || (draft.isSettled && state.version !== draft.version))) {
    if (draft.form) notify("orders.yaml was changed outside the desk, which now shows it.");
    await draft.load();
    if (!before) draft.recall(history.state);
  }
  draw();
}

/** Look for news, without disturbing a player who is in the middle of something. */
async function look() {
  const isIdle = () =>
    draft.isSettled && document.body.ariaBusy !== "true" && !byId("table").hidden;
  if (document.hidden || !isIdle()) return;
  const [before, version] = [desk.state, draft.version];
  const state = await get("state").catch(() => null);
  if (!state || !isIdle() || desk.state !== before || draft.version !== version) return;
  if (!alike(state, desk.state) || desk.isEditedSinceState) await refresh(state).catch(complain);
}

function onKey(event) {
  if (document.querySelector("dialog[open], :popover-open") || byId("table").hidden) return;
  if (event.key === "Escape") return picker.current ? picker.cancel() : selection.select(null);
  if (
    desk.tab !== "orders" ||
    picker.current ||
    event.altKey ||
    event.target.closest("textarea, input")
  )
    return;
  const key = event.key.toLowerCase();
  const act =
    event.ctrlKey || event.metaKey
      ? { z: () => (event.shiftKey ? draft.redo() : draft.undo()), y: () => draft.redo() }[key]
      : { n: () => selection.step(1), p: () => selection.step(-1) }[key];
  if (!act) return;
  event.preventDefault();
  act();
}

draft.addEventListener("checked", () => {
  if (!draft.form || byId("table").hidden) return;
  desk.isEditedSinceState ||= !draft.isSettled;
  showNextStep(desk, deeds);
  // Only the seat can say whether the orders still differ from those that were sealed.
  if (draft.isSettled && desk.isEditedSinceState && desk.state.status.sealed) look();
});
draft.addEventListener("outdated", () => refresh().catch(complain));
connectPost(refresh);
watchForLetters((files) => {
  if (!desk.state.solo) desk.state.status ? takeIn(files) : join(files, refresh);
});
addEventListener("keydown", onKey);
addEventListener("focus", look);
addEventListener("beforeunload", (event) => {
  document.activeElement.blur();
  if (!draft.isSettled) event.preventDefault();
  // Unlike the browser's storage, this is closed to whatever listens on the port next.
  else history.replaceState(draft.form && draft.steps, "");
});
setInterval(look, MILLISECONDS_BETWEEN_LOOKS);
busyWith(refresh);
