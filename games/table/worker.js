// The service worker. With no network, it shows a page of ours in place of the browser's error.

const PAGE = "/offline/";

addEventListener("install", (event) => {
  const cached = caches.open(PAGE).then((cache) => cache.add(PAGE));
  /** @type {WorkerEvent} */ (event).waitUntil(cached);
});

addEventListener("fetch", (event) => {
  const fetching = /** @type {WorkerEvent} */ (event);
  const { request } = fetching;
  if (request.mode === "navigate" && request.method === "GET")
    fetching.respondWith(fetch(request).catch(() => caches.match(PAGE)));
});
