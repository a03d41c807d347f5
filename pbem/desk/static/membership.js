// @ts-check
// A player's own dealings with a club: joining it, their personal link, and mail about their games.

import { call } from "./api.js";
import { post } from "./club.js";
import { button, html } from "./dom.js";
import { save } from "./files.js";
import { ask, busyWith, idle, notify } from "./notices.js";
import { act, isMemberOf, lookAfresh, rooms } from "./rooms.js";

const ANSWERS = { close: "Close", replace: "Replace it…", stop: "Stop the mail", mail: "Mail me" };

/** For a question whose answer is "Join", which Enter gives. */
export function nameBox(value = "") {
  const attributes = { maxlength: 60, autocomplete: "name", required: true, pattern: ".*\\S.*" };
  const name = html("input", { type: "text", autofocus: true, value, ...attributes });
  name.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (name.reportValidity()) name.closest("dialog").close("Join");
  });
  return name;
}

/** @param {string} club @param {string} link @param {() => Promise<void>} showRoom */
export async function joinClub(club, link, showRoom) {
  const name = nameBox();
  const trouble = html("p.alert", { role: "alert", hidden: true });
  const content = [
    html(
      "p",
      `The members of ${new URL(club).host} challenge each other, and the club umpires. You need no password: your key is made on this device.`,
    ),
    html(
      "label.letter",
      "Your name, as the members will see it, and anyone who reads a game that you agree to publish",
      name,
    ),
    trouble,
  ];
  await lookAfresh();
  while (!isMemberOf(club)) {
    if ((await ask("Join the club?", content, ["Not now", "Join"])) !== "Join") return;
    await idle();
    await busyWith(async () => {
      try {
        await act(club, await call("admission_errand", { link, name: name.value }));
        notify("Keep your personal link. It is the only way back in from another device.");
      } catch (error) {
        Object.assign(trouble, {
          textContent: /** @type {Error} */ (error).message,
          hidden: false,
        });
      }
    });
  }
  await idle();
  await busyWith(showRoom);
}

/** @param {string} club */
export async function showPersonalLink(club) {
  const found = await busyWith(() => call("personal_link", { club }));
  if (!found) return;
  const link = html("input", { readonly: true, value: found.link, "aria-label": "Your link" });
  const copy = async () => {
    link.select();
    await navigator.clipboard?.writeText(found.link).catch(() => {});
  };
  const content = [
    html(
      "p",
      `It brings ${isMemberOf(club) ? "your membership and " : ""}all your games at this club to ` +
        "another device, or back to a wiped browser. " +
        "Whoever has it can play as you, so keep it as you would a password. The club never sees it.",
    ),
    html("img.qr", { src: found.picture, alt: "Your link as a QR code" }),
    link,
    html(
      "p.tools",
      button("Copy", copy),
      " ",
      button("Save as a file", () => save("pbem-private-link.txt", `${found.link}\n`)),
    ),
  ];
  if (found.earlier) {
    const earlier = html("input", { readonly: true, value: found.earlier });
    content.push(html("label.letter", "Games from before you replaced it need this link", earlier));
  }
  const answers = [ANSWERS.close, ANSWERS.replace];
  if ((await ask("Your personal link", content, answers)) === ANSWERS.replace) await replace(club);
}

/** @param {string} club */
async function replace(club) {
  const text =
    "Games that you join from now on get keys from the new link. Those that you have joined keep " +
    "their keys, and only the old link brings them back. If someone else has that, ask the game " +
    "master to replace you in each, and join again." +
    (isMemberOf(club)
      ? " Your membership moves to the new link, so open that on your other devices. Your open " +
        "challenges are withdrawn, and you begin afresh on the ladder, which knows you by your key."
      : "");
  if ((await ask("Replace your link?", text, ["Keep it", "Replace it"])) !== "Replace it") return;
  await busyWith(async () => {
    await call("replace_link", { club });
    await lookAfresh();
    const { shown, trouble } = rooms.get(club) ?? {};
    if (shown && trouble)
      notify(`The club still takes the old link for you. ${trouble}`, true, true);
  });
  await showPersonalLink(club);
}

/** @param {string} club */
export async function chooseMail(club) {
  const replies = await busyWith(async () =>
    Promise.all((await call("personal_link", { club })).errands.map(post)),
  );
  if (!replies) return;
  const found = replies.map((/** @type {string} */ reply) => JSON.parse(reply));
  const now = found.find((/** @type {any} */ each) => each.address) ?? found[0];
  const address = html("input", { type: "email", autocomplete: "email", value: now.address });
  const standing = now.is_confirmed ? "It does so now." : "This address is not confirmed yet.";
  const content = [
    html(
      "p",
      "The club can tell you when a report is ready or a deadline near. ",
      isMemberOf(club) && "It also writes when you are challenged, or your challenge is taken. ",
      now.address && standing,
    ),
    html("label.letter", "Your address", address),
  ];
  const answers = [ANSWERS.close, ...(now.address ? [ANSWERS.stop] : []), ANSWERS.mail];
  const answer = await ask("Mail about your games", content, answers);
  if (answer === ANSWERS.close) return;
  await busyWith(async () => {
    const values = { club, address: answer === ANSWERS.mail ? address.value : null };
    await Promise.any((await call("address_errands", values)).map(post)).catch(({ errors }) => {
      throw errors[0];
    });
    notify(
      values.address ? "Open the mail that is on its way, to confirm." : "The mail is stopped.",
    );
  });
}
