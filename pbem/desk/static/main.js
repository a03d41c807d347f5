// The desk as a whole: it follows the game in the address, and turns between its papers.

import { callForGame, setGame, useCarrier } from "./api.js";
import { keepVisiting, visitNow } from "./club.js";
import { byId } from "./dom.js";
import { draft } from "./draft.js";
import { alike } from "./form.js";
import { showHome } from "./home.js";
import { followLink, verifyFromLibrary, watchForFiles } from "./intake.js";
import { map } from "./map.js";
import { showMasthead, showTabs } from "./masthead.js";
import { showNextStep } from "./next.js";
import { notes, showNotes } from "./notes.js";
import { busyWith, clearNotices, complain, idle, notify } from "./notices.js";
import { setOrdersContext, showFirstProblem, showWarning } from "./orders.js";
import { picker } from "./picker.js";
import { pointOut } from "./pins.js";
import { setPointing } from "./pointing.js";
import { connectPost, showPost } from "./post.js";
import { showReport } from "./report.js";
import { keepLooking } from "./rooms.js";
import { loadRules } from "./rules.js";
import { selection } from "./selection.js";
import { isPhone, PHONE } from "./viewport.js";

const MILLISECONDS_BETWEEN_LOOKS = 20_000;
const MILLISECONDS_BETWEEN_NUDGES = 400;
const desk = {
  game: "",
  state: null,
  report: null,
  tab: "report",
  isOnChart: false,
  isEditedSinceState: false,
};

const isLatest = () => desk.report?.exchange === desk.state.reports.at(-1);

const deeds = {
  async turnTo(tab, isOnChart = false) {
    if (tab === "orders" && !isLatest()) await turnToReport(desk.state.reports.at(-1));
    picker.cancel();
    Object.assign(desk, { tab, isOnChart });
    draw();
  },
  /** On a phone, where it takes the place of the papers. */
  showChart(isOnChart = true) {
    desk.isOnChart = isOnChart;
    draw();
  },
  /** The focus leaves the button, which is about to become the one that seals. */
  async beginOrders() {
    await deeds.turnTo("orders", desk.isOnChart);
    byId("orders").focus();
  },
  showLatest: () => turnToReport(desk.state.reports.at(-1)),
  showProblem() {
    deeds.showChart(false);
    showFirstProblem();
  },
  showWarning() {
    deeds.showChart(false);
    showWarning();
  },
  showPin(note) {
    deeds.showChart();
    pointOut(note);
  },
  showHome: () => busyWith(() => turnToGame("")),
  seal: (asDraft) =>
    busyWith(async () => {
      if (!(await draft.settled()))
        return notify("Nothing was sealed. Look over the orders, and seal them again.", true);
      if (draft.problems.length) return deeds.showProblem();
      clearNotices();
      try {
        await callForGame("seal", { version: draft.version, as_draft: asDraft });
        if (desk.state.post) Object.assign(desk, { tab: "post", isOnChart: false });
        visitNow();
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
  byId("home").hidden = true;
  byId("table").hidden = false;
  byId("table").classList.toggle("no-chart", !desk.report?.plots.length);
  byId("table").classList.toggle("on-chart", desk.isOnChart);
  showMasthead(desk, deeds);
  showTabs(desk, deeds);
  showPost(state);
  showNextStep(desk, deeds);
  showNotes(state.notes ?? [], deeds.showPin);
  setPointing(desk.tab, () => {
    const canOrder = state.can_order && isLatest();
    if (canOrder) deeds.turnTo("orders", true);
    return canOrder;
  });
}

PHONE.addEventListener("change", () => desk.state && deeds.showChart(false));

const gameInAddress = () => decodeURIComponent(location.hash.slice(1));

/** The home page is the game with no name. With none given, this tab's own is shown afresh. */
async function turnToGame(game = desk.game) {
  if (game !== desk.game) {
    if (!(await draft.settled())) return showInAddress(desk.game);
    draft.close();
    picker.cancel();
    if (!game) clearNotices();
    Object.assign(desk, { game, state: null, report: null });
    setGame(game);
  }
  showInAddress(game);
  try {
    await refresh();
  } catch (error) {
    if (game && !desk.state) await turnToGame("");
    throw error;
  }
}

function showInAddress(game) {
  if (game !== gameInAddress()) history.pushState(null, "", `#${encodeURIComponent(game)}`);
}

/** Catch up with the seat, which an editor, a command or another tab may also have changed. */
async function refresh(known) {
  if (!desk.game) return showHome(turnToGame);
  const before = desk.state;
  const state = known ?? (await callForGame("state"));
  const isNewGame = state.status.game !== before?.status.game;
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
    // The chart is framed to fit its place on the screen, so that must be there.
    [byId("home").hidden, byId("table").hidden] = [true, false];
    const latest = state.reports.at(-1);
    desk.report =
      latest === undefined
        ? null
        : await showReport(state, latest, (other) => turnToReport(other).catch(complain));
    Object.assign(desk, { tab: "report", isOnChart: false });
    setOrdersContext(state, desk.report?.ahead);
  }
  if (state.can_order && (!draft.form || (draft.isSettled && state.version !== draft.version))) {
    if (draft.form) notify("Your orders were changed elsewhere, and the desk now shows them.");
    // The report can be read while the orders are on their way.
    else draw();
    await draft.load();
    if (!before) draft.recall(history.state);
  }
  draw();
  if (
    state.level === "hard" &&
    !state.status.over &&
    !state.status.orders_due &&
    !desk.isWaitingForTheComputer
  ) {
    desk.isWaitingForTheComputer = true;
    showNextStep(desk, deeds);
    waitForTheComputer().catch((error) => {
      complain(error);
      draw();
    });
  }
  if (isNewTurn && !state.status.sealed && desk.tab === "report" && !isPhone())
    map.playback?.autoplay();
}

/** The hard player may not have finished when the orders are sealed. */
async function waitForTheComputer() {
  const { game } = desk;
  await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_NUDGES));
  try {
    if (game === desk.game) await callForGame("play_on");
  } finally {
    desk.isWaitingForTheComputer = false;
  }
  if (game === desk.game) await refresh();
}

