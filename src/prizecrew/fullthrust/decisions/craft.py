"""Fighters, missiles and point defence."""

from typing import Any, Literal, NotRequired

from pydantic import StrictBool
from typing_extensions import TypedDict

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.decisions.base import (
    Decision,
    GroupDecision,
    Index,
    MissileDecision,
    Point,
    ShipDecision,
    among,
)
from prizecrew.fullthrust.movement.vector import thrusters
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import ARRIVING, Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.missiles import drone_targets, load_of, loaded
from prizecrew.fullthrust.systems.point_defence import ward
from prizecrew.fullthrust.systems.reach import HOMING_RANGE
from prizecrew.fullthrust.turn.strikes import can_attack


class Marker(Point):
    launcher: Index
    extended: NotRequired[StrictBool]


class Lock(TypedDict):
    ship: Index
    pick: NotRequired[Index]


class Escort(TypedDict):
    screen: Index


class Guard(TypedDict):
    ship: Index
    weapon: Index
    threat: Index


class Fly(GroupDecision):
    methods, kind, rule, phase = ("fly",), "fly", "FTR-5", "Fighters"
    wording, advice = "Move {self.group.name}", "Fighters move before ships do. Pick a point on the map."
    shape = Point | Escort | Literal["land"]
    example = '{"x": 3, "y": 10}, {"screen": 0} or "land"'

    def ask(self, captain: Captain) -> Any:
        flight = self.put_to(captain, self.group, self.battle.progress.orders[self.side])
        if flight.land:
            return "land"
        return {"x": flight.x, "y": flight.y} if flight.screen == NOBODY else {"screen": flight.screen}

    def carry_out(self, answer: Any) -> Flight:
        if answer == "land":
            return Flight(self.group.x, self.group.y, land=True)
        if "screen" in answer:
            return Flight(self.group.x, self.group.y, screen=answer["screen"])
        return Flight(answer["x"], answer["y"])


def _most_thrust(ship: Ship) -> int:
    """VEC-4: a push may come on top of the drive."""
    return int(ship.thrust + thrusters(ship.thrust) if ship.moves_by else ship.thrust)


class Launch(ShipDecision):
    methods, kind, rule, phase = ("launch_salvos",), "launch", "SM-3", "Missiles"
    wording = "Launch {self.ship.name}'s {self.munitions}"
    advice = "Markers go down before ships move. Aim where the enemy will be."
    shape = list[Marker]
    example = '[{"launcher": 9, "x": 3, "y": 10}]'

    @property
    def munitions(self) -> str:
        sorts = ("plasma bolts" if each.mount.munition.flight == STAYS else "missiles" for each, _ in self.loads())
        return " and ".join(sorted(set(sorts)))

    def loads(self) -> list[tuple[System, bool]]:
        """Each launcher with each sort of salvo that it has ready: extended or not."""
        launchers = [self.ship.systems[mount.index] for mount in self.ship.blueprint.launchers]
        return [(each, far) for each in launchers for far in (False, True) if loaded(self.battle, self.ship, each, far)]

    def no_choice(self) -> bool:
        """No enemy could get to where it would be found, and no bolt could burn any craft."""
        loads = [load_of(launcher.mount, extended) for launcher, extended in self.loads()]
        turns = max(int(each.turns) for each in loads)
        reach = max(each.reach for each in loads) * turns + HOMING_RANGE
        enemies, battle = self.battle.enemies(self.side), self.battle
        if any(each.flight == STAYS for each in loads):
            craft: list[Craft] = [*battle.salvos, *(group for group in battle.groups if group.flying)]
            if any(each.side != self.side for each in craft):
                return False
        coming = any(ship.status == ARRIVING for ship in self.battle.sides[1 - self.side].ships)
        leaders = [(each, battle.ships[each.tied_to] if each.follows else each) for each in enemies]
        return not coming and all(
            self.ship.range_to(each) > reach + turns * (int(each.velocity) + turns * _most_thrust(leader))
            for each, leader in leaders
        )

    def ask(self, captain: Captain) -> list[Marker]:
        salvos = self.put_to(captain, self.ship, self.battle.progress.orders[self.side])
        return [{"launcher": each.launcher, "x": each.x, "y": each.y, "extended": each.extended} for each in salvos]

    def carry_out(self, answer: list[Marker]) -> list[Salvo]:
        return [Salvo(each["launcher"], each["x"], each["y"], each.get("extended", False)) for each in answer]


class Steer(MissileDecision):
    methods, kind, rule, phase = ("steer",), "steer", "MTM-1", "Missiles"
    wording = "Steer {self.missile.name}"
    advice = "It moves before ships do, and goes as near to the point as it can."
    shape = Point
    example = '{"x": 3, "y": 10}'

    def ask(self, captain: Captain) -> Point:
        x, y = self.put_to(captain, self.missile, self.battle.progress.orders[self.side])
        return {"x": x, "y": y}

    def carry_out(self, answer: Point) -> tuple[float, float]:
        return answer["x"], answer["y"]


