// The one thing to do next, at the foot of the panel.

import { showAlerts } from "./alerts.js";
import { callForGame, carrier } from "./api.js";
import { rematchButton } from "./challenge.js";
import { troubles, visitNow } from "./club.js";
import { button, byId, counted, fill, html } from "./dom.js";
import { draft } from "./draft.js";
import { save, saveReply } from "./files.js";
import { ask, busyWith } from "./notices.js";
import { askAgain, doThenRefresh, saveBackup, sendAndFetch } from "./post.js";
import { showReplay } from "./replay.js";

const SECOND_VISIT =
  " Once all orders are locked, you must open this page again for your key to go.";

// Enter held down must not take one step after another.
byId("next").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

/** `desk` is the page's state, and `deeds` what its buttons can do. */
export function showNextStep(desk, deeds) {
  showAlerts(desk, deeds);
  const { text, label, act, tone = "", extra } = nextStep(desk, deeds);
  const attributes = {
    class: `primary ${tone}`,
    "data-key": "primary",
    "aria-keyshortcuts": "S",
    title: "S, then Enter",
  };
  const words = html("p", { "aria-live": "polite" }, text);
  const { status, post } = desk.state;
  const shown = [words, extra].flat().map((each) => each?.textContent);
  const drawnFrom = JSON.stringify([shown, label, status, post?.for_others, desk.tab]);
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
  const step = status.next_step;
  if (report && report.exchange !== state.reports.at(-1)) {
    return {
      text: "This is an earlier report.",
      label: "Back to the latest",
      act: deeds.showLatest,
    };
  }
  if (status.over && step.action === "none") {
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
      extra: [extra, rematchButton(desk.game, status.club)],
    };
  }
  if (carrier.askToKeep && state.post && !state.post.is_backed_up && !status.club) {
    return {
      text: "A browser can lose what it stores, so first keep a copy of your keys.",
      label: "Save a backup",
      act: saveBackup,
    };
  }
  if (step.action === "release key")
    return { text: step.text, label: "Release it…", act: () => releaseKey(status.key_question) };
  const hostsTurn = state.post?.hosts_turn;
  if (hostsTurn?.can_play_on && !desk.isEditedSinceState)
    return { text: hostsTurn.text, label: "Play on", act: sendAndFetch };
  if (state.can_order) {
    // A player who is writing orders can seal them, whatever else is waiting.
    if (tab === "orders" && (step.needs_orders || desk.isEditedSinceState))
      return sealing(desk, deeds);
    if (step.action === "seal" || desk.isEditedSinceState) {
      const isFresh = tab === "report" && !status.sealed;
      const text = step.action === "seal" ? step.text : "Your changes are not sealed.";
      return {
        text: isFresh ? "Read the news, then:" : text,
        label: draft.is_for_battles ? "Enter the result" : "Give orders",
        act: deeds.beginOrders,
      };
    }
  }
  if (status.club) return waitingForClub(desk, deeds);
  if (desk.isWaitingForTheComputer) return { text: "The computer is thinking…" };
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
  const step = status.next_step;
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
  if (step.action === "make final") return makingFinal(step, deeds);
  if (step.action === "fetch") return { text: step.text, label: "Ask for it", act: askAgain };
  const twoSteps = state.is_two_step && status.sealed && !status.locked && SECOND_VISIT;
  const isIn = status.receipt === "accepted" && status.exchange > 0;
  const text = isIn ? "Waiting for the others. Your report will appear here." : step.text;
  return { text: [text, twoSteps] };
}

const makingFinal = ({ text, is_from_another_file: isFromAnotherFile }, deeds) => ({
  text,
  label: !isFromAnotherFile && "Make it final",
  act: () => deeds.seal(false),
});

function posting({ state: { status, post }, tab }, deeds) {
  const { action, text } = status.next_step;
  const toPost = (label) => tab !== "post" && { label, act: () => deeds.turnTo("post") };
  const byHand = (letter) =>
    toPost("Send it") || { label: "Save the file", act: () => save(letter.name, letter.text) };
  const byMail = (label) => post.can_mail && { label, act: sendAndFetch };
  if (action === "send") {
    const letter = post.letters.find((each) => !each.mailed);
    if (post.is_the_hosts) return { text: `Hand in ${letter.what}.`, ...byMail("Hand in") };
    return { text, ...(byMail("Send by mail") || byHand(letter)) };
  }
  if (action === "make final") return makingFinal(status.next_step, deeds);
  if (post.is_the_hosts) {
    const [letter] = post.for_others;
    const playOn = button("Play on", sendAndFetch, { "data-key": "play on" });
    return letter
      ? { text: `Send ${letter.what} to ${letter.to}.`, extra: playOn, ...byHand(letter) }
      : {
          text: `${post.hosts_turn?.text ?? text} Drop here any file that comes by hand.`,
          ...byMail("Play on"),
        };
  }
  if (action === "none") return { text };
  const extra =
    action === "fetch" && button("Ask for it again", askAgain, { "data-key": "ask again" });
  return { text, extra, ...(byMail("Check the mail") || toPost("Open a file")) };
}
