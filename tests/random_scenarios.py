"""Crowded little scenarios that between them have every sort of group, objective and terrain."""

from prizecrew.api import battles
from prizecrew.formats.scenarios import scenario_from_record

DESIGNS = [
    {
        "name": "Fort",
        **{"mass": 100, "hull": 30, "thrust": 0, "ftl": False, "screens": 1, "fire_controls": 2},
        "systems": ["2 x class 2 beam (all)", "2 x PDS", "small craft bay 30"],
    },
    {"name": "Hauler", "mass": 60, "hull": 12, "thrust": 4, "merchant": True, "systems": ["tug FTL 100"]},
]
LATE = ({"arrives_in_turn": 2}, {"arrives_in_turn": [1, 4]}, {"arrival_roll": 4})


def _near(random, **keys):
    return {"x": [-4, 4], "y": [-3, 3], "course": 3, "velocity": random.choice([0, 0, 2, 14]), "spacing": 2} | keys


def _groups(random, side):
    tug = f"Mule {side}"
    choices = [
        [{"name": "Base", "fleet": "fort", "x": [-3, 3], "spin": random.randint(-1, 1)}, _near(random, fleet="kobold")],
        [_near(random, fleet="fort", drifts=True, velocity=1)],
        [
            _near(random, fleet=f'"{tug}" (hauler)'),
            {"name": "Tow", "fleet": "goblin", "towed_by": tug, "damage": "no drive, 1 hull", "repairs": side == 0},
        ],
        [_near(random, name="Cripples", fleet="2 goblin", damage="no drive, ftl", mission="hold")],
        [_near(random, fleet="hauler, kobold", movement=random.choice(["cinematic", "vector_fb1", "vector_fb2"]))],
        [{"fleet": "gremlin", "edge": random.choice(["north", "west"]), "mission": "escape", **random.choice(LATE)}],
        [_near(random, fleet="redcap", captain="charger", **random.choice(LATE))],
    ]
    return [group for groups in random.sample(choices, random.randint(1, 3)) for group in groups]


def _objective(random, named):
    goal = random.choice(["destroy", "capture", "protect", "get_away", "reach", "hold", "survive"])
    place = {"place": random.choice([[0, 0], [20, 10], "Rock"]), "within": 8} if goal in ("reach", "hold") else {}
    turns = {"turns": random.randint(2, 8)} if goal in ("hold", "survive") else {}
    whose = named[goal in ("destroy", "capture")]
    ships = {"ships": random.choice(whose)} if whose and random.random() < 0.6 else {}
    return {"goal": goal, "points": random.choice([0, 0, 100]), **place, **turns, **ships}


def _terrain(random):
    near = {"x": [-16, 16], "y": [-12, 12]}
    more = [
        {"kind": "asteroid", "count": 4, **near},
        {"kind": "asteroid", "course": random.randint(1, 12), "velocity": 3, **near},
        {"kind": "planet", "x": 22},
        {"kind": "field", "count": 2, "course": 9, "velocity": random.choice([0, 4]), **near},
        {"kind": "dust", "x": 0, "y": 0},
    ]
    return [{"kind": "asteroid", "name": "Rock", **near}, *random.sample(more, random.randint(0, 4))]


def random_scenario(random, options):
    groups = [[_near(random), *_groups(random, side)] for side in (0, 1)]
    named = [[each["name"] for each in side if each.get("name") in ("Tow", "Cripples")] for side in groups]
    objectives = [[_objective(random, named[:: 1 - 2 * side]) for _ in range(random.randint(0, 2))] for side in (0, 1)]
    sides = [{"group": own, "objective": aims} for own, aims in zip(groups, objectives, strict=True)]
    record = {"name": "Crowded", "turns": 10, "design": DESIGNS, "terrain": _terrain(random), "side": sides}
    return battles.with_ships(scenario_from_record(record), options)
