"""The construction rules that a design can break, each named by its id."""

from collections.abc import Iterator
from dataclasses import replace

from prizecrew.errors import IllegalError, InputError
from prizecrew.fullthrust.designs.arcs import ARCS, adjacent
from prizecrew.fullthrust.designs.berths import berthing_faults
from prizecrew.fullthrust.designs.construction import Cost, cost, fitting_mass, percent_of
from prizecrew.fullthrust.designs.design import EXTENDED_SALVO_MASS, STANDARD_SALVO_MASS, Design, Fitting
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.notation import write_fitting
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED

LEAST_HULL_PERCENT = 10
KRAVAK_FIGHTERS = ("standard", "heavy", "")
BROADSIDES = ({"AP", "FP"}, {"FS", "AS"})
_MISFITS = {
    "human": "fitted only to Kra'Vak ships (BUILD-6)",
    "kravak": "not fitted to Kra'Vak ships (KV-1)",
    "phalon": "not fitted to Phalon ships (PH-1)",
}


def faults(design: Design, kinds: Kinds = PUBLISHED) -> list[str]:
    """Every rule that the design breaks. A legal design has none."""
    found = [*_hull_faults(design, kinds), *_tech_faults(design, kinds), *_missile_faults(design, kinds)]
    found += berthing_faults(design, kinds)
    for fitting in dict.fromkeys(design.systems):
        found += _fitting_faults(fitting, design, kinds)
    return list(dict.fromkeys(found))


def warnings(design: Design, kinds: Kinds = PUBLISHED) -> list[str]:
    """What is legal but probably not meant."""
    return list(dict.fromkeys(_warnings(design, kinds)))


def inert(design: Design, kinds: Kinds = PUBLISHED) -> list[str]:
    """The labels of what it carries that a player would expect to help in a fight, but that has no effect in play.

    What is not played at all is left out: a battle with that is refused.
    """
    carried = dict.fromkeys(kind for _, kind in _fitted(design, kinds))
    return [kind.label for kind in carried if kind.plays and not kind.has_effect and not kind.peaceful]


def require_legal(design: Design, kinds: Kinds = PUBLISHED) -> Design:
    if found := faults(design, kinds):
        house = "" if faults(design) else " under these house rules"
        raise IllegalError(f"{design.name} is not a legal design{house}: {'; '.join(found)}")
    return design


def require_no_cloak(design: Design) -> None:
    """Before a battle is begun. A ship that has one can be fired on, and it rolls for EMP, but cannot hide (SPEC-4)."""
    if design.count("cloak"):
        raise IllegalError(
            f"{design.name} carries a cloak, and Prize Crew does not play cloaks: it would have no effect in play, "
            "so the battle is refused"
        )


def known_cost(design: Design, kinds: Kinds = PUBLISHED) -> Cost:
    """The cost of all that has one, so that a design can be priced while it still has faults."""
    if unpriced := {fitting for fitting in set(design.systems) if _unpriced(fitting, design, kinds)}:
        design = replace(design, systems=tuple(fitting for fitting in design.systems if fitting not in unpriced))
    return cost(design, kinds)


def _unpriced(fitting: Fitting, design: Design, kinds: Kinds) -> str:
    if fitting.kind not in kinds:
        return f"{fitting.kind!r} is no known kind of system (BUILD-5)"
    if fitting.fighters and fitting.fighters not in FIGHTER_TYPES:
        return f"{fitting.fighters!r} is no type of fighter (FTR-13)"
    try:
        fitting_mass(fitting, design.mass, kinds)
    except InputError as error:
        return str(error)
    return ""


def _fitted(design: Design, kinds: Kinds) -> list[tuple[Fitting, SystemKind]]:
    return [(fitting, kinds[fitting.kind]) for fitting in design.systems if fitting.kind in kinds]


def _hull_faults(design: Design, kinds: Kinds) -> Iterator[str]:
    if (used := known_cost(design, kinds).mass) > design.mass:
        yield f"its parts need {used} mass, {used - design.mass} more than its {design.mass} (BUILD-1)"
    if design.hull < (least := percent_of(design.mass, LEAST_HULL_PERCENT)):
        yield f"a ship of mass {design.mass} needs at least {least} hull boxes, not {design.hull} (BUILD-4)"
    if design.count("partial_streamlining") + design.count("full_streamlining") > 1:
        yield "a hull is streamlined only once (BUILD-5)"
    if design.count("tug") and not design.ftl:
        yield "tug FTL enlarges an FTL drive, and this ship has none (BUILD-5)"


