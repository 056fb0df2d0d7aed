"""The app: its pages, its guards, and errors as plain messages."""

import mimetypes
import sqlite3
from importlib import import_module
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from prizecrew.errors import InputError
from prizecrew.web import home
from prizecrew.web.guards import Guards, Lan, wants_page
from prizecrew.web.repeats import Repeats
from prizecrew.web.shell import render
from prizecrew.web.store import MissingError, StaleError, Store

# Modules of `pages`, in the order of the navigation.
PAGES = ["battle", "companion", "tractor", "shipyard", "lab"]


def create_app(store: Store, lan: Lan | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.store, app.state.lan = store, lan
    app.state.pages = [import_module(f"prizecrew.web.pages.{name}").PAGE for name in PAGES]
    for router in (home.router, *(page.router for page in app.state.pages)):
        app.include_router(router)
    # Windows may have registered another type for it, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static"), follow_symlink=True))
    for kind in (InputError, RequestValidationError, HTTPException, ClientDisconnect, sqlite3.OperationalError):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Repeats)
    app.add_middleware(Guards, lan=lan)
    return app


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        status, message = 400, f"{' '.join(map(str, fault['loc'][1:])) or 'the request'}: {fault['msg']}"
    elif isinstance(error, HTTPException):
        status, message = error.status_code, "there is no such page" if error.status_code == 404 else error.detail
    elif isinstance(error, sqlite3.OperationalError):
        status, message = 503, f"that could not be saved, so it was not done: {error}"
    else:
        status, message = {MissingError: 404, StaleError: 409}.get(type(error), 400), str(error)
    message = message.encode(errors="replace").decode()
    if wants_page(request):
        return render(request, "error.html", status, message=message)
    return JSONResponse({"error": message}, status)
