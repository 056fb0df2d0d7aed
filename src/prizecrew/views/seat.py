"""A game as one side may see it. Whatever is sent to a player is made here, so that secrets are kept in one place.

The battle itself never holds orders (TURN-8), and its events tell only what has happened on the table. That leaves
the stored answers and the seed, of which only this side's own orders are read.
"""

from typing import Any

from prizecrew.errors import whole
from prizecrew.fullthrust.decisions.base import GroupDecision, MissileDecision
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.listing import needs
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game.play import Game
from prizecrew.fullthrust.odds.moves import Moves
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import REPAIR_PARTY
from prizecrew.fullthrust.state.craft import Craft
from prizecrew.fullthrust.state.events import Event
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.thresholds import fails_on
from prizecrew.views import plot
from prizecrew.views.dice_log import beats
from prizecrew.views.inert import inert_warnings
from prizecrew.views.narration import Cast
from prizecrew.views.offers import offer
from prizecrew.views.offers.boarding import how_to_board
from prizecrew.views.offers.guns import hidden_from
from prizecrew.views.offers.missiles import recharges
from prizecrew.views.results import armour_state, how_to_win, result_record, running_score
from prizecrew.views.sheets import ship_svg
from prizecrew.views.situation import by_losses, coming, how_to_fly, marks_shown, standings
from prizecrew.views.words import count


def seat_view(game: Game, side: int) -> dict[str, Any]:
    battle, engagement = game.battle, game.engagement
    question = next((each for each in game.questions if each.side == side), None)
    asked: Craft | None = question.missile if isinstance(question, MissileDecision) else None
    asked = question.group if isinstance(question, GroupDecision) else asked
    return {
        "side": side,
        "sides": engagement.side_names,
        "captains": game.captains,
        "scenario": engagement.scenario.name,
        "terms": _terms(engagement),
        "options": engagement.rules.in_words().removesuffix(".") or "the defaults",
        "turns": engagement.scenario.turns,
        "table": plot.table(battle),
        "now": _scene(battle.turn, battle, _start_of(game, len(game.turns)), game.events, asked, under_way=True),
        "plots": _own_plots(game, side),
        "secret": game.orders_are_secret,
        "question": question and offer(game, question),
        "result": _result(battle) if game.over else None,
    }


def _result(battle: Battle) -> dict[str, Any]:
    return result_record(battle) | {"on_points": battle.terms.on_points, "by_losses": by_losses(battle)}


def turn_view(game: Game, number: int) -> dict[str, Any]:
    """A finished turn, from its snapshots and events. Turn 0 is the deployment."""
    end = battle_after(game, number)
    events = [Event.from_record(record) for record in game.turns[number - 1].events] if number else []
    return _scene(number, end, _start_of(game, max(number, 1)), events)


def battle_after(game: Game, number: int) -> Battle:
    return _start_of(game, whole("the turn", number, 0, len(game.turns) - 1) + 1)


def ship_view(battle: Battle, index: int) -> dict[str, Any]:
    ship, options = battle.ships[whole("the ship", index, 0, len(battle.ships) - 1)], battle.rules.options
    sheet = ship_svg(ship.blueprint.design, ship.name, marks_shown(ship), options)
    groups = [group for group in battle.groups if group.ship == index and group.aboard]
    return {
        "ship": index,
        "sheet": sheet,
        "aboard": [f"#{group.number + 1}: {group.count} {group.fighters.name}" for group in groups],
        "facts": _facts(battle, ship) if ship.in_play else [],
        "field": plot.field_of_fire(battle, ship) if ship.in_play else [],
    }


def _facts(battle: Battle, ship: Ship) -> list[str]:
    """What is easily missed on the sheet, or is not on it. Most ships have none."""
    blueprint, rows = ship.blueprint, len(ship.blueprint.row_ends)
    row = blueprint.rows_completed(ship.damage) + 1
    check = f"checks on {needs(fails_on(battle.rules, 1, row))}" if row < rows else "no more checks"
    extra = sum(mount.role == REPAIR_PARTY for mount in blueprint.parties)
    hidden = [f"{each['name']} {each['where']}" for each in hidden_from(battle, ship)]
    facts = {
        plot.protection(ship): ship.shrouded or blueprint.advanced_screens,
        f"hull row {row} of {rows}: {check}": blueprint.design.hull_rows != Design.hull_rows,
        armour_state(ship): ship.plating.layered,
        count(ship.marines, "marine party", "marine parties"): len(blueprint.parties) > extra,
        count(ship.repair_parties, "repair party", "repair parties"): extra,
        f"{count(ship.tests, 'test')} waiting": ship.tests,
    }
    return [*(fact for fact, applies in facts.items() if fact and applies), *recharges(battle, ship), *hidden]


def _terms(engagement: Engagement) -> list[str]:
    scenario, options, battle = engagement.scenario, engagement.rules, engagement.mustered
    terms = [scenario.about, how_to_win(engagement), how_to_fly(battle), how_to_board(battle)]
    return [*filter(None, terms), *inert_warnings(engagement.forces, options.kinds)]


def _start_of(game: Game, number: int) -> Battle:
    return game.start_of(game.turns[number - 1])


def _scene(
    turn: int,
    battle: Battle,
    start: Battle,
    events: list[Event],
    asked: Craft | None = None,
    *,
    under_way: bool = False,
) -> dict[str, Any]:
    unended = turn if under_way else turn + 1
    return {
        "turn": turn,
        "score": running_score(battle),
        "objectives": standings(battle),
        "coming": [] if battle.over else coming(battle, unended),
        **plot.position(battle, events, unended, asked),
        "tracks": plot.tracks(start, events),
        "log": beats(events, Cast.of(battle)),
    }


def _own_plots(game: Game, side: int) -> list[dict[str, Any]]:
    """The moves that it has ordered and not yet made."""
    orders = zip(game.battle.friends(side), game.orders_of(side) if game.orders_are_secret else (), strict=False)
    written = {ship: Order.parse(text) for ship, text in orders}
    ends = Moves(game.battle).under(written) if written else {}
    return [plot.course_plot(ends[ship]) | {"ship": ship.index} for ship in written]
