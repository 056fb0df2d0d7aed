"""The helm of a vector ship: a burn, a facing and pushes, each changed alone while the order stays legal."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from prizecrew.fullthrust.movement.orders import as_ordered, order_fault
from prizecrew.fullthrust.movement.vector import PUSHES, burn, displacement, rotation, thrusters
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import turn_between
from prizecrew.fullthrust.state.order import ADVANCED_DRIVE, PUSH_ASTERN, PUSH_PORT, PUSH_STARBOARD, Order, Step
from prizecrew.fullthrust.state.ship import MOVEMENT_NAMES, Ship
from prizecrew.views.offers.choice import changed

COURSES = range(1, 13)
WAYS = {PUSH_PORT: "Port", PUSH_ASTERN: "Astern", PUSH_STARBOARD: "Starboard"}
Pushes = tuple[tuple[int, int], ...]


class Manoeuvre(NamedTuple):
    """It burns towards `course`, ends with this `facing`, and then pushes: each way by so many mu."""

    course: int
    burn: int
    facing: int
    pushes: Pushes = ()

    @staticmethod
    def of(ship: Ship, order: Order) -> "Manoeuvre":
        """A typed order with several burns is taken as one, the way of the first."""
        steps = order.steps
        facings = [displacement(ship, Order(steps=steps[:done]))[2] for done in range(len(steps) + 1)]
        burns = [
            (step.course or facing, step.amount) for step, facing in zip(steps, facings, strict=False) if step.burns
        ]
        pushes = tuple((step.does, step.amount) for step in steps if step.does in PUSHES)
        return Manoeuvre(burns[0][0] if burns else facings[-1], sum(run for _, run in burns), facings[-1], pushes)

    def steps(self, ship: Ship) -> tuple[Step, ...]:
        pushes = tuple(Step(*push) for push in self.pushes)
        if self.burn and not ship.blueprint.kravak:
            before, after = turn_between(ship.facing, self.course), turn_between(self.course, self.facing)
            return rotation(before) + burn(self.burn) + rotation(after) + pushes
        thrust = (Step(ADVANCED_DRIVE, self.burn, self.course),) if self.burn else ()
        return thrust + rotation(turn_between(ship.facing, self.facing)) + pushes


def _has_thrusters(ship: Ship) -> bool:
    """VEC-4, VM-6: as a budget of their own."""
    return MOVEMENT_NAMES[ship.moves_by] == "vector_fb1" and not ship.blueprint.kravak


def budgets(ship: Ship, order: Order) -> list[dict[str, Any]]:
    """VM-4"""
    burnt = sum(step.amount for step in order.steps if step.burns)
    steered = order.roll + sum(1 if step.rotates else step.amount for step in order.steps if not step.burns)
    pools = [("thrust", burnt + steered, ship.thrust)]
    if _has_thrusters(ship):
        pools = [("drive", burnt, ship.thrust), ("thrusters", steered, thrusters(ship.thrust))]
    return [{"name": name, "left": most - spent, "of": most} for name, spent, most in pools]


def costs(ship: Ship) -> str:
    if ship.blueprint.kravak:
        return "It burns any way without turning. Each mu costs 1 thrust, and so does a turn of any size."
    if _has_thrusters(ship):
        return (
            "It turns only once, so it burns before that or after. A turn of any size costs 1 from the thrusters, "
            "and so does each mu of one push."
        )
    return "Each mu of burn, each turn of any size, and each push costs 1 thrust."


class VectorHelm:
    """Each choice gives the order that it would leave. It is `costly` if some other part has to give way."""

    def __init__(self, battle: Battle, ship: Ship, order: Order) -> None:
        self.battle = battle
        self.ship = ship
        self.order = order
        self.free = as_ordered(ship, order)
        self.now = Manoeuvre.of(ship, order)

    def controls(self) -> dict[str, Any]:
        now, runs = self.now, range(int(self.free.thrust) + 1)
        pushes = [] if self.ship.blueprint.kravak else [(name, self._pushes(way)) for way, name in WAYS.items()]
        return {
            "budgets": budgets(self.free, self.order),
            "costs": costs(self.ship),
            "courses": [self._course(at) for at in COURSES],
            "burns": [
                self._choice("burn", run, run == now.burn, self._burning(now.course, run, now.pushes)) for run in runs
            ],
            "facings": [self._choice("facing", at, at == now.facing, self._faced(at)) for at in COURSES],
            "pushes": [each for each in pushes if each[1]],
        }

    def burns(self) -> Iterator[tuple[str, Order]]:
        """No burn, and each that it can make, with a key that outlasts changes to the rest of the order."""
        runs = range(1, int(self.free.thrust) + 1)
        for course, run in [(self.now.course, 0), *((course, run) for course in COURSES for run in runs)]:
            if found := self._first_legal(self._burning(course, run, ())):
                yield f"burn {run} to {course}" if run else "drift", found[0]

    def eased(self, order: Order) -> Order | None:
        """The order, with as much of its burn as it can then afford."""
        tries = (changed(order, steps=each.steps(self.ship)) for each in self._easing(self.now, 0))
        return next((each for each in tries if not order_fault(self.battle, self.ship, each)), None)

    def _choice(self, part: str, value: int, chosen: bool, wishes: Iterable[Manoeuvre]) -> dict[str, Any]:
        order, costly = self._first_legal(wishes) or (None, False)
        return {
            "key": f"{part} {value}",
            "value": value,
            "chosen": chosen,
            "order": order and str(order),
            "costly": costly,
        }

    def _first_legal(self, wishes: Iterable[Manoeuvre]) -> tuple[Order, bool] | None:
        """With the rest of the order if that can be kept, and otherwise with only what takes no thrust."""
        tried, order = [], self.order
        for wish in wishes:
            tried.append(wish.steps(self.ship))
            if not order_fault(self.battle, self.ship, whole := changed(order, steps=tried[-1])):
                return whole, len(tried) > 1
        bare = (Order(steps=steps, shroud=order.shroud, lines=order.lines) for steps in tried)
        spared = order.roll or order.ftl or order.launch or order.recover
        return next(((each, True) for each in bare if spared and not order_fault(self.battle, self.ship, each)), None)

    def _easing(self, wish: Manoeuvre, least: int = 1) -> Iterator[Manoeuvre]:
        for run in range(wish.burn, min(least, wish.burn) - 1, -1):
            yield wish._replace(burn=run)

    def _facings_after(self, course: int) -> list[int]:
        """The bow goes with the burn, until the player has pointed it somewhere else."""
        now = self.now
        if self.ship.blueprint.kravak:
            return [now.facing, self.ship.facing]
        return [course] if now.facing == (now.course if now.burn else self.ship.facing) else [now.facing, course]

    def _burning(self, course: int, run: int, pushes: Pushes) -> Iterator[Manoeuvre]:
        for facing in self._facings_after(course) if run else [self.now.facing]:
            for kept in dict.fromkeys([pushes, ()]):
                yield Manoeuvre(course, run, facing, kept)

    def _course(self, course: int) -> dict[str, Any]:
        """With no burn yet, it burns as hard as it can."""
        now = self.now
        wishes = self._burning(course, now.burn or max(int(self.free.thrust), 1), now.pushes)
        eased = (each for wish in wishes for each in self._easing(wish))
        choice = self._choice("course", course, bool(now.burn) and course == now.course, eased)
        return choice if now.burn else choice | {"costly": False}

    def _faced(self, facing: int) -> Iterator[Manoeuvre]:
        """If it cannot turn again after its burn, the burn swings round with the bow."""
        now = self.now
        for course in dict.fromkeys([now.course, now.course if self.ship.blueprint.kravak else facing]):
            for kept in dict.fromkeys([now.pushes, ()]):
                yield from self._easing(Manoeuvre(course, now.burn, facing, kept))
        yield Manoeuvre(facing, 0, facing)

    def _pushes(self, way: int) -> list[dict[str, Any]]:
        """To choose one again takes it off."""
        choices, now = [], self.now
        others = tuple(push for push in now.pushes if push[0] != way)
        for run in range(1, int(self.free.thrust) + 1):
            if self.battle.movement.fault(self.battle, self.free, Order(steps=(Step(way, run),))):
                break
            chosen = (way, run) in now.pushes
            wanted = [others] if chosen else [(*others, (way, run)), ((way, run),)]
            wishes = (wish for pushes in wanted for wish in self._easing(now._replace(pushes=pushes), 0))
            choices.append(self._choice(f"push {WAYS[way]}", run, chosen, wishes))
        return choices
