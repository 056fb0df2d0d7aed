"""Using a page as a person does: by the words on its buttons, and waiting for each answer."""


def settled(page):
    page.wait_for_selector("body:not([aria-busy])")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)
