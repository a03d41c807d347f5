// Before a game is on the table: the list of scenarios, or the invitation to answer.

import { get, post } from "./api.js";
import { button, byId, counted, fill, html } from "./dom.js";
import { busyWith } from "./notices.js";
import { inTray } from "./post.js";

const GAMES_AT_HAND = 3;

function show(title, lead, ...content) {
  byId("table").hidden = true;
  byId("lobby").hidden = false;
  document.title = "pbem";
  fill(byId("lobby"), html("p.kicker", "pbem"), html("h1", title), html("p.lead", lead), content);
}

/** `onChosen` is awaited once a game is on the desk. */
export async function showGames(onChosen) {
  const { scenarios, kept } = await get("games");
  const choose = (route, choice) => () =>
    busyWith(async () => (await post(route, choice), onChosen()));
  const lead =
    "You see only what your side could know, and so does the computer. Your game is saved as you go.";
  const rows = kept.map((game) => keptRow(game, choose));
  show(
    "Choose a battle",
    lead,
    rows.length > 0 &&
      html(
        "section.kept",
        { "aria-label": "Your games" },
        rows.slice(0, GAMES_AT_HAND),
        rows.length > GAMES_AT_HAND &&
          html(
            "details",
            html("summary", counted(rows.length - GAMES_AT_HAND, "earlier game")),
            rows.slice(GAMES_AT_HAND),
          ),
      ),
    scenarios.map((scenario) => scenarioCard(scenario, choose)),
  );
}

function keptRow({ name, title, side, moment, is_over: isOver }, choose) {
  return html(
    "p",
    { role: "group", "aria-label": name },
    html("span", html("b", title), ` as ${side} · ${isOver ? "finished" : moment}`),
    button(isOver ? "Look back" : "Resume", choose("resume", { game: name })),
  );
}

function scenarioCard({ name, title, summary, sides, is_for_newcomers: isFirst }, choose) {
  const playAs = (side, number) =>
    button(`Play as ${side.name}`, choose("games", { scenario: name, side: side.id }), {
      class: `side${number} primary`,
    });
  return html(
    "section.game",
    { "aria-label": title },
    html(
      "div",
      html("h2", title, isFirst && html("span.first-game", "A good first game")),
      html("p", summary),
    ),
    html("p.buttons", sides.map(playAs)),
  );
}

export function showJoining(folder, onJoined) {
  const name = html("input", {
    type: "text",
    id: "player-name",
    maxlength: 60,
    autocomplete: "name",
  });
  show(
    "Join a game",
    `Your keys and reports will be kept in ${folder}. You will see the game's terms before you send your answer.`,
    html(
      "section.game.joining",
      html("label.letter", "First, your name, as the host and the other players will see it", name),
      html("p", "Then the invitation that the host sent you"),
      inTray((files) => join(files, onJoined), "Join with"),
    ),
  );
}

export const join = ([invitation], onJoined) =>
  busyWith(async () => {
    await post(`join?${new URLSearchParams({ name: byId("player-name").value })}`, invitation);
    await onJoined();
  });
