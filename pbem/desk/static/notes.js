// The player's private notes: their tab in the panel, and the box in which one is written.

import { callForGame } from "./api.js";
import { button, byId, fill, html } from "./dom.js";
import { map } from "./map.js";
import { ask, busyWith, idle } from "./notices.js";

const LONGEST_SUBJECT = 60;
const [CANCEL, SAVE, DELETE] = ["Cancel", "Save", "Delete"];

/** Announces "changed" with each new list, and "saved" when the seat has a newer one. */
export const notes = Object.assign(new EventTarget(), { all: [] });
let showOnChart;

/** `show` is called with a note that is to be found on the chart. */
export function showNotes(all, show) {
  showOnChart = show;
  // To replace a button between its press and its release would lose the click.
  if (JSON.stringify(all) === JSON.stringify(notes.all) && byId("notes").firstChild) return;
  notes.all = all;
  drawList();
  notes.dispatchEvent(new Event("changed"));
}

function drawList() {
  fill(
    byId("notes"),
    html(
      "p.soft",
      "Only you see these, and they last from turn to turn. To pin one, click a place or a counter on the chart.",
    ),
    html(
      "p.buttons",
      button("+ New note", () => editNote(null), { class: "add", "data-key": "new" }),
    ),
    html("ul", notes.all.map(card)),
  );
}

function card(note, number) {
  const isOnChart = map.hasSpotFor(note.pin);
  return html(
    "li",
    note.about &&
      html("h3", note.pin, !isOnChart && html("small.soft", " · not on this turn's chart")),
    html("p", note.text),
    html(
      "span.segments",
      isOnChart && button("Show", () => showOnChart(note), { "data-key": `show ${number}` }),
      button("Edit", () => editNote(note), { "data-key": `edit ${number}` }),
    ),
  );
}

/** With no `note` it is a new one. What was typed stays in the box until it has been saved. */
export async function editNote(note, about = note?.about) {
  const names = new Set(map.plot?.spots.map((spot) => spot.name));
  const subject = html("input", { list: "subjects", maxlength: LONGEST_SUBJECT, value: about });
  const text = html("textarea", { rows: 6, autofocus: true }, note?.text);
  const trouble = html("p.trouble", { role: "alert" });
  const fields = [
    html("label.letter", "Place or contact, if any", subject),
    html(
      "datalist",
      { id: "subjects" },
      [...names].map((value) => html("option", { value })),
    ),
    html("label.letter", html("span", "Your words"), text),
    trouble,
  ];
  const old = note && { about: note.about, text: note.text };
  const answers = note ? [CANCEL, SAVE, DELETE] : [CANCEL, SAVE];
  do {
    const answer = await ask("Private note", html("div.note-box", fields), answers);
    if (answer === CANCEL) return;
    const typed = answer === SAVE ? { about: subject.value, text: text.value } : null;
    await idle();
    trouble.textContent = await busyWith(() =>
      callForGame("change_note", { old, new: typed }).then(
        () => "",
        (error) => error.message,
      ),
    );
  } while (trouble.textContent);
  notes.dispatchEvent(new Event("saved"));
}

map.addEventListener("shown", drawList);
