// Draws, pauses, holidays and claims: making an offer, and answering one.

import { button, counted, html } from "./dom.js";
import { ask } from "./notices.js";
import { doThenRefresh } from "./post.js";

const TITLE = "Propose";
const FOR_THE_ABSENT = {
  claim: (side) => `${side} forfeits`,
  computer: (side) => `The computer takes ${side}`,
  newcomer: (side) => `A newcomer is invited to take ${side}`,
};

const negotiate = (status, deed, detail, seen = null) =>
  doThenRefresh("negotiate", { shown: status.game, deed, detail, seen });

/** A row for each offer that stands, and for each side that can be claimed against. */
export function offerRows(state) {
  const { status, sides } = state;
  const { offers, absent } = status.negotiations;
  const row = ({ motion, text, is_ours: isOurs }) => {
    const answer = (label, deed) =>
      button(label, () => negotiate(status, deed, motion, text), {
        "data-key": `${deed} ${motion}`,
      });
    const accept = async () => {
      const answers = ["Play on", "Agree the draw"];
      const isSure =
        motion !== "draw" ||
        (await ask("Agree a draw?", "Once all agree, the game ends.", answers)) === answers[1];
      if (isSure) await negotiate(status, "accept", motion, text);
    };
    return html(
      "div.offer",
      html("p", text),
      isOurs
        ? answer("Withdraw", "withdraw")
        : [
            button("Accept", accept, { "data-key": `accept ${motion}` }),
            answer("Decline", "decline"),
          ],
    );
  };
  const isInHand = offers.some(({ motion }) => motion in FOR_THE_ABSENT);
  return [
    offers.map(row),
    !isInHand &&
      absent.map((side) =>
        html(
          "div.offer",
          html("p", `${nameOf(sides, side)} has stopped sending orders.`),
          button("Go on without them…", () => propose(state), { "data-key": `absent ${side}` }),
        ),
      ),
  ];
}

const nameOf = (sides, id) => sides.find((side) => side.id === id).name;

export async function propose({ status, sides }) {
  const {
    closed,
    absent,
    holiday_left: daysLeft,
    has_deadlines: hasDeadlines,
  } = status.negotiations;
  if (closed) return ask(TITLE, closed, ["Close"]);
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString().slice(0, 10);
  const date = (label) => html("input", { type: "date", min: tomorrow, "aria-label": label });
  const choices = [
    ...absent.flatMap((side) =>
      Object.entries(FOR_THE_ABSENT).map(([deed, words]) => ({
        deed,
        side,
        label: words(nameOf(sides, side)),
        note: deed !== "claim" && "The game then counts for no ladder.",
      })),
    ),
    { deed: "draw", label: "A draw", note: "It stands through the next exchange too." },
    {
      deed: "pause",
      label: "A pause",
      field: date("The day on which the pause ends"),
      note: "The clock stops until that day. Turns for which everyone is in are still played.",
    },
    hasDeadlines && { deed: "deadline", label: "A later deadline", field: moment() },
    daysLeft > 0 && {
      deed: "holiday",
      label: "Take a holiday",
      field: html("input", {
        type: "number",
        min: 1,
        max: daysLeft,
        placeholder: "days",
        "aria-label": "Days",
      }),
      note: `It needs nobody's consent. You have ${counted(daysLeft, "day")} left.`,
    },
  ].filter(Boolean);
  let chosen;
  const choose = (choice) => {
    chosen = choice;
    for (const { field } of choices) if (field) field.required = field === choice.field;
  };
  const option = (choice) => {
    const radio = html("input", { type: "radio", name: "proposal", required: true });
    radio.addEventListener("change", () => choose(choice));
    choice.field?.addEventListener("input", () => radio.click());
    return html(
      "div",
      html("label", radio, choice.label),
      choice.field,
      choice.note && html("small", choice.note),
    );
  };
  const answers = ["Cancel", "Send"];
  if ((await ask(TITLE, html("div.proposals", choices.map(option)), answers)) !== answers[1])
    return;
  await negotiate(status, chosen.deed, chosen.side ?? asMoment(chosen.field));
}

const moment = () =>
  html("input", { type: "datetime-local", "aria-label": "The new deadline, in your own time" });

/** The player's own midnight or hour, and not that of the game's time zone. */
function asMoment(field) {
  if (!field || field.type === "number") return field?.value ?? "";
  return new Date(field.type === "date" ? `${field.value}T00:00` : field.value).toISOString();
}
