// The list of all that can be ordered, each with its forecast, and the messages to other sides.

import { button, capitalised, counted, html, keyed } from "./dom.js";
import { draft } from "./draft.js";
import { fold } from "./fold.js";
import { own, spelled, standing } from "./form.js";
import { map } from "./map.js";
import { picker } from "./picker.js";
import { remarksAt } from "./remarks.js";
import { isChanged, selection } from "./selection.js";

const NAMES_TO_OFFER = 5;

export const faceOf = ({ name }) => html("span.face", { "data-face": name }, map.face(name));
export const titleOf = (unit) => (unit.path.length === 1 ? unit.name.toUpperCase() : unit.name);

export function rosterPage(state) {
  const rosters = selection.rosters.filter(
    (roster) => roster.units.length || roster.field.kind === "Groups",
  );
  return [remarksAt([]), rosters.map(rosterList), !state.solo && messages(state)];
}

function rosterList({ title, path, field, units, listed }) {
  const [shown, folded] = [true, false].map((wanted) =>
    units.filter((unit) => (listed && unit.listed) === wanted),
  );
  return html(
    "section.roster",
    title && html("h2", capitalised(title)),
    path && remarksAt(path),
    shown.map(unitRow),
    folded.length > 0 &&
      fold(
        title,
        counted(folded.length, `${shown.length ? "more " : ""}${field.noun}`),
        folded.map(unitRow),
      ),
    field?.kind === "Groups" &&
      Object.keys(draft.at(path)).length < field.most &&
      button(`+ New ${field.noun}`, () => found(field, path), {
        class: "add",
        ...keyed(path, "new"),
      }),
  );
}

function unitRow(unit) {
  if (unit.isGone) {
    const restore = () => draft.set(unit.path, standing(unit.field));
    return html(
      "div.unit.gone",
      html("s", unit.name),
      button("Restore", restore, keyed(unit.path)),
      remarksAt(unit.path),
    );
  }
  const value = draft.at(unit.path);
  const keys = Object.entries(unit.field.fields ?? {}).filter(
    ([, field]) => field.listed && !field.fields && !field.members,
  );
  const note = unit.path.length
    ? unit.field.note
    : capitalised(keys.map(([key]) => key).join(", "));
  return button(
    [
      faceOf(unit),
      html(
        "span.words",
        html("b", titleOf(unit)),
        unit.field.kind !== "Section" && html("span.value", spelled(unit.field, value)),
        unit.path.length > 0 &&
          isChanged(unit) &&
          html("span.tick", { title: "You have changed its orders" }, "✓"),
        note && html("span.note", note),
        unit.path.length > 0 && remarksAt(unit.path, { brief: true }),
      ),
    ],
    () => selection.select(unit.path),
    { class: "unit", "data-unit": unit.name, ...keyed(unit.path) },
  );
}

async function found(field, path) {
  const taken = { ...field.members, ...draft.at(path) };
  const numbered = [...Array(Object.keys(taken).length + NAMES_TO_OFFER).keys()].map(
    (number) => `${capitalised(field.noun)} ${number + 1}`,
  );
  const unused = numbered.filter((name) => !own(taken, name)).slice(0, NAMES_TO_OFFER);
  const name = await picker.pick(`Name the new ${field.noun}`, unused, { free: true });
  if (!name) return;
  if (!own(draft.at(path), name))
    draft.set([...path, name], standing(own(field.members, name) ?? field.new));
  selection.select([...path, name]);
}

export function messages({ sides, status }) {
  const others = sides.filter((side) => side.id !== status.side);
  const singly = others.filter((side) => others.length > 1 || side.id in draft.messages);
  const box = ({ id, name }) => {
    // Every key is saved, but all that is typed at one sitting is undone together.
    let hasTyped = false;
    const oninput = (event) => {
      const write = () => (draft.messages[id] = event.target.value);
      if (hasTyped) draft.amend(write);
      else draft.change(write, true);
      hasTyped = true;
    };
    const onblur = () => (hasTyped = false);
    const attributes = {
      rows: 2,
      maxlength: draft.longest_message,
      oninput,
      onblur,
      "data-key": `message ${id}`,
    };
    return html(
      "label.letter",
      `Message to ${name}`,
      html("textarea", attributes, draft.messages[id]),
    );
  };
  const everyone = { id: "all", name: others.length > 1 ? "every side" : others[0].name };
  return html(
    "section.roster",
    html("h2", "Messages"),
    remarksAt(["message"]),
    [everyone, ...singly].map(box),
  );
}
