"""Events told as a referee would tell them: in brief for a battle, or die by die for one attack."""

from collections.abc import Iterable

from prizecrew.fullthrust.designs.listing import Listing, needs, slashed
from prizecrew.fullthrust.designs.systems import CAUSES, PUBLISHED
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.systems.harm import FORCED, read_down
from prizecrew.fullthrust.systems.on_hit import dice_text
from prizecrew.fullthrust.turn.strikes import TORPEDO_HITS_ON
from prizecrew.fullthrust.turn.victory import BY_OBJECTIVES, SETTLED
from prizecrew.views.craft_narration import CraftNarrator
from prizecrew.views.scenario_narration import ScenarioNarrator
from prizecrew.views.telling import Cast, Line, place, spaced
from prizecrew.views.words import capital, count, measured, on_points, series

__all__ = ["ENDINGS", "Cast", "Line", "Narrator", "as_text", "narrate"]

ENDINGS = {
    "withdrew": "{loser} withdrew",
    "no ships left": "{loser} had no ships left in play",
    "both broke": "neither side holds the field",
    "no merchants left": "no merchants are left in play",
    SETTLED: "the objectives are settled",
    "time ran out": "time has run out",
}


_CARRIED_BY = {
    "drifts on": "BASE-2",
    "spins": "BASE-3",
    "under tow": "TOW-2",
    "docked": "DOCK-1",
    "sheers off": "TER-5",
}


def narrate(events: Iterable[e.Event], cast: Cast, *, die_by_die: bool = False) -> list[Line]:
    narrator = Narrator(cast, die_by_die)
    for event in events:
        narrator.tell(event)
    return narrator.lines


def as_text(lines: Iterable[Line], *, rules: bool = False, outdent: int = 0) -> str:
    return "\n".join(
        ("\n" if line.depth == 0 else "")
        + "  " * (line.depth - outdent)
        + line.text
        + (f"  [{line.rule}]" if rules and line.rule else "")
        for line in lines
    ).strip("\n")


def _or_less(number: int) -> str:
    return "1" if number == 1 else f"{min(number, 6)} or less"


