"""A page that hears no answer sends its request again. The repeat gets the first one's answer, and does nothing."""

import asyncio
from collections import OrderedDict

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Pages send one change at a time, so only each page's latest can still be repeated.
MOST_KEPT = 256
MOST_BYTES_KEPT = 32_000_000


class Repeats:
    """It knows a repeat by its Idempotency-Key header. A restart forgets them, and the revision then refuses one."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.answers: OrderedDict[tuple[str, str], list[Message]] = OrderedDict()
        self.under_way: dict[tuple[str, str], asyncio.Event] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (given := Headers(scope=scope).get("idempotency-key")):
            return await self.app(scope, receive, send)
        key = scope["path"], given
        while first := self.under_way.get(key):
            await first.wait()
        for message in self.answers.get(key) or await self._answer(key, scope, receive):
            await send(dict(message))

    async def _answer(self, key: tuple[str, str], scope: Scope, receive: Receive) -> list[Message]:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        self.under_way[key] = asyncio.Event()
        try:
            await self.app(scope, receive, keep)
        finally:
            self.under_way.pop(key).set()
        # What was refused changed nothing, and may do better when it is tried again.
        if answer[0]["status"] < 400:
            self.answers[key] = answer
            while len(self.answers) > MOST_KEPT or self._bytes_kept() > MOST_BYTES_KEPT:
                self.answers.popitem(last=False)
        return answer

    def _bytes_kept(self) -> int:
        return sum(len(message.get("body", b"")) for answer in self.answers.values() for message in answer)
