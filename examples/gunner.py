"""A captain that tries each volley on a copy of the battle before it fires. Run: python examples/gunner.py"""

import prizecrew

TRIALS = 12


def worth(ship):
    """Its points, by the share of its hull and armour that is left."""
    return ship.blueprint.points * (ship.hull_left + ship.armour) / (ship.blueprint.boxes + ship.blueprint.armour)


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
                total += sum(map(worth, table.friends(ship.side))) - sum(map(worth, table.enemies(ship.side)))
            return total

        decision.carry_out(max(volleys, key=result) if len(volleys) > 1 else volleys[0])


FLEET = "troll, 2 gargoyle"

if __name__ == "__main__":
    print(prizecrew.playtest(FLEET, FLEET, captains=(Gunner, "veteran"), battles=200, seed=1, workers=1))
