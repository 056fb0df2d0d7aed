"""The rules in force, in few words: one function for each part of the quick reference."""

from collections.abc import Sequence
from dataclasses import replace

from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import needs, slashed
from prizecrew.fullthrust.movement.vector import thrusters
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.armour import ARMOUR_WORDS
from prizecrew.fullthrust.state.geometry import within
from prizecrew.fullthrust.state.movement import DOCKING_RANGE
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.weapon import weapon_of
from prizecrew.fullthrust.systems.beam_dice import beam_score
from prizecrew.fullthrust.systems.core import CORE_EXPLODES_ON
from prizecrew.fullthrust.systems.emp import shorts_on
from prizecrew.fullthrust.systems.flight import SECONDARY_MOVE
from prizecrew.fullthrust.systems.hazards import SAFE_IN_DUST
from prizecrew.fullthrust.systems.missiles import EXTENDED_RANGE, STANDARD_RANGE
from prizecrew.fullthrust.systems.morale import HELPLESS_RANGE, HELPLESS_STRIKES_ON
from prizecrew.fullthrust.systems.outfit import fire_table
from prizecrew.fullthrust.systems.point_defence import COVER_RANGE
from prizecrew.fullthrust.systems.reach import HOMING_RANGE, VECTOR_HOMING_RANGE
from prizecrew.fullthrust.systems.repairs import MOST_PARTIES, repairs_on
from prizecrew.fullthrust.systems.shelter import LOCKS_ON
from prizecrew.fullthrust.systems.tabled import spelt_out
from prizecrew.fullthrust.systems.thresholds import core_fails_on, fails_on
from prizecrew.fullthrust.turn.strikes import ATTACK_RANGE
from prizecrew.views.results import DAMAGE_SCORES, boarding_reach
from prizecrew.views.sheets.typeset import Column
from prizecrew.views.words import capital

# Categories with no words here are listed kind by kind.
_EMP_GROUPS: dict[tuple[str, ...], str] = {
    **{(category,): "" for category in ("drive", "screen", "fire_control", "equipment")},
    ("weapon", "magazine"): "weapons, PDS, magazines",
    ("bay",): "bays",
    ("core",): "core systems",
}


def emp_steps(column: Column, options: Options) -> None:
    """EMP-1 to EMP-8, EMP-10 to EMP-16"""
    screened = "screens still counting" if options.emp_rerolls_screened else "read as unscreened"
    rerolls = f" Each 6 earns another die, {screened}." if options.rerolls else " Sixes earn no extra die."
    pool = {
        "per_ship": "this ship's hits on the target",
        "per_firecon": "the hits of the batteries on one firecon",
        "per_turn": "every ship's hits on the target this turn",
    }[options.emp_grouping]
    late = options.emp_grouping == "per_turn" or options.ship_fire == "simultaneous"
    column.steps(
        f"Roll dice as for beams of the same class, against the target's screens.{rerolls}",
        "Each point scored is an EMP hit, not damage. Armour does nothing.",
        f"Add up {pool}. At most {options.emp_cap} count.",
        "Roll a die for each vulnerable system not already out: drive, FTL, screens, firecons, then the rest. "
        f"It fails on the number of hits{f' {more:+},' if (more := options.emp_fails_on - 1) else ''} or less.",
        "Mark the failures only when every ship has fired."
        if late
        else "Fire the ship's other weapons at the screens as they stood. Then mark the failures, and last make any "
        "threshold check.",
    )


def emp_table(column: Column, options: Options) -> None:
    """EMP-4, EMP-6, EMP-8"""
    hits = range(1, options.emp_cap + 1)
    numbers = [shorts_on(Rulings(options), each) for each in hits]
    column.table(["EMP hits", *hits], ["System fails on", *({0: "never", 1: 1}.get(n, f"1\u2013{n}") for n in numbers)])
    kinds = [kind for kind in options.kinds.values() if kind.plays and kind.checks]
    kinds = [kind for kind in kinds if options.core_systems or kind.category != "core"]
    listed: dict[bool, list[str]] = {True: [], False: []}
    # A category is named as a whole, apart from the kinds in it that say otherwise.
    for categories, words in _EMP_GROUPS.items():
        if group := [kind for kind in kinds if kind.category in categories]:
            usual = replace(group[0], emp="by_category").emp_vulnerable
            odd = [kind.label for kind in group if kind.emp_vulnerable != usual]
            listed[not usual] += odd
            rest = [kind.label for kind in group if kind.emp_vulnerable == usual]
            listed[usual] += [f"{'other ' if odd else ''}{words}"] if words and rest else rest
    names = {"Vulnerable": listed[True] or ["nothing"], "Immune": [*listed[False], "holds"]}
    column.items([(heading, ", ".join(each) + ".") for heading, each in names.items()], 48)
    repaired = ", and is repaired," if options.damage_control else ""
    column.say(
        {
            "as_usual": f"A failure counts{repaired} like one from a threshold check.",
            "from_next_turn": "A failure counts like one from a threshold check, but no repair is tried that turn.",
            "never": "A failure counts like one from a threshold check, but cannot be repaired.",
            "wears_off": "A failure cannot be repaired, but wears off at the end of the next turn.",
        }[options.emp_repair],
        "The drive loses one step.",
    )


