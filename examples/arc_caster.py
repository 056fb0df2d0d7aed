"""A weapon with a mechanism of its own. Run: python examples/arc_caster.py"""

import prizecrew


class ArcCaster(prizecrew.Weapon):
    """A spark leaps from deck to deck, past any armour, for 1 damage a leap.

    The first leap needs 2+, and one more for each level of screen. Each later leap needs one more than the last.
    """

    def reach(self, rating):
        return 18.0

    def outcome(self, rating, band, screen):
        later_leaps = []
        for needs in range(6, 1 + screen, -1):
            later_leaps = [prizecrew.Roll({needs: [prizecrew.Hit(1, "bypass"), *later_leaps]})]
        return later_leaps


ARC_CASTER = prizecrew.SystemKind("arc_caster", "arc caster", "weapon", mass=3, points_per_mass=4, fires=ArcCaster)
RULES = prizecrew.Options(systems=(ARC_CASTER,))
STORMCROW = {
    "name": "Stormcrow",
    "mass": 46,
    "hull": 15,
    "armour": 1,
    "thrust": 4,
    "fire_controls": 2,
    "systems": ["4 x arc caster", "2 x PDS"],
}

if __name__ == "__main__":
    print(prizecrew.fire(STORMCROW, "furious", range=15, seed=1, options=RULES), end="\n\n")
    print(prizecrew.odds(STORMCROW, "furious", range=15, options=RULES), end="\n\n")
    print(prizecrew.playtest([STORMCROW] * 2, "2 huron", battles=5000, seed=1, workers=2, options=RULES))
