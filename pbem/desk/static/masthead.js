// The top of the page: the game, its score, its deadline and receipt, and the panel's tabs.

import { propose } from "./agreements.js";
import { button, byId, capitalised, fill, html, inLocalTime, ruleLink } from "./dom.js";
import { draft } from "./draft.js";
import { resign } from "./post.js";
import { isPhone } from "./viewport.js";

export function showMasthead({ state, report }, deeds) {
  const { status, sides } = state;
  const ours = sides.findIndex((side) => side.id === status.side);
  const hasHints = document.body.classList.contains("hints");
  document.title = `${state.title}: ${sides[ours].name}`;
  document.body.className = `side${ours}${hasHints ? " hints" : ""}`;
  const points = (side, number) =>
    report &&
    side.id in report.score &&
    html(
      `div.side${number}`,
      html("dt", side.name),
      html("dd", String(report.score[side.id]).replace("-", "−")),
    );
  const toggleHints = (event) =>
    (event.target.ariaPressed = document.body.classList.toggle("hints"));
  fill(
    byId("masthead"),
    html(
      "div.title",
      html("h1", state.title),
      html("p", html("b", sides[ours].name), " · ", capitalised(report?.moment ?? "joining")),
    ),
    html("dl.score", { "aria-label": "Score", title: report?.score_note }, sides.map(points)),
    html(
      "p.standing",
      state.post && [
        status.deadline_text && html("span", status.deadline_text, inLocalTime(status.deadline)),
        html("span", state.post.standing),
      ],
    ),
    html(
      "nav",
      { "aria-label": "Game" },
      button("Hints", toggleHints, { "aria-pressed": hasHints, "data-key": "hints" }),
      ruleLink("", "Rules"),
      state.post &&
        !(status.over || status.retired) &&
        status.exchange > 0 &&
        button("Propose…", () => propose(state), { "data-key": "propose" }),
      !status.over &&
        !status.retired &&
        status.exchange > 0 &&
        button("Resign", () => resign(status.game), { "data-key": "resign" }),
      button("Games", deeds.showHome, { "data-key": "games" }),
    ),
  );
}

export function showTabs({ state, report, tab, isOnChart }, deeds) {
  const offered = { report, orders: state.can_order, post: state.post, notes: report };
  for (const name of Object.keys(offered)) byId(name).hidden = name !== tab;
  const tabButton = (name) =>
    button(capitalised(name), () => deeds.turnTo(name), {
      class: "tab",
      "aria-pressed": name === tab && !(isOnChart && isPhone()),
      "data-key": name,
    });
  fill(
    byId("tabs"),
    report?.plots.length > 0 &&
      button("Chart", () => deeds.showChart(), {
        class: "tab for-phones",
        "aria-pressed": isOnChart,
        "data-key": "chart",
      }),
    Object.keys(offered)
      .filter((name) => offered[name])
      .map(tabButton),
    tab === "orders" &&
      html(
        "span.history",
        button("Undo", () => draft.undo(), { id: "undo", title: "Ctrl-Z", "data-key": "undo" }),
        button("Redo", () => draft.redo(), { id: "redo", title: "Ctrl-Y", "data-key": "redo" }),
      ),
  );
  showHistory();
}

function showHistory() {
  byId("undo")?.setAttribute("aria-disabled", !draft.canUndo);
  byId("redo")?.setAttribute("aria-disabled", !draft.canRedo);
}

draft.addEventListener("checked", showHistory);
