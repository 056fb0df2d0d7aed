"""The lab: ask for a playtest, a comparison or a price, watch it run, and read its report."""

import sqlite3
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field, FiniteFloat

from prizecrew.api.effects import require_effect, require_effective
from prizecrew.api.matchups import PRICE_RANGE
from prizecrew.app.jobs.runner import MAX_JOBS, MAX_SECONDS, Job, Message, Runner
from prizecrew.app.pages.shipyard.boxes import Box, Pick, Reading, Ref, Rules, both_sides
from prizecrew.app.pages.shipyard.stored import YARD, Yard
from prizecrew.app.shell import Kind, Page, Stored, download, render
from prizecrew.app.store import Content, Document, MissingError, Store
from prizecrew.errors import IllegalError, InputError, LimitError, MalformedError, unknown
from prizecrew.formats.checks import number
from prizecrew.formats.scenarios import shipped_scenario
from prizecrew.formats.ships import parse_budget
from prizecrew.fullthrust.captains.roster import CAPTAINS
from prizecrew.fullthrust.designs.catalogue import design_named, find_faction
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.fullthrust.options import Options
from prizecrew.lab.matchup import COMPILED
from prizecrew.views.lab.summary import SLOW_BUILD
from prizecrew.views.words import capital, count

router = APIRouter()

MAX_SHIPS = 60
LONGEST_LIST_IN_TITLE = 60
# For each sort of run, what may be asked for as `within`: in win rate, or for a price in list prices.
PRECISIONS = {"playtest": (0.05, 0.02, 0.01, 0.0025), "compare": (0.05, 0.02, 0.01, 0.005), "price": (0.3, 0.15, 0.05)}
# The report has a script of its own, so it is kept from everything else here.
REPORT_POLICY = (
    "sandbox allow-scripts; default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline';"
    " frame-ancestors 'self'"
)

# The body is what was `asked` and its `outcome`, and the one part is the report. Version 1 has text in place of each
# box, and a design's name in place of its ref.
KIND = Kind(name="lab", label="Lab run", version=2, url="/lab/{id}")


class Change(BaseModel):
    """What a comparison changes. Only the fields of its `sort` are read."""

    sort: Literal["refit", "fleet", "rules", "price", "captain"] = "refit"
    old: str = "emp_battery"
    new: str = "beam"
    fleet: Box = Box()
    rules: Rules = Rules()
    # As it was typed, if that is no number.
    times: Annotated[FiniteFloat | str, Field(union_mode="left_to_right")] = 0.5
    captain: str = "pirate"


class Asked(BaseModel):
    run: Literal["playtest", "compare", "price"]
    within: float
    fleets: tuple[Box, Box] = (Box(), Box())
    redraw: bool = False
    captains: tuple[str, str] = ("veteran", "veteran")
    scenario: str = "meeting"
    rules: Rules = Rules()
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    change: Change = Change()
    # The name of a kind of system, or a design's ref.
    subject: Ref = "emp_battery"


def _for_lab(reading: Reading) -> Fleet | str:
    """A budget stays one, to be spent afresh."""
    if len(reading.fleet) > MAX_SHIPS:
        raise LimitError(f"a fleet in the lab has at most {MAX_SHIPS} ships here, not {len(reading.fleet)}")
    return reading.budget or reading.fleet


def _in_title(reading: Reading) -> str:
    fleet = reading.fleet
    if budget := parse_budget(reading.budget):
        return f"{budget[1]:,} {find_faction(budget[0])} points"
    if fleet.name or len(set(fleet.ships)) == 1 or len(str(fleet)) <= LONGEST_LIST_IN_TITLE:
        return fleet.name or str(fleet)
    return f"{fleet.title} ({count(len(fleet), 'ship')})"


def _subject(store: Store, subject: str, rules: Options) -> tuple[str, str | Design]:
    """In words, and for the lab."""
    if kind := rules.kinds.get(subject):
        require_effect(kind)
        return f"the {kind.label}", kind.name
    design = Box(picks=[Pick(ref=subject)]).to_play(Yard(store), rules).fleet.designs[0]
    require_effective(design, rules)
    return design.name, design


def _call(store: Store, asked: Asked) -> tuple[str, dict[str, Any]]:
    """A title, and the arguments of the run."""
    if asked.within not in PRECISIONS[asked.run]:
        raise unknown("precision", asked.within, map(str, PRECISIONS[asked.run]))
    terms, chosen = shipped_scenario(asked.scenario), asked.rules.read()
    rules, change = chosen.over(terms.options), asked.change
    given: dict[str, Any] = {"scenario": terms, "options": chosen} | asked.model_dump(
        include={"within", "seed", "captains"}
    )
    if asked.run == "price":
        name, subject = _subject(store, asked.subject, rules)
        return f"The price of {name}", given | {"subject": subject}
    sides = both_sides(store, asked.fleets, chosen, terms)
    given |= {"first": _for_lab(sides[0]), "second": _for_lab(sides[1]), "redraw": asked.redraw}
    title = " against ".join(map(_in_title, sides))
    if asked.run == "playtest":
        return title, given
    match change.sort:
        case "refit":
            given["refit"] = (change.old, change.new)
        case "fleet":
            with at("in place of the first fleet"):
                given["with_fleet"] = _for_lab(change.fleet.to_play(Yard(store), rules))
        case "rules":
            given["with_options"] = change.rules.read()
        case "price":
            if not any(side.budget for side in sides):
                raise IllegalError("a price changes only what a budget buys; give a side one, such as orc:1000")
            given["with_price"] = {change.old: number("the multiple of its list price", change.times, *PRICE_RANGE)}
        case "captain":
            given["with_captains"] = change.captain
    return f"{title}, with a change of {change.sort.replace('refit', 'weapon')}", given


