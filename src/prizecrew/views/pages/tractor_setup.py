"""What the form for a new tractor encounter offers."""

from typing import Any

from prizecrew.tractor import presets
from prizecrew.tractor.notation import Size
from prizecrew.tractor.options import Options
from prizecrew.tractor.ships import Ship
from prizecrew.views.tractor import GOALS

# Each option's label, then its values' labels.
_SWITCH = {"on": "yes", "off": "no"}
OPTION_WORDS = {
    "snare_against": ("A snare takes over half of", {"max": "full Power", "available": "the Power available"}),
    "deactivate_on": (
        "Toward a shutdown, count",
        {"drain": "all drain", "round": "one round's damage", "attack": "one attack's damage"},
    ),
    "support_reading": (
        "The supports' bonus is",
        {"1": "the first's dice, then ranks", "2": "the lead's dice, deflected", "3": "the supports' dice, deflected"},
    ),
    "group_penalty": (
        "The group penalty is for",
        {"leads": "two or more leads", "any": "any two cannons", "per-lead": "each lead after the first"},
    ),
    "bonus_snares": ("The flat bonus counts toward a snare", _SWITCH),
    "to_hit": (
        "To hit",
        {"gunner": "a gunner rolls", "always": "beams always hit", "no-raise": "a gunner rolls, with no raise die"},
    ),
    "aces": ("Damage dice ace", _SWITCH),
    "joker_bonus": ("A Joker gives +2", _SWITCH),
    "edition": ("Edition", {"swex": "Explorer's Edition", "swade": "Adventure Edition"}),
    "range_rolls": ("Our own rule: Piloting opens and closes the range", _SWITCH),
}
GOAL_WORDS = {
    "deactivate": "Shut her down",
    "snare": "Snare her",
    "hold": "Snare or shut down",
    "stop-jump": "Stop her jump",
}


def choices() -> dict[str, Any]:
    options = [
        {
            "name": name,
            "label": f"{OPTION_WORDS[name][0]} ({field.title})",
            "values": list(OPTION_WORDS[name][1].items()),
            "value": ("on" if field.default else "off") if field.annotation is bool else field.default,
        }
        for name, field in Options.model_fields.items()
    ]
    ships = [
        {"id": each.id, "side": each.side, "note": each.note, "fields": Ship.read(each.id).written()}
        for each in presets.ships()
    ]
    sizes, goals = list(map(str, Size)), [[goal, GOAL_WORDS[goal]] for goal in GOALS]
    return {"examples": presets.EXAMPLES, "presets": ships, "sizes": sizes, "goals": goals, "options": options}