/** Look for news, without disturbing a player who is in the middle of something. */
async function look() {
  const isIdle = () => draft.isSettled && document.body.ariaBusy !== "true";
  if (!isIdle()) return;
  if (!desk.game) return showHome(turnToGame, () => isIdle() && !desk.game).catch(() => null);
  const [before, version] = [desk.state, draft.version];
  const state = await callForGame("state").catch(async (error) => {
    // Another tab has removed it, perhaps.
    if (error.kind !== "refusal" || !isIdle()) return;
    await busyWith(() => turnToGame(""));
    complain(error);
  });
  if (!state || !isIdle() || desk.state !== before || draft.version !== version) return;
  if (!alike(state, desk.state) || desk.isEditedSinceState) await refresh(state).catch(complain);
  else showNextStep(desk, deeds);
}

function onKey(event) {
  if (document.querySelector("dialog[open], :popover-open") || byId("table").hidden) return;
  if (event.key === "Escape") return picker.current ? picker.cancel() : selection.select(null);
  if (picker.current || event.altKey || event.target.closest("textarea, input")) return;
  const key = event.key.toLowerCase();
  if (key === "s" && !event.ctrlKey && !event.metaKey)
    return byId("next").querySelector(".primary")?.focus();
  if (desk.tab !== "orders") return;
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
notes.addEventListener("saved", () => busyWith(refresh));
byId("callout").addEventListener("opened", () => deeds.showChart(false));
byId("playback").addEventListener("battle", () => deeds.turnTo("report"));
connectPost(refresh);
watchForFiles(turnToGame);
addEventListener("keydown", onKey);
addEventListener("beforeunload", (event) => {
  document.activeElement.blur();
  if (!draft.isSettled) event.preventDefault();
  // Unlike the browser's storage, this is closed to whatever listens on the port next.
  else history.replaceState(draft.form && draft.steps, "");
});

/** A link to a club has a secret after its #, which must not stay in the address or the history. */
async function followAddress() {
  const link = /^#(join|member|me)=/.test(location.hash) && location.href;
  const archive = /^#verify=((library\/)?archives\/[a-z0-9-]+\.zip)$/.exec(location.hash)?.[1];
  if (link || archive) history.replaceState(null, "", location.pathname);
  await idle();
  await busyWith(() => turnToGame(gameInAddress()));
  if (link) followLink(link);
  if (archive) verifyFromLibrary(archive);
}

/**
 * Resolves to a function that looks for news, for a carrier that knows when there may be some.
 * @param {import("./api.js").Carrier} carrier
 */
export async function openDesk(carrier) {
  useCarrier(carrier);
  const lookSoon = () => draft.settled().then(idle).then(look);
  addEventListener("hashchange", followAddress);
  addEventListener("focus", () => document.hidden || look());
  setInterval(() => document.hidden || look(), MILLISECONDS_BETWEEN_LOOKS);
  await followAddress();
  keepVisiting(lookSoon);
  keepLooking(lookSoon);
  return lookSoon;
}
