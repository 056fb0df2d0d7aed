"""Looking ahead fairly: copies of a battle that hold only what one side could know.

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64

from prizecrew.dice.source import SeededDice
from prizecrew.fullthrust.movement.orders import obey
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.progress import SHIPS_MOVE


@final
class Rehearsal:
    """`ours` and `theirs` stand in for the two sides' captains. One table is set up again for every trial."""

    def __init__(self, battle: Battle, side: i64, ours: Captain, theirs: Captain) -> None:
        self.battle = battle
        self.side = side
        self.ours = ours
        self.theirs = theirs
        self.table = battle.with_captains(ours, theirs, Log())

    def trial(self, number: i64) -> Battle:
        """The battle as it stands, with the dice of this trial. The enemy's secret orders are its stand-in's guess."""
        table, real, enemy = self.table, self.battle.progress, 1 - self.side
        table.copy_from(self.battle)
        table.sides[self.side].captain = self.ours
        table.sides[enemy].captain = self.theirs
        table.dice = SeededDice("trial", number)
        table.luck = SeededDice("trial luck", number)
        if real.step < SHIPS_MOVE and real.orders[enemy]:
            table.progress.start_over()
            guess = table.ask("write_orders", enemy, 0).write_orders(table, enemy)
            obey(table, enemy, guess)
            table.progress.copy_from(real)
            table.progress.orders[enemy] = guess
        return table
