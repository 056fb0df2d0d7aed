"""Turning a design into a ship that can fight, and a ship's state into the marks on its sheet."""

from collections.abc import Iterable
from functools import lru_cache

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.berths import marines_space
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.layout import Condition, LayerMarks, Slot, causes_of, layout
from prizecrew.fullthrust.designs.systems import CAUSES, PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.state.armament import GRAIN, STEP, STEPS
from prizecrew.fullthrust.state.armour import Armour
from prizecrew.fullthrust.state.blueprint import Blueprint, Mount
from prizecrew.fullthrust.state.craft import Fighters, Group
from prizecrew.fullthrust.state.effect import COVERS, Effect, FireTable, advanced_level, screen_level
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.state.weapon import Weapon, weapon_of
from prizecrew.fullthrust.systems.core import CORE_EXPLODES_ON, FOR_GOOD
from prizecrew.fullthrust.systems.effects import Scripted, as_effect
from prizecrew.fullthrust.systems.tabled import checked_ranges


@lru_cache(maxsize=1024)
def fire_table(kind: SystemKind, rating: int, options: Options) -> tuple[Weapon, FireTable]:
    """A weapon is asked for its outcomes only here, so battles run no code of its own unless it has a `fire`."""
    weapon, rules, covers = weapon_of(kind), Rulings(options), range(COVERS)
    ranges = checked_ranges(kind, weapon, rating)
    stated = weapon.states_outcomes

    def effect(band: int, cover: int) -> Effect:
        outcome = weapon.against_advanced if advanced_level(cover) else weapon.outcome
        return as_effect(outcome(rating, band, screen_level(cover))) if stated else Scripted(weapon)

    table = FireTable(ranges, [[effect(band, cover) for cover in covers] for band in range(len(ranges))])

    def mean(step: int, cover: int) -> float:
        if STEP * step >= table.reach:
            return 0
        distance = min(STEP * (step + 1), table.reach)
        if stated:
            return table.effect(distance, cover).mean(rules)
        return weapon.mean_damage(rating, distance, screen_level(cover))

    table.means = [round(mean(step, cover) / GRAIN) for cover in covers for step in range(STEPS)]
    table.among = next((each.names for each in weapon.effects if each.names), ())
    _share_out(table, weapon)
    return weapon, table


def _share_out(table: FireTable, weapon: Weapon) -> None:
    worth = dict.fromkeys(("damage", "emp", "systems", "motion"), 0.0)
    for effect in weapon.effects:
        worth[effect.sort] += effect.worth(1.0)
    if not weapon.effects:
        worth["emp" if weapon.scores_emp else "damage"] = 1
    total = sum(worth.values())
    table.lethal, table.emp_share, table.systems_share, table.motion_share = (each / total for each in worth.values())


_UNARMED = fire_table(PUBLISHED["hull"], 0, DEFAULTS)


def draw_blueprint(design: Design, rules: Rulings) -> Blueprint:
    kinds = rules.options.kinds
    slots = layout(design, kinds)
    if unplayed := sorted({slot.kind.label for slot in slots if not slot.kind.plays}):
        raise IllegalError(f"{design.name} carries systems that Prize Crew does not play: {', '.join(unplayed)}")
    magazines = [slot.index for slot in slots if slot.kind.name == "magazine"]
    first_of_kind = {slot.kind.name: slot.index for slot in reversed(slots)}
    mounts = []
    for slot in slots:
        weapon, table = fire_table(slot.kind, slot.fitting.rating, rules.options) if slot.kind.fires else _UNARMED
        mounts.append(Mount(slot, weapon, table, first_of_kind[slot.kind.name], _magazine(slot, magazines), rules))
    # TURN-10: EMP, then beams, then the rest in design order.
    firing = sorted(
        (mount for mount in mounts if mount.fires), key=lambda mount: (not mount.shorts, mount.kind != "beam")
    )
    blueprint = Blueprint(design, cost(design, kinds).points, mounts, firing)
    blueprint.marines_space = marines_space(design, kinds)
    return blueprint


def _magazine(slot: Slot, magazines: list[int]) -> int:
    return magazines[slot.fitting.magazine - 1] if 1 <= slot.fitting.magazine <= len(magazines) else NOBODY


def commission(blueprint: Blueprint, index: int, side: int, name: str) -> Ship:
    """An undamaged ship with full magazines."""
    ship = Ship(blueprint, index, side, name, blueprint.whole)
    for mount in blueprint.magazines:
        magazine, load = ship.systems[mount.index], mount.slot.fitting
        magazine.standard_salvos, magazine.extended_salvos = load.standard, load.extended
    ship.take_stock()
    return ship


def embark(ships: list[Ship]) -> list[Group]:
    """The fighter groups of these ships, each in its bay."""
    groups: list[Group] = []
    for ship in ships:
        for number, bay in enumerate(ship.blueprint.manned_bays):
            if ship.systems[bay.index].out:
                continue  # THR-5
            group = Group(Fighters(bay.slot.fitting.fighters, ship.blueprint.kravak), number, bay.index)
            group.index, group.side, group.ship = len(groups), ship.side, ship.index
            group.name = f"{ship.name}'s group {number + 1}"
            groups.append(group)
    return groups


def mark(ship: Ship, condition: Condition) -> None:
    """Put earlier damage on a fresh ship. The thresholds that it crossed count as already checked."""
    ship.damage = condition.hull_lost
    ship.plating.mark(condition.layers or ship.armour - condition.armour_lost)
    ship.rows_checked = ship.blueprint.rows_completed(ship.damage)
    for index, system in enumerate(ship.systems):
        system.hits = condition.hit.count(index)
        system.causes = tuple(causes_of(condition, index))
        spent = condition.spent.count(index)
        system.spent = system.mount.one_shot and spent > 0
        system.extended_salvos = max(0, system.extended_salvos - max(0, spent - system.standard_salvos))
        system.standard_salvos = max(0, system.standard_salvos - spent)
    ship.turns_out_of_control = FOR_GOOD * ship.bridge.hits
    ship.life_support_ends = FOR_GOOD * ship.life_support.hits
    ship.core_explodes_on = CORE_EXPLODES_ON * ship.power_core.hits
    ship.take_stock()


def condition_of(ship: Ship) -> Condition:
    def marks(counts: Iterable[int]) -> tuple[int, ...]:
        return tuple(index for index, count in enumerate(counts) for _ in range(count))

    hit, spent = marks(system.hits for system in ship.systems), marks(map(_spent, ship.systems))
    caused = {each.marked_in: marks(system.causes.count(each) for system in ship.systems) for each in CAUSES.values()}
    lost = ship.blueprint.armour - ship.armour
    return Condition(ship.damage, lost, hit, spent=spent, layers=_layer_marks(ship.plating), **caused)


def armour_marks(design: Design, condition: Condition) -> tuple[LayerMarks, ...]:
    """For each layer of its `shell`."""
    armour = Armour(design.armour, list(reversed(design.shell)))
    armour.mark(condition.layers or max(0, design.armour - condition.armour_lost))
    return _layer_marks(armour)


def _layer_marks(armour: Armour) -> tuple[LayerMarks, ...]:
    return tuple(LayerMarks(*plate.marks()) for plate in reversed(armour.plates))


def _spent(system: System) -> int:
    if system.mount.kind != "magazine":
        return system.spent
    loaded = system.mount.slot.fitting
    return loaded.standard + loaded.extended - system.standard_salvos - system.extended_salvos
