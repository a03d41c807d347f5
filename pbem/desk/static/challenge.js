// @ts-check
// Posting a challenge, reading one before taking it, and asking for a rematch.

import { call } from "./api.js";
import { button, fill, html } from "./dom.js";
import { ask, busyWith, complain, notify } from "./notices.js";
import { act, isMemberOf, rooms } from "./rooms.js";

const PACES = ["1 day", "2 days", "3 days", "1 week", "2 weeks"];
const KINDS = {
  private: "Private",
  published: "Published in the library",
  rated: "Rated, and published",
};

/** @param {[string, string][]} choices @param {string} [chosen] */
const options = (choices, chosen) =>
  choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label));

/** @param {[string, string][]} choices @param {string} [chosen] @returns {HTMLSelectElement} */
const select = (choices, chosen) => html("select", options(choices, chosen));

/** @param {string} label @param {HTMLElement} control */
function field(label, control) {
  control.ariaLabel = label;
  return html("label.field", html("span", label), control);
}

/** @param {string[]} terms */
const termList = (terms) => terms.map((term) => html("li", term));

/** Go to a seat that the player's own click has just given them. @param {string} [game] */
function sitDown(game) {
  if (game) location.hash = encodeURIComponent(game);
}

/** @param {string} club @param {any[]} scenarios @param {string} [opponent] */
export async function postChallenge(club, scenarios, opponent) {
  const { content, read } = challengeForm(rooms.get(club)?.shown, scenarios, opponent);
  // After a refusal the form comes back as it was filled in.
  const trouble = html("p.alert", { role: "alert", hidden: true });
  while ((await ask("Post a challenge", [content, trouble], ["Cancel", "Post it"])) === "Post it") {
    const isPosted = await busyWith(async () => {
      try {
        await act(club, await call("challenge_errand", { club, wish: read() }));
        return true;
      } catch (error) {
        Object.assign(trouble, {
          textContent: /** @type {Error} */ (error).message,
          hidden: false,
        });
      }
    });
    if (isPosted) return;
  }
}

/** @param {any} room @param {any[]} scenarios @param {string} [opponent] */
function challengeForm(room, scenarios, opponent) {
  /** @type {{name: string, is_operator: boolean}[]} */
  const members = room.members;
  /** @type {[string, string][]} */
  const others = members.filter(({ name }) => name !== room.name).map(({ name }) => [name, name]);
  const scenario = select(scenarios.map(({ name, title }) => [name, title]));
  const [side, opponents, terms] = [select([]), html("div"), html("ul.terms")];
  const pace = select([...PACES.map(aTurn), ["", "No deadline"]], "3 days");
  const kind = select(Object.entries(KINDS));
  const boxes = () =>
    /** @type {HTMLSelectElement[]} */ ([...opponents.querySelectorAll("select")]);

  function read() {
    const to = boxes().flatMap(({ value }) => value || []);
    const players = to.length < boxes().length ? null : [room.name, ...to];
    const hasOperator = members.some(
      (each) => each.is_operator && (players?.includes(each.name) ?? true),
    );
    const rated = kind.value === "rated";
    return {
      scenario: scenario.value,
      side: side.value || null,
      deadline: pace.value || null,
      rated,
      published: kind.value !== "private",
      to,
      admits_operator: hasOperator && !rated,
    };
  }

  function showSides() {
    /** @type {{id: string, name: string}[]} */
    const sides = scenarios[scenario.selectedIndex].sides;
    const chosen = boxes().length ? boxes().map(({ value }) => value) : [opponent];
    fill(side, options([["", "By lot"], ...sides.map(asChoice)]));
    const box = (/** @type {unknown} */ _, /** @type {number} */ number) =>
      field(
        sides.length > 2 ? `Player ${number + 2}` : "Opponent",
        select([["", "Any member"], ...others], chosen[number]),
      );
    fill(opponents, sides.slice(1).map(box));
  }

  const showTerms = () =>
    call("challenge_terms", { wish: read() }).then((said) => fill(terms, termList(said)), complain);
  scenario.addEventListener("change", showSides);
  showSides();
  showTerms();
  const content = html(
    "div",
    { onchange: showTerms },
    field("Scenario", scenario),
    field("Your side", side),
    opponents,
    field("Pace", pace),
    field("The result", kind),
    terms,
  );
  return { content, read };
}

/** @param {string} pace @returns {[string, string]} */
const aTurn = (pace) => [pace, `${pace} a turn`];

/** @param {{id: string, name: string}} side @returns {[string, string]} */
const asChoice = ({ id, name }) => [id, name];

/** Its full terms, and whatever the member can do about it. @param {string} club @param {any} card @param {string} [summary] */
export async function readChallenge(club, card, summary) {
  /** @type {[string | null, string][]} */
  const choices = card.choices;
  const side = select(choices.map(([id, name]) => [id ?? "", name]));
  const content = [
    summary && html("p.soft", summary),
    html("p", card.who),
    choices.length === 1 && html("p", "You would play ", html("b", choices[0][1]), "."),
    choices.length > 1 && field("Your side", side),
    html("ul.terms", termList(card.terms)),
  ];
  const answers = ["Close", card.way_out, choices.length > 0 && "Take it"].filter(Boolean);
  const answer = await ask(card.title, content, answers);
  if (answer === card.way_out) await withdraw(club, card);
  if (answer !== "Take it") return;
  const values = { club, challenge: card.challenge, side: side.value || null };
  sitDown(await busyWith(async () => act(club, await call("take_errand", values))));
}

/** @param {string} club @param {any} card */
export const withdraw = (club, card) =>
  busyWith(async () =>
    act(club, await call("withdraw_errand", { club, challenge: card.challenge.id })),
  );

/** For a finished game, if its player is a member of its club. @param {string} game @param {string | null} club */
export function rematchButton(game, club) {
  if (!(club && isMemberOf(club))) return null;
  async function askForIt() {
    const seat = await act(/** @type {string} */ (club), await call("rematch_errand", { game }));
    if (!seat) notify("You have asked for a rematch. It is under Games.");
    return seat;
  }
  return button("Rematch", async () => sitDown(await busyWith(askForIt)), {
    title: "The same terms, with sides swapped",
    "data-key": `rematch ${game}`,
  });
}
