// What must not be missed, above the next step on every tab, until it is dealt with.

import { offerRows } from "./agreements.js";
import { callForGame } from "./api.js";
import { button, byId, counted, fill, html } from "./dom.js";
import { ask, busyWith } from "./notices.js";
import { doThenRefresh } from "./post.js";

const strip = html("div", { id: "alerts", role: "group", "aria-label": "Needs your attention" });
byId("next").before(strip);
const NEWS_IN_SIGHT = 3;
let drawnFrom;

export function showAlerts({ state, tab }, deeds) {
  const { status, post } = state;
  const [alerts, troubles] = post ? [status.alerts, status.mail_trouble] : [[], []];
  const files = post && tab !== "post" ? post.for_others.length : 0;
  // To replace a button between a press and its release would lose the click.
  const facts = JSON.stringify([status.game, status.negotiations, alerts, troubles, files]);
  if (facts === drawnFrom) return;
  drawnFrom = facts;
  const news = alerts.filter(({ key }) => key).reverse();
  const older = news.splice(NEWS_IN_SIGHT);
  fill(
    strip,
    alerts.filter(({ key }) => !key).map(alertRow),
    troubles.map((text) => html("div.refusal", html("p", text))),
    post && offerRows(state),
    files > 0 &&
      html(
        "div",
        html("p", `You have ${counted(files, "file")} still to send to the other players.`),
        button("Show", () => deeds.turnTo("post"), { "data-key": "files" }),
      ),
    news.map(alertRow),
    older.length > 0 &&
      html("details", html("summary", `${older.length} more`), older.map(alertRow)),
  );
}

function alertRow({ text, key, unsealed_in: exchange }) {
  return html(
    key ? "div" : "div.refusal",
    html("p", text),
    exchange && button("Show", () => showUnsealed(exchange), { "data-key": `show ${key}` }),
    key && button("Noted", () => doThenRefresh("dismiss", { key }), { "data-key": key }),
  );
}

async function showUnsealed(exchange) {
  const text = await busyWith(() => callForGame("unsealed_form", { exchange }));
  if (text === undefined) return;
  const content = text ? html("pre", { tabindex: 0 }, text) : "The copy is no longer there.";
  await ask(`Your unsealed orders for exchange ${exchange}`, content, ["Close"]);
}
