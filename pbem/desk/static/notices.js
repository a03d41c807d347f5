// What the desk says unasked, and the questions that must be answered before it goes on.

import { button, byId, html, prose } from "./dom.js";

// On a phone they go below the tabs, wherever the masthead has pushed those.
new ResizeObserver(() => {
  const { bottom } = byId("tabs").getBoundingClientRect();
  byId("notices").style.setProperty("--tabs-end", `${bottom}px`);
}).observe(byId("masthead"));

/** Trouble stays until the next thing is tried or, if it `lasts`, until it is dismissed. */
export function notify(text, isTrouble = false, lasts = false) {
  const notices = byId("notices");
  [...notices.children].find((each) => each.dataset.text === text)?.remove();
  const notice = html(
    isTrouble ? "div.notice.trouble" : "div.notice",
    { "data-text": text, "data-lasts": lasts, onanimationend: () => notice.remove() },
    html("p", prose(text)),
    button("×", () => notice.remove(), { "aria-label": "Dismiss" }),
  );
  notices.append(notice);
}

export const complain = (error) => notify(error.message, true);

/** Say what came of some letters, but for what the page shows as an alert already. */
export function tell(remarks, lasts = true) {
  const alerts = [...document.querySelectorAll("#table:not([hidden]) #alerts p")];
  for (const { text, is_trouble: isTrouble } of remarks)
    if (!alerts.some((alert) => text.includes(alert.textContent)))
      notify(text, isTrouble, isTrouble && lasts);
}

export function clearNotices() {
  byId("notices").replaceChildren();
}

/**
 * Resolves to the label of the answer chosen. Escape chooses the first. Any other waits until the
 * required fields are filled in.
 */
export function ask(title, text, answers) {
  return new Promise((resolve) => {
    const choose = (answer) => {
      const required = [...dialog.querySelectorAll("[required]")];
      if (answer === answers[0] || required.every((field) => field.reportValidity()))
        dialog.close(answer);
    };
    const dialog = html(
      "dialog.question",
      { "aria-label": title },
      html("h2", title),
      typeof text === "string" ? html("p", text) : text,
      html(
        "p.buttons",
        answers.map((answer) => button(answer, () => choose(answer))),
      ),
    );
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue || answers[0]);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** Resolves once nothing slow is running. */
export async function idle() {
  while (document.body.ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve, 50));
}

/** Run something slow, with the page marked busy. A second call meanwhile is ignored. */
export async function busyWith(work) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  // A complaint about the last try would be taken for the answer to this one.
  for (const notice of document.querySelectorAll(".notice.trouble:not([data-lasts])"))
    notice.remove();
  try {
    return await work();
  } catch (error) {
    complain(error);
  } finally {
    document.body.ariaBusy = "false";
  }
}