class LockOn(MissileDecision):
    """`pick` is the system that a needle warhead names."""

    methods, kind, rule, phase = ("missile_target",), "lock on", "MTM-2", "Missiles"
    wording, advice = "A target for {self.missile.name}", "It is spent by attacking."
    shape = Lock | None
    example = '{"ship": 4}, {"ship": 4, "pick": 2} or None'

    def targets(self) -> list[Ship]:
        return drone_targets(self.battle, self.missile)

    def ask(self, captain: Captain) -> Lock | None:
        target = self.put_to(captain, self.missile, self.targets())
        pick, self.missile.pick = self.missile.pick, 0
        return (
            None
            if target is None
            else {"ship": target.index, "pick": pick if self.missile.munition.knocks_out_on else 0}
        )

    def carry_out(self, answer: Lock | None) -> Ship | None:
        if answer is None:
            return None
        target = among(self.targets(), answer["ship"], "an enemy in its reach and outside its aft arc (MTM-2)")
        self.missile.pick = among(target.systems, answer.get("pick", 0), f"one of {target.name}'s systems").mount.index
        return target


class Dash(GroupDecision):
    methods, kind, rule, phase = ("dash",), "dash", "FTR-5", "Fighters"
    wording, advice = "A second move for {self.group.name}?", "Ships have moved. A second move costs 1 endurance."
    shape = Point | None
    example = '{"x": 3, "y": 10}, or None'

    def ask(self, captain: Captain) -> Point | None:
        flight = self.put_to(captain, self.group)
        return None if flight is None else {"x": flight.x, "y": flight.y}

    def carry_out(self, answer: Point | None) -> Flight | None:
        return None if answer is None else Flight(answer["x"], answer["y"])


class Strike(GroupDecision):
    methods, kind, rule, phase = ("fighter_target",), "strike", "FTR-7", "Fighters"
    wording, advice = "A target for {self.group.name}", "An attack costs 1 endurance."
    shape = tuple[Literal["ship", "group", "salvo"], Index] | None
    example = '["ship", 4], ["group", 1], ["salvo", 0] or None'

    def targets(self) -> list[Ship | Craft]:
        battle = self.battle
        everything: list[Ship | Craft] = [*battle.enemies(self.side), *battle.groups, *battle.salvos]
        return [target for target in everything if can_attack(battle, self.group, target)]

    @staticmethod
    def naming(target: Ship | Craft) -> list[Any]:
        return [type(target).__name__.lower(), target.index]

    def no_choice(self) -> bool:
        return not self.targets()

    def ask(self, captain: Captain) -> list[Any] | None:
        target = self.put_to(captain, self.group)
        return None if target is None else self.naming(target)

    def carry_out(self, answer: list[Any] | None) -> Ship | Craft | None:
        if answer is None:
            return None
        things: Any = {"ship": self.battle.ships, "group": self.battle.groups, "salvo": self.battle.salvos}[answer[0]]
        target: Ship | Craft = among(things, answer[1], f"a {answer[0]} in this battle")
        return target


class Dogfight(GroupDecision):
    methods, kind, rule, phase = ("dogfight_target",), "dogfight", "FTR-9", "Fighters"
    wording, advice = "Which foe does {self.group.name} fight?", "It rolls once, however many foes it has."
    shape = Index | None
    example = "a foe's index, or None to spread the kills"

    def ask(self, captain: Captain) -> int | None:
        foe = self.put_to(captain, self.group)
        return None if foe is None else foe.index

    def carry_out(self, answer: int | None) -> Group | None:
        return None if answer is None else among(self.battle.groups, answer, "a fighter group")


class Defend(Decision):
    """A threat is a place in `battle.threats`. An ADS that is listed twice has a die for each."""

    methods, kind, rule, phase = ("defend",), "defend", "PD-2", "Defence"
    wording = "How does {self.side_name} share out its point defence?"
    advice = "A gun that defends cannot fire at ships this turn."
    shape = list[Guard]
    example = '[{"ship": 0, "weapon": 9, "threat": 0}]'

    def weapons(self) -> list[tuple[Ship, System]]:
        ships = self.battle.friends(self.side)
        return [(ship, ship.systems[mount.index]) for ship in ships for mount in ship.blueprint.defences]

    def threats_for(self, ship: Ship, weapon: System) -> list[int]:
        threats = enumerate(self.battle.threats)
        return [place for place, threat in threats if ward(self.battle, ship, weapon, threat, []) is not None]

    def no_choice(self) -> bool:
        return not any(self.threats_for(*each) for each in self.weapons())

    def ask(self, captain: Captain) -> list[Guard]:
        self.put_to(captain, self.side)
        guards: list[Guard] = []
        for ship, weapon in self.weapons():
            for threat in (weapon.target, weapon.second_threat):
                if NOBODY not in (threat, weapon.target):
                    guards.append({"ship": ship.index, "weapon": weapon.mount.index, "threat": threat})
            weapon.hold_fire()
        return guards

    def carry_out(self, answer: list[Guard]) -> None:
        weapons = {(ship.index, weapon.mount.index): weapon for ship, weapon in self.weapons()}
        for guard in answer:
            if (weapon := weapons.get((guard["ship"], guard["weapon"]))) is None:
                raise IllegalError(f"ship {guard['ship']} has no point defence weapon {guard['weapon']} on this side")
            if weapon.target == NOBODY:
                weapon.target = guard["threat"]
            elif weapon.mount.ads and weapon.second_threat == NOBODY:
                weapon.split(guard["threat"])
            else:
                name = f"{self.battle.ships[guard['ship']].name}'s {weapon.mount.label}"
                raise IllegalError(f"{name} is given more targets than it has dice (PD-2)")
