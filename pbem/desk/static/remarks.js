// Problems and forecasts, each shown in the slot nearest to the order that it is about.

import { button, fill, html, prose } from "./dom.js";
import { draft } from "./draft.js";
import { own, spelled, startsWith } from "./form.js";

const LINES_IN_BRIEF = 2;

/** A slot. A `brief` one sums up a unit in the list, and so holds nothing to click. */
export function remarksAt(path, { brief = false } = {}) {
  return html(brief ? "span.remarks" : "div.remarks", {
    "data-path": JSON.stringify(path),
    "data-brief": brief,
  });
}

/** Slots are filled in place, so that a check never disturbs the control in use. */
export function showRemarks(panel, belongs) {
  const slots = [...panel.querySelectorAll(".remarks")].map((element) => ({
    element,
    path: JSON.parse(element.dataset.path),
    remarks: [],
  }));
  const deepestFirst = slots.toSorted((one, other) => other.path.length - one.path.length);
  const problems = draft.problems.map((problem) => ({ ...problem, tone: "problem" }));
  const forecast = draft.forecast.map((line) => ({
    ...line,
    tone: line.warning ? "warning" : "forecast",
  }));
  for (const remark of [...problems, ...forecast].filter(belongs)) {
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

function inFull(remark) {
  return html(`p.${remark.tone}`, prose(remark.text), remark.remedies?.map(remedy));
}

function remedy({ path, value }) {
  const field = path.reduce(fieldUnder, draft.form);
  const label = `Set ${path.at(-1)}: ${spelled(field, value)}`;
  return button(label, () => draft.set(path, structuredClone(value)), {
    class: "remedy",
    "data-key": label,
  });
}

const fieldUnder = (field, key) => own(field.members ?? field.fields, key) ?? field.new;
