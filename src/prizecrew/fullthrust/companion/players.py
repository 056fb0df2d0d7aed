"""The people at the table as the engine's captain: what they declared, and a question for the rest."""

from prizecrew.fullthrust.captains.damage_control import send_parties
from prizecrew.fullthrust.captains.defence import share_out_defence
from prizecrew.fullthrust.companion.questions import Choice, Choices
from prizecrew.fullthrust.decisions.base import Decision, ShipDecision
from prizecrew.fullthrust.decisions.craft import Defend, Dogfight
from prizecrew.fullthrust.decisions.crew import CORE_CHOICES, Repair, SaveCore, Surrender
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, craft_name
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.morale import HELPLESS_RANGE
from prizecrew.fullthrust.systems.point_defence import COVER_RANGE
from prizecrew.fullthrust.systems.repairs import repairs_on
from prizecrew.play.questions import Answers

HOLD = "hold"


class Players(Captain):
    """One commands both sides. Declarations are by the index of the fighter group."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.dashing: set[int] = set()
        self.targets: dict[int, Ship | Craft] = {}

    def _decide(self, decision: Decision, *choices: Choice) -> list[str]:
        # Saved games hold point defence under this name.
        kind = "defence" if isinstance(decision, Defend) else decision.kind
        ship = decision.subject if isinstance(decision, ShipDecision) else None
        return self._ask(Choices(kind, decision.what, ship, decision.rule, choices))

    def _ask(self, question: Choices) -> list[str]:
        return list(self.answers.ask(question).values()) if question.choices else []

    def dash(self, battle: Battle, group: Group) -> Flight | None:
        return Flight(group.x, group.y) if group.index in self.dashing else None

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        return self.targets.get(group.index)

    def dogfight_target(self, battle: Battle, group: Group) -> Group | None:
        foes = {battle.groups[index].name: battle.groups[index] for index in group.foes}
        choice = Choice("target", {"all": "spread the kills"} | {name: name for name in foes}, "all")
        return foes.get(self._decide(Dogfight(battle, group.side, group.index), choice)[0])

    def defend(self, battle: Battle, side: int) -> None:
        share_out_defence(battle, side)
        decision = Defend(battle, side)
        choices = [(weapon, _defence(decision, ship, weapon)) for ship, weapon in decision.weapons()]
        offers = [(weapon, choice) for weapon, choice in choices if len(choice.options) > 1]
        answers = self._decide(decision, *(choice for _, choice in offers))
        places = {craft_name(threat): place for place, threat in enumerate(battle.threats)}
        for (weapon, _), answer in zip(offers, answers, strict=True):
            weapon.target = places.get(answer, NOBODY)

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
        enemies = {enemy.name: enemy for enemy in battle.enemies(ship.side) if enemy.may_attack}
        choice = Choice("enemy", {"": "none can"} | {name: name for name in enemies}, "")
        text = f"{ship.name} is helpless. Which enemy within {HELPLESS_RANGE:g} mu can fire on it?"
        return enemies.get(self._ask(Choices("helpless", text, ship.index, "MOR-3", (choice,)))[0]) if enemies else None


def _defence(decision: Defend, ship: Ship, weapon: System) -> Choice:
    """Cover for another ship is offered but never suggested, since only the table knows the range."""
    battle, options, suggested = decision.battle, {HOLD: "hold fire"}, HOLD
    for place in decision.threats_for(ship, weapon):
        attacked, name = battle.ships[battle.threats[place].target], craft_name(battle.threats[place])
        options[name] = name if attacked is ship else f"{name}, covering {attacked.name} within {COVER_RANGE:g} mu"
        suggested = name if attacked is ship and place == weapon.target else suggested
    return Choice(weapon.mount.label, options, suggested, ship.name)
