"""One battle's result, for its report."""

from collections.abc import Sequence

from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import Event
from prizecrew.views.inert import inert_warnings
from prizecrew.views.lab.summary import ResultTable, Summary
from prizecrew.views.lab.wording import IN_WORDS
from prizecrew.views.narration import Cast, narrate
from prizecrew.views.results import how_to_win, line_up, result_record, ship_state
from prizecrew.views.words import count


def summary(engagement: Engagement, captains: tuple[str, str], events: Sequence[Event], end: Battle) -> Summary:
    result = result_record(end)
    findings = [f"It lasted {count(end.turn, 'turn')}."] + [
        f"{side.name} made {count(kills, 'kill')}, took {count(prizes, 'prize')} and lost {lost:,.0f} points."
        for side, kills, prizes, lost in zip(
            end.sides, result["kills"], result["prizes"], result["points_lost"], strict=True
        )
    ]
    tables = [
        ResultTable(side.name, ["At the end"], [[ship.name, ship_state(ship)] for ship in side.ships])
        for side in end.sides
    ]
    scenario, rules = engagement.scenario, engagement.rules
    terms = [*line_up(engagement, captains)[:2], IN_WORDS.rules(scenario, rules), how_to_win(engagement)]
    warnings = inert_warnings(engagement.forces, rules.kinds)
    verdict = narrate(events[-1:], Cast.of(end))[-1].text
    return Summary(" against ".join(engagement.side_names), verdict, tables, terms, findings, warnings)
