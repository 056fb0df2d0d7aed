"""How things stand: a ship's state, the terms of a battle, and its result."""

from typing import Any

from prizecrew.fullthrust.designs.condition import UNDAMAGED
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import MEETING, Role, Scenario
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.ship import DESTROYED, JUMPED, PRIZE, STATUS_NAMES, Ship, somebody
from prizecrew.fullthrust.systems.harm import let_go
from prizecrew.fullthrust.turn.victory import DRAW_MARGIN, points_fielded, points_lost, victory_points
from prizecrew.views.words import count, series

_SHARES = (
    "half if it has lost two hull rows, or all its weapons, fire controls or thrust, and a quarter for any other hull "
    "damage."
)
DAMAGE_SCORES = f"An enemy ship or fighter scores all its points if it is lost. A ship scores {_SHARES}"
DAMAGE_COUNTS = f"Of what it would score if destroyed, a ship scores {_SHARES}"


def armour_state(ship: Ship) -> str:
    plates = ship.plating.plates
    regrowing = sum(plate.regrowing for plate in plates)
    notes = {
        f"{', '.join(str(plate.left) for plate in plates)} from the outside": len(plates) > 1 and ship.armour,
        f"{regrowing} may regrow": regrowing,
    }
    about = "; ".join(filter(notes.get, notes))
    return f"armour {ship.armour}/{ship.blueprint.armour}" + (f" ({about})" if about else "")


def ship_state(ship: Ship) -> str:
    blueprint = ship.blueprint
    if ship.status == DESTROYED:
        return "destroyed"
    parts = [] if ship.in_play else [f"{STATUS_NAMES[ship.status]} ({ship.cause})" if ship.lost else ship.cause]
    parts.append(f"hull {ship.hull_left}/{blueprint.boxes}")
    parts.append(armour_state(ship) if blueprint.armour else "")
    parts.append(f"thrust {ship.thrust}/{blueprint.thrust}" if ship.thrust < blueprint.thrust else "")
    out = [system.mount.label for system in ship.systems if system.out]
    return ", ".join(filter(None, parts)) + (f"; out: {', '.join(out)}" if out else "")


def victory_condition(scenario: Scenario, options: Options) -> str:
    """Leaving aside its objectives, which `how_to_win` adds."""
    ending = _beaten(options)
    if scenario.on_points(options):
        scores = [_scoring(role, place) for place, role in enumerate(scenario.sides, 1)]
        if options.damage_scoring:
            usual = all(_ways(role) == _ways(MEETING.sides[0]) for role in scenario.sides)
            scores = [DAMAGE_SCORES] if usual else [*scores, DAMAGE_COUNTS]
        return " ".join([f"Most victory points after at most {scenario.turns} turns wins.", *scores, ending])
    return (
        f"The side that holds the field wins. {ending} If both break, or after {scenario.turns} turns, the side "
        f"that lost the smaller share of its points wins; within {DRAW_MARGIN * 100:g} percentage points it is a draw."
    )


def objectives_of(battle: Battle, side: int) -> list[str]:
    """A side's objectives in plain words: a sentence for those that win, and one for each that scores."""
    name, aims = battle.sides[side].name, battle.sides[side].mission.aims
    wins = (
        [f"{name} must {series(aim.words for aim in aims if aim.decisive)}."] if any(it.decisive for it in aims) else []
    )
    return wins + [f"{name}: {aim.points:,g} points to {aim.words}." for aim in aims if not aim.decisive]


def how_to_win(engagement: Engagement) -> str:
    """The objectives, and the victory condition that holds where they do not decide it."""
    battle, usual = engagement.mustered, victory_condition(engagement.scenario, engagement.rules)
    said = objectives_of(battle, 0) + objectives_of(battle, 1)
    tasked = [side for side in battle.sides if any(aim.decisive for aim in side.mission.aims)]
    if len(tasked) == 1:
        other = battle.sides[1 - tasked[0].index].name
        return " ".join(
            [*said, f"If that is not done in {battle.terms.turns} turns, {other} wins.", _beaten(engagement.rules)]
        )
    if tasked:
        usual = f"The first to do so wins. If both do or neither does: {usual[0].lower()}{usual[1:]}"
    return " ".join([*said, usual])


