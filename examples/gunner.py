"""A captain that tries each volley on a copy of the battle before it fires. Run: python examples/gunner.py"""

import prizecrew

TRIALS = 12


def lead(battle, side):
    """In points, with each ship worth the share of its hull that is left."""
    worth = [
        sum(ship.blueprint.points * ship.hull_left / ship.blueprint.boxes for ship in ships)
        for ships in (battle.friends(side), battle.enemies(side))
    ]
    return worth[0] - worth[1]


class Gunner(prizecrew.Veteran):
    """Sails like a veteran, and fires whichever volley leaves it best off at the end of the turn."""

    def aim(self, battle, ship):
        decision = prizecrew.Decision.of(battle)
        volleys = [decision.ask(prizecrew.Veteran())]
        for enemy in battle.enemies(ship.side):
            prizecrew.aim_everything(battle, ship, enemy)
            volley = decision.as_aimed(ship)
            if volley["aims"] and volley not in volleys:
                volleys.append(volley)
        rehearsal = prizecrew.Rehearsal(battle, ship.side, prizecrew.Veteran(), prizecrew.Veteran())

        def result(volley):
            total = 0
            for number in range(TRIALS):
                table = rehearsal.trial(number)
                decision.apply(volley, table)
                total += lead(table, ship.side)
            return total

        decision.carry_out(max(volleys, key=result) if len(volleys) > 1 else volleys[0])


FLEET = "troll, 2 gargoyle"

if __name__ == "__main__":
    print(prizecrew.playtest(FLEET, FLEET, captains=(Gunner, "veteran"), battles=40, seed=1, workers=1))
