// What the desk says unasked, and the questions that must be answered before it goes on.

import { button, byId, html, prose } from "./dom.js";

export function notify(text, isTrouble = false) {
  const notices = byId("notices");
  [...notices.children].find((each) => each.dataset.text === text)?.remove();
  const notice = html(
    isTrouble ? "div.notice.trouble" : "div.notice",
    { "data-text": text, onanimationend: () => notice.remove() },
    html("p", prose(text)),
    button("×", () => notice.remove(), { "aria-label": "Dismiss" }),
  );
  notices.append(notice);
}

export const complain = (error) => notify(error.message, true);

export function clearNotices() {
  byId("notices").replaceChildren();
}

/** Resolves to the label of the answer chosen. Escape chooses the first. */
export function ask(title, text, answers) {
  return new Promise((resolve) => {
    const dialog = html(
      "dialog.question",
      { "aria-label": title },
      html("h2", title),
      typeof text === "string" ? html("p", text) : text,
      html(
        "p.buttons",
        answers.map((answer) => button(answer, () => dialog.close(answer))),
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
  for (const notice of document.querySelectorAll(".notice.trouble")) notice.remove();
  try {
    return await work();
  } catch (error) {
    complain(error);
  } finally {
    document.body.ariaBusy = "false";
  }
}