def _beaten(options: Options) -> str:
    breaks = f"has lost {options.fleet_morale}% of its mass or " if options.fleet_morale else ""
    cripples = "are taken" if options.cripples == "prizes" else "get away"
    return f"A side is beaten when it {breaks}has no ship left in play; its ships with no drive and no FTL {cripples}."


def _ways(role: Role) -> tuple[tuple[float, str], ...]:
    ships = "merchants" if role.counts == "merchants" else "ships"
    return (
        (role.kills, f"enemy {ships} destroyed"),
        (role.prizes, f"enemy {ships} taken"),
        (role.escapes, f"its {ships} that get away"),
    )


def _scoring(role: Role, place: int) -> str:
    scores = series(f"{weight:g} x the points of {what}" for weight, what in _ways(role) if weight)
    return f"{role.name or f'Side {place}'}: {scores or 'nothing'}."


def boarding_reach(options: Options) -> str:
    """BOARD-1, VM-12: where a boarder must be."""
    if options.movement != "cinematic":
        return (
            f"within {options.boarding_range} mu of an enemy, with speed within 1 and direction within 30\u00b0 of its "
            "own (any direction if either is halted)"
        )
    return (
        f"within {options.boarding_range} mu of an enemy, with velocity and course each within 1 of its own "
        "(any course if it is halted)"
    )


def terms_line(scenario: Scenario, options: Options) -> str:
    return f"{scenario.name}. Options: {options}."


def running_score(battle: Battle) -> list[float] | None:
    """Each side's victory points so far, if they decide the battle."""
    return _scores(battle) if battle.terms.on_points else None


def _scores(battle: Battle) -> list[float]:
    if any(ship.held for ship in battle.ships):
        # SCEN-4: thrust that is held for one move is not lost.
        let_go(battle := battle.with_captains(Captain(), Captain(), Log()))
    return [victory_points(battle, side) for side in battle.sides]


def line_up(engagement: Engagement, captains: tuple[str, str]) -> list[str]:
    """Who fights, and under what rules."""
    battle = engagement.mustered
    sides = [
        f"{side.name} ({points_fielded(battle, side):,.0f} points, {captain}): {fleet}"
        for side, fleet, captain in zip(battle.sides, engagement.forces, captains, strict=True)
    ]
    ships = zip(battle.ships, engagement.forces[0].ships + engagement.forces[1].ships, strict=True)
    scarred = [
        f"{ship.name} begins with {ship_state(ship)}." for ship, listed in ships if listed.condition != UNDAMAGED
    ]
    return [*sides, *scarred, terms_line(engagement.scenario, engagement.rules)]


def result_record(battle: Battle) -> dict[str, Any]:
    """Pairs are first fleet first."""

    def among(status: int, side: int) -> int:
        return sum(ship.status == status for ship in battle.sides[side].ships)

    return {
        "winner": somebody(battle.winner),
        "reason": battle.ending,
        "turns": battle.turn,
        "ship_turns": battle.ship_turns,
        "kills": [among(DESTROYED, 1), among(DESTROYED, 0)],
        "prizes": [among(PRIZE, 1), among(PRIZE, 0)],
        "jumped": [among(JUMPED, 0), among(JUMPED, 1)],
        "points_lost": [points_lost(battle, side) for side in battle.sides],
        "victory_points": _scores(battle),
        "ships": [ship_record(ship) for ship in battle.ships],
    }


def ship_record(ship: Ship) -> dict[str, Any]:
    return {
        "name": ship.name,
        "class": ship.blueprint.design.name,
        "side": ship.side,
        "points": ship.blueprint.points,
        "status": STATUS_NAMES[ship.status],
        "hull_left": ship.hull_left,
        "armour_left": ship.armour,
        "thrust": ship.thrust,
        "out": [system.mount.label for system in ship.systems if system.out],
    }


def losses_report(battle: Battle) -> str:
    result, lines = result_record(battle), []
    width = max(len(ship.name) for ship in battle.ships)
    for side in battle.sides:
        at = side.index
        score = f", {result['victory_points'][at]:,.0f} victory points" if battle.terms.on_points else ""
        lost = f"lost {result['points_lost'][at]:,.0f} of {points_fielded(battle, side):,.0f} points"
        lines.append(
            f"{side.name}: {count(result['kills'][at], 'kill')}, {count(result['prizes'][at], 'prize')}, {lost}{score}"
        )
        lines += [f"  {ship.name:<{width}}  {ship_state(ship)}" for ship in side.ships]
    return "\n".join(lines)
