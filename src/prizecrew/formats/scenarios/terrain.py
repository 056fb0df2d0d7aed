"""A scenario's terrain, as its file has it."""

from typing import Annotated, Any, ClassVar

from prizecrew.errors import IllegalError, MalformedError, whole
from prizecrew.formats.checks import number, whole_from
from prizecrew.formats.scenarios import values
from prizecrew.formats.scenarios.values import MAX_DISTANCE, MAX_FEATURES, Name, Stretch
from prizecrew.formats.shapes import Section, by
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.scenario import Sort, Terrain

# TER-2 and TER-6 give the first two. The others are ours.
USUAL_SIZES = {"asteroid": (1, 6), "field": (6, 12), "planet": (12, 12), "dust": (12, 18)}
_OTHER_NAMES = {
    **dict.fromkeys(("asteroids", "rock", "rocks"), "asteroid"),
    **dict.fromkeys(("planets", "moon"), "planet"),
    **dict.fromkeys(("fields", "asteroidfield", "meteorfield", "meteorswarm", "debrisfield", "debris"), "field"),
    **dict.fromkeys(("dustcloud", "cloud", "nebula"), "dust"),
}


def _sort(key: str, value: Any) -> Any:
    return values.word(key, _OTHER_NAMES.get(plain(value), value) if isinstance(value, str) else value, Sort)


def _across(key: str, value: Any) -> float:
    return number(key, value, 0.5, MAX_DISTANCE)


class _Terrain(Section):
    spellings: ClassVar = {"type": "kind", "speed": "velocity", "diameter": "across", "size": "across"}

    kind: Annotated[str, by(_sort)] = ""
    name: Name = ""
    count: Annotated[int, by(whole_from(1, MAX_FEATURES))] = 1
    x: Stretch = None
    y: Stretch = None
    across: Annotated[Any, by(values.span, each=_across)] = None
    course: Annotated[int, by(whole_from(1, 12))] = 12
    velocity: Annotated[float, by(number, low=0, high=100)] = 0


def _terrain(table: Any) -> Terrain:
    given = _Terrain.read(table).given()
    if "kind" not in given:
        raise MalformedError(f"it needs a kind: {', '.join(USUAL_SIZES)}")
    given.setdefault("across", USUAL_SIZES[given["kind"]])
    terrain = Terrain(**given)
    if terrain.velocity and terrain.kind == "planet":
        raise IllegalError("a planet is fixed (TER-11); for a body that drifts, make it an asteroid")
    if terrain.velocity and "course" not in given:
        raise MalformedError("it drifts, so it needs a course")
    if terrain.count > 1 and all(span and span[0] == span[1] for span in (terrain.x, terrain.y)):
        raise IllegalError(f"all {terrain.count} would lie on one point; give x or y as a range, such as [-20, 20]")
    return terrain


def read_terrain(key: str, given: Any) -> tuple[Terrain, ...]:
    terrain = values.tables("terrain", given, "terrain", MAX_FEATURES, _terrain)
    whole("the number of features", sum(each.count for each in terrain), 0, MAX_FEATURES)
    return terrain


def terrain_to_record(terrain: Terrain) -> dict[str, Any]:
    return values.shortened(
        values.written(terrain, Terrain, ("course",) if terrain.velocity else ()), "x", "y", "across"
    )
