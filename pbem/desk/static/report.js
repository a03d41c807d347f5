// One report: its words in the panel, and its charts on the table.

import { callForGame, parseRendered } from "./api.js";
import { button, byId, fill, html, prose, ruleLink } from "./dom.js";
import { map } from "./map.js";
import { firstParagraph } from "./rules.js";

/** Show a report, and return it. `turnTo` is called with another exchange to show. */
export async function showReport(state, exchange, turnTo) {
  const report = await callForGame("report", { exchange });
  const page = parseRendered(report.markup);
  const article = page.querySelector("article");
  linkRules(article);
  map.setCharts(page, report.plots, state.status.side);
  // The rulebook speaks of its own scenario, whose length and aims another may not share.
  const aim = state.is_installed && exchange === state.reports[0] && firstParagraph("how-to-win");
  if (aim) {
    const more = ruleLink("how-to-win", "More in the rules");
    article
      .querySelector(".news")
      .after(html("div.hint.aim", html("b", "How to win. "), prose(aim), " ", more));
  }
  fill(
    byId("report"),
    state.reports.length > 1 && leaves(state.reports, exchange, turnTo),
    article,
  );
  byId("report").scrollTop = 0;
  return report;
}

function leaves(held, exchange, turnTo) {
  const at = held.indexOf(exchange);
  const leaf = (label, to) =>
    button(label, () => turnTo(to), { disabled: to === undefined, "data-key": label });
  return html(
    "div.bar",
    leaf("Earlier", held[at - 1]),
    html("span.soft", `Report for exchange ${exchange}`),
    leaf("Later", held[at + 1]),
  );
}

/** A player's own words are left as they were written. */
function linkRules(article) {
  for (const element of article.querySelectorAll(
    ".rule, .text, .ahead, .story, .score-note, td, .alert li, .setbacks li",
  )) {
    if (!element.children.length) fill(element, prose(element.textContent));
  }
}
