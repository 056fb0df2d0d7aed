"""Whole battles between bots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from prizecrew.api import lookup
from prizecrew.dice.source import fresh_seed
from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.fullthrust.captains.roster import CaptainLike, appoint, captain_name, in_command
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import MEETING, Role, Scenario, Squadron
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import Event
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.state.ship import somebody
from prizecrew.fullthrust.turn.phases import fight
from prizecrew.views.inert import inert_warnings
from prizecrew.views.narration import Cast, as_text, narrate
from prizecrew.views.results import how_to_win, line_up, losses_report, result_record

ScenarioLike = Scenario | str | Path | None
CaptainsLike = CaptainLike | Sequence[CaptainLike] | None


def scenario(given: ScenarioLike = None) -> Scenario:
    """One that comes with Prize Crew, by name, or a TOML file."""
    if given is None or isinstance(given, Scenario):
        return given or MEETING
    from prizecrew.formats.scenarios import read_scenario, shipped_scenario

    if isinstance(given, str) and not any(sign in given for sign in "./\\"):
        return shipped_scenario(given)
    return replace(read_scenario(given), folder=str(Path(given).parent))


def engagement(
    first: lookup.FleetLike | None = None,
    second: lookup.FleetLike | None = None,
    *,
    scenario: ScenarioLike = None,
    options: lookup.OptionsLike = None,
) -> Engagement:
    """A fleet that is left out is the scenario's own."""
    terms, chosen = _scenario(scenario), lookup.rules(options)
    rules = chosen.over(terms.options)
    fleets = side_fleet(first, terms, 0, rules), side_fleet(second, terms, 1, rules)
    return Engagement(fleets, with_ships(terms, rules), chosen)


_scenario = scenario


def side_fleet(given: lookup.FleetLike | None, terms: Scenario, side: int, rules: Options) -> Fleet:
    role: Role = terms.sides[side]
    if given is None and not role.fleet:
        raise MalformedError(f'{terms.name} needs two fleets, such as "troll, 2 gargoyle" and "esu:600"')
    if given is not None:
        return lookup.fleet_to_fight(given, rules)
    with at(f"{terms.name}, side {side + 1}"):
        fleet = _ships_of(role, terms, rules)
    return replace(fleet, name=fleet.name or role.name)


def with_ships(terms: Scenario, rules: Options) -> Scenario:
    """With the ships of each side's further groups read, as an engagement needs it."""
    for side, role in enumerate(terms.sides):
        if rules.table_edge == "floating" and (edge := next((it.edge for it in role.objectives if it.edge), "")):
            raise IllegalError(f"{terms.name} has an objective at the {edge} edge, which a floating table lacks")
        others = []
        for number, group in enumerate(role.others, 2):
            with at(f"{terms.name}, side {side + 1}, group {quoted(group.group) if group.group else number}"):
                others.append(group if group.ships else replace(group, ships=_ships_of(group, terms, rules)))
        terms = terms.with_side(side, replace(role, others=tuple(others))) if others else terms
    return terms


def _ships_of(group: Squadron, terms: Scenario, rules: Options) -> Fleet:
    """A stranger's scenario has no folder, and opens no file."""
    folders = () if terms.folder is None else (Path(terms.folder),)
    return lookup.fleet_to_fight(lookup.Beside(group.fleet, folders, terms.designs), rules)


def captains_for(given: CaptainsLike, terms: Scenario) -> tuple[CaptainLike, CaptainLike]:
    """One captain serves for both sides; none means the scenario's."""
    if given is None:
        return terms.sides[0].captain, terms.sides[1].captain
    named = given.split(",") if isinstance(given, str) else given if isinstance(given, Sequence) else [given]
    if len(named) not in (1, 2):
        raise MalformedError(f"give one captain or two, such as veteran,charger, not {quoted(given)}")
    for captain in named:
        appoint(captain)
    return named[0], named[-1]


@dataclass(frozen=True, repr=False)
class Account:
    """A battle that has been fought. `state` is the table at the end."""

    engagement: Engagement
    captains: tuple[str, str]
    seed: int
    number: int
    events: tuple[Event, ...]
    state: Battle

    @property
    def winner(self) -> int | None:
        """0 for the first fleet, 1 for the second, None for a draw."""
        return somebody(self.state.winner)

    @property
    def result(self) -> dict[str, Any]:
        return result_record(self.state)

    @property
    def victory_condition(self) -> str:
        return how_to_win(self.engagement)

    @property
    def warnings(self) -> list[str]:
        """What the ships carry that has no effect in play."""
        return inert_warnings(self.engagement.forces, self.engagement.rules.kinds)

    def to_json(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "number": self.number,
            "scenario": self.engagement.scenario.name,
            "victory_condition": self.victory_condition,
            "options": self.engagement.rules.changes(),
            "warnings": self.warnings,
            "sides": self.engagement.side_names,
            "captains": self.captains,
            "groups": [group.name for group in self.state.groups],
            "result": self.result,
            "events": [event.to_record() for event in self.events],
        }

    def text(self, *, die_by_die: bool = False) -> str:
        story = as_text(narrate(self.events, Cast.of(self.state), die_by_die=die_by_die), rules=die_by_die)
        seed = f"Seed {self.seed}" + (f", battle {self.number}." if self.number else ".")
        opening = "\n".join([*line_up(self.engagement, self.captains), *self.warnings, self.victory_condition, seed])
        return "\n\n".join([opening, story, losses_report(self.state)])

    def __repr__(self) -> str:
        return self.text()


def battle(
    first: lookup.FleetLike | None = None,
    second: lookup.FleetLike | None = None,
    *,
    seed: int | None = None,
    number: int = 0,
    captains: CaptainsLike = None,
    scenario: ScenarioLike = None,
    options: lookup.OptionsLike = None,
) -> Account:
    """Fight one battle. It is the same as battle `number` of a playtest with this seed."""
    engaged = engagement(first, second, scenario=scenario, options=options)
    return account(engaged, captains_for(captains, engaged.scenario), fresh_seed() if seed is None else seed, number)


def account(engaged: Engagement, captains: tuple[CaptainLike, CaptainLike], seed: int, number: int) -> Account:
    story = Story()
    state = engaged.start(seed, number, list(map(in_command, captains, engaged.scenario.sides)), story)
    fight(state)
    names = captain_name(captains[0]), captain_name(captains[1])
    return Account(engaged, names, seed, number, tuple(story.events), state)
