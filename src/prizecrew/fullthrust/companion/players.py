"""The people at the table as the engine's captain: what they declared, and a question for the rest."""

from collections.abc import Iterable

from prizecrew.fullthrust.captains.damage_control import send_parties
from prizecrew.fullthrust.captains.defence import share_out_defence
from prizecrew.fullthrust.companion.questions import Choice, Choices
from prizecrew.fullthrust.decisions.craft import Defend
from prizecrew.fullthrust.decisions.crew import CORE_CHOICES
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, craft_name
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.morale import HELPLESS_RANGE
from prizecrew.fullthrust.systems.point_defence import COVER_RANGE, can_defend
from prizecrew.fullthrust.systems.repairs import MOST_PARTIES, repairs_on
from prizecrew.play.questions import Answers

HOLD = "hold"


class Players(Captain):
    """One commands both sides. Declarations are by the index of the fighter group."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.dashing: set[int] = set()
        self.targets: dict[int, Ship | Craft] = {}

    def _decide(self, kind: str, text: str, ship: int | None, rule: str, choices: Iterable[Choice]) -> list[str]:
        question = Choices(kind, text, ship, rule, tuple(choices))
        return list(self.answers.ask(question).values()) if question.choices else []

    def dash(self, battle: Battle, group: Group) -> Flight | None:
        return Flight(group.x, group.y) if group.index in self.dashing else None

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        return self.targets.get(group.index)

    def dogfight_target(self, battle: Battle, group: Group) -> Group | None:
        foes = {battle.groups[index].name: battle.groups[index] for index in group.foes}
        choice = Choice("target", {"all": "spread the kills"} | {name: name for name in foes}, "all")
        return foes.get(self._decide("dogfight", f"Whom does {group.name} fire at?", None, "FTR-9", [choice])[0])

    def defend(self, battle: Battle, side: int) -> None:
        share_out_defence(battle, side)
        choices = [(weapon, _defence(battle, ship, weapon)) for ship, weapon in Defend(battle, side).weapons()]
        offers = [(weapon, choice) for weapon, choice in choices if len(choice.options) > 1]
        text = f"How does {battle.sides[side].name} share out its point defence?"
        answers = self._decide("defence", text, None, "PD-2", (choice for _, choice in offers))
        places = {craft_name(threat): place for place, threat in enumerate(battle.threats)}
        for (weapon, _), answer in zip(offers, answers, strict=True):
            weapon.target = places.get(answer, NOBODY)

    def repair(self, battle: Battle, ship: Ship) -> None:
        send_parties(ship, bool(ship.jumping))
        damaged = [system for system in ship.systems if system.repairable]
        numbers = range(1, min(ship.crew, MOST_PARTIES) + 1)
        options = {"0": "none"} | {
            str(parties): f"{parties} (on {repairs_on(parties)}+)".replace("6+", "6") for parties in numbers
        }
        choices = (Choice(system.mount.label, options, str(system.parties)) for system in damaged)
        crew = "does its one party" if ship.crew == 1 else f"do its {ship.crew} parties"
        answers = self._decide("repair", f"Repairs on {ship.name}: where {crew} go?", ship.index, "CREW-3", choices)
        for system, parties in zip(damaged, answers, strict=True):
            system.parties = int(parties)

    def save_core(self, battle: Battle, ship: Ship) -> int:
        text = f"{ship.name}'s power core explodes on {ship.core_explodes_on}+. What does it do?"
        choice = Choice("power core", {word: word for word in CORE_CHOICES}, "ride it out")
        return CORE_CHOICES[self._decide("core", text, ship.index, "CORE-4", [choice])[0]]

    def accept_surrender(self, battle: Battle, ship: Ship) -> bool:
        choice = Choice("surrender", {"accept": "accept it", "refuse": "refuse it"}, "accept")
        text = f"{ship.name} strikes its colours. Is the surrender accepted?"
        return self._decide("surrender", text, ship.index, "MOR-1", [choice]) == ["accept"]

    def standing_over(self, battle: Battle, ship: Ship) -> Ship | None:
        """MOR-3: only the table knows who is near."""
        enemies = {enemy.name: enemy for enemy in battle.enemies(ship.side) if enemy.may_attack}
        choice = Choice("enemy", {"": "none can"} | {name: name for name in enemies}, "")
        text = f"{ship.name} is helpless. Which enemy within {HELPLESS_RANGE:g} mu can fire on it?"
        return enemies.get(self._decide("helpless", text, ship.index, "MOR-3", [choice])[0]) if enemies else None


def _defence(battle: Battle, ship: Ship, weapon: System) -> Choice:
    """Cover for another ship is offered but never suggested, since only the table knows the range."""
    options, suggested = {HOLD: "hold fire"}, HOLD
    for place, threat in enumerate(battle.threats):
        attacked, name = battle.ships[threat.target], craft_name(threat)
        if can_defend(battle, ship, weapon, attacked):
            options[name] = name if attacked is ship else f"{name}, covering {attacked.name} within {COVER_RANGE:g} mu"
            suggested = name if attacked is ship and place == weapon.target else suggested
    return Choice(weapon.mount.label, options, suggested, ship.name)
