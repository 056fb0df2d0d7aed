"""From an address to a page's function, and from a request to that function's arguments."""

import json
import re
from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from pydantic import BaseModel, ValidationError

from prizecrew.app.messages import Request
from prizecrew.errors import MalformedError
from prizecrew.validation import in_words, path_in_words, validator

UNREADABLE = "that request could not be read; reload the page and try again"
Function = TypeVar("Function", bound=Callable[..., Any])


class Route:
    """After the visit, its function takes parts of the address by name, and the body as a pydantic model.

    It returns a Response, or data to send as JSON. One that `creates` returns the link to what it has made.
    """

    def __init__(self, method: str, path: str, function: Callable[..., Any], creates: bool) -> None:
        self.method, self.path, self.function, self.creates = method, path, function, creates
        self.pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path))
        _, *self.parameters = signature(function).parameters.values()

    def arguments(self, request: Request, parts: dict[str, str]) -> dict[str, Any]:
        given, found = dict(parse_qsl(request.query, keep_blank_values=True)) | parts, {}
        for each in self.parameters:
            if isinstance(each.annotation, type) and issubclass(each.annotation, BaseModel):
                found[each.name] = _checked(each.annotation, _body(request))
            elif each.name in given:
                found[each.name] = _checked(each.annotation, given[each.name], each.name)
            elif each.default is Parameter.empty:
                raise MalformedError(f"{each.name}: must be given")
        return found


def _body(request: Request) -> Any:
    try:
        return json.loads(request.body if isinstance(request.body, bytes) else request.body.read())
    except (ValueError, RecursionError):
        raise MalformedError(UNREADABLE) from None


def _checked(shape: Any, value: object, *name: str) -> Any:
    try:
        return validator(shape).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
    place = path_in_words((*name, *fault["loc"])).replace("_", " ")
    raise in_words(fault, place) if place else MalformedError(UNREADABLE)


class Router:
    """The first route that fits is taken."""

    def __init__(self, *prefixes: str) -> None:
        self.prefixes = prefixes or ("",)
        self.routes: list[Route] = []

    def get(self, path: str) -> Callable[[Function], Function]:
        return lambda function: self.add("GET", path, function)

    def post(self, path: str, *, creates: bool = False) -> Callable[[Function], Function]:
        return lambda function: self.add("POST", path, function, creates)

    def add(self, method: str, path: str, function: Function, creates: bool = False) -> Function:
        self.routes += [Route(method, prefix + path, function, creates) for prefix in self.prefixes]
        return function
