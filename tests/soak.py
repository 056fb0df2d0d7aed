"""Far more random battles than the tests have time for: python tests/soak.py [BATTLES]

Each must end, and leave a position that keeps the invariants. One in a thousand is audited after every event.
"""

import sys
from collections import Counter

import loky
from auditor import Auditor, audit
from random_battles import OFFICERS, setting

from prizecrew.fullthrust.captains.roster import appoint
from prizecrew.fullthrust.turn.phases import fight

SHARE = 50_000


def check_position(battle):
    """With no events to keep books from, the auditor takes the position's word and checks that it hangs together."""
    auditor = Auditor()
    for ship in battle.ships:
        design = ship.blueprint.design
        auditor.hull[ship.index], auditor.armour[ship.index] = ship.damage, design.armour - ship.armour
        auditor.places[ship.index] = ship.x, ship.y
        auditor.hits.update({(ship.index, at): system.hits for at, system in enumerate(ship.systems) if system.hits})
        auditor.afloat |= {ship.index} if ship.in_play else set()
        auditor.check_boxes(ship)
        auditor.check_systems(ship)
    auditor.between_turns(battle)
    assert battle.over and battle.turn <= battle.terms.turns


def soak(first, battles):
    """How the battles ended, in the settings numbered from `first`."""
    endings, number = Counter(), first - 1
    while (fought := endings.total()) < battles:
        number += 1
        engagement, captains = setting(number)
        # The random captain and the admiral are slow, so their settings get fewer battles.
        repeats = 1 if "admiral" in captains else 10 if "random" in captains else 200
        for each in range(min(repeats, battles - fought)):
            try:
                battle = engagement.start(number, each, [appoint(OFFICERS[name]) for name in captains])
                fight(battle)
                check_position(battle)
                if endings.total() % 1000 == 0:
                    audit(number)
            except Exception as error:
                error.add_note(f"in battle {each} of setting {number}")
                raise
            endings[battle.ending] += 1
    return endings


if __name__ == "__main__":
    battles = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    # The same shares on any number of cores. None has more settings than battles.
    firsts = range(1000, 1000 + battles, SHARE)
    shares = loky.get_reusable_executor().map(soak, firsts, (min(SHARE, 1000 + battles - first) for first in firsts))
    endings = sum(shares, Counter())
    print(f"{endings.total():,} battles kept every invariant: {dict(endings)}")
