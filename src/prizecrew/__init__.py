"""A referee, odds calculator and playtest lab for tabletop starship combat.

Each name is imported when it is first used, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from prizecrew.api.balances import balance as balance
    from prizecrew.api.battles import battle as battle
    from prizecrew.api.battles import scenario as scenario
    from prizecrew.api.briefings import briefing as briefing
    from prizecrew.api.campaign_playtests import playtest_campaign as playtest_campaign
    from prizecrew.api.campaigns import new_campaign as new_campaign
    from prizecrew.api.campaigns import new_ledger as new_ledger
    from prizecrew.api.catalogue import ships as ships
    from prizecrew.api.companion import companion as companion
    from prizecrew.api.comparisons import compare as compare
    from prizecrew.api.evenings import even as even
    from prizecrew.api.fire import fire as fire
    from prizecrew.api.games import game as game
    from prizecrew.api.lookup import fleet as fleet
    from prizecrew.api.lookup import fleet_from_text as fleet_from_text
    from prizecrew.api.lookup import rules as rules
    from prizecrew.api.lookup import rules_from_text as rules_from_text
    from prizecrew.api.lookup import ship as ship
    from prizecrew.api.lookup import ship_from_text as ship_from_text
    from prizecrew.api.odds import odds as odds
    from prizecrew.api.odds_boarding import boarding_odds as boarding_odds
    from prizecrew.api.odds_by_range import odds_by_range as odds_by_range
    from prizecrew.api.odds_salvos import salvo_odds as salvo_odds
    from prizecrew.api.playtests import playtest as playtest
    from prizecrew.api.prices import price as price
    from prizecrew.api.results import report as report
    from prizecrew.api.saved import load as load
    from prizecrew.api.sheets import quick_reference as quick_reference
    from prizecrew.api.sheets import sheet as sheet
    from prizecrew.api.ship_searches import ship_search as ship_search
    from prizecrew.api.shipyard import check as check
    from prizecrew.api.shipyard import export as export
    from prizecrew.api.shipyard import new_ship as new_ship
    from prizecrew.api.shipyard import refit as refit
    from prizecrew.api.shipyard import save_ships as save_ships
    from prizecrew.api.sweeps import sweep as sweep
    from prizecrew.api.tractor import encounter as encounter
    from prizecrew.api.tractor import tractor_fire as tractor_fire
    from prizecrew.api.tractor import tractor_odds as tractor_odds
    from prizecrew.api.tractor import tractor_prepare as tractor_prepare
    from prizecrew.api.tractor import tractor_scene_odds as tractor_scene_odds
    from prizecrew.api.tractor_cards import tractor_cards as tractor_cards
    from prizecrew.api.tractor_cards import tractor_summary as tractor_summary
    from prizecrew.app.hangar import tractor_hangar as tractor_hangar
    from prizecrew.errors import InputError as InputError
    from prizecrew.fullthrust.captains.aiming import aim_everything as aim_everything
    from prizecrew.fullthrust.captains.veteran import Veteran as Veteran
    from prizecrew.fullthrust.decisions import Decider as Decider
    from prizecrew.fullthrust.decisions import Decision as Decision
    from prizecrew.fullthrust.designs.design import Layer as Layer
    from prizecrew.fullthrust.designs.kinds import SystemKind as SystemKind
    from prizecrew.fullthrust.designs.layout import Condition as Condition
    from prizecrew.fullthrust.designs.layout import layout as layout
    from prizecrew.fullthrust.designs.listing import Term as Term
    from prizecrew.fullthrust.odds.gunfire import attack_odds as attack_odds
    from prizecrew.fullthrust.options import Options as Options
    from prizecrew.fullthrust.state.captain import Captain as Captain
    from prizecrew.fullthrust.state.order import Order as Order
    from prizecrew.fullthrust.state.weapon import Weapon as Weapon
    from prizecrew.fullthrust.systems.effects import Hit as Hit
    from prizecrew.fullthrust.systems.effects import Roll as Roll
    from prizecrew.fullthrust.turn.phases import play_turn as play_turn
    from prizecrew.fullthrust.turn.rehearsal import Rehearsal as Rehearsal
    from prizecrew.views.charts import dot_chart as dot_chart
    from prizecrew.views.charts import line_chart as line_chart
    from prizecrew.views.sheets import ship_svg as ship_svg

_EXPORTS = {
    "api.balances": ("balance",),
    "api.battles": ("battle", "scenario"),
    "api.briefings": ("briefing",),
    "api.campaign_playtests": ("playtest_campaign",),
    "api.campaigns": ("new_campaign", "new_ledger"),
    "api.catalogue": ("ships",),
    "api.companion": ("companion",),
    "api.evenings": ("even",),
    "api.fire": ("fire",),
    "api.games": ("game",),
    "api.saved": ("load",),
    "api.lookup": ("fleet", "rules", "ship", "fleet_from_text", "rules_from_text", "ship_from_text"),
    "api.playtests": ("playtest",),
    "api.odds": ("odds",),
    "api.odds_boarding": ("boarding_odds",),
    "api.odds_by_range": ("odds_by_range",),
    "api.odds_salvos": ("salvo_odds",),
    "api.comparisons": ("compare",),
    "api.prices": ("price",),
    "api.ship_searches": ("ship_search",),
    "api.sweeps": ("sweep",),
    "api.results": ("report",),
    "api.shipyard": ("check", "export", "new_ship", "refit", "save_ships"),
    "api.sheets": ("quick_reference", "sheet"),
    "api.tractor": ("encounter", "tractor_fire", "tractor_odds", "tractor_prepare", "tractor_scene_odds"),
    "api.tractor_cards": ("tractor_cards", "tractor_summary"),
    "app.hangar": ("tractor_hangar",),
    "errors": ("InputError",),
    "fullthrust.captains.veteran": ("Veteran",),
    "fullthrust.designs.design": ("Layer",),
    "fullthrust.designs.kinds": ("SystemKind",),
    "fullthrust.designs.layout": ("Condition", "layout"),
    "fullthrust.designs.listing": ("Term",),
    "fullthrust.odds.gunfire": ("attack_odds",),
    "fullthrust.options": ("Options",),
    "fullthrust.captains.aiming": ("aim_everything",),
    "fullthrust.decisions": ("Decider", "Decision"),
    "fullthrust.turn.phases": ("play_turn",),
    "fullthrust.turn.rehearsal": ("Rehearsal",),
    "fullthrust.state.captain": ("Captain",),
    "fullthrust.state.order": ("Order",),
    "fullthrust.state.weapon": ("Weapon",),
    "fullthrust.systems.effects": ("Hit", "Roll"),
    "views.charts": ("dot_chart", "line_chart"),
    "views.sheets": ("ship_svg",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'prizecrew' has no attribute {name!r}")
    return getattr(import_module(f"prizecrew.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
