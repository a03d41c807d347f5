// The rulebook, which opens over the desk at the rule that was asked for.

import { callForGame, parseRendered } from "./api.js";
import { button, html, setRulePrefixes } from "./dom.js";

let book, dialog;

export async function loadRules() {
  book = parseRendered(await callForGame("rules")).querySelector("article");
  setRulePrefixes([...book.querySelectorAll("strong[id]")].map((rule) => rule.id.split("-")[0]));
  for (const link of book.querySelectorAll("a[href]")) {
    const target = link.getAttribute("href");
    if (target.startsWith("#")) link.dataset.rule = target.slice(1);
    else if (target.startsWith("https://"))
      Object.assign(link, { target: "_blank", rel: "noreferrer" });
    else link.replaceWith(...link.childNodes);
  }
  // The book's headings must not take the ids of the page's own parts.
  for (const anchor of book.querySelectorAll("[id]")) {
    anchor.dataset.anchor = anchor.id;
    anchor.removeAttribute("id");
  }
  dialog?.remove();
  const close = button("Close", () => dialog.close(), { class: "close" });
  const onclick = (event) => event.target === dialog && dialog.close();
  dialog = html("dialog.book", { "aria-label": "Rulebook", onclick }, close, book);
  document.body.append(dialog);
}

const anchored = (name) => book.querySelector(`[data-anchor="${CSS.escape(name)}"]`);

/** The words of the first paragraph under a heading. */
export const firstParagraph = (heading) => anchored(heading)?.nextElementSibling?.textContent;

function openAt(name) {
  if (!dialog.open) dialog.showModal();
  book.querySelector(".sought")?.classList.remove("sought");
  const anchor = anchored(name);
  anchor?.closest("li, p, tr")?.classList.add("sought");
  (anchor ?? book).scrollIntoView({ block: anchor?.matches("strong, span") ? "center" : "start" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-rule]");
  if (!link) return;
  event.preventDefault();
  openAt(link.dataset.rule);
});
