"""The app: its pages, its guards, and errors as plain messages."""

import asyncio
import mimetypes
from importlib import import_module
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from prizecrew.app import home
from prizecrew.app.failures import Failures, explain
from prizecrew.app.guards import Guards, Lan, limit_values
from prizecrew.app.repeats import Repeats
from prizecrew.app.store import Store

# Modules of `pages`, in the order of the navigation.
PAGES = ["battle", "companion", "tractor", "shipyard", "lab"]


def create_app(store: Store, lan: Lan | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None, dependencies=[Depends(limit_values)])
    app.state.store, app.state.lan, app.state.importing = store, lan, asyncio.Lock()
    app.state.pages = [import_module(f"prizecrew.app.pages.{name}").PAGE for name in PAGES]
    for router in (home.router, *(page.router for page in app.state.pages)):
        app.include_router(router)
    # Windows may have registered another type for it, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static"), follow_symlink=True))
    for kind in (RequestValidationError, HTTPException):
        app.add_exception_handler(kind, explain)
    app.add_middleware(Failures)
    app.add_middleware(Repeats)
    app.add_middleware(Guards, lan=lan)
    return app
