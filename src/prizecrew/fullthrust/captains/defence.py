"""Sharing out point defence by the damage that each die would save.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.state.armament import step_of
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import NO_DEFENCE, PDS, SCATTERGUN, SMALL_BEAM, SMALL_K_GUN
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo
from prizecrew.fullthrust.state.munition import MEAN_D6
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NO_THEN_YES, NOBODY, System
from prizecrew.fullthrust.systems.beam_dice import mean_score
from prizecrew.fullthrust.systems.fire_control import bears
from prizecrew.fullthrust.systems.point_defence import beam_rows, defence_dice, ward, working_adfcs

# By row of PD-1.
MEAN_KILLS: Final = [
    MEAN_D6 if defence == SCATTERGUN else mean_score(*beam_rows(defence, False))
    for defence in (NO_DEFENCE, PDS, SMALL_BEAM, SMALL_K_GUN, SCATTERGUN)
]
# The share of a gun's fire that counts as lost when it defends. Its ship might not have lived to fire it.
FORGONE: Final = 0.7


@final
@mypyc_attr(acyclic=True)
class Threat:
    def __init__(self, battle: Battle, side: i64, craft: Craft) -> None:
        self.craft: Final = craft
        # The kills that may yet do some good, and how many of them are sure to.
        self.left = float(craft.count)
        self.sure = 1.0
        # The damage that one kill saves.
        self.harm = 0.0
        if isinstance(craft, Group):
            # A fighter would be back next turn.
            self.sure, self.harm = 4.0, 3.0 if craft.torpedoes else 2.0
        elif isinstance(craft, Salvo) and craft.munition.salvo:
            self.left, self.sure, self.harm = 5.5, 6.0, MEAN_D6
        elif isinstance(craft, Salvo):
            for index in craft.caught or [int(craft.target)]:
                ship = battle.ships[index]
                self.harm += craft.munition.mean_harm(1, ship.cover) * (1.0 if ship.side == side else -1.0)

    def kills(self, defence: i64) -> float:
        craft = self.craft
        if isinstance(craft, Salvo) and not craft.munition.salvo:
            return craft.munition.kill_means[defence - PDS]
        return MEAN_KILLS[defence]

    def saved_by(self, defence: i64) -> float:
        """One more die always does a little good, since all the others may miss."""
        left = max(self.left, 0.0)
        useful = min(self.kills(defence), left) * min(1.0, left / self.sure)
        return self.harm * (useful + 0.001 / (1.0 + left - self.left))

    def take(self, defence: i64) -> None:
        self.left -= self.kills(defence) * (min(1.0, self.left) if self.sure == 1.0 else 1.0)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Battery:
    """One ship's point defence, for itself or, `lending`, for its friends."""

    def __init__(self, battle: Battle, ship: Ship, threats: list[Threat], lending: bool, measured: bool) -> None:
        self.battle: Final = battle
        self.ship: Final = ship
        self.threats: Final = threats
        self.lending: Final = lending
        self.measured: Final = measured
        # PD-4: the friends that its ADFCs cover, and the one blast over several of them that it fires at.
        self.covered: Final[list[int]] = []
        self.blast: i64 = NOBODY

    def fire(self) -> None:
        """Guns come last, so that they fire only at what the rest leave."""
        for guns in NO_THEN_YES:
            for mount in self.ship.blueprint.defences:
                weapon = self.ship.systems[mount.index]
                if weapon.target == NOBODY and guns == (mount.fires and not mount.one_shot):
                    self._aim(weapon)

    def _aim(self, weapon: System) -> None:
        place, friend = self._best(weapon, False)
        if friend is None:
            return
        mount, threat = weapon.mount, self.threats[place]
        # A weapon that is gone once fired waits for a target worth it; one with no other use never holds back.
        if mount.fires:
            saved = threat.saved_by(mount.defence)
            if mount.one_shot:
                if saved < 1.5:
                    return
            elif saved < FORGONE * mount.mean(0, 0) and saved < FORGONE * self._fire_forgone(weapon):
                return
        weapon.target = place
        self._take(weapon, place, friend)
        if mount.ads and defence_dice(self.battle, self.ship, weapon, friend) > 1:
            second, other = self._best(weapon, True)
            self._take(weapon, second, other or friend)
            if second != place:
                weapon.split(second)

    def _best(self, weapon: System, second_die: bool) -> tuple[i64, Ship | None]:
        battle, ship, defence = self.battle, self.ship, weapon.mount.defence
        best: i64 = NOBODY
        friend: Ship | None = None
        most = 0.0
        for place in range(i64(len(self.threats))):
            craft = self.threats[place].craft
            if craft.attacks(ship.index) == self.lending or (saved := self.threats[place].saved_by(defence)) <= most:
                continue
            attacked = ward(battle, ship, weapon, craft, self.covered)
            if attacked is None or (second_die and defence_dice(battle, ship, weapon, attacked) < 2):
                continue
            if self.lending and defence == PDS:
                full = attacked.index not in self.covered and len(self.covered) >= working_adfcs(ship)
                if full or (len(craft.caught) > 1 and self.blast != NOBODY and self.blast != place):
                    continue
            best, friend, most = place, attacked, saved
        return best, friend

    def _take(self, weapon: System, place: i64, friend: Ship) -> None:
        self.threats[place].take(weapon.mount.defence)
        if self.lending and weapon.mount.defence == PDS:
            self.blast = place if len(self.threats[place].craft.caught) > 1 else self.blast
            if friend.index not in self.covered:
                self.covered.append(friend.index)

    def _fire_forgone(self, weapon: System) -> float:
        battle, ship, most = self.battle, self.ship, 0.0
        if ship.fire_controls and self.measured:
            for enemy in battle.enemies(ship.side):
                distance = ship.range_to(enemy)
                if bears(battle, ship, weapon, ship.arc_to(enemy.x, enemy.y, distance), distance):
                    most = max(most, weapon.mount.mean(step_of(distance), enemy.cover))
        return most


def share_out_defence(battle: Battle, side: i64, measured: bool = True) -> None:
    """Each ship looks to itself first, then lends what it has left. On a real table, no range has been `measured`."""
    threats = [Threat(battle, side, craft) for craft in battle.threats]
    for lending in NO_THEN_YES:
        for ship in battle.friends(side):
            if ship.adfcs or ship.blueprint.kravak if lending else _attacked(battle, ship):
                Battery(battle, ship, threats, lending, measured).fire()


def _attacked(battle: Battle, ship: Ship) -> bool:
    return any(threat.attacks(ship.index) for threat in battle.threats)
