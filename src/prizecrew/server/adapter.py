"""The app behind ASGI. Each request that passes the guards is handled in a thread, so that none holds up another."""

import asyncio
import io
from dataclasses import replace
from typing import Any

from anyio import from_thread, to_thread
from starlette import requests, responses
from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from prizecrew.app.app import App
from prizecrew.app.limits import IMPORT_PATH, refuse, too_many_values
from prizecrew.app.messages import Request, Response
from prizecrew.app.pages import every_route
from prizecrew.app.shell import Lan
from prizecrew.errors import InputError
from prizecrew.server import guards
from prizecrew.server.lab_runner import Runner
from prizecrew.server.threads import Locks, SharedStore

# An upload that stalls for this long is given up, so that the next can begin.
STALLED_SECONDS = 30
BROKE_OFF = "the upload broke off; try it again"


class HttpApp:
    def __init__(self, store: SharedStore, lan: Lan | None = None) -> None:
        self.store, self.runner = store, Runner()
        self.app = App(store, self.runner, lan, Locks())
        # Every page is loaded now, so that no visit waits for one.
        self.routes = every_route()
        # One import is read at a time, so that each sees what the last brought.
        self._importing = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await Router().lifespan(scope, receive, send)
        incoming = requests.Request(scope, receive)
        request = Request(scope["method"], scope["path"], scope["query_string"].decode("latin-1"), incoming.headers)
        answer = guards.refusal(request, self.app.lan) or await self._answer(request, incoming)
        reply: Any = responses.Response if isinstance(answer.body, bytes) else responses.StreamingResponse
        await reply(answer.body, answer.status, guards.headers_for(request) | answer.headers)(scope, receive, send)

    async def _answer(self, request: Request, incoming: requests.Request) -> Response:
        if request.path == IMPORT_PATH:
            async with self._importing:
                upload = io.BufferedReader(_Upload(incoming))
                return await to_thread.run_sync(self.app.handle, replace(request, body=upload))
        try:
            body = await incoming.body()
        except requests.ClientDisconnect:
            return refuse(request, 400, BROKE_OFF)
        return too_many_values(request, body) or await to_thread.run_sync(self.app.handle, replace(request, body=body))


class _Upload(io.RawIOBase):
    """A request's body as a file for a worker thread to read, so that it is never all in memory or on disk."""

    def __init__(self, request: requests.Request) -> None:
        self._chunks = request.stream()
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or memoryview(from_thread.run(self._next_chunk))
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size

    async def _next_chunk(self) -> bytes:
        try:
            return await asyncio.wait_for(anext(self._chunks, b""), STALLED_SECONDS)
        except (TimeoutError, requests.ClientDisconnect):
            raise InputError(BROKE_OFF) from None
