"""Small games that between them show vector movement, terrain, a station, a tow and objectives."""

from random_scenarios import DESIGNS

import prizecrew
from prizecrew.formats.scenarios import scenario_from_record


def staged(first, second, captains="person,veteran", seed=1, **top):
    scenario = scenario_from_record({"name": "Trial", "design": DESIGNS, "side": [first, second]} | top)
    return prizecrew.game(scenario=scenario, captains=captains, seed=seed)


def at(fleet, x, y, course, velocity, **more):
    return {"fleet": fleet, "x": x, "y": y, "course": course, "velocity": velocity} | more


def vector(movement="vector_fb2", fleet="Reaver (gargoyle), Marauder (troll)", **given):
    sides = at(fleet, -16, 0, 3, 6, name="Raiders", spacing=6), at("Sokol (tibet), roma", 16, 4, 9, 5, name="Patrol")
    return staged(*sides, options={"movement": movement, "table_edge": "floating"}, **given)


def rocks(movement="cinematic", **given):
    """Reaver is heading for a rock at speed. A station is to be destroyed, and its relief is on the way."""
    aims = [
        {"goal": "destroy", "ships": "Kestrel"},
        {"goal": "hold", "place": [6, -12], "turns": 2, "points": 100},
        {"goal": "get_away", "ships": "Reaver", "edge": "east", "points": 50},
    ]
    relief = {"name": "The relief", "fleet": "2 tibet", "edge": "north", "arrives_in_turn": [3, 6]}
    guard = [{"name": "Base", "fleet": "Kestrel (fort)", "x": 14, "y": 6, "spin": 1}, relief]
    terrain = [
        {"kind": "asteroid", "name": "Anvil", "x": -10, "y": 0, "across": 5},
        {"kind": "asteroid", "name": "Wanderer", "x": 0, "y": 12, "across": 4, "course": 5, "velocity": 3},
        {"kind": "planet", "name": "Tarn", "x": 24, "y": -12, "across": 13},
        {"kind": "field", "x": -13, "y": -10, "across": 10},
        {"kind": "dust", "x": 5, "y": 0, "across": 14},
    ]
    wing = [at("Marauder (troll)", -24, -9, 3, 8)]
    first = at("Reaver (gargoyle)", -22, 0, 3, 10, name="Raiders", objective=aims, group=wing)
    second = at("Sokol (tibet)", 12, -1, 9, 2, name="Guard", group=guard)
    return staged(first, second, terrain=terrain, options={"movement": movement}, **given)


def salvage(movement="cinematic", **given):
    """Marauder is overhauling a friend with no drive, and Imp lies by its own station."""
    lame = at("Lame (goblin)", -8, 2, 3, 4, damage="no drive", repairs=False)
    home = [lame, {"fleet": "Haven (fort)", "x": -10, "y": -10}, at("Imp (goblin)", -13, -10, 3, 1)]
    aims = [{"goal": "get_away", "ships": "Lame", "edge": "east"}]
    first = at("Marauder (troll)", -9, 0, 3, 6, name="Raiders", group=home, objective=aims)
    return staged(first, at("Watch (fort)", -34, 22, 6, 0, name="Patrol"), options={"movement": movement}, **given)