def _tech_faults(design: Design, kinds: Kinds) -> Iterator[str]:
    fitted = [kinds[design.screen]] * design.screens + [kind for _, kind in _fitted(design, kinds)]
    for kind in fitted:
        if not kind.fits(design.tech):
            yield f"{kind.label}: {_MISFITS['human' if kind.tech == 'kravak' else design.tech]}"
    if design.advanced_screens and design.screens and design.count("vapour_shroud"):
        yield "advanced screens cannot be mixed with a vapour shroud, which is an ordinary screen (LATE-11)"
    if design.tech == "kravak" and any(fitting.fighters not in KRAVAK_FIGHTERS for fitting in design.systems):
        yield "Kra'Vak fighters are standard (Ra'San) or heavy (Va'San) (KV-5)"


def _missile_faults(design: Design, kinds: Kinds) -> Iterator[str]:
    magazines = design.count("magazine")
    for fitting, kind in _fitted(design, kinds):
        if kind.launches == "magazine" and not 1 <= fitting.magazine <= magazines:
            has = f"there is no magazine {fitting.magazine}" if magazines else "the ship has none"
            yield f"{write_fitting(fitting, kinds)}: it needs a magazine, and {has} (SM-1)"
        if kind.name == "magazine":
            load = EXTENDED_SALVO_MASS * fitting.extended or STANDARD_SALVO_MASS
            if load > fitting.size:
                yield f"{write_fitting(fitting, kinds)}: too small, as its load needs {load} mass (SM-2)"


def _fitting_faults(fitting: Fitting, design: Design, kinds: Kinds) -> Iterator[str]:
    if unpriced := _unpriced(fitting, design, kinds):
        yield unpriced
    if fitting.kind not in kinds:
        return
    kind, name = kinds[fitting.kind], write_fitting(fitting, kinds)
    if kind.name in BUILT_IN_NAMES:
        yield f"{name}: it is part of the hull's own figures, not of the list of systems (BUILD-5)"
    if len(set(fitting.arcs).intersection(ARCS)) != len(fitting.arcs):
        yield f"{name}: arcs are {' '.join(ARCS)}, each at most once (ARC-1)"
    elif not adjacent(fitting.arcs):
        yield f"{name}: its arcs must be adjacent ({kind.rule})"
    elif kind.broadside(len(fitting.arcs)) and set(fitting.arcs) not in BROADSIDES:
        yield f"{name}: with two arcs it is a broadside, (AP FP) or (FS AS) ({kind.rule})"
    if kind.name == "submunition_pack" and "A" in fitting.arcs:
        yield f"{name}: it cannot face aft (SUB-1)"
    if not kind.mounts and (fitting.arcs or fitting.rating):
        yield f"{name}: it has no class or arcs ({kind.rule})"
    if (fitting.size < 1) if kind.size_percent else fitting.size:
        yield f"{name}: it {'needs a' if kind.size_percent else 'has no'} size ({kind.rule})"
    if fitting.fighters and kind.name != "fighter_bay":
        yield f"{name}: only a fighter bay holds fighters (FTR-1)"


def _warnings(design: Design, kinds: Kinds) -> Iterator[str]:
    all_priced = not any(_unpriced(fitting, design, kinds) for fitting in set(design.systems))
    if all_priced and (spare := design.mass - cost(design, kinds).mass) > 0:
        yield f"{spare} of its {design.mass} mass is unused (BUILD-1)"
    fitted = _fitted(design, kinds)
    for fitting, kind in fitted:
        directed = (kind.fires or kind.launches != "none") and kind.fire_control != "none"
        if directed and not design.fire_controls:
            yield "with no fire control it cannot attack ships (FC-1)"
        if fitting.arcs == ("A",):
            yield f"{write_fitting(fitting, kinds)}: it bears only aft, where by default nothing may fire (ARC-4)"
        if kind.bars_battle:
            yield f"{kind.label}: it can be priced, but a battle with it is refused"
    yield from (f"{label}: no effect in play" for label in inert(design, kinds))
    fed = {fitting.magazine for fitting, kind in fitted if kind.launches == "magazine"}
    for number, magazine in enumerate((fitting for fitting, kind in fitted if kind.name == "magazine"), 1):
        if number not in fed:
            yield f"magazine {number} feeds no launcher (SM-1)"
        if magazine.size > STANDARD_SALVO_MASS * magazine.standard + EXTENDED_SALVO_MASS * magazine.extended:
            yield f"magazine {number} has 1 mass that holds nothing (SM-2)"
