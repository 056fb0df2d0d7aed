"""The lab: ask for a playtest, a comparison, a price or a search, watch it run, and read its report."""

from contextlib import suppress

from prizecrew.api.lab_options import build_warning
from prizecrew.api.pages import lab
from prizecrew.api.pages.lab_searches import offers
from prizecrew.api.pages.stored import Content, Json
from prizecrew.api.pages.yard.boxes import Ref, Terms
from prizecrew.app.database import UnavailableError
from prizecrew.app.jobs import MAX_JOBS, MAX_SECONDS, Job, Lab, summary
from prizecrew.app.kinds import LAB_RUN
from prizecrew.app.messages import Response, content, download
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, start_page, tool_page
from prizecrew.app.store import Store
from prizecrew.errors import IllegalError, InputError, LimitError, MalformedError

LIMITS = {"ships": lab.MAX_SHIPS, "jobs": MAX_JOBS, "minutes": MAX_SECONDS // 60}
router = Router()
router.add("GET", "/lab", start_page(LAB_RUN, limits=LIMITS, slow=build_warning()))
router.add("GET", "/lab/{id}", tool_page(LAB_RUN, script="lab/run", look="run"))
router.add("GET", "/api/lab/choices", lambda visit: lab.choices())

# The report has a script of its own, so it is kept from everything else here.
REPORT_POLICY = (
    "sandbox allow-scripts; default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline';"
    " frame-ancestors 'self'"
)


def _runner(visit: Visit) -> Lab:
    if not visit.app.lab:
        raise IllegalError("the lab cannot be run here")
    return visit.app.lab


def _job(store: Store, id: str, call: tuple[str, Json]) -> Job:
    def wanted() -> bool:
        try:
            return bool(store.entry(id))
        except UnavailableError:
            return True
        except InputError:
            return False

    def finish(told: Json) -> None:
        outcome = dict(told)
        parts = [outcome.pop("report")] if "report" in outcome else []
        # It may have been deleted.
        with suppress(InputError):
            document = LAB_RUN.get(store, id)
            LAB_RUN.update(
                store,
                document,
                Content(document.usual_title, summary(outcome), document.body | {"outcome": outcome}, parts),
            )

    return Job(call, wanted, finish)


def begin_again(store: Store, runner: Lab, id: str) -> None:
    """Unless it has finished."""
    if (document := LAB_RUN.get(store, id)).body["outcome"] is None:
        asked = lab.as_asked(store, document)
        runner.add(id, _job(store, id, (asked.run, lab.call(store, asked)[1])))


@router.post("/api/lab/weapons")
def weapons(visit: Visit, terms: Terms) -> Json:
    return {"weapons": lab.weapons(terms.in_force(visit.store))}


class Priced(Terms):
    subject: Ref


@router.post("/api/lab/subject")
def check_subject(visit: Visit, priced: Priced) -> Json:
    """Refuses what cannot be priced, as soon as it is chosen."""
    return {"name": lab.subject_of(visit.store, priced.subject, priced.in_force(visit.store))[0]}


@router.post("/api/lab", creates=True)
def start(visit: Visit, asked: lab.Asked) -> Json:
    runner, (title, arguments) = _runner(visit), lab.call(visit.store, asked)
    with visit.app.lock("lab"):
        # The same thing asked twice, as by two tabs, is run once.
        for id, job in (jobs := runner.jobs()).items():
            if (
                job.call == (asked.run, arguments)
                and (now := runner.status(id))
                and not now["cancelled"]
                and job.wanted()
            ):
                return LAB_RUN.link(id)
        if len(jobs) >= MAX_JOBS:
            raise LimitError(f"the lab holds {MAX_JOBS} runs at a time; wait for one to end, or cancel it")
        made = LAB_RUN.create(
            visit.store, Content(title, summary(None), {"asked": asked.model_dump(), "outcome": None})
        )
        runner.add(made["id"], _job(visit.app.store, made["id"], (asked.run, arguments)))
    return made


@router.get("/api/lab/{id}")
def show(visit: Visit) -> Json:
    # In this order, a run that ends meanwhile is never taken for one that was lost.
    with visit.app.lock("lab"):
        progress, document = visit.app.lab and visit.app.lab.status(visit.id), LAB_RUN.get(visit.store, visit.id)
    outcome = document.body["outcome"] or ({} if progress else {"error": (visit.app.lab or Lab).LOST})
    told = {key: outcome[key] for key in ("verdict", "stopped", "error") if key in outcome}
    return told | offers(outcome) | {"title": document.title, "progress": None if outcome else progress}


@router.get("/api/lab/{id}/asked")
def as_asked(visit: Visit) -> lab.Asked:
    return lab.as_asked(visit.store, LAB_RUN.get(visit.store, visit.id))


@router.post("/api/lab/{id}/cancel")
def cancel(visit: Visit) -> Json:
    _runner(visit).cancel(visit.id)
    return show(visit)


@router.get("/api/lab/{id}/report")
def report(visit: Visit, save: bool = False) -> Response:
    document = LAB_RUN.get(visit.store, visit.id)
    if not document.parts:
        raise MalformedError("this run has no report")
    if save:
        return download(document.parts[0], document.title, ".html", "text/html")
    page = content(document.parts[0], "text/html")
    page.headers["Content-Security-Policy"] = REPORT_POLICY
    return page
