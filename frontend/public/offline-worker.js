/* global addEventListener, caches, fetch, URL */

// Caches no documents: only a page to show in place of the editor while the server is out of reach.
const FILES = ["/offline.html", "/offline.js"];

addEventListener("install", (event) => event.waitUntil(caches.open("offline").then((cache) => cache.addAll(FILES))));

// Where the browser allows it, saving does not pass through this worker at all.
addEventListener("install", (event) =>
  event.addRoutes?.(["/api/*", "/assets/*"].map((urlPattern) => ({ condition: { urlPattern }, source: "network" }))),
);

addEventListener("fetch", (event) => {
  const { request } = event;
  const standIn = request.mode === "navigate" ? FILES[0] : new URL(request.url).pathname;
  if (FILES.includes(standIn)) event.respondWith(fetch(request).catch(() => caches.match(standIn)));
});
