// The site's one lasting page. It holds the workers, so that they outlive each of the app's pages, which it shows in a
// frame. The app's address is its fragment, so a plain host serves every one of them.

import { saveAs } from "../../app/static/files.js";
import { inTab } from "../../app/static/place.js";
import { Engine } from "./engine.js";
import * as lab from "./lab.js";
import { keepOffline } from "./offline.js";

const { parts, home, policy } = JSON.parse(document.querySelector("#release").textContent);
const HOME = new URL(".", location).href;
const NOWHERE = "https://prizecrew.invalid";
const RUNS = `lab runs ${HOME}`;
const SLOW_MS = 250;
const frame = document.querySelector("iframe");

const show = (id, shown = true) => (document.getElementById(id).hidden = !shown);

/** The app's address. A fragment that is no path, such as a share link's, is the home page's own. */
const here = () =>
  new URL(location.hash.startsWith("#/") ? `${NOWHERE}${location.hash.slice(1)}` : `${NOWHERE}/${location.hash}`);
const linkTo = ({ pathname, search, hash }) =>
  `${HOME}${pathname + search === "/" ? hash : `#${pathname}${search}${hash}`}`;

/** The page in the frame, or on its way there. */
let page = null;
let opening = null;
let update = null;
let pagesShown = 0;

const started = Promise.withResolvers();
const served = started.promise.then(() =>
  keepOffline((begin) => {
    update = begin;
    offerUpdate();
  }),
);
// The lab's runs are begun again if this tab is reloaded.
const setup = () => ({ parts, database: `prizecrew ${new URL(HOME).pathname}`, runs: inTab.get(RUNS) ?? [] });
const engine = new Engine(setup, ({ state, storage, lab: orders }) => {
  if (state) show("failed", state === "failed");
  if (state === "ready") started.resolve();
  if (storage === "refused") show("refused");
  else if (storage) show("full", storage === "full");
  if (orders) lab.follow(orders, engine, parts, served);
  if (orders?.runs && String(orders.runs) !== String(inTab.get(RUNS) ?? [])) inTab.set(RUNS, orders.runs);
  offerUpdate();
});

/** Never in a game, nor during a run. */
const offerUpdate = () => show("update", Boolean(update) && page?.url.pathname === "/" && !lab.running());

let askedToPersist = false;

/** As `fetch`, for an address of the app's. */
async function send(address, { method = "GET", headers, body = "", ...how } = {}) {
  const { pathname, search } = new URL(address, NOWHERE);
  const heading = [method, pathname, search.slice(1), Object.fromEntries(new Headers(headers))];
  const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
  const slow = how.priority !== "low" && setTimeout(() => show(engine.ready ? "working" : "loading"), SLOW_MS);
  const answer = await engine.ask("request", { heading, body: bytes }, how).finally(() => {
    clearTimeout(slow);
    if (engine.ready) for (const sign of ["loading", "working"]) show(sign, false);
  });
  // Some browsers ask their user, so this waits until there is something to keep.
  if (heading[3]["idempotency-key"] && !askedToPersist) {
    askedToPersist = true;
    navigator.storage?.persist?.();
  }
  return new Response(answer.status === 204 ? null : answer.bytes, answer);
}

const withPolicy = (html, rules) => `<meta http-equiv="Content-Security-Policy" content="${rules}">${html}`;

