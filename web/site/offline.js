// The service worker, which keeps the site for use without a network. web/build puts VERSION and
// FILES before this. A new version takes over once the old one's tabs are closed.

const PREFIX = `goren ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

self.addEventListener("install", (event) => {
  const requests = ["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => {
  const dropOld = async () => {
    for (const name of await caches.keys()) {
      if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
    }
  };
  event.waitUntil(dropOld().then(() => self.clients.claim()));
});

/** A browser refuses a page that was kept after a redirect, as of index.html to its folder. */
const direct = (response) =>
  response.redirected ? new Response(response.body, response) : response;

self.addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith("http")) return;
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => (response ? direct(response) : fetch(event.request))));
});
