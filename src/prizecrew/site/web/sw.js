// Keeps one whole version of the site for use with no network, and carries the lab's mail.
//
// Every file's address names its content, so two versions cannot be mixed. A new version waits until no tab is open,
// or until the only one asks for it.

// biome-ignore lint/correctness/noUndeclaredVariables: the build writes it above
const { version, top, files } = RELEASE;
const { scope } = registration;
const FAMILY = `prizecrew ${scope} `;
const AT_ONCE = 4;
// The copies of the top files have a plain name, so that no host rewrites them.
const TYPES = {
  "index.html.txt": "text/html; charset=utf-8",
  "app.webmanifest.txt": "application/manifest+json",
  "pyodide.asm.wasm": "application/wasm",
};

async function keep(cache, [path, integrity]) {
  const url = new URL(path, scope);
  const response =
    (await caches.match(url)) ??
    (await fetch(url, { integrity, cache: "force-cache" }).catch(() => fetch(url, { integrity, cache: "reload" })));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  // A copy forgets any redirect, which a page may not be loaded from. It costs memory, so it is made only if need be.
  const given = response.headers.get("Content-Type");
  const type = TYPES[path.split("/").at(-1)] ?? given;
  const sound = type === given && !response.redirected;
  await cache.put(url, sound ? response : new Response(response.body, { headers: { "Content-Type": type } }));
}

async function install() {
  const [cache, left] = [await caches.open(FAMILY + version), Object.entries(files)];
  const fetcher = async () => {
    while (left.length) await keep(cache, left.pop());
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetcher));
}

async function activate() {
  const next = registration.installing ?? registration.waiting;
  // A later version that is on its way has a cache of its own.
  const old = next ? [] : (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + version);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

function mail({ searchParams }) {
  const channel = new BroadcastChannel(searchParams.get("box"));
  channel.postMessage(Number(searchParams.get("wait")));
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => resolve(new Response(data, { headers: { "Cache-Control": "no-store" } }));
  }).finally(() => channel.close());
}

async function answer(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/mail")) return mail(url);
  const path = url.pathname.slice(new URL(scope).pathname.length) || "index.html";
  const kept = new URL(`${path}.txt` in TYPES ? `${top}/${path}.txt` : path, scope);
  return (await caches.match(kept, { cacheName: FAMILY + version })) ?? fetch(request);
}

async function takeOver({ source }) {
  const windows = await clients.matchAll({ includeUncontrolled: true });
  const tabs = windows.filter(({ url, frameType }) => frameType === "top-level" && url.startsWith(scope));
  if (tabs.length > 1) source.postMessage("other tabs");
  else await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.request.url.startsWith(scope) && event.respondWith(answer(event.request)));
addEventListener("message", (event) => event.waitUntil(event.data === "update" ? takeOver(event) : clients.claim()));
