// @ts-check
// The home page: every game that is kept here, and the ways to begin another.

import { call, carrier } from "./api.js";
import { rematchButton } from "./challenge.js";
import { button, byId, capitalised, counted, fill, html, inLocalTime } from "./dom.js";
import { inTray } from "./intake.js";
import { ask, busyWith } from "./notices.js";
import { membersRooms } from "./room.js";

const FINISHED_AT_HAND = 2;
const LEAD =
  "You see only what your side could know, and so does your opponent. Games are saved as you go.";
const STORAGE =
  "Your games are kept in this browser alone. A private window forgets them when it closes, and " +
  "any browser may clear them, so keep your personal link for a club, and a backup of any other game by post.";

/** @typedef {(game?: string) => Promise<void>} TurnTo */

const LEVELS = "Easy makes a beginner's mistakes. Hard thinks ahead, while you give your orders.";
const level = /** @type {HTMLSelectElement} */ (
  html(
    "select",
    ["easy", "normal", "hard"].map((name) => html("option", { selected: name === "normal" }, name)),
  )
);
const gameList = html("section.kept", { "aria-label": "Your games" });

/** @param {TurnTo} turnTo @param {() => boolean} [isStillWanted] */
export async function showHome(turnTo, isStillWanted = () => true) {
  const home = /** @type {HTMLElement} */ (byId("home"));
  if (!home.children.length) fill(home, await frame(turnTo));
  /** @type {any[]} */
  const games = (await call("games")).sort(byUrgency);
  if (!isStillWanted()) return;
  const rows = games.map((game) => gameRow(game, turnTo));
  const atHand = games.filter((game) => !game.is_over).length + FINISHED_AT_HAND;
  fill(
    gameList,
    rows.length > 0 && html("h2", "Your games"),
    rows.slice(0, atHand),
    rows.length > atHand &&
      html(
        "details",
        html("summary", counted(rows.length - atHand, "earlier game")),
        rows.slice(atHand),
      ),
  );
  /** @type {HTMLElement} */ (byId("table")).hidden = true;
  home.hidden = false;
  document.title = "pbem";
}

/** Drawn once, so that nothing wipes what is being pasted. @param {TurnTo} turnTo */
async function frame(turnTo) {
  /** @type {any[]} */
  const scenarios = await call("scenarios");
  return [
    html("h1", "pbem"),
    html("p.lead", LEAD),
    gameList,
    membersRooms(scenarios),
    html("h2", "Play by post"),
    html(
      "section.game.joining",
      html(
        "p",
        "Give it an invitation, a link from a club, a report, a saved mail, a backup or an archive.",
      ),
      inTray(),
    ),
    html("h2", "Play the computer"),
    html("p", html("label", "Level ", level), " ", html("span.soft", LEVELS)),
    scenarios.map((scenario) => scenarioCard(scenario, turnTo)),
    carrier.askToKeep && html("p.small-print", STORAGE),
  ];
}

/** Orders first, the soonest deadline leading; then other tasks; then the last played. */
function byUrgency(/** @type {any} */ one, /** @type {any} */ other) {
  /** @param {any} game */
  const rank = (game) => [
    game.needs_orders ? 0 : game.task || game.trouble ? 1 : game.is_over ? 3 : 2,
    game.deadline ?? Number.MAX_SAFE_INTEGER,
    -(game.last_played ?? 0),
  ];
  const theirs = rank(other);
  return rank(one).reduce((found, value, index) => found || value - theirs[index], 0);
}

/** @param {any} game @param {TurnTo} turnTo */
function gameRow(game, turnTo) {
  const label = game.task ?? (game.is_over ? "Look back" : "Open");
  return html(
    "div.row",
    { role: "group", "aria-label": game.name },
    html(
      "div",
      html("h3", game.title, " ", html("small", game.id)),
      game.trouble ? html("p.trouble", game.trouble) : standing(game),
    ),
    game.is_over && rematchButton(game.name, game.club),
    !game.trouble &&
      button(label, () => busyWith(() => turnTo(game.name)), {
        class: game.task && "primary",
        "data-key": game.name,
      }),
    game.can_remove &&
      button("×", () => remove(game, turnTo), {
        class: "remove",
        title: "Remove",
        "aria-label": "Remove",
      }),
  );
}

/** @param {any} game */
function standing({ side, opponents, host, moment, score, deadline, deadline_text: due }) {
  const against = opponents.length
    ? ["against ", html("bdi", new Intl.ListFormat("en").format(opponents))]
    : ["hosted by ", html("bdi", host)];
  const points = score.map(
    (/** @type {[string, number]} */ [name, number]) =>
      `${name} ${String(number).replace("-", "−")}`,
  );
  return [
    html("p", side, ", ", against),
    html("p", [capitalised(moment), points.join(", ")].filter(Boolean).join(" · ")),
    due && html("p.deadline", due, inLocalTime(deadline)),
  ];
}

/** @param {any} game @param {TurnTo} turnTo */
async function remove(game, turnTo) {
  const loss =
    game.is_over || game.host === null
      ? "It cannot be brought back."
      : "Its keys go too. Without a backup, you could never play on.";
  if (
    (await ask(`Remove ${game.id ?? game.name}?`, loss, ["Keep it", "Remove it"])) !== "Remove it"
  )
    return;
  await busyWith(async () => {
    await call("remove", { game: game.name, shown: game.id ?? null });
    await turnTo();
  });
}

/** @param {any} scenario @param {TurnTo} turnTo */
function scenarioCard({ name, title, summary, sides, is_for_newcomers: isFirst }, turnTo) {
  /** @param {{id: string, name: string}} side @param {number} number */
  const playAs = (side, number) =>
    button(
      `Play as ${side.name}`,
      () =>
        busyWith(async () =>
          turnTo(await call("start", { scenario: name, side: side.id, level: level.value })),
        ),
      { class: `side${number} primary` },
    );
  return html(
    "section.game",
    { "aria-label": title },
    html(
      "div",
      html("h3", title, isFirst && html("span.first-game", "A good first game")),
      html("p", summary),
    ),
    html("p.buttons", sides.map(playAs)),
  );
}
