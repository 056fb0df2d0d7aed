"""For the quick reference: the rules from beyond the core that some ships need, each beside its symbol."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.layout import layout
from prizecrew.fullthrust.designs.listing import needs
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.armour import ARMOUR_MODES, ARMOUR_WORDS
from prizecrew.fullthrust.state.launched import munition_of
from prizecrew.fullthrust.state.munition import DRONE, HOMES, STAYS, Faces, Munition
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.systems.blasts import RACK_RADIUS, VECTOR_BOLT_RADIUS
from prizecrew.fullthrust.systems.point_defence import ADS_RANGE, COVER_RANGE
from prizecrew.fullthrust.systems.pulser import PULSERS
from prizecrew.fullthrust.systems.repairs import REGROWS_ON
from prizecrew.fullthrust.systems.steering import DRONE_TURNS
from prizecrew.fullthrust.systems.thresholds import fails_on
from prizecrew.views.drawing.shapes import Circle, Drawing, Group, Rect, Shape, Text
from prizecrew.views.sheets import digest, symbols
from prizecrew.views.sheets.tracks import armour_box
from prizecrew.views.sheets.typeset import LEADING, SIZE, Column
from prizecrew.views.words import capital, series

INDENT = 24

# By name, for what neither fires nor launches.
_WORDS = {
    # LATE-11
    "advanced_screen_generator": "A screen that also counts against submunitions, scatterguns, Kra'Vak fighters and "
    "EMP projectors. Each level takes 1 off each damage die of a torpedo or missile, and 1 off a K-gun's class for "
    "doubling.",
    # PH-7
    "vapour_shroud": "Raise it in orders. For that turn it is a level 2 screen, and the ship fires nothing, not even "
    "point defence.",
    # LATE-16
    "marines": "One more die in boarding, in attack or defence. It makes threshold checks, and cannot be repaired.",
    "damage_control_party": "One more repair party. It makes threshold checks, and cannot be repaired.",
}


@dataclass(frozen=True)
class Entry:
    heading: str
    symbol: Sequence[Shape]
    text: str
    table: Sequence[Sequence[object]] = ()

    def drawing(self, width: float) -> Drawing:
        column = Column(width - INDENT)
        column.say(self.text)
        if self.table:
            column.table(*self.table, first=76)
        heading = Text(INDENT, 7.5, self.heading, SIZE, bold=True, room=column.width)
        shapes: list[Shape] = [Group(self.symbol, 9, 10, 0.75), heading, column.drawing().at(INDENT, LEADING)]
        return Drawing(width, LEADING + column.y, shapes)


def entries(designs: Sequence[Design], options: Options) -> list[Entry]:
    """None for ships of the core rules."""
    slots = (slot for design in dict.fromkeys(designs) for slot in layout(design, options.kinds))
    carried = {slot.kind.name: slot.fitting.rating for slot in slots}
    # PH-3: whoever has a pulser has its setting to choose.
    if not carried.keys().isdisjoint(settings := {kind.name: 0 for kind in PULSERS}):
        carried |= settings
    found = list(_hulls(designs, options))
    for kind in options.kinds.values():
        if kind.name in carried and (entry := _system(kind, carried[kind.name], options)):
            found.append(entry)
    return found


def _hulls(designs: Sequence[Design], options: Options) -> Iterator[Entry]:
    """ROW-2, ROW-3, PH-2, PHA-8, LATE-13, BASE-2, BASE-3, DOCK-2"""
    if any(design.station for design in designs):
        yield Entry(
            "Stations",
            [Circle(0, 0, 9), Circle(0, 0, 3.5)],
            "One writes no movement orders, cannot be towed, and may fire aft. The scenario gives any drift or spin. "
            "A ship docked outside has the better screen of the two, and one in a bay cannot be shot at.",
        )
    if odd := sorted({design.hull_rows for design in designs} - {Design.hull_rows}):
        rows, rules = range(1, odd[-1]), Rulings(options)
        yield Entry(
            f"Hulls of {series(list(map(str, odd)))} rows",
            [Rect(6 * column - 9, 6 * row - 9, 6, 6) for row in range(3) for column in range(3)],
            f"The last row has no check. Each further row lost to one attack takes 1 off the number, down to "
            f"{needs(fails_on(rules, odd[-1], odd[-1]))}.{' Core systems fail on 1 more.' * options.core_systems}",
            [["Last row lost", *rows], ["System fails on", *(needs(fails_on(rules, 1, row)) for row in rows)]],
        )
    if any(len(design.shell) > 1 for design in designs):
        yield Entry(
            "Layers of armour",
            [Group(armour_box(10), x, y) for x, y in ((-5, -5), (-5, 5), (5, 5))],
            "Damage starts on the outermost layer that had boxes before the attack, and passes inwards. "
            + "Each wave of extra dice starts one layer further in. " * options.rerolls
            + "Where armour takes half, the rest starts on the next layer. Where it takes 1 of each hit, so does each "
            "layer.",
        )
    if any(layer.regenerative for design in designs for layer in design.shell):
        yield Entry(
            "Regenerative armour",
            armour_box(18, regenerative=True),
            f"It is lost first in its layer. At the end of the turn roll for each lost box: on {needs(REGROWS_ON)} it "
            "is back, and on 1 it is gone for good, so fill it in.",
        )


def _system(kind: SystemKind, rating: int, options: Options) -> Entry | None:
    heading, symbol = capital(kind.label), symbols.centre(kind, rating)
    if not (munition := munition_of(kind)).salvo:
        sentences = [_flight(munition, options), *_warhead(munition, options), _defence(munition)]
        sentences += ["It needs no firecon."] * (kind.fire_control == "none") + ["One use."] * kind.one_shot
        return Entry(heading, symbol, " ".join(sentences), _by_screen(munition))
    if not kind.listing.supplement:
        return None
    fire = capital(digest.weapon_words(kind, options)) if kind.fires else _WORDS.get(kind.name, "")
    return Entry(heading, symbol, f"{fire} {_as_point_defence(kind, options)}")


def _as_point_defence(kind: SystemKind, options: Options) -> str:
    """PH-4, PHA-3, LATE-5, LATE-8, LATE-9"""
    return {
        "pulser": f"It may be one PDS instead, {'all round' if options.pulser_pd_arcs == 'all' else 'in its arcs'}.",
        "pds_in_arcs": "It may be one PDS instead, in its arcs.",
        "beam": "Class 1 defends as a class 1 beam does.",
        "ads": f"A PDS with two dice, in its arcs. An ADFC lends both to a friend within {COVER_RANGE:g} mu, or one "
        f"within {ADS_RANGE:g}.",
    }.get(kind.point_defence, "")


def _flight(munition: Munition, options: Options) -> str:
    """PH-5, PHA-4, LATE-6, MTM-1, MTM-2"""
    reach = f"{munition.reach:g} mu"
    if munition.flight == DRONE:
        return (
            f"It leaves straight ahead, and flies up to {reach} a turn for {munition.turns} turns, turning up to "
            f"{max(DRONE_TURNS)} points halfway. It may attack within {digest.homing_range(options):g} mu, but not aft."
        )
    place = f"Place {munition.least_reach:g} to {reach} out" if munition.least_reach else f"Place within {reach}"
    if munition.flight == HOMES:
        again = " If it finds nothing, place it as far again next turn, within a point of its course."
        return f"{place}; it homes as a salvo does.{again if munition.turns > 1 else ''}"
    return f"{place}, with the salvos, at most once in {munition.reload_turns} turns. Its strength is the class."


def _warhead(munition: Munition, options: Options) -> Iterator[str]:
    """PH-5, LATE-6, LATE-7, MTM-3, SYS-7"""
    burns = "fighters" if munition.fades else "fighters and missiles"
    if munition.radius:
        yield f"It bursts on all within {munition.radius:g} mu, friends too, and destroys {burns}."
    if munition.radius > VECTOR_BOLT_RADIUS and not munition.fades and digest.reduced(options):
        yield f"It reaches a ship only within {VECTOR_BOLT_RADIUS:g} mu."
    if munition.fades:
        yield f"Ships take {munition.strength} dice within 1 mu, and 1 fewer each further mu or defence hit."
    elif munition.radius:
        yield "Each ship takes a die for each point of strength, and each defence hit removes a point."
    elif munition.dice:
        notes = (f"{munition.dice}D6 damage", "no screens", ARMOUR_WORDS[ARMOUR_MODES[munition.armour]])
        yield "; ".join(filter(None, notes)) + "."
    if munition.knocks_out_on:
        yield f"Another die fails a named system for good on {needs(munition.knocks_out_on)}."
    if munition.checks:
        yield "A die gives the number for a threshold check of every system."
    if munition.emp_hits:
        yield "A die gives EMP hits, and all such missiles on one ship share a cap."
    if munition.unstable:
        yield f"Knocked out unfired, it does 1D6 to its ship, past armour, and a die to all within {RACK_RADIUS:g} mu."


def _defence(munition: Munition) -> str:
    """PD-1, PHA-5"""
    pds, beam, k_gun, scattergun = munition.kills
    fighter = pds if munition.flight == STAYS else beam
    alike: dict[Faces, list[str]] = defaultdict(list)
    guns = [("class 1 gun", beam)] if beam == k_gun else [("class 1 beam", beam), ("class 1 K-gun", k_gun)]
    for name, faces in (("PDS", pds), *guns, ("fighter", fighter), ("scattergun", scattergun)):
        alike[faces].append(name)

    def hits(faces: Faces) -> str:
        if all(faces):
            return "always stops it"
        return f"on {needs(faces.count(0) + 1)}{f', and {faces[-1]} on 6' if faces[-1] > 1 else ''}"

    said = (f"{' or '.join(names)} {hits(faces)}" for faces, names in alike.items() if any(faces))
    return f"Defence hits: {'; '.join(said)}."


def _by_screen(munition: Munition) -> list[list[object]]:
    """What each face does, where ordinary screens change that."""
    rows = munition.checks or munition.emp_hits or munition.damage
    shown: Callable[[int], object] = needs if munition.checks else int
    return digest.by_screen([[score and shown(score) for score in row] for row in rows]) if rows[0] != rows[1] else []