def turn(column: Column, options: Options) -> None:
    """TURN-1"""
    column.heading("The turn")
    core, morale = ", core systems" if options.core_systems else "", ", fleet morale" if options.fleet_morale else ""
    column.steps(
        "Write orders in secret.",
        "Initiative: a die each, highest wins.",
        "Fighters move, a group at a time, loser first.",
        "Place salvo markers, a ship at a time, loser first.",
        "Ships move, all at once.",
        "Fighters' second moves; salvos and fighters pick targets.",
        "Dogfights, then point defence" + (", then fighter morale." if options.fighter_morale else "."),
        "Salvos and fighters attack.",
        "Ships fire one at a time, winner first. Damage lands at once."
        if options.ship_fire == "sequential"
        else "Ships fire as they stood when this phase began.",
        f"Boarding{', repairs' if options.damage_control else ''}{core}{morale}.",
    )


def movement(column: Column, options: Options) -> None:
    """MOVE-2 to MOVE-13, FTL-1"""
    if options.movement != "cinematic":
        vector(column, options)
        return
    column.heading("Movement")
    column.say(
        "P2+4 turns 2 points to port and adds 4 to velocity, for 6 thrust. Up to half the thrust, rounded down, may go",
        "on turning (thrust 1 may turn 1; an advanced drive may use it all). Make half the turn and half the move,",
        "both rounded down, then the rest. An impossible order means straight on.",
        "A ship that stays halted may pivot to any course, even with no thrust, but not roll as well."
        if options.halted_pivot == "free"
        else "",
        *_leaving(options),
    )


def _leaving(options: Options) -> tuple[str, str]:
    return (
        "An FTL exit takes two turns, with no thrust or attacks.",
        {
            "leave": "A ship that leaves the table is gone.",
            "may_return": "A ship that leaves the table rolls: on 4\u20136 it may return after that many turns.",
            "floating": "The table has no edge.",
        }[options.table_edge],
    )


def budget(thrust: int, movement: str, *, advanced: bool) -> str:
    """VM-4, VM-6: what a vector ship has to spend."""
    if movement == "vector_fb1" and thrust and not advanced:
        return f"main drive {thrust}, thrusters {thrusters(thrust)}"
    return f"{thrust} to burn and turn" if thrust else "none, so it cannot even rotate"


def vector(column: Column, options: Options) -> None:
    """VEC-2 to VEC-7, VM-3 to VM-6, VM-10"""
    if options.movement == "cinematic":
        return
    first = options.movement == "vector_fb1"
    column.heading(f"Vector movement (Fleet Book {1 if first else 2})")
    column.say(
        "Move by the old vector, then carry out each step as written. The new vector runs from start to end, rounded",
        "to a whole mu. Arcs go by the facing.",
        "The main drive has the whole thrust, and the thrusters another half, rounded down (thrust 1 has 1)."
        if first
        else "Everything is paid from the one thrust rating.",
    )
    steps = {
        "MD4": "Burn 4 mu along the facing, for 4" + " from the drive" * first,
        "TP3, TS3": "Rotate 3 to port or starboard. Any angle costs 1" + " thruster point, once a turn" * first,
        "PP1, PS1, PR1": "Push to port, to starboard or astern"
        + (", for 1 thruster point a mu, once a turn" if first else ", 1 mu for 1, once each way"),
        "AD4@3": "An advanced drive thrusts 4 mu on course 3" + ". It pays for all steps from its thrust" * first,
    }
    column.items([(step, f"{words}.") for step, words in steps.items()], 58)
    column.say(
        "A roll costs as a rotation does. An impossible order means drift. To launch or recover, give no steps.",
        *_leaving(options),
    )


