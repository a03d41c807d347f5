// @ts-check
// Whatever is dropped, pasted or chosen: letters, invitations, links, backups and archives.

import { call, carrier } from "./api.js";
import { post, visitNow } from "./club.js";
import { button, html } from "./dom.js";
import { toBase64 } from "./files.js";
import { ask, busyWith, complain, idle, notify } from "./notices.js";
import { showReplay } from "./replay.js";

/** @type {(game?: string) => Promise<void>} */
let turnTo;
let playerName = "";

/** @param {Blob[]} files */
async function takeIn(files) {
  const all = await take(
    files.map((file) => async () => call("take_in", { file: await toBase64(file) })),
  );
  for (const { link } of all) if (link) await followLink(link);
}

/** An invitation's link to a club, or the player's own. @param {string} link */
export async function followLink(link) {
  await idle();
  const read = await busyWith(() => call("read_link", { link }));
  if (!read || (read.is_personal && !(await isOwnLink(read.club)))) return;
  await take([
    async () => call("follow_link", { link, replies: await Promise.all(read.errands.map(post)) }),
  ]);
}

/** Games that are joined later get their keys from it, so a stranger's must not be taken. */
async function isOwnLink(/** @type {string} */ club) {
  const text = `Go on only if this is your own link for ${club}, from your own device.`;
  return (await ask("Bring your games here?", text, ["Cancel", "Bring them"])) === "Bring them";
}

/** Make each call, show what came of it, and ask what must be asked. @param {(() => Promise<any>)[]} calls */
async function take(calls) {
  /** @type {any[]} */
  const all = [];
  await idle();
  await busyWith(async () => {
    for (const made of calls) await made().then((taken) => all.push(taken), complain);
    const game = all.findLast((taken) => taken.game)?.game;
    if (game) carrier.askToKeep?.();
    await turnTo(game);
    for (const remark of all.flatMap((taken) => taken.remarks))
      notify(remark.text, remark.is_trouble);
  });
  visitNow();
  for (const taken of all) {
    if (taken.replay) showReplay(taken.replay);
    if (taken.other_draft) await offerDraft(taken.game, taken.other_draft);
    for (const invitation of taken.invitations) await offer(invitation);
  }
  return all;
}

/** @param {string} game @param {string} text */
async function offerDraft(game, text) {
  const answers = ["Keep the draft that is here", "Use the backup's"];
  const question = "The backup has a different draft of this turn's orders.";
  if ((await ask("Which draft?", question, answers)) !== answers[1]) return;
  await busyWith(async () => {
    await call("use_draft", { game, text });
    await turnTo(game);
  });
}

/** @param {any} invitation */
async function offer(invitation) {
  const name = html("input", { type: "text", maxlength: 60, autocomplete: "name" });
  name.value = playerName;
  name.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    name.closest("dialog").close("Join");
  });
  const facts = {
    Game: invitation.game,
    ...(invitation.club && { Club: invitation.club }),
    ...invitation.options,
    Host: [html("bdi", invitation.host), " ", html("code", invitation.host_fingerprint)],
  };
  const content = [
    html("p", invitation.summary),
    html("p", invitation.terms.join(" ")),
    html(
      "dl.facts",
      Object.entries(facts).map(([key, value]) => [html("dt", key), html("dd", value)]),
    ),
    html("label.letter", "Your name, as the host and the other players will see it", name),
  ];
  const title = `Play ${invitation.side} in ${invitation.title}?`;
  if ((await ask(title, content, ["Not now", "Join"])) !== "Join") return;
  playerName = name.value;
  carrier.askToKeep?.();
  await idle();
  const { text, club = null, sender = null } = invitation;
  await busyWith(async () => {
    await turnTo(await call("join", { invitation: text, player: playerName, club, sender }));
    if (club) notify("Keep your personal link, in the Post tab. It brings your games back.");
  });
  visitNow();
}

/** A box for pasted text and a button for files. */
export function inTray() {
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
      takeIn([...chooser.files]);
      chooser.value = "";
    },
  });
  const submit = () => {
    if (!text.value.trim()) return text.focus();
    takeIn([new Blob([text.value])]);
    text.value = "";
  };
  return html(
    "div.in-tray",
    text,
    chooser,
    html(
      "p.buttons",
      button("Open the text", submit, { "data-key": "submit" }),
      button("Choose a file…", () => chooser.click(), { "data-key": "choose" }),
    ),
  );
}

/**
 * Take files that are dropped anywhere, and text that is pasted outside a box.
 * @param {typeof turnTo} onTaken Gets the game that they were for, if any.
 */
export function watchForFiles(onTaken) {
  turnTo = onTaken;
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    takeIn([...event.dataTransfer.files]);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.closest("textarea, input"))) return;
    const { files } = clipboardData;
    takeIn(files.length ? [...files] : [new Blob([clipboardData.getData("text")])]);
  });
}
