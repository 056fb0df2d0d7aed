"""Games made through a live server, for tests of their pages."""

from pointer import settled
from poor_network import on_poor_network


class Game:
    """A game made through the server, and the devices that open it."""

    def __init__(self, server, new_page, kind, setup):
        self.server, self.new_page, self.kind = server, new_page, kind
        self.client = new_page().request
        self.id = self.client.post(f"{server.url}/api/{kind}", data=setup).json()["id"]
        self.api = f"{server.url}/api/{kind}/{self.id}"

    @property
    def view(self):
        return self.client.get(self.api + ("/view" if self.kind == "battle" else "")).json()

    @property
    def saved(self):
        return self.client.get(f"{self.server.url}/api/saved/{self.id}/export").json()

    def post(self, change, **details):
        response = self.client.post(f"{self.api}/{change}", data={"revision": self.view["revision"], **details})
        assert response.ok, response.text()

    def open(self, phone=True):
        page = on_poor_network(self.new_page(phone=phone))
        page.goto(f"{self.server.url}/{self.kind}/{self.id}")
        page.wait_for_selector("main[data-revision]")
        settled(page)
        return page

    def play_until(self, kind, ready=lambda question: True):
        while (question := self.view["question"]) and not (question["kind"] == kind and ready(question)):
            self.post("answer", answer=question["suggestion"])

    def dice(self):
        return [face for step in self.saved["steps"] for answer in step["answers"] for face in answer["value"]]

    def answers(self, kind):
        answers = (each for turn in self.saved["turns"] for each in turn["answers"])
        return [each["value"] for each in answers if (each["to"], each["side"]) == (kind, 0)]