def homing_range(options: Options) -> float:
    """VM-9"""
    return VECTOR_HOMING_RANGE if reduced(options) else HOMING_RANGE


def reduced(options: Options) -> bool:
    return options.movement != "cinematic" and options.vector_radius == "reduced"


def terrain(column: Column, options: Options) -> None:
    """TER-3 to TER-8, WHEN-1"""
    column.heading("Terrain")
    armour = "past screens and armour" if options.field_damage == "penetrating" else "past screens"
    paragraphs = {
        "Asteroid": "It blocks fire, as does a planet. To cross one, roll velocity less thrust (advanced: twice its "
        "thrust) or more, or be destroyed.",
        "Field": f"1D6 damage for each whole 6 of velocity, {armour}.",
        "Dust": f"Over velocity {SAFE_IN_DUST}, take an unscreened beam die. To fire through it, lock on with "
        f"{needs(LOCKS_ON)}; screens are then a level higher, up to 2.",
    }
    column.items(list(paragraphs.items()), 40)


def tows(column: Column, options: Options) -> None:
    """DOCK-1, DOCK-2, TOW-1 to TOW-4, VM-13"""
    column.heading("Docking and towing")
    way = "at the same course and velocity" if options.movement == "cinematic" else "with vectors within 1 mu"
    column.say(
        f"End a move within {DOCKING_RANGE:g} mu, {way}. A ship is docked from the next turn, fires only point",
        "defence, and takes a turn to cast off. A tow takes 2 more turns in step, or 1 for a tug. The pair's thrust is",
        "the tower's, times its mass, over the mass of both, rounded down. Only a tug tows through FTL.",
    )


def fire_control(column: Column, options: Options) -> None:
    """ARC-4, FC-1, FC-3, FC-4, TURN-3"""
    column.say(
        "Declare all of a ship's fire before rolling. Each firecon directs one target.",
        "Torpedoes and needles need their own." if options.torpedo_own_firecon else "Needles need their own.",
        {
            "never": "Only point defence fires aft.",
            "when_not_thrusting": "A ship may fire aft only if it used no thrust this turn.",
            "always": "Ships may fire aft.",
        }[options.aft_fire],
        "A range exactly on a limit is within it.",
    )


def by_screen(scores: Sequence[Sequence[object]]) -> list[list[object]]:
    """A table of what each face scores, from a row for each level of screen."""
    rows = zip(("No screen", "Screen 1", "Screen 2"), scores, strict=False)
    return [["Score of a roll of", *range(1, 7)], *([name, *(each or "\u2013" for each in row)] for name, row in rows)]


def beams(column: Column, options: Options) -> None:
    """BEAM-1 to BEAM-5"""
    column.heading("Beam dice")
    beam = options.kinds["beam"]
    tables = {n: fire_table(beam, n if beam.classes else 0, options)[1] for n in beam.classes[:4] or range(1, 5)}
    ranges = [tables[min(tables)].reach * band for band in range(1, 5)]
    dice = {
        n: [table.effect(reach, 0).dice if within(reach, table.reach) else 0 for reach in ranges]
        for n, table in tables.items()
    }
    column.table(
        ["Dice at up to", *(f"{reach:g} mu" for reach in ranges)],
        *([f"Class {n}", *(count or "\u2013" for count in row)] for n, row in dice.items()),
    )
    column.table(*by_screen([[beam_score(face, level) for face in range(1, 7)] for level in range(3)]))
    column.say(
        "Each 6 earns another die, read as unscreened, whose damage skips armour."
        if options.rerolls
        else "Sixes earn no extra die.",
        "Other damage goes to armour first.",
    )


def weapon_words(kind: SystemKind, options: Options) -> str:
    """Read from its declaration, so that house rules are told too."""
    notes = [
        *(weapon_of(kind).words(options.rerolls) or spelt_out(kind)),
        "no firecon" if kind.fire_control == "none" else "",
        "one use" if kind.one_shot else "",
    ]
    return "; ".join(filter(None, notes)) + "."


def weapons(column: Column, options: Options) -> None:
    column.heading("Weapons")
    house = {kind.name for kind in options.systems}
    kinds = [kind for kind in options.kinds.values() if not kind.listing.supplement or kind.name in house]
    column.items(
        [(capital(kind.label), weapon_words(kind, options)) for kind in kinds if kind.fires and kind.plays], 72
    )


