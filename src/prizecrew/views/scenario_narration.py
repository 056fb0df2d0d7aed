"""The narration of arrivals, objectives, terrain, docking and towing."""

from prizecrew.fullthrust.state import events as e
from prizecrew.views.telling import Teller, place
from prizecrew.views.words import capital, count

_TIES = {
    "rigging": ("{other} has matched {ship}, and begins to rig a tow.", "TOW-1"),
    "rigging again": ("{ship}'s fire has cut the lines, so {other} starts rigging again.", "TOW-1"),
    "towed": ("{other} has {ship} under tow, and can now make thrust {thrust}.", "TOW-2"),
    "docking": ("{ship} comes alongside {other} to dock.", "DOCK-1"),
    "entering": ("{ship} comes alongside {other} to dock inside.", "DOCK-1"),
    "docked": ("{ship} is docked with {other}.", "DOCK-2"),
    "inside": ("{ship} is docked inside {other}.", "DOCK-2"),
    "cast off": ("{ship} has cast off from {other}.", "DOCK-1"),
    "left behind": ("{other} gets under way, so {ship} is no longer docked.", "DOCK-1"),
    "let go": ("{other} lets go of {ship}.", "TOW-2"),
    "out of step": ("{other} and {ship} have fallen out of step, so the tow must be rigged again.", "TOW-1"),
    "broke free": ("{ship} breaks free of {other}.", "TOW-2"),
    "parted": ("{ship} is no longer made fast to {other}.", "TOW-2"),
    "no tow": ("{ship} has matched nothing within 3 mu that it could tow.", "TOW-1"),
    "no dock": ("{ship} has matched nothing within 3 mu that it could dock with.", "DOCK-1"),
}


class ScenarioNarrator(Teller):
    def arrival_roll(self, event: e.ArrivalRoll) -> None:
        outcome = "it comes" if event.face >= event.needs else "not yet"
        self.say(1, f"{capital(event.group)} arrives on {event.needs}+, and rolls {event.face}: {outcome}.")

    def objective_stands(self, event: e.ObjectiveStands) -> None:
        state = {
            "met": f"MET, for {event.points:,g} points" if event.points else "MET",
            "failed": "failed",
            "held": f"{count(event.turns, 'turn')} so far" if event.turns else "the count starts again",
        }[event.state]
        self.say(1, f"Objective of {self.cast.sides[event.side]}, to {event.words}: {state}.")

    def terrain_lies(self, event: e.TerrainLies) -> None:
        where = place(event.x, event.y)
        if event.drifted:
            self.say(1, f"{event.label} drifts to {where}.", "TER-2")
            return
        if self.last is None:
            self.say(0, "Deployment")
        self.say(1, f"{event.label}, {2 * event.radius:.1f} mu across, lies at {where}.", "TER-1")

    def dodged(self, event: e.Dodged) -> None:
        name = self.ships[event.ship]
        if event.face:
            outcome = f"needs {event.needs}+ to dodge {event.feature}, and rolls {event.face}"
        else:
            outcome = f"is {'slow enough' if event.dodged else 'too fast'} to dodge {event.feature}"
        self.say(2, f"{name} {outcome}.", "TER-5")

    def terrain_struck(self, event: e.TerrainStruck) -> None:
        self.attacker, self.target, self.screen_shorted = event.feature, event.ship, False
        rule = "TER-6" if event.sort == "field" else "TER-7"
        self.dice_score("DP", rule)
        dice = count(event.dice, "die", "dice") if event.sort == "field" else "a beam die"
        self.say(2, f"{self.ships[event.ship]} takes {dice} from {event.feature}:", rule)

    def locked_on(self, event: e.LockedOn) -> None:
        outcome = "it locks on" if event.locked else "no lock, and no fire"
        sight = f"{self.ships[event.ship]} seeks {self.ships[event.target]} through the dust"
        self.say(1, f"{sight}, and rolls {event.face}: {outcome}.", "TER-8")

    def tied(self, event: e.Tied) -> None:
        words, rule = _TIES[event.how]
        other = "" if event.other is None else self.ships[event.other]
        self.say(1, words.format(ship=self.ships[event.ship], other=other, thrust=event.thrust), rule)
