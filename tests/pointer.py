"""Using a page as a person does: by the words on its buttons, and waiting for each answer."""

import time

from playwright.sync_api import expect


def whole_tab(page):
    """On the site, the app's page is a frame in it."""
    return getattr(page, "top", page)


def devtools(page):
    return page.context.new_cdp_session(whole_tab(page))


def settled(page):
    """A dialog that has closed is still there until its choice has been acted on."""
    page.wait_for_selector("body:not([aria-busy], :has(> dialog:not([open])))")


def asking(page):
    return expect(page.locator(".ask"))


def saved(page):
    expect(page.get_by_role("status")).to_have_text("Saved")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def double_click(page, name, gap):
    """The second click lands on what the first has led to, `gap` seconds later however busy the machine is."""
    button = page.get_by_role("button", name=name, exact=True)
    button.hover()
    box, mouse, now = button.bounding_box(), devtools(page), time.time()
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    for click in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            when = {"type": kind, "clickCount": click, "timestamp": now + gap * (click - 1)}
            mouse.send("Input.dispatchMouseEvent", at | when)
        settled(page)


def lab_report(page):
    """Waits for the run to end, which on the site can take minutes of a busy machine."""
    expect(page.locator("iframe, .working [role=alert]")).to_be_attached(timeout=480_000)
    assert page.locator(".working [role=alert]").all_inner_texts() == []
    return page.frame_locator("iframe")