def ordnance(column: Column, options: Options) -> None:
    """SM-3 to SM-6, FTR-5 to FTR-7, FTR-12, PD-1 to PD-4"""
    column.heading("Missiles, fighters and point defence")
    fighter = FIGHTER_TYPES["standard"]
    extra, again = (" and another die", ", and a 6 earns another die") if options.rerolls else ("", "")
    morale = " A depleted group attacks only on a roll of its size or less." if options.fighter_morale else ""
    paragraphs = {
        "Salvo": f"Place within {STANDARD_RANGE:g} mu ({EXTENDED_RANGE:g} if extended). It attacks the nearest enemy "
        f"within {homing_range(options):g} mu: 1D6 missiles, less kills, each doing 1D6; no screens; "
        f"{ARMOUR_WORDS['half']}.",
        "Fighters": f"Move {fighter.move:g} mu, and {SECONDARY_MOVE:g} more for 1 endurance. "
        f"Within {ATTACK_RANGE:g} mu, roll a beam die each, for 1 endurance.{morale}",
        "Defence": f"PDS or dogfight: 4\u20135 kills 1; 6 kills 2{extra}. Class 1 beam: 5\u20136 kills 1{again}. "
        f"Scattergun: 1D6. An ADFC lends PDS to one friend within {COVER_RANGE:g} mu.",
    }
    column.items(list(paragraphs.items()), 40)


def thresholds(column: Column, options: Options) -> None:
    """THR-1 to THR-4, CORE-1 to CORE-4, CREW-3"""
    column.heading("Threshold checks and repairs" if options.damage_control else "Threshold checks")
    rows = [(count, last) for count in (1, 2, 3) for last in range(count, 4)]
    table = [
        ["Rows just lost", *("+".join(map(str, range(last - count + 1, last + 1))) for count, last in rows)],
        ["System fails on", *(needs(fails_on(Rulings(options), *lost)) for lost in rows)],
    ]
    if options.core_systems:
        table.append(["Core fails on", *(needs(core_fails_on(Rulings(options), *lost)) for lost in rows)])
    column.table(*table, first=66)
    parties = range(1, MOST_PARTIES + 1)
    column.say(
        "Roll once for each system after the attack. The drive falls to half, then to nothing.",
        f"At the end of the turn each crew star is a repair party: {slashed(parties)} parties on a system mend it on "
        f"{slashed(needs(repairs_on(sent)) for sent in parties)}."
        if options.damage_control
        else "Nothing is repaired.",
    )
    if options.core_systems:
        after = ", after repairs" if options.damage_control else ""
        troubles = [
            ("Bridge", "Out of control for 1D6 turns; on a 6, for the game."),
            ("Life", "The crew is lost after 1D6 turns."),
            (
                "Power",
                f"Explodes on {needs(CORE_EXPLODES_ON)} each turn{after}.",
            ),
        ]
        column.items(troubles, 32)


def capture(column: Column, options: Options) -> None:
    """BOARD-1 to BOARD-3, MOR-1, MOR-3, MOR-4, SCEN-3, SCEN-4"""
    column.heading("Boarding and prizes")
    factors = {
        "crew": "each crew star left (half for a defending merchant; 1 more for every 4 mass of defending troops)",
        "hull": "every 4 hull boxes left (10 for a defending merchant)",
    }[options.boarding_factors]
    helpless = f"A ship with no thrust, FTL or firecon, under enemy guns within {HELPLESS_RANGE:g} mu"
    column.say(
        f"Be {boarding_reach(options)}.",
        f"Each side totals a die for {factors}.",
        "More than double wins; otherwise the lower side loses a die and both roll again.",
        {
            "off": "",
            "threshold": "A ship strikes its colours if one more die fails its threshold check.",
            "core": "A ship strikes its colours if one more die fails its check as a core system would.",
        }[options.strike_colours],
        f"{helpless}, strikes on {needs(HELPLESS_STRIKES_ON)}." if options.helpless_surrender else "",
        f"A fleet withdraws on losing {options.fleet_morale}% of its mass." if options.fleet_morale else "",
        "A beaten fleet's ships with drive and FTL both out are prizes." if options.cripples == "prizes" else "",
        f"The higher score wins. {DAMAGE_SCORES}" if options.damage_scoring else "",
    )
