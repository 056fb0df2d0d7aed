"""The fleets, scenario and options of a saved game, in full, so that no later catalogue or default changes it."""

from collections.abc import Mapping
from typing import Any

from prizecrew.errors import MalformedError
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.formats.scenarios import scenario_from_record, scenario_to_record
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record
from prizecrew.fullthrust.engagement import Engagement


def engagement_to_record(engagement: Engagement) -> dict[str, Any]:
    return {
        "fleets": [fleet_to_record(fleet, engagement.rules.kinds) for fleet in engagement.fleets],
        "scenario": scenario_to_record(engagement.scenario),
        "options": options_to_record(engagement.options),
    }


def engagement_from_record(record: Any) -> Engagement:
    match record:
        case {"fleets": [Mapping() as first, Mapping() as second], "scenario": Mapping(), "options": Mapping()}:
            scenario = scenario_from_record(record["scenario"], "scenario")
            options = options_from_record(record["options"], "options")
            kinds = options.over(scenario.options).kinds
            fleets = fleet_from_record(first, "first fleet", kinds), fleet_from_record(second, "second fleet", kinds)
            return Engagement(fleets, scenario, options)
    raise MalformedError("a saved game needs two fleets, a scenario and its options")
