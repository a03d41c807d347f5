// The orders panel while play is stopped: each battle's result, marked by tapping its units.

import { callForGame } from "./api.js";
import { button, byId, html, keyed, prose } from "./dom.js";
import { draft } from "./draft.js";
import { saveReply } from "./files.js";
import { standing } from "./form.js";
import { busyWith } from "./notices.js";
import { remarksAt } from "./remarks.js";

const ANSWERS = {
  enter: "Enter this result",
  confirm: "Confirm their result",
  correct: "Send my corrections",
  insist: "Keep to my result",
  dice: "Leave it to the dice",
};
const USING_THE_MARKS = ["enter", "correct"];

export function battlesPage(ahead, sides) {
  const save = () => busyWith(async () => saveReply(await callForGame("battle_sheets")));
  return [
    html("p.ahead", prose(ahead.join(" "))),
    html("p.buttons", button("Save the sheets to print", save, { "data-key": "sheets" })),
    remarksAt([]),
    Object.entries(draft.form.fields).map((each) => battle(each, sides)),
  ];
}

function battle([name, { note, fields }], sides) {
  const { answer, ...fleets } = fields;
  const path = [name, "answer"];
  const choose = (word) => () => draft.set(path, draft.at(path) === word ? null : word);
  return html(
    "section.battle",
    { role: "group", "aria-label": name },
    html("h2", `${name}: ${note}`),
    board(name, fleets, sides),
    html("p.soft", "Tap a unit for each hit on it. One tap after it is destroyed starts it again."),
    html(
      "div.fleets",
      Object.entries(fleets).map(([side, units]) =>
        html(
          `div.side${sides.findIndex((each) => each.name === side)}`,
          html("h3", side),
          Object.entries(units.fields).map(([unit, line]) => unitLine([name, side, unit], line)),
        ),
      ),
    ),
    html(
      "p.buttons.answers",
      answer.names.map((word) =>
        button(ANSWERS[word], choose(word), {
          "aria-pressed": draft.at(path) === word,
          ...keyed(path, word),
        }),
      ),
      button("Clear my marks", () => draft.set([name], standing(draft.form.fields[name])), {
        ...keyed([name], "clear"),
      }),
    ),
    remarksAt([name]),
  );
}

/** The report's diagram, on which a unit can be tapped too. */
function board(name, fleets, sides) {
  const drawn = byId("report").querySelector(`[data-battle="${name}"] .diagram`)?.cloneNode(true);
  for (const figure of drawn?.querySelectorAll(".figure") ?? []) {
    const side = sides.find((_, index) => figure.classList.contains(`side${index}`)).name;
    const unit = figure.querySelector("title").textContent;
    const fields = fleets[side]?.fields[unit]?.fields;
    if (!fields) continue;
    const { hits, hull, hit } = harm([name, side, unit], fields);
    figure.classList.add("tappable", hits === hull ? "destroyed" : hits ? "harmed" : "whole");
    figure.addEventListener("click", hit);
  }
  return drawn;
}

/** A mark outweighs an answer that would ignore it. */
function mark(path, changes) {
  draft.change(() => {
    Object.assign(draft.at(path), changes);
    const given = draft.orders[path[0]];
    given.answer = draft.form.fields[path[0]].fields.answer.names.find((word) =>
      USING_THE_MARKS.includes(word),
    );
  });
}

function harm(path, { damage, lost }) {
  const now = draft.at(path);
  const hull = damage?.most ?? (lost ? 1 : 0);
  const hits = now.sunk || now.lost ? hull : (now.damage ?? 0);
  const hit = () => {
    if (lost) return mark(path, { lost: !now.lost });
    const next = hits === hull ? damage.default : hits + 1;
    mark(path, { sunk: next === hull, damage: next });
  };
  return { hits, hull, hit };
}

function unitLine(path, { note, fields }) {
  const { damage, sunk, lost, ...others } = fields;
  const now = draft.at(path);
  const { hits, hull, hit } = harm(path, fields);
  const state = hits === hull ? (sunk ? "sunk" : "lost") : hits > 0 && `${hits} of ${hull}`;
  const boxes = Array.from({ length: hull }, (_, box) => html(box < hits ? "i.filled" : "i"));
  const title = [html("b", path.at(-1)), html("span.note", note)];
  return html(
    "div.participant",
    { role: "group", "aria-label": path.at(-1) },
    hull
      ? button(
          [html("span.words", title), html("span.value", state), html("span.boxes", boxes)],
          hit,
          {
            class: hits === hull ? "destroyed" : null,
            "aria-label": `Hit ${path.at(-1)}`,
            ...keyed(path, "hit"),
          },
        )
      : html("span.words", title),
    html(
      "span.tallies",
      Object.entries(others).map(([key, field]) => tally(path, key, field, now[key])),
    ),
    // Until there is a result to differ from, the marks speak for themselves.
    draft.form.fields[path[0]].fields.answer.names.includes("correct") && remarksAt(path),
  );
}

function tally(path, key, field, value) {
  if (field.kind === "Flag") {
    const toggle = () => mark(path, { [key]: !value });
    return button(key, toggle, { "aria-pressed": value, ...keyed(path, key) });
  }
  const onchange = ({ target }) =>
    mark(path, { [key]: Math.max(0, Math.min(field.most, Math.trunc(Number(target.value)))) });
  const attributes = { type: "number", min: 0, max: field.most, value, onchange };
  return (
    field.most > 0 && html("label", key, html("input", { ...attributes, ...keyed(path, key) }))
  );
}