class Narrator(CraftNarrator, ScenarioNarrator):
    """One method for each event, named for it."""

    # The turn

    def placed(self, event: e.Placed) -> None:
        if event.how == "deployed" and self.last is None:
            self.say(0, "Deployment")
        verb, rule = {
            "deployed": ("starts", "SCEN-1"),
            "returned": ("comes back", "MOVE-12"),
            "arrived": ("drops out of FTL", "FTL-4"),
            "entered": ("comes onto the table", ""),
        }[event.how]
        where = f"{place(event.x, event.y)}, course {event.course}, velocity {event.velocity}"
        self.say(1, f"{self.ships[event.ship]} {verb} at {where}.", rule)

    def turn_began(self, event: e.TurnBegan) -> None:
        self.shrouds, self.tests, self.salvos, self.forced_by = set(), {}, {}, {}
        self.say(0, f"Turn {event.turn}")

    def initiative(self, event: e.Initiative) -> None:
        winner = self.cast.sides[event.winner]
        self.say(1, f"Initiative to {winner}, {max(event.faces)} to {min(event.faces)}.", "TURN-1")

    def order_void(self, event: e.OrderVoid) -> None:
        self.say(1, f"{self.ships[event.ship]}'s order {event.order} is void: {event.reason}.", "MOVE-10")

    def moved(self, event: e.Moved) -> None:
        order = event.order.replace("FTL", "warming up its FTL drive")
        way = f"course {event.course}" if event.direction is None else f"direction {event.direction:.0f}\u00b0"
        facing = "" if event.facing is None else f", facing {event.facing}"
        # Where the bow has a way of its own, a halted ship's course says nothing.
        going = "halted" if facing and not event.velocity else f"{way}, velocity {event.velocity}"
        where = f"{place(event.x, event.y)}, {going}{facing}"
        rule = _CARRIED_BY.get(event.order, "MOVE-6" if event.direction is None else "VEC-2")
        if not event.velocity and order in ("drifts", "spins"):
            self.say(1, f"{self.ships[event.ship]} {'spins' if order == 'spins' else 'stays'} at {where}.", rule)
        else:
            self.say(1, f"{self.ships[event.ship]}: {order}, to {where}.", rule)

    def shrouded(self, event: e.Shrouded) -> None:
        self.shrouds.add(event.ship)
        self.say(1, f"{self.ships[event.ship]} raises its vapour shroud, and will fire nothing.", "PH-7")

    def rolled(self, event: e.Rolled) -> None:
        outcome = f": {event.outcome}" if event.outcome else ""
        if event.what.startswith("testing ") and event.rule != "SYS-6":  # A needle warhead's loss has its own cause.
            self.forced_by[event.ship] = event.rule
        if event.rule == "LATE-10":
            self._begin_tests(event.ship)
        if event.rule in ("LATE-10", "SYS-6"):
            self.say(2, f"{capital(event.what)}: {event.face}, and {event.outcome}.", event.rule)
        elif isinstance(self.last, e.MunitionStruck):
            less = event.what.removeprefix("for the warhead").replace("screen", self.shield)
            self.say(2, f"The warhead rolls {event.face}{less}{outcome}.", event.rule)
        else:
            self.say(2, f"{self.ships[event.ship]}, {event.what}, rolls {event.face}{outcome}.", event.rule)

    def _begin_tests(self, ship: int) -> None:
        if self.tests.get(ship) != 0:
            self.tests[ship] = 0
            self.say(1, f"This turn's hits on {self.ships[ship]} test its systems.", "LATE-10")

    def out_of_play(self, event: e.OutOfPlay) -> None:
        name, cause = self.ships[event.ship], event.cause
        text, rule = {
            "destroyed": (f"{name} is DESTROYED{': ' if cause == e.CORE_EXPLODED else ' by '}{cause}.", "HULL-2"),
            "prize": (f"{name} is TAKEN AS A PRIZE, with {event.hull_left} hull left: {cause}.", "BOARD-7"),
            "hulk": (f"{name} is a drifting HULK: {cause}.", "CORE-3"),
            "jumped": (f"{name} JUMPS OUT.", "FTL-1"),
        }.get(event.status, (f"{name} has {cause}.", "MOVE-12"))
        if cause.startswith("collision with "):
            rule = "TER-5"
        if event.by is not None:
            text, rule = f"{name} is {cause}{', as a PRIZE' if event.status == 'prize' else ''}.", "TOW-4"
        self.say(2 if self.lines and self.lines[-1].depth > 1 and event.status != "jumped" else 1, text, rule)

    def withdrew(self, event: e.Withdrew) -> None:
        lost = f"{event.mass_lost} of {event.mass} mass lost"
        self.say(1, f"{self.cast.sides[event.side]}: {lost}, so the fleet withdraws.", "MOR-4")

    def ended(self, event: e.Ended) -> None:
        loser = "" if event.holds_field is None else self.cast.sides[1 - event.holds_field]
        result = "A draw" if event.winner is None else f"Victory to {self.cast.sides[event.winner]}"
        if event.victory_points:
            result += f", {on_points(event.victory_points)}"
        ending, rule = ENDINGS[event.reason].format(loser=loser), event.rule
        if rule == BY_OBJECTIVES:
            result, rule = f"{result}, on objectives", ""
        # The side that has lost the field can still have won.
        link = ", though" if loser and event.winner not in (None, event.holds_field) else ":"
        self.say(0, f"{result}." if event.reason == SETTLED and not rule else f"{result}{link} {ending}.", rule)

    # Fire and damage

    def attacked(self, event: e.Attacked) -> None:
        self.attacker, self.target, self.screen_shorted = self.ships[event.ship], event.target, False
        advanced = "advanced " if event.target in self.cast.advanced_screens else ""
        screen = f", level {event.screen} {advanced}screen" if event.screen else ""
        if event.target in self.shrouds and event.screen == 2:
            screen = ", shrouded"
        screen += " with the dust" if event.dust else ""
        sight = f"{measured(event.range)} mu, arc {event.arc}{screen}"
        self.say(1, f"{self.attacker} fires at {self.ships[event.target]}: {sight}.", "TURN-5")

    def fired(self, event: e.Fired) -> None:
        listing = PUBLISHED[event.kind].listing if event.kind in PUBLISHED else Listing()
        if event.house:
            unit = "DP" if event.damage and not event.emp else "hit"
            self.dice_score(
                unit, listing.rule if listing.supplement else "house rule", event.damage or 1, emp=event.emp
            )
        elif listing.scores_hits and not event.emp:
            self.dice_score("hit", listing.rule)
        else:
            self.dice_score("hit" if event.emp else "DP", "BEAM-2", event.damage, emp=event.emp)
        if self.die_by_die:
            self.say(2, f"{capital(series(event.weapons))}: {count(event.dice, 'die', 'dice')}.", listing.rule)
        else:
            self.say(2, f"{listing.heading or capital(event.weapons[0].partition(' #')[0])}:", listing.rule)

    def beam_die(self, event: e.BeamDie) -> None:
        if not self.die_by_die:
            if isinstance(self.last, e.Rolled):
                self.say(2, "Beam dice:", self.table)
            new_wave = isinstance(self.last, e.BeamDie) and self.last.wave != event.wave
            self.add(f"{', re-rolling' if new_wave and event.wave == 1 else ', then' if new_wave else ''} {event.face}")
            return
        scored = event.score * self.worth
        score = f"{scored} DP" if self.unit == "DP" else count(scored, self.unit)
        meaning, rule, note = score if scored else "a miss", self.table, f"+{scored}" if scored else ""
        # PD-1 is read on the screens' rows of the beam table, but fighters and missiles have no screen.
        if event.stopped and self.unit != "kill":
            note = note or "screened"
            meaning = f"{score}, cut down by the {self.shield}" if event.score else f"stopped by the {self.shield}"
            if self.screen_shorted:
                meaning, rule = f"{meaning}, which still counts until {self.attacker} has finished firing", "EMP-7"
        if event.wave:
            note = f"re-roll {note}".strip()
            meaning = f"re-roll: {meaning}" + (self._penetration() if event.score and self.unit == "DP" else "")
        if event.again:
            meaning += ", and it earns a re-roll"
        tone = "miss" if not event.score else "emp" if self.emp else "hit"
        self.die((event.face,), meaning, "BEAM-3" if event.again or event.wave else rule, tone, note)

    def _screened(self, damage: int, stopped: int) -> str:
        screens = "the shroud stops" if self.target in self.shrouds else "screens stop"
        return f"{damage} DP" + (f", after {screens} {stopped}" if stopped else "")

    def _penetration(self) -> str:
        return ", a layer further in" if self.target in self.cast.layered else ", past any armour"

    def weapon_die(self, event: e.WeaponDie) -> None:
        words, rule, hits = event.told(self.die_by_die)
        if self.die_by_die:
            self.die((event.face,), words, rule, "hit" if hits else "miss", words)
        else:
            self.add(f" {event.face} {words}")

    def damage_dice(self, event: e.DamageDice) -> None:
        total = self._screened(event.damage, event.stopped)
        if self.die_by_die and isinstance(self.last, e.GroupFired):
            for face in event.faces:
                if face >= TORPEDO_HITS_ON:
                    damage = face - event.stopped // sum(each >= TORPEDO_HITS_ON for each in event.faces)
                    self.die((face,), f"{damage} DP", "FTR-13", "hit", f"+{damage}")
                else:
                    self.die((face,), "a miss", "FTR-13", "miss", "")
        elif self.die_by_die:
            meaning = f"for damage: {total}"
            self.die(event.faces, meaning, "", "hit", meaning)
        elif isinstance(self.last, e.WeaponDie | e.SalvoStruck | e.GroupFired | e.TerrainStruck):
            lead = "" if isinstance(self.last, e.GroupFired | e.TerrainStruck) else "; damage"
            self.add(f"{lead} {spaced(event.faces)} = {total}")
        else:
            self.say(2, f"Damage {spaced(event.faces)} = {total}")

    def hit_damage(self, event: e.HitDamage) -> None:
        hits = event.hits + event.rerolled
        each = dice_text(len(event.faces) // hits, event.sides, event.plus)
        through = f", {event.rerolled} from re-rolls{self._penetration()}" if event.rerolled else ""
        text = f"{count(hits, f'{event.weapon} hit')} at {each} DP{' each' if hits > 1 else ''}{through}"
        if not event.faces:
            self.say(2, f"{text}: {event.damage} DP.", event.rule)
            return
        read = spaced(read_down(face, event.sides) for face in event.faces)
        meaning = (
            f"read as {read}, " if event.sides < 6 else ""
        ) + f"for {self._screened(event.damage, event.stopped)}"
        self.say(2, f"{text}:" if self.die_by_die else f"{text}: {spaced(event.faces)}, {meaning}.", event.rule)
        if self.die_by_die:
            self.die(event.faces, meaning, "", "hit", meaning)

    def forced_check(self, event: e.ForcedCheck) -> None:
        self.check = self.forced_by[event.ship] = event.rule
        check = f"a threshold check on {self.ships[event.ship]}: systems fail on {needs(event.fails_on)}"
        self.say(2, f"The {event.weapon} forces {check}.", event.rule)

    def tests_held(self, event: e.TestsHeld) -> None:
        self.tests[event.ship], self.forced_by[event.ship] = event.total, "LATE-10"
        hits = f"{count(event.hits, 'hit')} on {self.ships[event.ship]}"
        total = f", making {event.total}" if event.total > event.hits else ""
        self.say(2, f"{hits}{total}: each tests a system when all ships have fired.", "LATE-10")

    def pushed(self, event: e.Pushed) -> None:
        name, change = self.ships[event.ship], event.change
        does = f"adds {change} to {name}'s velocity" if change > 0 else f"takes {-change} off {name}'s velocity"
        self.say(2, f"The {event.weapon} {does}{'' if change > 0 else ', if it has that much'}.", "house rule")

    def dragged(self, event: e.Dragged) -> None:
        name = self.ships[event.ship]
        self.say(2, f"The {event.weapon} takes {event.thrust} off {name}'s thrust for its next move.", "house rule")

    def emp_hits(self, event: e.EmpHits) -> None:
        hits = count(event.hits, "EMP hit") if event.hits else "no EMP hits"
        if event.scored > event.hits:
            hits += f" ({event.scored} scored; the rest are over the cap)"
        if event.pooled and event.hits:
            hits += ", held until all ships have fired"
        if not self.die_by_die and isinstance(self.last, e.BeamDie):
            self.add(f" -> {hits}")
        elif not self.die_by_die:
            self.say(2, capital(hits), "SYS-7")
        elif event.hits and not event.pooled and (number := event.hits + event.fails_on - 1):
            fails = _or_less(number)
            self.say(2, f"{capital(hits)}: each vulnerable system rolls, and fails on {fails}.", "EMP-3, EMP-4")
        else:
            self.say(2, f"{capital(hits)}.", "EMP-2" if not event.hits else "EMP-13" if event.pooled else "EMP-4")

    def system_roll(self, event: e.SystemRoll) -> None:
        emp = event.check == "emp"
        first = not (isinstance(self.last, e.SystemRoll) and self.last.ship == event.ship)
        if emp and first and not (isinstance(self.last, e.EmpHits) and not self.last.pooled):
            hits = f"this turn's EMP hits, failing on {_or_less(event.number)}"
            self.say(1, f"{self.ships[event.ship]} rolls for {hits}", "EMP-13")
        if self.die_by_die:
            result = "holds" if not event.failed else "is shorted out" if emp else "fails"
            meaning = f"{event.label} {result}"
            tone, note = ("harm", meaning) if event.failed else ("miss", "")
            self.die((event.face,), meaning, "EMP-4" if emp else self.check, tone, note)
        elif emp:
            self.add(f"{'; systems roll' if first else ''} {event.face}")
        self.screen_shorted |= emp and event.failed and (event.ship, event.system) in self.cast.screens

    def damaged(self, event: e.Damaged) -> None:
        name = self.ships[event.ship]
        lost = {
            f"{event.armour} armour": event.armour,
            f"{event.hull} hull": event.hull,
            count(event.crew_lost, "crew factor"): event.crew_lost and event.hull_left,
        }
        boxes = list(filter(lost.get, lost))
        left = f"{event.hull_left} hull left" if event.hull else f"{event.armour_left} armour left"
        if any(event.layers) and event.armour:
            left += f"{'; armour' if event.hull else ','} {slashed(event.layers)} from the outside"
        if self.die_by_die or not isinstance(self.last, e.BeamDie | e.DamageDice | e.WeaponDie):
            rule = "HULL-2" if not event.armour else "PHA-8" if event.layers else "ARM-2"
            self.say(2, f"{name} loses {series(boxes)} ({left}).", rule)
        else:
            self.add(f" -> {name} loses {series(boxes)} ({left})")

    def threshold_check(self, event: e.ThresholdCheck) -> None:
        name, first, last = self.ships[event.ship], event.first_row, event.last_row
        rows, rule = (f"row {last}", "THR-1") if first == last else (f"rows {first} to {last}", "THR-2")
        self.check, rule = ("ROW-2", "ROW-2" if first == last else "ROW-3") if last > 3 else ("THR-1", rule)
        self.say(2, f"Threshold check for {name}'s hull {rows}: systems fail on {needs(event.fails_on)}.", rule)

    def system_lost(self, event: e.SystemLost) -> None:
        name, drive = self.ships[event.ship], event.kind in ("drive", "advanced_drive")
        lost = f"half its drive (thrust {event.thrust})" if drive and event.thrust else event.label
        if self.die_by_die and event.cause == "threshold":
            if drive:
                self.add(thrust := f": thrust {event.thrust}")
                self.lines[-1].meaning = self.lines[-1].note = self.lines[-1].meaning + thrust
            return
        rule = self.forced_by.get(event.ship, "house rule") if event.cause == FORCED.name else self.check
        if rule == "LATE-10":
            self._begin_tests(event.ship)  # A test that cannot be passed rolls no die.
        if self.losing == (len(self.lines), event.ship, event.cause):
            self.lines.pop()
        else:
            self.losses = []
        self.losses.append(lost)
        cause = CAUSES.get(event.cause)
        opening, rule = (cause.loses.format(name=name), cause.rule) if cause else (f"{name} loses", rule)
        self.say(2, f"{opening} {series(self.losses)}.", rule)
        self.losing = len(self.lines), event.ship, event.cause

    def hold_lost(self, event: e.HoldLost) -> None:
        if event.mass:
            self.say(2, f"{self.ships[event.ship]} loses {event.mass} mass of its {event.label}.", "THR-6")

    def repair_roll(self, event: e.RepairRoll) -> None:
        tries = "repairs" if event.repaired else "fails to repair"
        parties = count(event.parties, "party", "parties")
        self.say(1, f"{self.ships[event.ship]} {tries} its {event.label} ({parties}, rolling {event.face}).", "CREW-3")

    def regrew(self, event: e.Regrew) -> None:
        armour = f"{self.ships[event.ship]}'s regenerative armour" + (f" in layer {event.layer}" if event.layer else "")
        back = count(event.restored, "box", "boxes") if event.restored else "nothing"
        gone = f", and {event.gone} gone for good" if event.gone else ""
        self.say(1, f"{armour} rolls {spaced(event.faces)}: {back} back{gone}.", "LATE-13")

    def emp_wore_off(self, event: e.EmpWoreOff) -> None:
        self.say(1, f"The EMP damage to {self.ships[event.ship]}'s {event.label} wears off.", "EMP-8")

    def control_regained(self, event: e.ControlRegained) -> None:
        self.say(1, f"{self.ships[event.ship]} is back under control.", "CORE-2")

    def jump_failed(self, event: e.JumpFailed) -> None:
        self.say(1, f"{self.ships[event.ship]} cannot jump: {event.reason}.", "FTL-2")

    # Boarding

    def boarded(self, event: e.Boarded) -> None:
        boarders = series(self.ships[ship] for ship in event.boarders)
        verb = "boards" if len(event.boarders) == 1 else "board"
        odds = f"{count(event.attackers, 'factor')} against {event.defenders}"
        self.say(1, f"{boarders} {verb} {self.ships[event.target]}, {odds}.", "BOARD-2")

    def boarding_round(self, event: e.BoardingRound) -> None:
        attack, defence = (f"{spaced(faces)} = {sum(faces)}" for faces in (event.attack, event.defence))
        self.say(2, f"Boarders roll {attack}; defenders {defence}.", "BOARD-3")

    def repelled(self, event: e.Repelled) -> None:
        survivors = count(event.returned, "factor")
        self.say(2, f"{self.ships[event.target]} beats them off; {survivors} got back.", "BOARD-4")
