// Before a game is on the table: the list of scenarios, or the invitation to answer.

import { get, post } from "./api.js";
import { button, byId, fill, html } from "./dom.js";
import { busyWith } from "./notices.js";
import { inTray } from "./post.js";

function show(title, lead, ...content) {
  byId("table").hidden = true;
  byId("lobby").hidden = false;
  document.title = "pbem";
  fill(byId("lobby"), html("p.kicker", "pbem"), html("h1", title), html("p.lead", lead), content);
}

/** `onChosen` is awaited once a game is on the desk. */
export async function showGames(onChosen) {
  const choose = (scenario, side) => () =>
    busyWith(async () => (await post("games", { scenario, side }), onChosen()));
  const card = ({ name, title, summary, sides, in_progress: game, is_for_newcomers: isFirst }) =>
    html(
      "section.game",
      { "aria-label": title },
      html(
        "div",
        html("h2", title, isFirst && html("span.first-game", "A good first game")),
        html("p", summary),
      ),
      html(
        "p.buttons",
        game &&
          button(`Resume as ${sides.find((side) => side.id === game.side).name}`, choose(name), {
            class: "primary",
          }),
        sides.map((side, number) =>
          button(`${game ? "New game" : "Play"} as ${side.name}`, choose(name, side.id), {
            class: `side${number} ${game ? "" : "primary"}`,
          }),
        ),
      ),
    );
  const lead =
    "You see only what your side could know, and so does the computer. Your game is saved as you go.";
  show("Choose a battle", lead, (await get("games")).map(card));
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
