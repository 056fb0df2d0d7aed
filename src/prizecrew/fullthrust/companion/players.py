"""The people at the table as the engine's captain: what they declared, and a question for the rest."""

from prizecrew.fullthrust.captains.damage_control import send_parties
from prizecrew.fullthrust.companion.defence import Ranges, share_out
from prizecrew.fullthrust.companion.questions import Choice, Choices
from prizecrew.fullthrust.decisions.base import Decision, ShipDecision
from prizecrew.fullthrust.decisions.craft import Dogfight
from prizecrew.fullthrust.decisions.crew import CORE_CHOICES, Repair, SaveCore, Surrender
from prizecrew.fullthrust.decisions.guns import PlaceTests
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FIRE_CONTROL
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.fire_control import can_be_picked
from prizecrew.fullthrust.systems.morale import HELPLESS_RANGE
from prizecrew.fullthrust.systems.repairs import repairs_on
from prizecrew.play.questions import Answers


class Players(Captain):
    """One commands both sides. Declarations are by the index of the fighter group."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.dashing: set[int] = set()
        self.targets: dict[int, Ship | Craft] = {}
        self.ranges: Ranges = {}
        # TER-8: the groups and bolts that have a cloud in their way.
        self.dusty: set[Craft] = set()

    def ask(self, question: Choices) -> dict[str, str]:
        return self.answers.ask(question) if question.choices else {}

    def _decide(self, decision: Decision, *choices: Choice, more: str = "") -> list[str]:
        ship = decision.subject if isinstance(decision, ShipDecision) else None
        return [*self.ask(Choices(decision.kind, decision.what + more, ship, decision.rule, choices)).values()]

    def missile_target(self, battle: Battle, missile: Salvo, targets: list[Ship]) -> Ship:
        """Only the one that they declared is in reach."""
        target = targets[0]
        systems = {each.mount.label: each for each in target.systems if can_be_picked(each)}
        if missile.munition.knocks_out_on and systems:
            best = min(systems.values(), key=lambda each: (each.out, each.mount.role != FIRE_CONTROL))
            choice = Choice("system", {label: label for label in systems}, best.mount.label)
            text = f"Which of {target.name}'s systems does {missile.name} go for?"
            said = self.ask(Choices("needle", text, target.index, "SYS-6", (choice,)))
            missile.pick = systems[said[choice.key]].mount.index
        return target

    def dash(self, battle: Battle, group: Group) -> Flight | None:
        return Flight(group.x, group.y) if group.index in self.dashing else None

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        return self.targets.get(group.index)

    def dogfight_target(self, battle: Battle, group: Group) -> Group | None:
        foes = {battle.groups[index].name: battle.groups[index] for index in group.foes}
        choice = Choice("target", {"all": "spread the kills"} | {name: name for name in foes}, "all")
        return foes.get(self._decide(Dogfight(battle, group.side, group.index), choice)[0])

    def defend(self, battle: Battle, side: int) -> None:
        share_out(battle, side, self.ask, self.ranges)

    def place_tests(self, battle: Battle, target: Ship, systems: list[System]) -> list[System]:
        decision, named = PlaceTests(battle, 1 - target.side, target.index), {s.mount.label: s for s in systems}
        options, spread = {label: label for label in named}, super().place_tests(battle, target, systems)
        choices = (Choice(f"test {number}", options, each.mount.label) for number, each in enumerate(spread, 1))
        fails = f" A test fails on {max(decision.fails_on, 1)}+.".replace("6+", "6")
        return [named[label] for label in self._decide(decision, *choices, more=fails)]

    def repair(self, battle: Battle, ship: Ship) -> None:
        send_parties(ship, bool(ship.jumping))
        decision = Repair(battle, ship.side, ship.index)
        options = {"0": "none"} | {
            str(parties): f"{parties} (on {repairs_on(parties)}+)".replace("6+", "6")
            for parties in decision.teams()[1:]
        }
        choices = (Choice(system.mount.label, options, str(system.parties)) for system in decision.systems())
        for system, parties in zip(decision.systems(), self._decide(decision, *choices), strict=True):
            system.parties = int(parties)

    def save_core(self, battle: Battle, ship: Ship) -> int:
        choice = Choice("power core", {word: word for word in CORE_CHOICES}, "ride it out")
        return CORE_CHOICES[self._decide(SaveCore(battle, ship.side, ship.index), choice)[0]]

    def accept_surrender(self, battle: Battle, ship: Ship) -> bool:
        choice = Choice("surrender", {"accept": "accept it", "refuse": "refuse it"}, "accept")
        return self._decide(Surrender(battle, 1 - ship.side, ship.index), choice) == ["accept"]

    def standing_over(self, battle: Battle, ship: Ship) -> Ship | None:
        """MOR-3: only the table knows who is near."""
        enemies = {enemy.name: enemy for enemy in battle.enemies(ship.side) if enemy.may_fire}
        choice = Choice("enemy", {"": "none can"} | {name: name for name in enemies}, "")
        text = f"{ship.name} is helpless. Which enemy within {HELPLESS_RANGE:g} mu can fire on it?"
        if not enemies:
            return None
        return enemies.get(self.ask(Choices("helpless", text, ship.index, "MOR-3", (choice,)))[choice.key])
