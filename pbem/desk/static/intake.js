// @ts-check
// Whatever is dropped, pasted or chosen: letters, invitations, links, backups and archives.

import { call, carrier } from "./api.js";
import { post, visitNow } from "./club.js";
import { button, html } from "./dom.js";
import { toBase64 } from "./files.js";
import { joinClub, nameBox } from "./membership.js";
import { ask, busyWith, clearNotices, complain, idle, notify, tell } from "./notices.js";
import { showReplay } from "./replay.js";
import { lookAfresh } from "./rooms.js";

/** @type {(game?: string) => Promise<void>} */
let turnTo;
let playerName = "";

/** @param {(Blob & {name?: string})[]} files Pasted text has no name. */
async function takeIn(files) {
  // A backup may bring the game that the letters are for, and those sort oldest first by name.
  const place = ({ name = "" }) => `${/\.zip$/i.test(name) ? 0 : 1}${name}`;
  const sorted = [...files].sort((one, other) => place(one).localeCompare(place(other)));
  clearNotices();
  const all = await take(sorted.map((file) => () => readFile(file)));
  for (const { link } of all) if (link) await followLink(link);
}

/** Whatever is wrong with a file is said with its name. @param {Blob & {name?: string}} file */
async function readFile(file) {
  const taken = await toBase64(file)
    .then((content) => call("take_in", { file: content }))
    .catch(({ message }) => ({ remarks: [{ text: message, is_trouble: true }], invitations: [] }));
  for (const remark of taken.remarks)
    if (remark.is_trouble && file.name) remark.text = `${file.name}: ${remark.text}`;
  return taken;
}

/** An archive in the library that lies beside this page. @param {string} path */
export async function verifyFromLibrary(path) {
  const response = location.protocol === "file:" ? null : await fetch(path).catch(() => null);
  if (response?.ok) return takeIn([await response.blob()]);
  // A page that was opened from disk may read no file but one that its user chooses.
  const chooser = html("input", {
    type: "file",
    accept: ".zip",
    "aria-label": "The archive",
    onchange: () => chooser.closest("dialog").close(),
  });
  const text = ["This page cannot fetch it by itself. Choose ", html("code", path)];
  const content = [html("p", text, " in the library's folder, or a copy of it."), chooser];
  await ask("Which archive is to be verified?", content, ["Cancel"]);
  if (chooser.files.length) await takeIn([...chooser.files]);
}

/** A link to a side or into a club, or the player's own. @param {string} link */
export async function followLink(link) {
  await idle();
  const read = await busyWith(() => call("read_link", { link }));
  if (read?.kind === "admission") return joinClub(read.club, link, () => turnTo(""));
  if (!read || (read.kind === "personal" && !(await isOwnLink(read.club)))) return;
  await take([
    async () => call("follow_link", { link, replies: await Promise.all(read.errands.map(post)) }),
  ]);
  await lookAfresh();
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
    await turnTo(game).catch(complain);
    tell(all.flatMap((taken) => taken.remarks));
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
  const name = nameBox(playerName);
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
    if (!clipboardData) return;
    const { files } = clipboardData;
    const text = clipboardData.getData("text");
    const isInBox = target instanceof Element && target.closest("textarea, input");
    // Copied text can come with a picture of itself, which is no file to take in.
    if (files.length && !(isInBox && text)) takeIn([...files]);
    else if (!isInBox) takeIn([new Blob([text])]);
  });
}
