"""Numbered battles that between them have every faction, scenario, option value and captain, and house rules."""

import hashlib
import json
from dataclasses import replace
from functools import partial
from random import Random
from typing import get_args

from house_weapons import WEAPONS
from random_designs import random_fleet
from random_scenarios import random_scenario

from prizecrew.api import battles, lookup
from prizecrew.fullthrust.captains.roster import CAPTAINS, appoint
from prizecrew.fullthrust.designs.catalogue import FACTIONS, catalogue
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.options import OPTION_TYPES, Options
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.state.weapon import Weapon
from prizecrew.fullthrust.turn.phases import fight

NUMBERS = {"emp_cap": (3, 1, 6), "emp_fails_on": (1, 0, 3), "boarding_range": (6, 3, 24), "fleet_morale": (50, 0, 80)}
VALUES = {name: NUMBERS.get(name) or get_args(kind) or (False, True) for name, kind in OPTION_TYPES.items()}
OFFICERS = CAPTAINS | {"admiral": partial(CAPTAINS["admiral"], 1)}
# The other shipped scenarios name their own ships.
ANY_FLEETS = ("meeting", "convoy", "incursion", "reaver")


class Harpoon(Weapon):
    def reach(self, rating):
        return 15.0

    def fire(self, attack, rating, dice):
        if attack.roll("harpoon") > 3:
            attack.hit(3, "half")


HOUSE = (
    *lookup.rules(
        {
            "systems": {
                "ion_lance": {"like": "beam", "fires": {"band": 9, "screened": False, "armour": "half"}},
                "emp_mine": {"like": "submunition_pack", "fires": {"effect": "emp"}, "emp": "vulnerable"},
                "mass_driver": {"like": "pulse_torpedo", "fires": {"damage_dice": 2, "damage": 1}, "one_shot": True},
                "long_needle": {"like": "needle_beam", "fires": {"reach": 30, "damages_on": 3, "destroys_on": 4}},
                "flak": {"like": "pds", "one_shot": True, "emp": "vulnerable"},
                "flag_bridge": {"category": "equipment", "mass": 1},
            }
        }
    ).systems,
    SystemKind("harpoon", "harpoon", "weapon", mass=2, fires=Harpoon),
)
WITH_EFFECTS = lookup.rules({"systems": WEAPONS}).systems


def setting(number):
    """An engagement and the names of its captains."""
    random = Random(f"battle {number}")
    chosen = {name: random.choice(values) for name, values in VALUES.items() if random.random() < 0.6}
    if number % 4:
        chosen.pop("movement", None)
    options = Options(**chosen, systems=HOUSE if number % 3 == 0 else WITH_EFFECTS if number % 6 == 1 else ())
    scenario = battles.scenario(ANY_FLEETS[number % len(ANY_FLEETS)])
    if number % 5 < 3:
        # Close and slow, so that even a random captain finds the enemy.
        near = [
            replace(role, x=(x, x), y=(-3, 3), velocity=(0, 4)) for role, x in zip(scenario.sides, (-6, 6), strict=True)
        ]
        scenario = replace(scenario, turns=10, sides=(near[0], replace(near[1], wild_entry=number % 2 == 1)))
    if number % 7 == 3:
        scenario = random_scenario(random, options)
    fleets = tuple(_fleet(random, options, role.fleet) for role in scenario.sides)
    captains = random.choices([name for name in (*OFFICERS, "random") if name != "admiral"], k=2)
    if number % 14 == 3:
        # Only it tries every order for lines.
        captains = ["random", "random"]
    elif number % 35 in (1, 10):
        # It thinks for longer than all the others together.
        scenario, captains[number % 2] = replace(scenario, turns=2), "admiral"
    return Engagement(fleets, scenario, options), captains


def _fleet(random, options, scenarios_own):
    if options.systems or random.random() < 0.4:
        return random_fleet(random.random(), random.randint(1, 3), options.kinds)
    if scenarios_own and random.random() < 0.2:
        return lookup.fleet(scenarios_own)
    return Fleet.of(*random.choices(catalogue(random.choice(list(FACTIONS))), k=random.randint(1, 3)))


def start(number, log=None, dice=None):
    engagement, captains = setting(number)
    return engagement.start(1, number, [appoint(OFFICERS[name]) for name in captains], log, dice)


def fingerprint(number):
    """Of every event, to the last bit of every position."""
    story = Story()
    fight(start(number, story))
    return hashlib.sha256(json.dumps([event.to_record() for event in story.events]).encode()).hexdigest()[:12]
