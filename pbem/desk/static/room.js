// @ts-check
// The members' room on the home page: one for each club that this device is a member of.

import { postChallenge, readChallenge, withdraw } from "./challenge.js";
import { button, counted, fill, html } from "./dom.js";
import { followLink } from "./intake.js";
import { chooseMail, showPersonalLink } from "./membership.js";
import { roomEvents, rooms } from "./rooms.js";

/** It keeps itself up to date. @param {any[]} scenarios */
export function membersRooms(scenarios) {
  const place = html("div");
  /** The clubs whose lists of members are unfolded. @type {Set<string>} */
  const unfolded = new Set();
  const draw = () =>
    fill(
      place,
      [...rooms].map(([club, room]) => room.shown && oneRoom(club, room, scenarios, unfolded)),
    );
  roomEvents.addEventListener("change", draw);
  draw();
  return place;
}

/** @param {string} club @param {import("./rooms.js").Room} room @param {any[]} scenarios @param {Set<string>} unfolded */
function oneRoom(club, { shown, doubts, trouble }, scenarios, unfolded) {
  const section = (/** @type {any[]} */ ...content) =>
    html(
      "section.kept.room",
      { "aria-label": "Members' room" },
      html("h2", "Members' room ", html("small", new URL(club).host)),
      content,
    );
  if (shown.closed) return section(html("p.trouble", shown.closed));
  /** @type {any[]} */
  const cards = shown.cards.toSorted(
    (/** @type {any} */ one, /** @type {any} */ other) => other.is_for_me - one.is_for_me,
  );
  const keyed = (/** @type {string} */ name) => ({ "data-key": `${name} ${club}` });
  const onToggle = (/** @type {any} */ { target }) =>
    target.open ? unfolded.add(club) : unfolded.delete(club);
  const challenge = (/** @type {string | undefined} */ name) =>
    postChallenge(club, scenarios, name);
  return section(
    trouble && html("p.trouble", trouble),
    doubts.map(({ text, link }) =>
      html(
        "div.row",
        html("div", html("p.trouble", text)),
        button("Read its terms", () => followLink(link), keyed(link)),
      ),
    ),
    cards.map((card) => challengeRow(club, card, scenarios)),
    !cards.length &&
      html(
        "div.row",
        html("p", "No challenge is open. Post one, and the game makes itself when it is taken."),
      ),
    html(
      "p.buttons",
      button("Post a challenge", () => challenge(undefined), {
        class: "primary",
        ...keyed("post"),
      }),
      button("My personal link", () => showPersonalLink(club), keyed("link")),
      button("Mail me the news", () => chooseMail(club), keyed("mail")),
      libraryLink(club, "", "Library"),
      libraryLink(club, "ladder.html", "Ladder"),
    ),
    html(
      "details",
      { open: unfolded.has(club), ontoggle: onToggle },
      html(
        "summary",
        "You are ",
        html("bdi", shown.name),
        `, one of ${counted(shown.members.length, "member")}`,
      ),
      shown.members.map((/** @type {any} */ { id, name, is_operator: isOperator }) =>
        html(
          "div.row.member",
          { role: "group", "aria-label": name },
          html(
            "div",
            libraryLink(club, `members/${encodeURIComponent(id)}.html`, html("bdi", name)),
            isOperator && html("small", " runs the club"),
          ),
          name !== shown.name && button("Challenge", () => challenge(name), keyed(id)),
        ),
      ),
    ),
  );
}

/** @param {string} club @param {string} path @param {string | HTMLElement} label */
const libraryLink = (club, path, label) =>
  html("a", { href: `${club}/library/${path}`, target: "_blank", rel: "noreferrer" }, label);

/** @param {string} club @param {any} card @param {any[]} scenarios */
function challengeRow(club, card, scenarios) {
  const { id, proposal, state } = card.challenge;
  const summary = scenarios.find(({ name }) => name === proposal.scenario)?.summary;
  const label = card.is_for_me ? "Answer…" : card.choices.length ? "Take…" : "Terms";
  return html(
    state === "ended" ? "div.row.ended" : "div.row",
    { role: "group", "aria-label": card.title },
    html("div", html("h3", card.title), html("p", card.who), html("p", card.brief)),
    card.way_out === "Withdraw" &&
      button("Withdraw", () => withdraw(club, card), { "data-key": `withdraw ${id}` }),
    state !== "ended" &&
      button(label, () => readChallenge(club, card, summary), {
        class: card.is_for_me && "primary",
        "data-key": `read ${id}`,
      }),
  );
}
