"""Opening a game on the battle page, and measuring what its map draws."""

from itertools import combinations

VIEW = """async () => {
  const reply = await (window.site?.send ?? fetch)(`${document.querySelector("#table").dataset.api}/view`);
  return reply.json();
}"""
BOXES = """() => {
  const named = (node) => [node.id || node.textContent, node.getBoundingClientRect().toJSON()];
  const map = document.querySelector("#map");
  const over = [...map.parentElement.children].filter((node) => node !== map && node.offsetHeight);
  return [map, ...over, ...map.querySelectorAll("text")].map(named);
}"""


def show(page, server, game):
    made = page.request.post(f"{server.url}/api/import", data=game.to_json())
    assert made.ok, made.text()
    page.goto(server.url + made.json()["url"])
    page.wait_for_selector("#commit")
    page.wait_for_selector("#map .ship")
    return drawn(page)


def drawn(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))")
    return page


def overlapping(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def faults(boxes):
    """Words that overlap, or that the map's edge cuts."""
    (_, edge), *words = boxes
    cut = [
        name
        for name, box in words
        if min(box["left"] - edge["left"], box["top"] - edge["top"]) < 0
        or max(box["right"] - edge["right"], box["bottom"] - edge["bottom"]) > 0
    ]
    return cut + [(a, b) for (a, first), (b, second) in combinations(words, 2) if overlapping(first, second)]


def middle(page, selector):
    """In one step, since the map's nodes are replaced whenever it is drawn."""
    box = page.evaluate("(css) => document.querySelector(css).getBoundingClientRect().toJSON()", selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
