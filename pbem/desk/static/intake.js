// @ts-check
// Whatever is dropped, pasted or chosen: letters, invitations, backups and archives.

import { call, carrier } from "./api.js";
import { button, html } from "./dom.js";
import { toBase64 } from "./files.js";
import { ask, busyWith, complain, idle, notify } from "./notices.js";
import { showReplay } from "./replay.js";

/** @type {(game?: string) => Promise<void>} */
let turnTo;
let playerName = "";

/** @param {Blob[]} files */
async function takeIn(files) {
  await idle();
  const unanswered = await busyWith(async () => {
    const invitations = [];
    let game;
    for (const file of files) {
      try {
        const taken = await call("take_in", { file: await toBase64(file) });
        for (const remark of taken.remarks) notify(remark.text, remark.is_trouble);
        if (taken.replay) showReplay(taken.replay);
        if (taken.game) carrier.askToKeep?.();
        invitations.push(...taken.invitations);
        game = taken.game ?? game;
      } catch (error) {
        complain(error);
      }
    }
    await turnTo(game);
    return invitations;
  });
  for (const invitation of unanswered ?? []) await offer(invitation);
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
  await busyWith(async () =>
    turnTo(await call("join", { invitation: invitation.text, player: playerName })),
  );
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
