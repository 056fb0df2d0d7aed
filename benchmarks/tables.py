"""The terrain that benchmarks fight among. The dice's seed scatters it, so each battle has its own."""

from dataclasses import replace

from prizecrew.fullthrust.scenario import MEETING, Terrain

MIDDLE = {"x": (-20, 20), "y": (-16, 16)}
ROCKS = Terrain(kind="asteroid", count=8, across=(1, 6))
FIELDS = Terrain(kind="field", count=2, across=(6, 12), **MIDDLE)
CLOUDS = Terrain(kind="dust", count=2, across=(8, 14), **MIDDLE)
TERRAIN = {
    "belt": (ROCKS, FIELDS, CLOUDS),
    "planet": (Terrain(kind="planet", across=(14, 22), x=(-12, 12), y=(-6, 6)), replace(ROCKS, count=1, across=(4, 6))),
    "fields": (replace(FIELDS, count=4), CLOUDS),
    "drifting": (replace(ROCKS, count=6, velocity=3, course=1), replace(FIELDS, velocity=2, course=6)),
}


def among(terrain, scenario=MEETING):
    return replace(scenario, terrain=TERRAIN[terrain]) if terrain else scenario
