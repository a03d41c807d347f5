// The post panel: what there is to send, a place for what has come, and the seat's backup.

import { callForGame, carrier } from "./api.js";
import { visitNow } from "./club.js";
import { button, byId, fill, html } from "./dom.js";
import { save, saveReply, sharing } from "./files.js";
import { inTray } from "./intake.js";
import { chooseMail, showPersonalLink } from "./membership.js";
import { ask, busyWith, complain, notify, tell } from "./notices.js";

const BOXED = "Nobody can read it, not even the host, until you send its key.";
const UNBOXING = "With it the host can read your locked orders.";
const INVITING = "Send it to that player alone: whoever answers it first has the side.";
const REVOKING = "It says that their keys no longer work. The invitation is not for them.";
let refresh, drawnFrom;

/** `onChange` is awaited after anything that may have changed the seat. */
export function connectPost(onChange) {
  refresh = onChange;
}

export const sendAndFetch = () =>
  busyWith(async () => {
    const remarks = await callForGame("mail");
    await refresh();
    // Trouble with the mail is about this try alone, and the next one clears it.
    tell(remarks, false);
  });

/** Make a call, and then show whatever it changed. */
export const doThenRefresh = (name, values) =>
  busyWith(async () => {
    await callForGame(name, values);
    visitNow();
    await refresh();
  });

export const saveBackup = () =>
  busyWith(async () => {
    saveReply(await callForGame("backup"));
    notify("Check that the backup was saved. It holds your keys, so never send it to anyone.");
    await refresh();
  });

export const askAgain = () => doThenRefresh("ask");

export function showPost({ post: tray, status, folder, is_two_step: isTwoStep }) {
  // Drawing it again for nothing would wipe what the player is pasting.
  const facts = JSON.stringify([tray, status]);
  if (!tray || facts === drawnFrom) return;
  drawnFrom = facts;
  fill(
    byId("post"),
    status.key_question && html("p.alert", status.key_question),
    tray.receipt && html("p.receipt", tray.receipt),
    tray.for_others.map(forAPlayer),
    status.club
      ? atClub(status.club)
      : [
          !tray.is_the_hosts && tray.letters.map((letter) => forTheHost(letter, tray, isTwoStep)),
          html("h2", tray.is_the_hosts ? "From the other players" : "From the host"),
          inTray(),
        ],
    html(
      "p.buttons",
      !status.club &&
        tray.can_mail &&
        button("Check the mail", sendAndFetch, { "data-key": "mail" }),
      !(status.over || status.retired || tray.is_the_hosts) &&
        button("Ask again for a lost report", askAgain, { "data-key": "ask" }),
    ),
    html("h2", "This game"),
    html("p", status.terms.join(" ")),
    html(
      "dl.facts",
      html("dt", "Game"),
      html("dd", status.game),
      Object.entries(status.options).map(([key, value]) => [
        html("dt", key),
        html("dd", { true: "yes", false: "no" }[value] ?? String(value)),
      ]),
      html("dt", "Host"),
      html("dd", html("bdi", status.host), " ", html("code", status.host_fingerprint)),
      html("dt", "Your key"),
      html("dd", html("code", status.fingerprint)),
      html("dt", "Your seat"),
      html("dd", carrier.askToKeep ? "In this browser" : `${folder}. Keep it private.`),
    ),
    html("p.buttons", button("Save a backup", saveBackup, { "data-key": "backup" })),
    html("p.note", "A backup restores this game, or carries it to another device."),
  );
}

const atClub = (club) => [
  html("h2", "Your club"),
  html("p", `While this page is open, it sends and fetches by itself, at ${club}.`),
  html(
    "p.buttons",
    button("My personal link", () => showPersonalLink(club), { "data-key": "link" }),
    button("Mail me the news", () => chooseMail(club), { "data-key": "news" }),
  ),
];

function addressee({ host_address: address }, letter) {
  if (!address) return "the host";
  const to = encodeURIComponent(address).replace("%40", "@");
  return html("a", { href: `mailto:${to}?subject=${encodeURIComponent(letter.name)}` }, address);
}

function forTheHost(letter, tray, isTwoStep) {
  const secrecy = isTwoStep && { orders: BOXED, key: UNBOXING }[letter.kind];
  const how = letter.mailed
    ? "It has been mailed, and no receipt has come yet. To send it again does no harm."
    : [
        "Attach the file to a mail to ",
        addressee(tray, letter),
        `, or paste the text. ${secrecy || "Only the host can read it."}`,
      ];
  const byMail =
    tray.can_mail &&
    !letter.mailed &&
    button("Send by mail", sendAndFetch, { "data-key": `mail ${letter.kind}` });
  return outgoing(letter, `Send ${letter.what}`, how, { first: byMail });
}

function forAPlayer(letter) {
  const how =
    { invitation: INVITING, revocation: REVOKING }[letter.kind] ?? "Only that player can read it.";
  const done = button(
    "I have sent it",
    () => doThenRefresh("sent_by_hand", { name: letter.name }),
    {
      "data-key": `sent ${letter.name}`,
    },
  );
  return outgoing(letter, `Send ${letter.what} to ${letter.to}`, how, { last: done });
}

/** `first` and `last` are buttons to go beside those that every file has. */
function outgoing(letter, title, how, { first = null, last = null }) {
  const text = html(
    "textarea",
    { readonly: true, rows: 3, "aria-label": `The text of ${letter.what}` },
    letter.text,
  );
  const copy = async () => {
    text.select();
    const isCopied = await navigator.clipboard?.writeText(letter.text).then(
      () => true,
      () => false,
    );
    notify(
      isCopied
        ? `Copied. Paste it into a mail to ${letter.to ?? "the host"}.`
        : "The text is selected. Copy it with Ctrl-C.",
    );
  };
  const share = sharing(letter);
  return html(
    "section.outgoing",
    html("h2", title),
    html("p", how),
    html(
      "p.buttons",
      first,
      share &&
        button("Share…", () => share().catch(complain), { "data-key": `share ${letter.name}` }),
      button("Save the file", () => save(letter.name, letter.text), {
        "data-key": `save ${letter.name}`,
      }),
      button("Copy the text", copy, { "data-key": `copy ${letter.name}` }),
      last,
    ),
    text,
  );
}

export async function resign(game) {
  const answers = ["Play on", "Resign"];
  if ((await ask("Resign this game?", "It cannot be taken back.", answers)) !== answers[1]) return;
  await doThenRefresh("resign", { shown: game });
}
