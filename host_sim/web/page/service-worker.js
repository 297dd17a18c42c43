// Serves one whole version from the cache. The build puts RELEASE in front of this file.

const worker = /** @type {ServiceWorkerGlobalScope & { RELEASE: { version: string, files: string[] } }} */ (
  /** @type {unknown} */ (self)
);
const FAMILY = `tabletimer ${worker.registration.scope} `;
const CACHE = FAMILY + worker.RELEASE.version;

worker.addEventListener("install", (event) => {
  // Not index.html by its name: some hosts redirect that, and a page can't be served from a redirect.
  const names = worker.RELEASE.files.map((name) => (name === "index.html" ? "./" : name));
  const requests = names.map((name) => new Request(name, { cache: "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

// Only when the page asks, which it does not in the middle of a game.
worker.addEventListener("message", () => worker.skipWaiting());

worker.addEventListener("activate", (event) => {
  const dropOlder = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
    await Promise.all(older.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(dropOlder());
});

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/index\.html(?=$|[?#])/, "");
  const cached = caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
