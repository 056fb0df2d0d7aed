"""The quick forms of sums that captains make millions of times, against the plain ones."""

import math
from random import Random

from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.options import DEFAULTS
from prizecrew.fullthrust.state.armament import Armament, ramp
from prizecrew.fullthrust.state.geometry import positive, wrap
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.systems.outfit import draw_blueprint


def test_clamps_without_branches_are_exact():
    random = Random(1)
    numbers = [random.uniform(-1, 1) * 10.0 ** random.randint(-18, 12) for _ in range(5000)]
    for number in (0.0, -0.0, 0.5, -0.5, *numbers):
        assert positive(number).hex() == max(0.0, number).hex()
        assert ramp(number).hex() == max(0.0, min(1.0, 0.5 + number)).hex()


def test_courses_wrap_however_far_out():
    assert [wrap(course) for course in range(-239, 241)] == list(range(1, 13)) * 40


def test_likely_fire_never_falls_below_its_dip():
    random, least = Random(2), 0.0
    mounts = draw_blueprint(design_named("troll"), Rulings(DEFAULTS)).weapons[:2]
    for _ in range(100):
        for mount in mounts:
            mount.arcs = random.randrange(1, 64)
        arms = Armament(mounts)
        for _ in range(30):
            ahead, abeam = random.gauss(0, 4), random.gauss(0, 4)
            fire = arms.likely(ahead, abeam, math.hypot(ahead, abeam), 0.1, 0.3, random.random() < 0.5)
            assert fire >= -arms.dip
            least = min(least, fire)
    assert least < -1e-3
