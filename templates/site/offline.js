// The service worker. It keeps one version's files, whole or not at all, and never sees the player's.
const HOME = {{ home | tojson }};
const CHECKSUMS = {{ sums | tojson }};
const PREFIX = `muster ${registration.scope} `;
const CACHE = PREFIX + HOME;

addEventListener("install", (event) => event.waitUntil(keepEverything()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions().then(() => clients.claim())));
addEventListener("message", ({ data }) => data === "take-over" && skipWaiting());
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method !== "GET") return;
  event.respondWith(caches.match(address, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
});

/** While a host is half-way through an update, this fails and the version in use stays. */
async function keepEverything() {
  const page = await (await fetch("./", { cache: "no-cache" })).text();
  if (!page.includes(`${HOME}/`)) throw new Error("The first page is of another version.");
  const files = Object.entries(CHECKSUMS).map(([name, integrity]) => new Request(`${HOME}/${name}`, { integrity, cache: "no-cache" }));
  const cache = await caches.open(CACHE);
  await cache.addAll([...files, new Request("manifest.json", { cache: "no-cache" })]);
  await cache.put("./", new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}