async def _runner(request: Request) -> Runner:
    """It is async so that only the event loop's thread ever makes one."""
    if not hasattr(request.app.state, "runner"):
        request.app.state.runner = Runner()
    runner: Runner = request.app.state.runner
    return runner


Running = Annotated[Runner, Depends(_runner)]


def _asked(store: Store, document: Document) -> Asked:
    asked = Asked.model_validate(document.body["asked"])
    if asked.subject not in PUBLISHED and not asked.subject.startswith(YARD):
        yours, stock = Yard(store).entries.get(plain(asked.subject)), design_named(asked.subject)
        asked.subject = YARD + yours.id if yours else stock.id if stock else asked.subject
    return asked


def _job(store: Store, id: str, call: tuple[str, dict[str, Any]]) -> Job:
    def wanted() -> bool:
        with suppress(MissingError, sqlite3.Error):
            return bool(store.entry(id))
        return False

    def finish(outcome: Message) -> None:
        report = outcome.pop("report", None)
        summary = outcome.get("verdict") or f"No result: {outcome['error']}"
        # It may have been deleted, or the server may be stopping.
        with suppress(InputError, sqlite3.Error):
            document = KIND.get(store, id)
            body = document.body | {"outcome": outcome}
            KIND.update(store, document, Content(document.usual_title, summary, body, [report] if report else []))

    return Job(call, wanted, finish)


@router.get("/lab")
def setup(request: Request, store: Stored) -> Response:
    limits = {"ships": MAX_SHIPS, "jobs": MAX_JOBS, "minutes": MAX_SECONDS // 60}
    slow = "" if COMPILED else SLOW_BUILD
    return render(request, "lab.html", saved=store.entries(KIND.name), kind=KIND, limits=limits, slow=slow)


@router.get("/lab/{id}")
def page(request: Request, store: Stored, id: str) -> Response:
    return render(request, "tool.html", title=store.entry(id, KIND.name).title, script="lab/run", look="run")


@router.get("/api/lab/choices")
@cache
def choices() -> dict[str, Any]:
    kinds = [kind for kind in PUBLISHED.values() if kind.has_effect and kind.name not in BUILT_IN_NAMES]
    fighting = [[kind.name, capital(kind.label)] for kind in kinds if kind.fires or kind.launches != "none"]
    return {"captains": list(CAPTAINS), "precisions": PRECISIONS, "weapons": fighting}


class Priced(BaseModel):
    subject: Ref
    scenario: str = "meeting"
    rules: Rules = Rules()


@router.post("/api/lab/subject")
def check_subject(store: Stored, priced: Priced) -> dict[str, str]:
    """Refuses what cannot be priced, as soon as it is chosen."""
    rules = priced.rules.read().over(shipped_scenario(priced.scenario).options)
    return {"name": _subject(store, priced.subject, rules)[0]}


@router.post("/api/lab")
def start(store: Stored, runner: Running, asked: Asked) -> dict[str, str]:
    title, arguments = _call(store, asked)
    with runner.lock:
        # The same thing asked twice, as by two tabs, is run once.
        for id, job in runner.jobs.items():
            if job.call == (asked.run, arguments) and not job.cancelled and job.wanted():
                return {"id": id, "url": KIND.url.format(id=id)}
        runner.require_room()
        made = KIND.create(store, Content(title, "Not finished", {"asked": asked.model_dump(), "outcome": None}))
        runner.add(made["id"], _job(store, made["id"], (asked.run, arguments)))
    return made


@router.get("/api/lab/{id}")
def show(store: Stored, runner: Running, id: str) -> dict[str, Any]:
    with runner.lock:
        document, progress = KIND.get(store, id), runner.status(id)
    outcome = document.body["outcome"] or (
        {} if progress else {"error": "Prize Crew was stopped before this had finished"}
    )
    told = {key: outcome[key] for key in ("verdict", "stopped", "error") if key in outcome}
    return told | {"title": document.title, "progress": progress}


@router.get("/api/lab/{id}/asked")
def form_of(store: Stored, id: str) -> Asked:
    """The form as it was filled in."""
    return _asked(store, KIND.get(store, id))


@router.post("/api/lab/{id}/cancel")
def cancel(store: Stored, runner: Running, id: str) -> dict[str, Any]:
    runner.cancel(id)
    return show(store, runner, id)


@router.get("/api/lab/{id}/report")
def report(store: Stored, id: str, save: bool = False) -> Response:
    document = KIND.get(store, id)
    if not document.parts:
        raise MalformedError("this run has no report")
    if save:
        return download(document.parts[0], document.title, ".html", "text/html")
    return HTMLResponse(document.parts[0], headers={"Content-Security-Policy": REPORT_POLICY})


PAGE = Page(
    name="lab",
    label="Lab",
    blurb="Is it fair? What should it cost? Thousands of battles between bots, with error bars.",
    icon="M9 3h6M10 3v6l-5 9a2 2 0 0 0 2 3h10a2 2 0 0 0 2-3l-5-9V3M7.5 15h9",
    router=router,
    kinds=(KIND,),
)
