"""A page's network, made slow or lossy. It acts within the page, so that requests can overtake each other."""

_NETWORK = """
// A lab report's frame has no storage.
window.network = JSON.parse((origin !== "null" && sessionStorage.network) || "{}");
let state = 0;
const random = () => (state = (Math.imul(state || network.seed || 1, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const travel = async (url, options, lost) => {
  const { delay = 0, jitter = 0, only = "" } = network;
  if (!new RegExp(only).test(url)) return;
  await new Promise((resolve) => setTimeout(resolve, (delay + jitter * random()) / 2));
  while (network.held) await new Promise((resolve) => setTimeout(resolve, 10));
  options?.signal?.throwIfAborted();
  if (random() < (network[lost] ?? 0)) throw new TypeError("Failed to fetch");
};
const poor = (send) => async (url, options) => {
  await travel(url, options, "requests_lost");
  const response = await send(url, options);
  await travel(url, options, "replies_lost");
  return network.deaf && /unless=[1-9]/.test(url) ? new Response(null, { status: 204 }) : response;
};
window.fetch = poor(window.fetch);
// On the site, a page's requests go to its worker instead.
let site;
const set = (given) => (site = { ...given, send: poor(given.send) });
Object.defineProperty(window, "site", { get: () => site, set });
"""

LOSSY = {"delay": 60, "jitter": 300, "requests_lost": 0.2, "replies_lost": 0.2}


def on_poor_network(page):
    """Call it before the page is loaded. The network is good until `network` says otherwise."""
    page.add_init_script(_NETWORK)
    return page


def network(page, **how):
    """`delay` and `jitter` are milliseconds there and back, and `requests_lost` and `replies_lost` are chances.

    While `held`, nothing gets through. `only` is a pattern of the addresses that suffer. A page that is `deaf`
    hears of no other's action until it acts. It outlasts a reload.
    """
    page.evaluate("(how) => { sessionStorage.network = JSON.stringify(window.network = how); }", how)
