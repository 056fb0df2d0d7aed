"""The numbers that a veteran fights by. `playbook.toml` holds their values, and benchmarks/fit_captains.py fits them.

Ranges are in bands of 12 mu, and speeds in tens of mu. A ship's own best volley, on target now, counts 1.
Each table has a twin for ships that move by vector, whose values are in `vector.toml` where they differ.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.signs import Hunch, Signs

BAND: Final = 12.0
# Those that a fleet chooses between, then those of ships with a part of their own. A raider goes after warships, and a
# corsair after ships that run.
FLEET_DOCTRINES: Final = (
    "close",
    "run_down",
    "stand_fast",
    "stand_off",
    "get_astern",
    "keep_speed",
    "bombard",
    "break_off",
)
DOCTRINES: Final = (*FLEET_DOCTRINES, "carrier", "escort", "raider", "corsair")


@final
class Doctrine:
    """One way to steer."""

    # The range to hold. It counts from the best range, the launchers' reach or the enemy's: see `Plan.draw_up`.
    range: float = 0.0
    too_far: float = 0.0
    too_near: float = 0.0
    # Those are for the range a turn later. This is how much they count for the range now.
    at_once: float = 0.0
    # The enemy's best volley, and how much more it counts for a weaker or a battered ship.
    caution: float = 0.0
    outgunned: float = 0.0
    frailty: float = 0.0
    # Closing faster than `pace`, plus `haste` for each band still to go.
    overrun: float = 0.0
    pace: float = 0.0
    haste: float = 0.0
    # How much of its thrust counts as speed already, when it is pointing away. By vector, how much worse an overrun is
    # when it is not yet pointing the way to brake.
    ready: float = 0.0
    # Going faster than `cruise`, plus `chase` times the speed of an enemy that is getting away; or slower than `way`.
    speeding: float = 0.0
    cruise: float = 0.0
    chase: float = 0.0
    idling: float = 0.0
    way: float = 0.0
    # Sliding past its mark; having it ahead now and next turn, abeam, or on the fleet's side; being astern of it.
    slip: float = 0.0
    facing: float = 0.0
    next_facing: float = 0.0
    broadside: float = 0.0
    wheel: float = 0.0
    astern: float = 0.0
    company: float = 0.0
    # By vector, being within reach of the enemy's launchers next turn.
    skirts: float = 0.0
    # How much it prefers to steer by an enemy that is worth shooting. A pirate steers by its prey.
    greed: float = 0.0

    def __init__(self, name: str, twin: "Doctrine | None") -> None:
        self.name: Final = name
        self.signs: Final = Signs()
        self.twin: Final = twin

    def under(self, moves_by: i64) -> "Doctrine":
        return self.twin if moves_by and self.twin is not None else self


@final
class Tactics:
    """What holds under every doctrine."""

    # Forecasts. How far an enemy that has not turned on us keeps its bearing, close in and for each band further out.
    keeps_bearing: float = 0.0
    keeps_bearing_far: float = 0.0
    # How much of its last change of velocity it repeats, and how much of its closing speed it sheds.
    keeps_throttle: float = 0.0
    brakes: float = 0.0
    # How far the forecast is trusted over drift. Its error: at least, for each point of thrust, and with speed.
    trust: float = 0.0
    blur: float = 0.0
    thrust_blur: float = 0.0
    speed_blur: float = 0.0
    # The error in its heading, for each point that it can turn.
    heading_blur: float = 0.0

    # Steering. How much long fire counts beside a better exchange, in picking the range to stand off at.
    impatience: float = 0.0
    # How much further off it stays when battered.
    hang_back: float = 0.0
    # In a melee with narrow arcs on either side: the chance that it guesses the enemy's orders as a veteran's.
    second_guessing: float = 0.0
    # The range of a melee, the enemy's best volley in one, and the error in its guesses.
    melee: float = 0.0
    melee_caution: float = 0.0
    melee_blur: float = 0.0
    # Leaving the place and the heading that its doctrine would give it.
    straying: float = 0.0
    veering: float = 0.0
    # By vector, it guesses whatever the arcs, and its error is for each point of thrust. How far luck sways its burn.
    feint: float = 0.0
    # How much of its last burn a ship keeps up when it is backing away, whichever way it then turned its bow.
    backs_off: float = 0.0
    # Terrain. The loss of the whole ship to it; its own fire that is blocked, and the enemy's; and how hard it works
    # round a body that hides its mark.
    shoals: float = 0.0
    blind: float = 0.0
    cover: float = 0.0
    detour: float = 0.0
    # How much it fears the table's edge, and from how far.
    edge: float = 0.0
    edge_room: float = 0.0
    # Ending where salvos will be aimed, and being placed to launch its own next turn.
    jink: float = 0.0
    jink_drift: float = 0.0
    launching: float = 0.0
    # How much luck sways a jink. With 0 it leaves nothing at all to luck.
    whim: float = 0.0
    # The chance that a fast ship holds its course after all, since salvos are laid for a jink.
    bluff: float = 0.0
    # How far a jink must carry it, in tens of mu.
    clearance: float = 0.0
    # The speed that it wants for jinking, how much it wants it, and how far small ships offer themselves instead.
    jink_speed: float = 0.0
    hurry: float = 0.0
    decoy: float = 0.0
    # The fear of salvos that it puts up with.
    unafraid: float = 0.0
    # Its ships' spacing against plasma bolts, in tens of mu; and what a shroud saves beside the fire that it stops.
    scatter: float = 0.0
    shrouding: float = 0.0
    # Matching a ship that could board it, doing what that ship expects, and matching one that it could board.
    wariness: float = 0.0
    dodge: float = 0.0
    grapple: float = 0.0
    # The chance that a slow enemy halts, that one boards a ship that halts, and that other crews join in.
    halts: float = 0.0
    halt_risk: float = 0.0
    pooling: float = 0.0

    # Gunnery. A target's worth beside its fire: for its mass, if it has yet to fire, and with no fire control.
    bulk: float = 0.0
    yet_to_fire: float = 0.0
    silenced: float = 0.0
    # The worth of the share that it is of the mass still to be lost before its fleet withdraws.
    breaking: float = 0.0
    # Added to its boxes; and the worth of finishing it, or a row of it, and of its being near.
    grit: float = 0.0
    finishing: float = 0.0
    threshold: float = 0.0
    nearness: float = 0.0
    # Mean damage past its boxes at which other guns look elsewhere, and the worth of those guns.
    overkill: float = 0.0
    thrift: float = 0.0
    # The worth of the victory points that damage scores (SCEN-4).
    scoring: float = 0.0
    # EMP: its fire denied now and later, one fire control of several, a screen, the drive, and with no repairs.
    emp_now: float = 0.0
    emp_later: float = 0.0
    emp_partial: float = 0.0
    emp_screen: float = 0.0
    emp_drive: float = 0.0
    emp_lasting: float = 0.0
    # Firing order: the worth of EMP, and what is added to a ship's boxes and to its range.
    emp_first: float = 0.0
    patience: float = 0.0
    far_patience: float = 0.0
    # Salvos. The least chance of doing some good that is worth one, the gain in arriving together, and the mean
    # damage past a ship's boxes that is still some good.
    salvo_chance: float = 0.0
    salvo_mass: float = 0.0
    salvo_overkill: float = 0.0
    # The share of the fleet's salvos that it expects to arrive with one, and how much of one a small ship wastes.
    salvo_company: float = 0.0
    salvo_waste: float = 0.0
    # The chance that a ship jinks: if it has just swerved, if it has only put on speed, and otherwise.
    jinks_again: float = 0.0
    jinks_first: float = 0.0
    jinks_anyway: float = 0.0
    # The chance that a jink is the one that a veteran likes best; or else is the way that it last turned.
    wily: float = 0.0
    same_way: float = 0.0
    # The share of its spare thrust that it puts on in a jink.
    jinks_faster: float = 0.0
    # How far luck sways whether salvos cover a jink, and to which side.
    salvo_bluff: float = 0.0
    salvo_whim: float = 0.0
    # The chance that a ship which does not jink holds its course.
    holds_on: float = 0.0
    # How far a marker leans towards the less likely places.
    salvo_hedge: float = 0.0
    # The least mean number of ships that is worth a plasma bolt.
    bolt_chance: float = 0.0
    # Fighters: how readily they take on other fighters, and their fear of point defence and of distance.
    intercept: float = 0.0
    flak: float = 0.0
    roaming: float = 0.0
    # What a carrier's fighters count for beside its own guns, in choosing to hang back.
    shyness: float = 0.0

    # Plunder. The risk that it takes for a prize, and the odds that it wants over a warship that can still fire.
    daring: float = 0.0
    upper_hand: float = 0.0
    # The share of those odds that it wants over one that cannot.
    opportunism: float = 0.0
    # The worth of shorting out a prize's drive and FTL, and of coming alongside it.
    emp_prize: float = 0.0
    emp_escape: float = 0.0
    prize: float = 0.0
    # The fear of being boarded by it first.
    turned_tables: float = 0.0

    def __init__(self, twin: "Tactics | None") -> None:
        self.twin: Final = twin

    def under(self, moves_by: i64) -> "Tactics":
        return self.twin if moves_by and self.twin is not None else self


@final
class Playbook:
    def __init__(self, numbers: dict[str, dict[str, float]]) -> None:
        """`numbers` has a table for `tactics`, each doctrine, the signs for each, as `bombard_when`, and each hunch.

        After those come their twins, as `vector_tactics`.
        """
        doctrines = {name: Doctrine(name, Doctrine(name, None)) for name in DOCTRINES}
        self.tactics: Final = Tactics(Tactics(None))
        self.doctrines: Final = doctrines
        self.close: Final = doctrines["close"]
        self.others: Final = [doctrines[name] for name in FLEET_DOCTRINES[1:]]
        self.run_down: Final = doctrines["run_down"]
        self.stand_fast: Final = doctrines["stand_fast"]
        self.stand_off: Final = doctrines["stand_off"]
        self.bombard: Final = doctrines["bombard"]
        self.break_off: Final = doctrines["break_off"]
        self.carrier: Final = doctrines["carrier"]
        self.escort: Final = doctrines["escort"]
        self.raider: Final = doctrines["raider"]
        self.corsair: Final = doctrines["corsair"]
        # For a ship on an errand, which tells it where to go. It minds only the enemy's arcs and its own.
        self.passage: Final = Doctrine("passage", None)
        self.passage.caution, self.passage.facing = 1.5, 0.02
        self.hunches: Final[list[Hunch]] = []
        self.vector_hunches: Final[list[Hunch]] = []
        parts: dict[str, object] = {"tactics": self.tactics, "vector_tactics": self.tactics.under(1)}
        for name, doctrine in doctrines.items():
            parts[name], parts[f"{name}_when"] = doctrine, doctrine.signs
            parts[f"vector_{name}"], parts[f"vector_{name}_when"] = doctrine.under(1), doctrine.under(1).signs
        for table, values in numbers.items():
            if "hunch" in table:
                hunches = self.hunches if table.startswith("hunch") else self.vector_hunches
                hunches.append(Hunch(values, FLEET_DOCTRINES[1:]))
                continue
            for part in (parts[table], parts.get(f"vector_{table}", parts[table])):
                for name, value in values.items():
                    setattr(part, name, float(value))
