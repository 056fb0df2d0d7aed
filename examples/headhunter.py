"""A captain with a plan of its own. Run: python examples/headhunter.py"""

import prizecrew


class Headhunter(prizecrew.Veteran):
    """Sails like a veteran, but every gun that bears goes for the enemy's dearest ship."""

    def aim(self, battle, ship):
        flagship = max(battle.enemies(ship.side), key=lambda enemy: enemy.blueprint.points, default=None)
        if flagship is not None:
            prizecrew.aim_everything(battle, ship, flagship)
        # The veteran finds targets for whatever is left.
        super().aim(battle, ship)


FLEET = "troll, 2 gargoyle"

if __name__ == "__main__":
    print(prizecrew.playtest(FLEET, FLEET, captains=(Headhunter, "veteran"), battles=5000, seed=1, workers=2))
