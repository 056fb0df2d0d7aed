"""Fighters, missiles and point defence."""

from typing import Any, Literal, NotRequired

from pydantic import StrictBool
from typing_extensions import TypedDict

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.decisions.base import Decision, GroupDecision, Index, Point, ShipDecision, among
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.ship import ARRIVING, Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.missiles import HOMING_RANGE, loaded, salvo_range
from prizecrew.fullthrust.systems.point_defence import can_defend
from prizecrew.fullthrust.turn.strikes import can_attack


class Marker(Point):
    launcher: Index
    extended: NotRequired[StrictBool]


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


class Launch(ShipDecision):
    methods, kind, rule, phase = ("launch_salvos",), "launch", "SM-3", "Missiles"
    wording = "Launch {self.ship.name}'s missiles"
    advice = "Markers go down before ships move. Aim where the enemy will be."
    shape = list[Marker]
    example = '[{"launcher": 9, "x": 3, "y": 10}]'

    def loads(self) -> list[tuple[System, bool]]:
        """Each launcher with each sort of salvo that it has ready: extended or not."""
        launchers = [self.ship.systems[mount.index] for mount in self.ship.blueprint.launchers]
        return [(each, far) for each in launchers for far in (False, True) if loaded(self.battle, self.ship, each, far)]

    def no_choice(self) -> bool:
        """No enemy could end its move where a salvo would find it."""
        reach = max(salvo_range(extended) for _, extended in self.loads()) + HOMING_RANGE
        enemies = self.battle.enemies(self.side)
        coming = any(ship.status == ARRIVING for ship in self.battle.sides[1 - self.side].ships)
        return not coming and all(
            self.ship.range_to(each) > reach + int(each.velocity + each.thrust) for each in enemies
        )

    def ask(self, captain: Captain) -> list[Marker]:
        salvos = self.put_to(captain, self.ship, self.battle.progress.orders[self.side])
        return [{"launcher": each.launcher, "x": each.x, "y": each.y, "extended": each.extended} for each in salvos]

    def carry_out(self, answer: list[Marker]) -> list[Salvo]:
        return [Salvo(each["launcher"], each["x"], each["y"], each.get("extended", False)) for each in answer]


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
    """A threat is a place in `battle.threats`."""

    methods, kind, rule, phase = ("defend",), "defend", "PD-2", "Defence"
    wording = "How does {self.side_name} share out its point defence?"
    advice = "A gun that defends cannot fire at ships this turn."
    shape = list[Guard]
    example = '[{"ship": 0, "weapon": 9, "threat": 0}]'

    def weapons(self) -> list[tuple[Ship, System]]:
        ships = self.battle.friends(self.side)
        return [(ship, ship.systems[mount.index]) for ship in ships for mount in ship.blueprint.defences]

    def threats_for(self, ship: Ship, weapon: System) -> list[int]:
        battle, threats = self.battle, enumerate(self.battle.threats)
        return [place for place, threat in threats if can_defend(battle, ship, weapon, battle.ships[threat.target])]

    def no_choice(self) -> bool:
        return not any(self.threats_for(*each) for each in self.weapons())

    def ask(self, captain: Captain) -> list[Guard]:
        self.put_to(captain, self.side)
        guards: list[Guard] = []
        for ship, weapon in self.weapons():
            if weapon.target != NOBODY:
                guards.append({"ship": ship.index, "weapon": weapon.mount.index, "threat": weapon.target})
                weapon.hold_fire()
        return guards

    def carry_out(self, answer: list[Guard]) -> None:
        weapons = {(ship.index, weapon.mount.index): weapon for ship, weapon in self.weapons()}
        for guard in answer:
            if (weapon := weapons.get((guard["ship"], guard["weapon"]))) is None:
                raise IllegalError(f"ship {guard['ship']} has no point defence weapon {guard['weapon']} on this side")
            weapon.target = guard["threat"]