/** Follows an address as a browser would: to a page, a redirect, a picture or a file to save. */
async function open(url, how) {
  opening?.abort();
  opening = new AbortController();
  const { signal } = opening;
  if (url.pathname === "/" && !engine.ready) return display(url, home, how);
  const response = await send(url.href, { headers: { Accept: "text/html" }, signal }).catch(() => null);
  if (!response) return signal.aborted || setTimeout(() => signal.aborted || open(url, how), 1000);
  const { headers } = response;
  if (headers.has("Location")) return open(new URL(headers.get("Location"), url), how ?? "replaceState");
  if (headers.has("Content-Disposition")) {
    await saveAs(response);
    return how || open(new URL(NOWHERE), "replaceState");
  }
  const text = await response.text();
  if (signal.aborted) return;
  // A page has a policy of its own only if it is not to be trusted, and then it is for `embed` alone.
  if (headers.has("Content-Security-Policy")) return open(new URL(NOWHERE), "replaceState");
  if (headers.get("Content-Type").startsWith("text/html")) return display(url, text, how);
  const picture = `data:${headers.get("Content-Type")},${encodeURIComponent(text)}`;
  // An app on a home screen has no Back button of its own.
  const back = `<p><a href="${page ? page.url.pathname + page.url.search : "/"}" style="font: 1.2rem sans-serif">Back</a></p>`;
  display(url, `<title>Prize Crew</title><body style="background:#fff">${back}<img alt="" src="${picture}">`, how);
}

function display(url, html, how) {
  if (how) history[how](null, "", linkTo(url));
  page = { url, html };
  pagesShown += 1;
  frame.contentWindow.location.replace(new URL(`frame.html?${pagesShown}`, import.meta.url));
  offerUpdate();
}

/** What `static/place.js` asks of its host. */
const hostFor = (shown) => ({
  onDevice: true,
  home: HOME,
  send,
  here: () => new URL(shown.url),
  go: (address) => open(new URL(address, shown.url), "pushState"),
  reload: () => open(shown.url, "replaceState"),
  replace(url) {
    shown.url = new URL(url);
    if (shown === page) history.replaceState(null, "", linkTo(shown.url));
  },
  async embed(node, address) {
    const response = await send(address);
    node.srcdoc = withPolicy(
      await response.text(),
      response.headers.get("Content-Security-Policy").replace(/(sandbox|frame-ancestors)[^;]*;?/g, ""),
    );
  },
  kept: async () => ({ offline: await served, lasting: Boolean(await navigator.storage?.persisted?.()) }),
});

/** A link is given the site's own address before it can be used, so that it opens in a new tab too. */
function adopt({ target }, shown) {
  const link = target.closest?.("a[href]");
  if (!link || !/^[/?]/.test(link.getAttribute("href"))) return link;
  link.dataset.address = link.getAttribute("href");
  link.href = linkTo(new URL(link.dataset.address, shown.url));
  return link;
}

function fill(inner) {
  const shown = page;
  if (!shown) return;
  inner.site = hostFor(shown);
  for (const type of ["pointerdown", "focusin"]) inner.addEventListener(type, (event) => adopt(event, shown), true);
  inner.addEventListener("click", (event) => {
    const address = adopt(event, shown)?.dataset.address;
    if (!address || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    inner.site.go(address);
  });
  inner.addEventListener("DOMContentLoaded", () => {
    const retitle = () => (document.title = inner.document.title);
    new inner.MutationObserver(retitle).observe(inner.document.head, { subtree: true, childList: true });
    retitle();
    inner.focus();
    inner.document.getElementById(shown.url.hash.slice(1))?.scrollIntoView();
  });
  // A lab report has a script in it, and takes on the policy of the page round it.
  const scripts = /^\/lab\/./.test(shown.url.pathname) ? "; script-src 'self' 'unsafe-inline'" : "";
  inner.document.write(withPolicy(shown.html, policy + scripts));
}

document.querySelector("#unfit").remove();
window.shell = { fill, send };
addEventListener("hashchange", () => open(here()));
for (const button of document.querySelectorAll("[data-export]")) {
  button.addEventListener("click", async () => saveAs(await send("/api/everything")));
}
document.querySelector("#update button").addEventListener("click", async () => {
  await update();
  show("other-tabs");
});

open(here());
// On a first visit, the home page has the network to itself until it is up.
if (page && !navigator.serviceWorker?.controller) frame.addEventListener("load", () => engine.start(), { once: true });
else engine.start();
