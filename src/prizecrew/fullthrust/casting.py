"""Matching the names in a scenario to the ships and features of a battle."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from prizecrew.errors import AmbiguousError, IllegalError, quoted, unknown
from prizecrew.fullthrust.designs.marks import parse_damage
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import OF_ITS_OWN, OF_THE_ENEMY, ONE_WILL_DO, Objective, Place, Scenario, Squadron
from prizecrew.fullthrust.state.ship import MOVEMENT_NAMES, TOWED, Ship
from prizecrew.fullthrust.state.terms import NOWHERE, Aim, Mission, Post, Spot, Strewn, Terms
from prizecrew.fullthrust.systems.outfit import condition_of, mark

# How near to its place a group stays, if its mission is to hold it.
STATION_KEEPING = 12.0


def _key(name: str) -> str:
    """`plain` drops every letter of some scripts."""
    return plain(name) or name.casefold()


class Casting:
    """`groups` has the ships of each side's groups."""

    def __init__(self, scenario: Scenario, rules: Options, groups: Sequence[Sequence[Sequence[Ship]]]) -> None:
        self.scenario = scenario
        self.rules = rules
        self.groups = groups

    def terms(self) -> Terms:
        """On the way, it gives each ship its movement, its starting damage and its tow."""
        posts, missions = [], []
        for side, role in enumerate(self.scenario.sides):
            for number, (group, ships) in enumerate(zip(role.groups, self.groups[side], strict=True)):
                where = f", group {quoted(group.group) if group.group else number + 1}" if role.others else ""
                with at(f"{self.scenario.name}, side {side + 1}{where}"):
                    self._ready(side, group, ships)
                    posts += [self._post(side, number, group)] * len(ships)
            aims = []
            for number, objective in enumerate(role.objectives, 1):
                with at(f"{self.scenario.name}, side {side + 1}, objective {number}"):
                    aims.append(self._aim(side, objective))
            missions.append(Mission(role, self.scenario.table, aims))
        return Terms(self.scenario, self.rules, missions, posts, self.terrain)

    @cached_property
    def terrain(self) -> list[Strewn]:
        """Namesakes are numbered."""
        named = [(terrain, name) for terrain in self.scenario.terrain for name in terrain.names]
        alike, seen, strewn = Counter(name for _, name in named), Counter[str](), []
        for terrain, name in named:
            seen[name] += 1
            strewn.append(Strewn(terrain, f"{name} {seen[name]}" if alike[name] > 1 else name, self.scenario.table))
        return strewn

    def _ships(self, side: int) -> list[Ship]:
        return [ship for ships in self.groups[side] for ship in ships]

    def _called(self, name: str, side: int) -> tuple[str, list[Ship]]:
        """A group, or else a ship, or else every ship of a class; with its name as the briefing gives it."""
        for group, ships in zip(self.scenario.sides[side].groups, self.groups[side], strict=True):
            if _key(group.group) == _key(name):
                return group.group, list(ships)
        if len(found := _among(name, self._ships(side))) > 1:
            return f"the {found[0].blueprint.design.name} class", found
        return found[0].name if found else "", found

    def _find(self, name: str, *sides: int) -> tuple[str, list[Ship]]:
        """In the first of these sides that has it."""
        for side in sides:
            if (found := self._called(name, side))[1]:
                return found
        if len(sides) == 1 and self._called(name, 1 - sides[0])[1]:
            raise IllegalError(f"{quoted(name)} is on side {2 - sides[0]}, and this needs ships of side {sides[0] + 1}")
        for side in sides:
            if f"{name} (".casefold() in self.scenario.sides[side].fleet.casefold():
                example = f"{name} ({self.groups[side][0][0].blueprint.design.name})"
                raise IllegalError(
                    f"it needs a ship called {quoted(name)}, from the fleet that yours replaces. Name one of "
                    f"yours so, as in {quoted(example)}, or keep the scenario's own fleet"
                )
        groups = [group.group for side in sides for group in self.scenario.sides[side].groups if group.group]
        raise unknown("ship or group", name, groups + [ship.name for side in sides for ship in self._ships(side)])

    def _one(self, name: str, *sides: int) -> Ship:
        _, ships = self._find(name, *sides)
        if len(ships) > 1:
            raise AmbiguousError(f"{quoted(name)} is {len(ships)} ships; name one, such as {ships[0].name}")
        return ships[0]

    def _spot(self, place: Place, within: float, side: int) -> tuple[str, Spot]:
        if not isinstance(place, str):
            return f"({place[0]:g}, {place[1]:g})", Spot(float(place[0]), float(place[1]), float(within))
        features = [each.feature.name for each in self.terrain]
        for index, name in enumerate(features):
            if _key(name) == _key(place):
                return name, Spot(0.0, 0.0, float(within), feature=index)
        if not (self._called(place, 0)[1] or self._called(place, 1)[1]):
            raise unknown("place", place, features + [ship.name for each in (0, 1) for ship in self._ships(each)])
        ship = self._one(place, side, 1 - side)
        return ship.name, Spot(0.0, 0.0, float(within), ship=ship.index)

    def _ready(self, side: int, group: Squadron, ships: Sequence[Ship]) -> None:
        damage = {ship: [words for name, words in group.damage if not name] for ship in ships}
        for name, words in group.damage:
            if name and not (named := _among(name, ships)):
                raise unknown("ship to damage", name, [ship.name for ship in ships])
            for ship in named if name else ():
                damage[ship].append(words)
        for ship in ships:
            ship.moves_by = MOVEMENT_NAMES.index(group.movement or self.rules.movement)
            if damage[ship]:
                given = parse_damage(",".join(damage[ship]), ship.blueprint.design, self.rules.kinds)
                mark(ship, condition_of(ship).at_least(given))
        if (group.spin or group.drifts) and not any(ship.blueprint.station for ship in ships):
            raise IllegalError("only a station drifts or spins: a design with thrust 0 and no FTL (BASE-1)")
        if group.towed_by:
            self._take_in_tow(self._one(group.towed_by, side, 1 - side), ships)

    def _take_in_tow(self, tower: Ship, ships: Sequence[Ship]) -> None:
        its = next(
            group
            for group, members in zip(self.scenario.sides[tower.side].groups, self.groups[tower.side], strict=True)
            if tower in members
        )
        if its.towed_by or its.arrives_in_turn or tower.blueprint.station:
            raise IllegalError(f"to tow, {tower.name} must start on the table, and be no station nor under tow itself")
        for ship in ships:
            if ship.blueprint.station:
                raise IllegalError(f"{ship.name} is a station, which cannot be towed (BASE-2)")
            if ship.side != tower.side and ship.drive:
                raise IllegalError(f'to be towed by an enemy, {ship.name} needs damage = "no drive"')
            if tower.load and not tower.blueprint.tug:
                raise IllegalError(f"{tower.name} is no tug, so it can tow only one ship (TOW-1)")
            ship.tie, ship.tied_to = TOWED, tower.index
            tower.load += ship.blueprint.mass
        tower.take_stock()

    def _post(self, side: int, number: int, group: Squadron) -> Post:
        targets: list[Ship] = []
        spot = NOWHERE
        if group.mission == "hold":
            (west, east), (south, north) = group.zone(self.scenario.table)
            _, spot = self._spot(group.target or ((west + east) / 2, (south + north) / 2), STATION_KEEPING, side)
        elif group.mission in ("attack", "escort"):
            _, targets = self._find(str(group.target), side if group.mission == "escort" else 1 - side)
        return Post(number, group, [ship.index for ship in targets], spot)

    def _aim(self, side: int, objective: Objective) -> Aim:
        goal = objective.goal
        whose = [1 - side] if goal in OF_THE_ENEMY else [side] if goal in OF_ITS_OWN else [side, 1 - side]
        name, ships = self._find(objective.ships, *whose) if objective.ships else ("", self._ships(whose[0]))
        count = objective.count or (1 if goal in ONE_WILL_DO else len(ships))
        if count > len(ships):
            raise IllegalError(f"count is {count}, but {name or 'the side'} has only {len(ships)}")
        fixed = not any(group.drifts for group in self.scenario.sides[ships[0].side].groups)
        if goal in ("get_away", "reach") and name and fixed and all(ship.blueprint.station for ship in ships):
            raise IllegalError(f"{name} cannot go anywhere, since a station is never towed (BASE-2)")
        place, spot = self._spot(objective.place, objective.within, side) if objective.place else ("", NOWHERE)
        words = _words(objective, _which(name, count, len(ships), whose[0] == side), place, ships[0].side != side)
        return Aim(objective, [ship.index for ship in ships], count, spot, words)


