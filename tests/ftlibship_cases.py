"""The designs whose exports the real ftLibShip has judged; its answers are in formats/samples/ftlibship-answers.txt."""

import hashlib
from dataclasses import replace

from random_designs import random_design

from prizecrew.errors import IllegalError
from prizecrew.formats.ftlibship.write import write_fleet
from prizecrew.fullthrust.designs.catalogue import catalogue, our_designs
from prizecrew.fullthrust.designs.design import Design, Fitting, Fleet

NAMES = ("Ka'Tak", "Äußerst", "Жуков", "大和", "Jolly Roger 🏴", 'The "A+B" & C/D')
OURS_JUDGED = 3


def designs():
    """Each under the key of its answer. Not every random design can be written."""
    yield from ((design.id, design) for design in (*catalogue(), *our_designs()[:OURS_JUDGED]))
    for seed in range(400):
        yield f"random-{seed}", random_design(seed, mass=None if seed < 300 else 5 + 4 * (seed - 300))
    bare = Design(name="Bare", mass=30, hull=3, thrust=2)
    for mass, hull in ((30, 3), (34, 3), (70, 7), (300, 30), (301, 31)):
        yield f"mass-{mass}", replace(bare, mass=mass, hull=hull)
    for mass in (50, 51):
        bolts = (Fitting("plasma_bolt_launcher", 1, ("FP", "F", "FS")),) * 2
        yield f"bolts-{mass}", replace(bare, mass=mass, hull=6, systems=bolts)
    for count in (1, 2):
        yield f"broadsides-{count}", replace(bare, systems=(Fitting("gatling_battery", arcs=("FS", "AS")),) * count)
    for number, name in enumerate(NAMES):
        yield f"name-{number}", replace(bare, name=name)


def exports():
    """The key, design, exported ship and notices of each that can be written."""
    for key, design in designs():
        notices = []
        try:
            (ship,) = write_fleet(Fleet.of(design), notify=notices.append)["ships"]
        except IllegalError:
            continue
        yield key, design, ship, notices


def fingerprint(text):
    return hashlib.sha256(text.encode()).hexdigest()[:8]
