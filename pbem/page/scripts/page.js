// @ts-check
// The desk as a page of its own: the same front end, with a worker to carry its calls.

import { openDesk } from "../../desk/static/main.js";
import { notify } from "../../desk/static/notices.js";
import { workerCarrier } from "./carrier.js";
import { startPython } from "./python.js";
import { openStorage } from "./storage.js";

const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
const [words, bar] = loading.children;
const about = JSON.parse(loading.dataset.about ?? "");

/** @param {string} text @param {number} share */
function showProgress(text, share) {
  if (loading.className === "failed") return;
  words.textContent = text;
  bar.setAttribute("value", String(share));
}

async function open() {
  const python = startPython(showProgress);
  // If the storage fails too, that is the failure to tell of.
  python.started.catch(() => {});
  const storage = await openStorage(about.build);
  const desk = openDesk(workerCarrier(python, storage, about.scenarios));
  await python.started;
  loading.hidden = true;
  if (about.is_site) keepForOffline();
  // What was shown meanwhile came from the last visit.
  (await desk)();
}

function keepForOffline() {
  const workers = navigator.serviceWorker;
  if (workers?.controller)
    workers.oncontrollerchange = () => notify("A newer pbem is ready. Reload the page to use it.");
  workers
    ?.register("service-worker.js")
    .catch(() => notify("This browser will not keep the page, so it needs the network to open."));
}

if (loading.className !== "failed")
  open().catch((error) => {
    loading.className = "failed";
    words.textContent = error.message;
  });
