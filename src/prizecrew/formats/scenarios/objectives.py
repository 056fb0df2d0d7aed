"""A side's objectives, as a scenario's file has them."""

from typing import Annotated, Any, ClassVar, get_args

from prizecrew.errors import IllegalError, MalformedError
from prizecrew.formats.checks import number, whole_from
from prizecrew.formats.scenarios import values
from prizecrew.formats.scenarios.values import MAX_DISTANCE, MAX_OBJECTIVES, MAX_TURNS, Name
from prizecrew.formats.shapes import Section, by
from prizecrew.fullthrust.designs.design import MAX_FLEET
from prizecrew.fullthrust.scenario import Edge, Goal, Objective

# The keys that a goal needs, and those that it may have besides `ships`, `count` and `points`.
NEEDS = {"reach": ("place",), "hold": ("place", "turns"), "survive": ("turns",)}
TAKES = {"reach": ("within",), "hold": ("within",), "get_away": ("edge",)}


class _Objective(Section):
    spellings: ClassVar = {
        **{"ship": "ships", "group": "ships", "target": "ships"},
        **{"turn": "turns", "until": "turns", "untilturn": "turns", "radius": "within"},
    }

    goal: Annotated[str, by(values.word, words=Goal)] = ""
    ships: Name = ""
    count: Annotated[int, by(whole_from(1, MAX_FLEET))] = 0
    place: Annotated[Any, by(values.place)] = ""
    within: Annotated[float, by(number, low=0, high=MAX_DISTANCE)] = 0
    turns: Annotated[int, by(whole_from(1, MAX_TURNS))] = 0
    edge: Annotated[str, by(values.word, words=Edge)] = ""
    points: Annotated[float, by(number, low=0, high=1_000_000)] = 0


def _objective(table: Any) -> Objective:
    given = _Objective.read(table).given()
    if not (goal := given.get("goal")):
        raise MalformedError(f"it needs a goal: {', '.join(get_args(Goal))}")
    needs = NEEDS.get(goal, ())
    if missing := [key for key in needs if given.get(key, "") == ""]:
        raise MalformedError(f"to {goal}, it needs {' and '.join(missing)}")
    if idle := [key for key in given if key not in ("goal", "ships", "count", "points", *needs, *TAKES.get(goal, ()))]:
        raise IllegalError(f"{idle[0]} means nothing to the goal {goal}; leave it out")
    return Objective(**given)


def read_objectives(key: str, given: Any) -> tuple[Objective, ...]:
    return values.tables("objective", given, "side.objective", MAX_OBJECTIVES, _objective)


def objective_to_record(objective: Objective) -> dict[str, Any]:
    return values.written(objective, Objective, NEEDS.get(objective.goal, ()))
