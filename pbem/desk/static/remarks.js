// Problems and forecasts, each shown in the slot nearest to the order that it is about.

import { button, fill, html, prose } from "./dom.js";
import { draft } from "./draft.js";
import { own, startsWith } from "./form.js";

const LINES_IN_BRIEF = 2;

/** A slot. A `brief` one sums up a unit in the list, and so holds nothing to click. */
export function remarksAt(path, { brief = false } = {}) {
  return html(brief ? "span.remarks" : "div.remarks", {
    "data-path": JSON.stringify(path),
    "data-brief": brief,
  });
}

/** Each with its `tone`: a problem, a warning or a forecast. */
export const allRemarks = () => [
  ...draft.problems.map((problem) => ({ ...problem, tone: "problem" })),
  ...draft.forecast.map((line) => ({ ...line, tone: line.warning ? "warning" : "forecast" })),
];

/** Slots are filled in place, so that a check never disturbs the control in use. */
export function showRemarks(panel, belongs) {
  const slots = [...panel.querySelectorAll(".remarks")].map((element) => ({
    element,
    path: JSON.parse(element.dataset.path),
    remarks: [],
  }));
  const isInATill = (remark) => panel.querySelector(".till") && "total" in (remark.figures ?? {});
  const deepestFirst = slots.toSorted((one, other) => other.path.length - one.path.length);
  for (const remark of allRemarks().filter((each) => belongs(each) && !isInATill(each))) {
    deepestFirst.find((slot) => startsWith(remark.path, slot.path))?.remarks.push(remark);
  }
  for (const { element, remarks } of slots) {
    const shown = JSON.stringify(remarks);
    if (element.dataset.shown === shown) continue;
    element.dataset.shown = shown;
    fill(element, "brief" in element.dataset ? inBrief(remarks) : remarks.map(inFull));
  }
}

function inBrief(remarks) {
  const gravest = ["problem", "warning", "forecast"].flatMap((tone) =>
    remarks.filter((each) => each.tone === tone),
  );
  const shown = remarks.filter((each) => gravest.slice(0, LINES_IN_BRIEF).includes(each));
  return shown.map((remark) => html(`span.${remark.tone}`, remark.text.replaceAll("`", "")));
}

export function inFull(remark) {
  return html(`p.${remark.tone}`, prose(remark.text), remark.fix && remedy(remark.fix));
}

function remedy({ label, path, value }) {
  const disbands = value === null && path.slice(0, -1).reduce(fieldUnder, draft.form).members;
  const mend = () => (disbands ? draft.disband(path) : draft.set(path, structuredClone(value)));
  return button(label, mend, { class: "remedy", "data-key": label });
}

const fieldUnder = (field, key) => own(field.members ?? field.fields, key) ?? field.new;
