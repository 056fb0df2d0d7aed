"""Turning a design into a ship that can fight, and a ship's state into the marks on its sheet."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.berths import marines_space
from prizecrew.fullthrust.designs.condition import Condition, LayerMarks
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.layout import Slot, causes_of, layout
from prizecrew.fullthrust.designs.systems import CAUSES, PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.state.armament import GRAIN, STEP, STEPS
from prizecrew.fullthrust.state.armour import Armour
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import MAGAZINE, Blueprint, Mount
from prizecrew.fullthrust.state.craft import FULL_GROUP, Fighters, Group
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


def embark(ships: list[Ship], conditions: Sequence[Condition]) -> list[Group]:
    """The fighter groups of these ships, each in its bay."""
    groups: list[Group] = []
    for ship, condition in zip(ships, conditions, strict=True):
        for number, bay in enumerate(ship.blueprint.manned_bays):
            strength = FULL_GROUP - condition.fighters_lost.count(bay.index)
            if ship.systems[bay.index].out or not strength:
                continue  # THR-5
            group = Group(Fighters(bay.slot.fitting.fighters, ship.blueprint.kravak, strength), number, bay.index)
            group.index, group.side, group.ship = len(groups), ship.side, ship.index
            group.name = f"{ship.name}'s group {number + 1}"
            groups.append(group)
    return groups


def mark(ship: Ship, condition: Condition) -> None:
    """Give a ship this earlier damage, before its battle begins. The thresholds that it crossed count as checked."""
    ship.damage = condition.hull_lost
    ship.plating.mark(condition.layers or ship.blueprint.armour - condition.armour_lost)
    ship.rows_checked = ship.blueprint.rows_completed(ship.damage)
    ship.boarders_lost = condition.crew_lost
    for index, system in enumerate(ship.systems):
        system.hits = hits = condition.hit.count(index)
        system.causes = tuple(causes_of(condition, index)) if hits else ()
        system.spent = system.mount.one_shot and index in condition.spent
    for mount in ship.blueprint.magazines:
        magazine, load, spent = ship.systems[mount.index], mount.slot.fitting, condition.spent.count(mount.index)
        magazine.standard_salvos = max(0, load.standard - spent + condition.extended_spent.count(mount.index))
        magazine.extended_salvos = max(0, load.standard + load.extended - spent - magazine.standard_salvos)
    ship.turns_out_of_control = condition.out_of_control or FOR_GOOD * ship.bridge.hits
    ship.life_support_ends = condition.life_support or FOR_GOOD * ship.life_support.hits
    ship.core_explodes_on = condition.explodes_on or CORE_EXPLODES_ON * ship.power_core.hits
    ship.take_stock()


def condition_of(ship: Ship, battle: Battle | None = None) -> Condition:
    """Without its `battle`, it has lost no fighters, and its life support is counted from before the first turn."""
    systems = [system for system in ship.systems if system.hits or system.causes]
    ammunition = [each for each in ship.systems if each.spent or each.mount.role == MAGAZINE]
    caused = {
        cause.marked_in: _marks((each, each.causes.count(cause)) for each in systems) for cause in CAUSES.values()
    }
    failing = ship.life_support.hits and 0 < ship.life_support_ends < FOR_GOOD
    return Condition(
        ship.damage,
        ship.blueprint.armour - ship.armour,
        _marks((each, each.hits) for each in systems),
        spent=_marks((each, _spent(each)) for each in ammunition),
        layers=_layer_marks(ship.plating) if ship.armour < ship.blueprint.armour else (),
        extended_spent=_marks((each, each.mount.slot.fitting.extended - each.extended_salvos) for each in ammunition),
        fighters_lost=_fighters_lost(ship, battle) if battle else (),
        crew_lost=ship.boarders_lost,
        out_of_control=ship.turns_out_of_control % FOR_GOOD,
        life_support=max(1, ship.life_support_ends - (battle.turn if battle else 0)) if failing else 0,
        explodes_on=0 if ship.core_explodes_on == CORE_EXPLODES_ON else ship.core_explodes_on,
        **caused,
    )


def _marks(counts: Iterable[tuple[System, int]]) -> tuple[int, ...]:
    return tuple(system.mount.index for system, count in counts for _ in range(count))


def _fighters_lost(ship: Ship, battle: Battle) -> tuple[int, ...]:
    """A group that is still out lands in its last bay. It is lost if that is knocked out, or its ship has gone."""
    left = {ship.systems[bay.index]: 0 for bay in ship.blueprint.manned_bays}
    for group in battle.groups if left else ():
        if group.ship == ship.index and (ship.in_play or group.aboard) and (bay := ship.systems[group.bay]) in left:
            left[bay] = 0 if bay.out else max(left[bay], group.count)
    return _marks((bay, FULL_GROUP - count) for bay, count in left.items())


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
