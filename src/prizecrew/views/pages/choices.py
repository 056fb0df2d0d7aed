"""What a fleet box and the rules picker offer, on whichever page they stand."""

from functools import cache
from typing import Any, get_args

from prizecrew.fullthrust.designs.catalogue import FACTIONS, OURS, catalogue, our_designs
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, OPTION_TYPES, Options, label, value_label, written
from prizecrew.fullthrust.scenario import Role, Scenario, Squadron
from prizecrew.views.situation import arrival_words


def option_rows(options: Options = DEFAULTS) -> list[dict[str, Any]]:
    """Each of `values` comes with its label. An option with none is a number."""
    return [
        {
            "name": name,
            "label": label(name),
            "values": [[value, value_label(name, value)] for value in values],
            "value": getattr(options, name) if kind is int else written(name, getattr(options, name)),
            "zero": value_label(name, 0) if kind is int else None,
        }
        for name, kind in OPTION_TYPES.items()
        if len(values := ("on", "off") if kind is bool else get_args(kind)) != 1
    ]


def scenario_row(terms: Scenario) -> dict[str, Any]:
    return {
        "name": terms.name,
        "about": terms.about,
        "sides": list(map(_role_row, terms.sides)),
        "options": {row["name"]: row["value"] for row in option_rows(terms.options)},
    }


def _role_row(role: Role) -> dict[str, Any]:
    """A fleet box is for its first group. `others` says what else the side has."""
    others = [
        [group.group, "; ".join(filter(None, (group.fleet, arrival_words(group), _starting_state(group))))]
        for group in role.others
    ]
    first = "; ".join(filter(None, (arrival_words(role), _starting_state(role))))
    row = {"name": role.name, "fleet": role.fleet, "captain": role.captain, "first": first, "others": others}
    return row | {"group": role.group}


def _starting_state(group: Squadron) -> str:
    states = {
        "starts damaged": group.damage,
        f"under tow by {group.towed_by}": group.towed_by,
        f"movement {group.movement and value_label('movement', group.movement)}": group.movement,
    }
    return "; ".join(filter(states.get, states))


def listing(design: Design) -> dict[str, Any]:
    figures = ("name", "type", "mass", "hull", "armour", "thrust", "screens")
    systems = sorted({PUBLISHED[fitting.kind].label for fitting in design.systems})
    return {key: getattr(design, key) for key in figures} | {
        "ref": design.id,
        "points": known_cost(design).fleet_points,
        "systems": ", ".join(systems),
    }


@cache
def factions() -> list[dict[str, Any]]:
    groups = [(code, title, catalogue(code)) for code, title in FACTIONS.items()]
    groups.append((OURS, "Prize Crew's own designs", our_designs()))
    return [{"code": code, "title": title, "ships": list(map(listing, ships))} for code, title, ships in groups]
