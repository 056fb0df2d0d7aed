"""Making, changing and sending out the user's own scenarios."""

from dataclasses import replace
from functools import cache
from typing import Annotated, get_args

from pydantic import BaseModel, Field

from prizecrew.api import lookup
from prizecrew.api.briefings import Briefing, briefing
from prizecrew.api.pages.battle_setup import MOVEMENTS, USUAL_FLEETS
from prizecrew.api.pages.scenarios.drafts import Draft
from prizecrew.api.pages.scenarios.survey import listed, survey
from prizecrew.api.pages.stored import Action, Content, Document, Json
from prizecrew.api.pages.yard import house
from prizecrew.api.pages.yard.boxes import Box, Pick, Ref
from prizecrew.api.pages.yard.yard import SCENARIO, YARD, Yard
from prizecrew.errors import MalformedError
from prizecrew.formats.scenarios import SHIPPED, designs_from_records, scenario_to_record, shipped_scenario
from prizecrew.formats.scenarios.fleets import written_in
from prizecrew.formats.scenarios.objectives import NEEDS, TAKES
from prizecrew.formats.scenarios.terrain import USUAL_SIZES
from prizecrew.formats.scenarios.values import MAX_FEATURES, MAX_GROUPS, MAX_OBJECTIVES
from prizecrew.fullthrust.captains.roster import CAPTAINS
from prizecrew.fullthrust.designs.design import MAX_NAME, Fleet
from prizecrew.fullthrust.designs.record import to_record
from prizecrew.fullthrust.scenario import (
    INWARDS,
    OF_ITS_OWN,
    OF_THE_ENEMY,
    ONE_WILL_DO,
    Goal,
    Objective,
    Role,
    Scenario,
)
from prizecrew.validation import checked
from prizecrew.views.words import count

# Of a backup's file, which holds the draft, so that one which cannot yet be played is kept too.
FORMAT, VERSION = "prizecrew scenario", 1
BLANK = Scenario(
    name="New scenario",
    turns=12,
    sides=(
        Role(name="Raiders", fleet=USUAL_FLEETS[0], x=(-24, -24), course=3, velocity=(6, 6)),
        Role(name="Patrol", fleet=USUAL_FLEETS[1], x=(24, 24), course=9, velocity=(6, 6)),
    ),
)


@cache
def vocabulary() -> Json:
    """What the editor's menus offer, and what a key is if it is left out."""
    return {
        "captains": list(CAPTAINS),
        "movements": [[value, name] for value, (name, _) in MOVEMENTS.items()],
        "goals": {goal: [*NEEDS.get(goal, ()), *TAKES.get(goal, ())] for goal in get_args(Goal)},
        "of_the_enemy": OF_THE_ENEMY,
        "of_its_own": OF_ITS_OWN,
        "one_will_do": ONE_WILL_DO,
        "inwards": INWARDS,
        "sizes": USUAL_SIZES,
        "usual": {key: getattr(Role, key) for key in ("spacing", "frontage", "velocity")}
        | {"within": Objective.within},
        "most": {"group": MAX_GROUPS, "objective": MAX_OBJECTIVES, "terrain": MAX_FEATURES},
    }


def shipped() -> dict[str, Scenario]:
    return {key: shipped_scenario(key) for key in SHIPPED}


def _surveyed(draft: Draft) -> tuple[Json, Content]:
    """Beside the draft is the scenario that other pages play, if it is ready."""
    found = survey(draft)
    if scenario := found.scenario:
        summary = f"{' against '.join(found.shown['sides'])}, {count(scenario.turns, 'turn')}"
    else:
        summary = f"Not ready: {found.shown['problem']}"
    body = {"draft": draft.to_json(), "scenario": scenario and scenario_to_record(scenario)}
    title = scenario.name if scenario else " ".join(filter(str.isprintable, draft.name.split())) or "Scenario"
    return {"draft": body["draft"], "survey": found.shown}, Content(title, summary, body)


def draft_of(body: Json) -> Draft:
    draft: Draft = checked(Draft, body.get("draft"), "the scenario")
    return draft


def show(document: Document) -> Json:
    return _surveyed(draft_of(document.body))[0]


class Edit(Draft, Action):
    pass


def edited(yard: Yard, document: Document, edit: Edit) -> tuple[Json, Content]:
    return _surveyed(edit)


class Text(BaseModel):
    """Of a scenario's file."""

    text: str = ""


class New(Text):
    """From a file's text, as a copy of another, or else from nothing."""

    like: Ref = ""


def made(yard: Yard, new: New) -> Content:
    if new.like.startswith(YARD):
        draft = draft_of(yard.store.get(new.like.removeprefix(YARD), SCENARIO).body)
    elif new.like or "text" not in new.model_fields_set:
        draft = Draft.of(shipped_scenario(new.like) if new.like else BLANK)
    else:
        draft = Draft.from_text(new.text)
    taken = {each.name for each in shipped().values()} | {entry.title for entry in yard.store.entries(SCENARIO)}
    names = (draft.name, *(f"{draft.name[: MAX_NAME - 8]} ({number})" for number in range(2, len(taken) + 3)))
    return renamed(draft, next(name for name in names if name not in taken))


def renamed(draft: Draft, name: str) -> Content:
    return _surveyed(draft.model_copy(update={"name": name}))[1]


def to_file(document: Document) -> Json:
    return {"format": FORMAT, "version": VERSION, "draft": document.body["draft"]}


def imported(file: Json) -> Content:
    if file.get("version") != VERSION:
        raise MalformedError("the scenario was saved by a later release of Prize Crew")
    return _surveyed(draft_of(file))[1]


class Addition(BaseModel):
    """A design, a fleet or a budget, for a group that has the ships of `fleet`."""

    draft: Draft
    fleet: Annotated[str, Field(max_length=20_000)] = ""
    ref: Ref


def with_ships_added(yard: Yard, addition: Addition) -> Json:
    """The user's own designs are written into the scenario, with their house rules if it has none."""
    chosen = addition.draft.rules
    if addition.ref.startswith(YARD) and not chosen.house.strip():
        needed = filter(None, map(house.house_of, yard.ships(addition.ref).designs))
        chosen = chosen.model_copy(update={"house": next(needed, "")})
    rules = chosen.read()
    picked = lookup.fleet_to_fight(Box(picks=[Pick(ref=addition.ref)]).to_play(yard, rules).fleet, rules)
    text, designs = written_in(replace(picked, name=""), designs_from_records(addition.draft.design, rules), rules)
    if addition.fleet.strip():
        ships = listed(addition.fleet, designs, rules).ships + listed(text, designs, rules).ships
        text, designs = written_in(Fleet(ships), designs, rules)
    return {"fleet": text, "design": [to_record(design, rules.kinds) for design in designs], "house": chosen.house}


def briefed(yard: Yard, ref: str, seed: int, paper: str = "A4") -> Briefing:
    return briefing(yard.scenario(ref), seed=seed, paper=paper)
