// The post panel: what there is to send, a place for what has come, and the seat's backup.

import { callForGame, carrier } from "./api.js";
import { visitNow } from "./club.js";
import { button, byId, fill, html } from "./dom.js";
import { save, saveReply, sharing } from "./files.js";
import { inTray } from "./intake.js";
import { chooseMail, showPersonalLink } from "./membership.js";
import { ask, busyWith, complain, notify } from "./notices.js";

export const LETTERS = {
  answer: "your answer to the invitation",
  orders: "your sealed orders",
  key: "the key to your orders",
  request: "your request for lost files",
  recap: "what the host asked for to catch up",
  resignation: "your resignation",
};
let refresh, drawnFrom;

/** `onChange` is awaited after anything that may have changed the seat. */
export function connectPost(onChange) {
  refresh = onChange;
}

async function tell(remarks) {
  for (const { text, is_trouble: isTrouble } of remarks) notify(text, isTrouble);
  await refresh();
}

export const sendAndFetch = () => busyWith(async () => tell(await callForGame("mail")));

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

export function showPost({ post: tray, status, folder }) {
  // Drawing it again for nothing would wipe what the player is pasting.
  const facts = JSON.stringify([tray, status]);
  if (!tray || facts === drawnFrom) return;
  drawnFrom = facts;
  const askAgain = () => doThenRefresh("ask");
  fill(
    byId("post"),
    status.mail_trouble.map((trouble) => html("p.alert", trouble)),
    status.key_question && html("p.alert", status.key_question),
    tray.receipt && html(status.receipt === "refused" ? "p.alert" : "p.receipt", tray.receipt),
    status.club
      ? atClub(status.club)
      : [
          tray.letters.map((letter) => outgoing(letter, tray)),
          html("h2", "From the host"),
          inTray(),
        ],
    html(
      "p.buttons",
      !status.club &&
        tray.can_mail &&
        button("Check the mail", sendAndFetch, { "data-key": "mail" }),
      !status.over && button("Ask again for a lost report", askAgain, { "data-key": "ask" }),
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

function outgoing(letter, tray) {
  const text = html(
    "textarea",
    { readonly: true, rows: 3, "aria-label": `The text of ${LETTERS[letter.kind]}` },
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
        ? "Copied. Paste it into a mail to the host."
        : "The text is selected. Copy it with Ctrl-C.",
    );
  };
  const how = letter.mailed
    ? "It has been mailed, and no receipt has come yet. To send it again does no harm."
    : [
        "Attach the file to a mail to ",
        addressee(tray, letter),
        ", or paste the text. Only the host can read it.",
      ];
  const share = sharing(letter);
  return html(
    "section.outgoing",
    html("h2", `Send ${LETTERS[letter.kind]}`),
    html("p", how),
    html(
      "p.buttons",
      tray.can_mail &&
        !letter.mailed &&
        button("Send by mail", sendAndFetch, { "data-key": `mail ${letter.kind}` }),
      share &&
        button("Share…", () => share().catch(complain), { "data-key": `share ${letter.kind}` }),
      button("Save the file", () => save(letter.name, letter.text), {
        "data-key": `save ${letter.kind}`,
      }),
      button("Copy the text", copy, { "data-key": `copy ${letter.kind}` }),
    ),
    text,
  );
}

export async function resign(game) {
  const answers = ["Play on", "Resign"];
  if ((await ask("Resign this game?", "It cannot be taken back.", answers)) !== answers[1]) return;
  await doThenRefresh("resign", { shown: game });
}
