// The one thing to do next, at the foot of the panel.

import { callForGame, carrier } from "./api.js";
import { troubles, visitNow } from "./club.js";
import { button, byId, counted, fill, html } from "./dom.js";
import { draft } from "./draft.js";
import { save, saveReply } from "./files.js";
import { ask, busyWith } from "./notices.js";
import { doThenRefresh, LETTERS, saveBackup, sendAndFetch } from "./post.js";
import { showReplay } from "./replay.js";

const SECOND_VISIT =
  " Once all orders are locked, you must open this page again for your key to go.";

// Enter held down must not take one step after another.
byId("next").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

/** `desk` is the page's state, and `deeds` what its buttons can do. */
export function showNextStep(desk, deeds) {
  const { text, label, act, tone = "", extra } = nextStep(desk, deeds);
  const attributes = {
    class: `primary ${tone}`,
    "data-key": "primary",
    "aria-keyshortcuts": "S",
    title: "S, then Enter",
  };
  const words = html("p", { "aria-live": "polite" }, text);
  const drawnFrom = JSON.stringify([words.textContent, label, desk.state.status, desk.tab]);
  const bar = byId("next");
  bar.dataset.settled = draft.isSettled;
  // To replace the button between a press and its release would lose the click.
  if (bar.dataset.drawnFrom === drawnFrom) return;
  bar.dataset.drawnFrom = drawnFrom;
  // The next step takes this one's place, so the second click of a pair must not take it too.
  const onclick = (event) => event.detail < 2 && act();
  fill(bar, words, extra, label && button(label, onclick, attributes));
}

function nextStep(desk, deeds) {
  const { state, report, tab } = desk;
  const { status } = state;
  if (report && report.exchange !== state.reports.at(-1)) {
    return {
      text: "This is an earlier report.",
      label: "Back to the latest",
      act: deeds.showLatest,
    };
  }
  if (status.over) {
    if (!state.has_archive) return { text: report.verdict };
    const extra = button(
      "Save archive",
      () => busyWith(async () => saveReply(await callForGame("archive"))),
      { title: "Every order, roll and report, for anyone to verify", "data-key": "archive" },
    );
    return {
      text: "Now see what the enemy saw.",
      label: "Watch the replay",
      act: () => busyWith(async () => showReplay(await callForGame("replay"))),
      extra,
    };
  }
  if (carrier.askToKeep && state.post && !state.post.is_backed_up && !status.club) {
    return {
      text: "A browser can lose what it stores, so first keep a copy of your keys.",
      label: "Save a backup",
      act: saveBackup,
    };
  }
  if (status.key_question) {
    return {
      text: "Your key is held back.",
      label: "Release it…",
      act: () => releaseKey(status.key_question),
    };
  }
  const needsSealing =
    (status.orders_due && !status.sealed_elsewhere) ||
    status.changed ||
    status.receipt === "refused" ||
    desk.isEditedSinceState;
  if (state.can_order && needsSealing) {
    return tab === "orders"
      ? sealing(desk, deeds)
      : {
          text: status.changed
            ? "Your changes are not sealed."
            : tab === "report"
              ? "Read the news, then:"
              : "Your orders are due.",
          label: "Give orders",
          act: deeds.beginOrders,
        };
  }
  if (status.club) return waitingForClub(desk, deeds);
  return state.post
    ? posting(desk, deeds)
    : {
        text: "The computer has yet to play.",
        label: "Play on",
        act: () => doThenRefresh("play_on"),
      };
}

async function releaseKey(question) {
  const answers = ["Keep it back", "Release the key"];
  if ((await ask("Release your key?", question, answers)) === answers[1])
    await doThenRefresh("release_key");
}

function sealing({ state }, deeds) {
  if (!draft.form) return { text: "Your orders are on their way." };
  if (draft.failedToSave) {
    return {
      text: "Your last change is not saved.",
      label: "Try again",
      act: () => draft.save(),
      tone: "grave",
    };
  }
  if (draft.misread.length) return { text: "orders.yaml has lines that cannot be read." };
  if (draft.problems.length) {
    return {
      text: `${counted(draft.problems.length, "problem")} to put right.`,
      label: "Show me",
      act: deeds.showProblem,
      tone: "grave",
    };
  }
  const warnings = draft.forecast.filter((line) => line.warning).length;
  const showWarning = { class: "link", "data-key": "warnings", title: "Show me" };
  const text = warnings
    ? ["Legal, with ", button(counted(warnings, "warning"), deeds.showWarning, showWarning), "."]
    : "These orders are legal.";
  const extra =
    state.status.deadline &&
    button("As a draft", () => deeds.seal(true), {
      title: "They count, but the host waits until the deadline",
      "data-key": "draft",
    });
  const twoSteps = state.is_two_step && state.status.club && SECOND_VISIT;
  return {
    text: [text, twoSteps],
    label: state.solo ? "Seal and play" : state.status.sealed ? "Seal again" : "Seal orders",
    act: () => deeds.seal(false),
    extra,
  };
}

function waitingForClub({ game, state }, deeds) {
  const { status } = state;
  const trouble = troubles.get(game);
  if (status.has_unsent && trouble) {
    return {
      text: `NOT sent yet. ${trouble} It will go by itself, if this page is open.`,
      label: "Try now",
      act: visitNow,
      tone: "grave",
    };
  }
  if (status.has_unsent) return { text: "Sending to the club…" };
  if (status.retired || trouble) return { text: status.retired ?? trouble };
  if (status.draft && state.can_order)
    return {
      text: "The club has your draft.",
      label: "Make it final",
      act: () => deeds.seal(false),
    };
  if (!status.exchange) return { text: "You are in. The game begins when everyone has joined." };
  const twoSteps = state.is_two_step && status.sealed && !status.locked && SECOND_VISIT;
  return { text: ["Waiting for the others. Your report will appear here.", twoSteps] };
}

function posting({ state: { status, post, can_order: canOrder }, tab }, deeds) {
  const toPost = (label) => tab !== "post" && { label, act: () => deeds.turnTo("post") };
  const letter = post.letters.findLast((each) => !each.mailed);
  if (letter) {
    const text = `Send ${LETTERS[letter.kind]}, then open the host's reply here.`;
    return {
      text,
      ...(post.can_mail
        ? { label: "Send by mail", act: sendAndFetch }
        : toPost("Send it") || {
            label: "Save the file",
            act: () => save(letter.name, letter.text),
          }),
    };
  }
  if (status.retired) return { text: status.retired };
  if (status.draft && canOrder && status.receipt) {
    return {
      text: "The host has your draft.",
      label: "Make it final",
      act: () => deeds.seal(false),
    };
  }
  const text = post.letters.length
    ? "Mailed. Wait for the host's receipt."
    : "Nothing to send. Wait for the host's next file.";
  return {
    text,
    ...(post.can_mail ? { label: "Check the mail", act: sendAndFetch } : toPost("Open a file")),
  };
}
