// @ts-check
// Keeps the site's files, so that it opens with no network. The build sets SITE above this.

const site = /** @type {any} */ (self);
// Other sites may share this origin, and so its caches.
const PREFIX = `pbem ${site.registration.scope} `;
const CACHE = PREFIX + site.SITE.version;

async function keepFiles() {
  // Only the parts are named for their contents, so only they may come from the browser's own cache.
  const requests = site.SITE.files.map(
    (/** @type {string} */ name) =>
      new Request(name, { cache: name.endsWith(".part") ? "default" : "reload" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
  await site.skipWaiting();
}

async function dropOlderFiles() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await site.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const isHome = request.url.split(/[?#]/)[0] === site.registration.scope;
  const kept = await (await caches.open(CACHE)).match(isHome ? "index.html" : request);
  // A server may have sent index.html on to its folder, and a browser takes no kept redirection.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

site.oninstall = (/** @type {any} */ event) => event.waitUntil(keepFiles());
site.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderFiles());
site.onfetch = (/** @type {any} */ event) => event.respondWith(respond(event.request));
