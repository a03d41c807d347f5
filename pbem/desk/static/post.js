// The post panel: what there is to send, and a place for what has come.

import { post } from "./api.js";
import { button, byId, fill, html } from "./dom.js";
import { ask, busyWith, notify } from "./notices.js";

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

export const takeIn = (files) =>
  busyWith(async () => {
    const remarks = [];
    for (const file of files) remarks.push(...(await post("open", file)));
    await tell(remarks);
  });

export const sendAndFetch = () => busyWith(async () => tell(await post("mail")));

export function showPost({ post: tray, status, folder }) {
  // Drawing it again for nothing would wipe what the player is pasting.
  const facts = JSON.stringify([tray, status]);
  if (!tray || facts === drawnFrom) return;
  drawnFrom = facts;
  const askAgain = () => busyWith(async () => (await post("ask"), refresh()));
  fill(
    byId("post"),
    status.mail_trouble.map((trouble) => html("p.alert", trouble)),
    tray.receipt && html(status.receipt === "refused" ? "p.alert" : "p.receipt", tray.receipt),
    tray.letters.map((letter) => outgoing(letter, tray)),
    html("h2", "From the host"),
    inTray(takeIn, "Open"),
    html(
      "p.buttons",
      tray.can_mail && button("Check the mail", sendAndFetch, { "data-key": "mail" }),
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
      html("dd", `${folder}. Keep it private, and keep a copy.`),
    ),
  );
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
    : `Attach the file to a mail to ${tray.host_address ?? "the host"}, or paste the text. Only the host can read it.`;
  return html(
    "section.outgoing",
    html("h2", `Send ${LETTERS[letter.kind]}`),
    html("p", how),
    html(
      "p.buttons",
      tray.can_mail &&
        !letter.mailed &&
        button("Send by mail", sendAndFetch, { "data-key": `mail ${letter.kind}` }),
      html(
        "a.button",
        {
          href: `letters/${letter.number}`,
          download: letter.name,
          "data-key": `save ${letter.kind}`,
        },
        "Save the file",
      ),
      button("Copy the text", copy, { "data-key": `copy ${letter.kind}` }),
    ),
    text,
  );
}

/** A box for pasted text and a button for files. `receive` gets them as a list of blobs. */
export function inTray(receive, verb) {
  const text = html("textarea", {
    rows: 3,
    "aria-label": "Pasted text",
    placeholder: "Drop a file anywhere on this page, or paste the mail here",
    "data-key": "pasted",
  });
  const chooser = html("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => {
      receive([...chooser.files]);
      chooser.value = "";
    },
  });
  const submit = () => (text.value.trim() ? receive([new Blob([text.value])]) : text.focus());
  return html(
    "div.in-tray",
    text,
    chooser,
    html(
      "p.buttons",
      button(`${verb} the text`, submit, { "data-key": "submit" }),
      button("Choose a file…", () => chooser.click(), { "data-key": "choose" }),
    ),
  );
}

/** Files dropped anywhere, and pbem's letters pasted outside a box. */
export function watchForLetters(receive) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    receive([...event.dataTransfer.files]);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (target.closest?.("textarea, input")) return;
    const { files } = clipboardData;
    receive(files.length ? [...files] : [new Blob([clipboardData.getData("text")])]);
  });
}

export async function resign(game) {
  const answers = ["Play on", "Resign"];
  if ((await ask("Resign this game?", "It cannot be taken back.", answers)) !== answers[1]) return;
  await busyWith(async () => (await post("resign", { game }), refresh()));
}
