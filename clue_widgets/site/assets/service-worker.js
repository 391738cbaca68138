// Stores the site, and serves it from the store. BUILD and PATHS are put before this text.
// A file's name holds a hash of it, so two builds share one cache, and only what is new is fetched.
const page = registration.scope;
const files = PATHS.map((path) => new URL(path, page).href);
const index = `${page}index.html?build=${BUILD}`;
const opened = () => caches.open(`clue ${page}`);

// If any of this fails, the last build stays in use, and the browser tries again at the next visit.
async function store() {
  const cache = await opened();
  const html = await (await fetch(index, { cache: "reload" })).text();
  if (!html.includes(`data-build="${BUILD}"`)) throw new Error("The host has not got this build's page yet.");
  await Promise.all(files.map(async (file) => {
    if (await cache.match(file)) return;
    const response = await fetch(file);
    const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
    const hash = [...new Uint8Array(digest, 0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    // Some hosts rewrite scripts and pictures, but all leave .data alone.
    if (!response.ok || (file.endsWith(".data") && !file.includes(hash))) throw new Error(`${file} is missing or damaged.`);
    await cache.put(file, response);
  }));
  await cache.put(index, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await skipWaiting();
}

async function takeOver() {
  const cache = await opened();
  for (const { url } of await cache.keys()) if (url !== index && !files.includes(url)) await cache.delete(url);
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const isPage = event.request.mode === "navigate" && [page, `${page}index.html`].includes(url);
  if (!isPage && !files.includes(url)) return;
  event.respondWith(opened().then(async (cache) => await cache.match(isPage ? index : url) ?? fetch(event.request)));
});
