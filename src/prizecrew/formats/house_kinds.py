"""One kind of system in a rules file: a published one changed, or a new one made from the building blocks."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from functools import partial
from typing import Any

from prizecrew.errors import IllegalError, LimitError, MalformedError, quoted, whole
from prizecrew.formats.checks import Check, checked, choice, listed, number
from prizecrew.formats.house_effects import effects_from
from prizecrew.fullthrust.designs.kinds import Kinds, Missile, SystemKind
from prizecrew.fullthrust.designs.notation import find_kind, plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import keyed, unquoted
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, MUNITIONS, PUBLISHED
from prizecrew.fullthrust.options import OPTION_TYPES
from prizecrew.fullthrust.state.munition import DRONE
from prizecrew.fullthrust.state.weapon import MAX_RANGE, Weapon, weapon_of
from prizecrew.fullthrust.systems.tabled import TabledFire, checked_ranges

MAX_MOUNTS = 54
MAX_LABEL = 40

# Those that a published kind fires by, and the form in which a weapon made in Python is saved.
_FIRES = [*(kind.fires for kind in PUBLISHED.values()), TabledFire()]
MECHANISMS: dict[str, Any] = {fire.type: type(fire) for fire in _FIRES if fire}
# Those that people write.
_TYPES = [name for name in MECHANISMS if name != TabledFire.type]
_FIRE_KEYS = {plain(field.name) for name in _TYPES for field in fields(MECHANISMS[name])}
_NOT_KEYS = ("name", "ftlibship", "listing", "emp_switched")
KEYS = tuple(field.name for field in fields(SystemKind) if field.name not in _NOT_KEYS)
# The engine knows drives, screens, fire controls, magazines and bays by name, so a new one would do nothing.
NEW_CATEGORIES = ("weapon", "equipment", "hold", "structure")

_NAME = re.compile(rf"[^\W\d_](?:[^\W_]|[ _'-]){{0,{MAX_LABEL - 2}}}[^\W\d_]")
_AN_EFFECT = 'effects = [{ damage = "1d6", armour = "half" }]'
_PRICING = ("label", "aliases", "mass", "percent", "minimum", "points", "points_per_mass", "emp", "tech")
_FOR_WEAPONS = (
    "fires",
    "fire_control",
    "one_shot",
    "point_defence",
    "launches",
    "missile",
    "mounts",
    "paired",
    "symbol",
)


def _label(key: str, value: Any) -> str:
    """A ship file could not tell a number at either end from a count or a class."""
    if not isinstance(value, str) or not _NAME.fullmatch(value.strip()):
        raise MalformedError(f"{key} must be 2 to {MAX_LABEL} letters, spaces or hyphens, not {quoted(value)}")
    return value.strip()


def _mount(key: str, value: Any) -> tuple[int, int, int]:
    with at("mounts"):
        given = keyed(value, ("class", "arcs", "mass"))
        if not given.keys() >= {"arcs", "mass"}:
            raise MalformedError("each needs arcs and mass, as in { class = 2, arcs = 3, mass = 4 }")
        given = {key: unquoted(each) for key, each in given.items()}
        rating, arcs = whole("class", given.get("class", 0), 0, 9), whole("arcs", given["arcs"], 1, 6)
        return rating, arcs, whole("mass", given["mass"], 1, 1000)


def _missile(key: str, value: Any, base: Missile) -> Missile:
    with at(key):
        return replace(base, **checked(Missile, keyed(value, tuple(asdict(base))), {}))


_CHECKS: dict[str, Check] = {
    "label": _label,
    "aliases": partial(listed, each=_label, least=0, most=10),
    "mounts": partial(listed, each=_mount, least=0, most=MAX_MOUNTS),
}


def kind_from_record(name: str, table: object, kinds: Kinds) -> SystemKind:
    """`kinds` are those known so far."""
    spellings = {"fire": "fires", "pointdefense": "point_defence"}
    for key in table if isinstance(table, Mapping) else ():
        if plain(str(key)) in _FIRE_KEYS:
            also = f", or for a missile, missile.{key} = ..." if key in asdict(Missile()) else ""
            raise MalformedError(f"{key} is part of how it fires: write fires.{key} = ...{also}")
        if plain(str(key)) in map(plain, OPTION_TYPES):
            raise MalformedError(f"{key} is an option, and no part of a system: put it under [options]")
    given = keyed(table, ("like", *KEYS, "arcs", "price_multiple"), spellings)
    base = _starting_point(name, given, kinds)
    multiple = number("price_multiple", given.pop("price_multiple", 1), 0, 100)
    arcs = whole("arcs", unquoted(given.pop("arcs")), 1, 6) if "arcs" in given else None
    fires = _fire(given.pop("fires"), base.fires, kinds) if "fires" in given else base.fires
    values = checked(SystemKind, given, _CHECKS | {"missile": partial(_missile, base=base.missile)})
    if _picks(fires) != _picks(base.fires):
        values.setdefault("fire_control", "needle" if _picks(fires) else "shared")  # FC-4
    kind = replace(base, fires=fires, **_afresh(values) | values)
    if "mounts" not in values and (arcs or (kind.mounts and "mass" in values)):
        kind = _with_one_mount(kind, arcs)
    elif arcs:
        raise MalformedError("give arcs or mounts, not both")
    kind = replace(kind, points=kind.points * multiple, points_per_mass=kind.points_per_mass * multiple)
    _check_role(kind)
    _check_mass(kind)
    _check_fire(kind)
    _check_missile(kind)
    return kind


def as_data(kind: SystemKind) -> SystemKind:
    """With the outcomes of a weapon made in Python written out, since no file holds code."""
    if kind.fires is None or type(kind.fires) in MECHANISMS.values():
        return kind
    if not weapon_of(kind).states_outcomes:
        raise IllegalError(f"{kind.name} fires by Python code, and no file holds code; give its class an `outcome`")
    with at(kind.name):
        return replace(kind, fires=TabledFire.of(kind))


def kind_to_record(kind: SystemKind) -> dict[str, Any]:
    """Of a kind that is data."""
    fire: Any = kind.fires
    record = {key: getattr(kind, key) for key in KEYS}
    record["mounts"] = [dict(zip(("class", "arcs", "mass"), mount, strict=True)) for mount in kind.mounts]
    record["missile"] = asdict(kind.missile)
    record["fires"] = {"type": fire.type, **asdict(fire)} if fire else "none"
    return dict(json.loads(json.dumps(record)))


def _starting_point(name: str, given: dict[str, Any], kinds: Kinds) -> SystemKind:
    new = given.keys() & {"like", "category"}
    # A kind from a supplement gives up its name to a new system, which has a model or a mass of its own.
    own = new and given.keys() & {"like", "mass", "percent", "size_percent", "mounts"}
    try:
        known = find_kind(name, {key: kind for key, kind in kinds.items() if not (own and kind.listing.supplement)})
    except MalformedError as error:
        # With neither key, this is more likely a slip for a published kind than a new one.
        if not new:
            raise MalformedError(f"{error} (a new system needs category or like)") from None
    else:
        if "like" in given:
            raise MalformedError(f"{known.label} exists already, so it cannot be like another; choose a new name")
        return known
    label = _label("its name, or else its label,", given.get("label", name.replace("_", " ")))
    if not (key := re.sub(r"\W+", "_", name.strip())).isidentifier() or len(key) > MAX_LABEL:
        raise MalformedError(f"its name must start with a letter, and have at most {MAX_LABEL} characters")
    # A saved game gives a changed supplement's kind as a new one, which is still told and exchanged as before.
    namesake = PUBLISHED.get(key)
    marks = given.get("aliases"), given.get("symbol")
    if not (namesake and "plays" in given and marks == ([*namesake.aliases], [*map(list, namesake.symbol)])):
        namesake = SystemKind(key, label, "equipment")
    told: dict[str, Any] = {"listing": namesake.listing, "ftlibship": namesake.ftlibship}
    if "like" not in given:
        return SystemKind(key, label, "equipment", **told)
    model = find_kind(str(given.pop("like")), kinds)
    if model.name in BUILT_IN_NAMES or model.category not in NEW_CATEGORIES:
        raise IllegalError(f"the engine plays {model.label} by name, so no new system can be like it")
    return replace(model, name=key, label=label, aliases=(), symbol=(), **told)


def _afresh(values: dict[str, Any]) -> dict[str, Any]:
    """`points = 10` means 10 points, not 10 on top of a price by mass; and so for the ways of giving a mass."""
    cleared: dict[str, Any] = {}
    if values.keys() & {"points", "points_per_mass"}:
        cleared |= {"points": 0, "points_per_mass": 0}
    if values.keys() & {"mass", "percent", "mounts"}:
        cleared |= {"mass": 0, "percent": 0}
    return cleared


def _with_one_mount(kind: SystemKind, arcs: int | None) -> SystemKind:
    if len(kind.mounts) > 1 or kind.classes:
        raise MalformedError("its mass depends on its class or arcs: give mounts = [{ class = 2, arcs = 3, mass = 4 }]")
    _, old_arcs, old_mass = kind.mounts[0] if kind.mounts else (0, 0, 0)
    return replace(kind, mass=0, mounts=((0, arcs or old_arcs, whole("mass", kind.mass or old_mass, 1, 1000)),))


def _picks(fire: Weapon | type[Weapon] | None) -> bool:
    return fire is not None and fire.picks_system is True


def _fire(table: Any, base: Any, kinds: Kinds) -> Any:
    with at("fires"):
        if isinstance(table, str) and plain(table) == "none":
            return None
        table = {"type": table} if isinstance(table, str) else table
        if not isinstance(table, Mapping):
            raise MalformedError('it must be a table, such as { type = "beam", band = 9 }')
        named = [value for key, value in table.items() if plain(str(key)) == "type"]
        if named and not isinstance(base, shape := MECHANISMS[choice("type", named[0], tuple(MECHANISMS))]):
            base = shape()
        if base is None and any(plain(str(key)) in ("dice", "table", "bands") for key in table):
            base = MECHANISMS["beam"]()
        if type(base) not in MECHANISMS.values():
            raise MalformedError(f"it needs a type: {', '.join(_TYPES)}")
        given = keyed(table, ("type", *(field.name for field in fields(base))), {"armor": "armour"})
        given.pop("type", None)
        if isinstance(given.get("effect"), list | Mapping):
            raise MalformedError(f"write effects, with an s, as in {_AN_EFFECT}")
        for key in given.keys() & {"dice", "bands", "to_hit"}:
            given[key] = [given[key]] if type(given[key]) is int else given[key]
        if isinstance(damage := given.get("damage"), str) and "d" in damage.lower():
            raise MalformedError(f"damage here is a number; dice go in an effect, as in {_AN_EFFECT}")
        values = checked(type(base), given, {"effects": partial(effects_from, kinds=kinds)})
        # What is given replaces what it was like: one way of giving bands the other, and effects their shorthand.
        replaced = {"effects": base.shorthand, "bands": ("band",), "band": ("bands",)}
        cleared = [
            each for key, others in replaced.items() if values.get(key) for each in others if hasattr(base, each)
        ]
        fire = replace(base, **{key: getattr(type(base), key) for key in cleared} | values)
        for key in fire.shorthand if fire.effects else ():
            if getattr(fire, key) != getattr(type(fire), key):
                raise MalformedError(f"{key} does not go with effects; put it in an effect, as in {_AN_EFFECT}")
        return fire


def _check_role(kind: SystemKind) -> None:
    published = PUBLISHED.get(kind.name)
    if published and published.listing.supplement and kind.category in NEW_CATEGORIES:
        published = None
    if published is None and kind.category not in NEW_CATEGORIES:
        raise IllegalError(
            f"a new {kind.category} would do nothing; its category is one of {', '.join(NEW_CATEGORIES)}"
        )
    blank = published or SystemKind(kind.name, kind.label, kind.category)
    changed = [key for key in KEYS if getattr(kind, key) != getattr(blank, key)]
    free = set(_PRICING) if published else {*_PRICING, "size_percent", "plays"}
    if kind.category == "core":
        free = {"label", "aliases", "emp"}  # CORE-1: they have no mass or price.
    for key in changed:
        if key not in free and not (kind.category == "weapon" == blank.category and key in _FOR_WEAPONS):
            reason = f"cannot be changed for {kind.label}" if published else 'is only for category = "weapon"'
            raise IllegalError(f"{key} {reason}")
    if kind.emp == "vulnerable" and not kind.checks:
        raise IllegalError("what makes no threshold check cannot be knocked out by EMP (EMP-5, EMP-6)")


def _check_mass(kind: SystemKind) -> None:
    if len({mount[:2] for mount in kind.mounts}) < len(kind.mounts):
        raise MalformedError("two mounts have the same class and arcs")
    if kind.classes and not all(rating for rating, _, _ in kind.mounts):
        raise MalformedError("either every mount has a class or none has")
    if kind.mounts and (kind.mass or kind.percent or kind.size_percent):
        raise MalformedError("with mounts, each mount gives its own mass")
    if not (kind.mounts or kind.mass or kind.percent or kind.size_percent or kind.category in ("core", "crew")):
        raise MalformedError("it needs a mass, a percent of the ship's mass, or mounts")


def _check_missile(kind: SystemKind) -> None:
    if kind.missile == Missile():
        return
    if not (munition := MUNITIONS.get(kind.launches)) or munition.salvo:
        raise IllegalError("missile is only for a weapon that launches a single missile or a plasma bolt")
    if kind.missile.dice and not munition.dice:
        raise IllegalError(f"the {munition.noun} has no fixed number of dice to change ({munition.rule})")
    if kind.missile.radius and (munition.fades or not munition.radius):
        raise IllegalError(f"the {munition.noun} has no fixed radius to change ({munition.rule})")
    if 0 < kind.missile.reach < munition.least_reach:
        raise IllegalError(f"the {munition.noun} flies at least {munition.least_reach:g} mu ({munition.rule})")


def _check_fire(kind: SystemKind) -> None:
    if munition := MUNITIONS.get(kind.launches):
        if kind.fires or not (kind.mounts or munition.flight == DRONE):
            raise IllegalError(f"a weapon that launches a {munition.noun} needs arcs, and does not also fire")
        if munition.reload_turns == 1 and kind.one_shot == (kind.launches == "magazine"):
            raise IllegalError("a rack is one_shot, and a launcher that draws on a magazine is not (SM-1)")
    weapon = weapon_of(kind)
    # A `knock_out` effect may have any fire control.
    if weapon.picks_system != (kind.fire_control == "needle") and not (weapon.picks_system and weapon.effects):
        raise IllegalError('fire_control = "needle" names the system to hit: it is for needles and knock_out (FC-4)')
    weapon.check(kind)
    for rating in reversed(kind.classes or [0]):
        if (reach := checked_ranges(kind, weapon, rating)[-1]) > MAX_RANGE:
            raise LimitError(f"it reaches {reach:g} mu, and the limit is {MAX_RANGE}")