def _among(name: str, ships: Sequence[Ship]) -> list[Ship]:
    named = [ship for ship in ships if _key(ship.name) == _key(name)]
    return named or [ship for ship in ships if _key(ship.blueprint.design.name) == _key(name)]


def _which(name: str, count: int, among: int, own: bool) -> str:
    if not name:
        whose = "" if own else "enemy "
        return (
            f"every {whose}ship" if count == among > 1 else f"{count} {whose}ships" if count > 1 else f"one {whose}ship"
        )
    if among == 1:
        return name
    if count == among:
        return f"{'both' if among == 2 else f'all {count}'} ships of {name}"
    return f"{count} of the {among} ships of {name}"


def _words(objective: Objective, which: str, place: str, theirs: bool) -> str:
    near, edge = f"within {objective.within:g} mu of {place}", objective.edge
    way_out = f"off the {edge} edge" if edge else "off the table or into FTL"
    turns = "at the end of a turn" if objective.turns == 1 else f"at the end of {objective.turns} turns in a row"
    return {
        "destroy": f"destroy or take {which}",
        "capture": f"take {which} as a prize",
        "protect": f"keep {which} from being destroyed or taken",
        "get_away": f"{'tow' if theirs else 'get'} {which} {way_out}",
        "reach": f"{'tow' if theirs else 'bring'} {which} {near}",
        "hold": f"have {which} {near}, with no enemy there, {turns}",
        "survive": f"keep {which} in the battle until the end of turn {objective.turns}",
    }[objective.goal]
