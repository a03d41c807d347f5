const SECONDS_PER_TURN = 3;
const UMPIRE = "umpire";
const byId = (id) => document.getElementById(id);
const { frames, lines, events } = JSON.parse(byId("data").textContent);
const viewers = [...document.querySelectorAll("#viewers input")];
const slider = byId("turn");
const markup = (numbers) => numbers.map((number) => lines[number]).join("\n");
let isPlaying = false;
let timer;

function show() {
  const turn = Number(slider.value),
    frame = frames[turn];
  const viewer = viewers.find((each) => each.checked),
    side = viewer.value;
  const when = frame.date ? ` (${frame.date})` : "";
  byId("moment").textContent = `Exchange ${frame.exchange}: ${frame.moment}${when}`;
  byId("changes").hidden = !frame.changes.length;
  byId("changes").textContent = `What the host changed: ${frame.changes.join("; ")}.`;
  byId("believed").hidden = !side;
  byId("believed").firstChild.textContent = `${viewer.nextSibling.textContent}: what they believed`;
  byId("believed").lastChild.innerHTML = side ? markup(frame.believed[side]) : "";
  byId("truth").hidden = !frame.truth;
  byId("truth").lastChild.innerHTML = frame.truth ? markup(frame.truth) : "";
  const tellers = side ? [side] : viewers.map((each) => each.value).filter(Boolean);
  byId("beliefs").replaceChildren(...(side ? [] : tellers.map((each) => belief(frame, each))));
  byId("stories").innerHTML = tellers.map((each) => markup(frame.story[each])).join("");
  showFalseReports(frame["false reports"].filter((each) => tellers.includes(each.side)));
  byId("ending").hidden = turn < frames.length - 1 || byId("ending").children.length < 2;
  byId("back").disabled = turn === 0;
  byId("next").disabled = turn === frames.length - 1;
  const columns = byId("graph")?.dataset.columns.split(" ");
  byId("now")?.setAttribute("transform", `translate(${columns[turn]} 0)`);
  if (isPlaying) playTurn();
  // In a frame it has no address of its own.
  if (window === top) history.replaceState(null, "", `#turn=${turn}&side=${side || UMPIRE}`);
}

/** The umpire sees every side's chart beside the truth, standing still. */
function belief(frame, side) {
  const section = document.createElement("section");
  section.innerHTML = `<h2></h2>${markup(frame.believed[side])}`;
  const name = viewers.find((each) => each.value === side).nextSibling.textContent;
  section.firstChild.textContent = `${name}: what they believed`;
  for (const player of section.querySelectorAll("turn-playback")) player.remove();
  return section;
}

/** A link can name a turn and a side. */
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const viewer = viewers.find((each) => (each.value || UMPIRE) === asked.get("side"));
  if (viewer) viewer.checked = true;
  go(Number.parseInt(asked.get("turn"), 10) || 0);
}

function showFalseReports(reports) {
  const section = byId("false-reports");
  const columns = [...section.querySelectorAll("th")].map((each) => each.textContent);
  const body = section.querySelector("tbody");
  section.hidden = !reports.length;
  body.replaceChildren();
  for (const { name, told, truth } of reports) {
    const row = body.insertRow();
    for (const [at, text] of [name, told, truth].entries())
      Object.assign(row.insertCell(), { textContent: text }).dataset.column = columns[at];
  }
}

/** A turn that can be played on the chart takes its own time. */
function playTurn() {
  clearTimeout(timer);
  if (!playback()?.autoplay()) timer = setTimeout(playOn, SECONDS_PER_TURN * 1000);
}

const playback = () => document.querySelector("turn-playback");
const playOn = () => (byId("next").disabled ? stop() : step(1));

function go(turn) {
  slider.value = turn;
  show();
}

const step = (by) => go(Number(slider.value) + by);

function stop() {
  isPlaying = false;
  clearTimeout(timer);
  playback()?.pause();
  byId("play").textContent = "Play";
}

function playOrStop() {
  if (isPlaying) return stop();
  isPlaying = true;
  go(byId("next").disabled ? 0 : Number(slider.value) + 1);
  byId("play").textContent = "Stop";
}

function watchAs(viewer) {
  viewer.checked = true;
  show();
}

const keys = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Home: () => go(0),
  End: () => go(frames.length - 1),
  " ": playOrStop,
  ...Object.fromEntries(viewers.map((viewer, index) => [index + 1, () => watchAs(viewer)])),
};

document.addEventListener("keydown", (event) => {
  const isPressingAControl = event.key === " " && event.target.closest("button, summary");
  if (!Object.hasOwn(keys, event.key) || isPressingAControl) return;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
document.addEventListener("ended", () => isPlaying && playOn());
// Whoever takes the controls of one turn does not want to be hurried on to the next.
byId("charts").addEventListener(
  "click",
  (event) => isPlaying && event.target.closest("button, .opens") && stop(),
);
slider.addEventListener("input", show);
for (const viewer of viewers) viewer.addEventListener("change", show);
byId("back").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("play").addEventListener("click", playOrStop);
byId("events").href = URL.createObjectURL(new Blob([events], { type: "application/jsonl" }));
addEventListener("hashchange", followAddress);
followAddress();
