"""What the encounter suggests: whom to fire on and with what, and whether to run."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from prizecrew.errors import IllegalError
from prizecrew.tractor import rules
from prizecrew.tractor.budget import Budget
from prizecrew.tractor.notation import Beams
from prizecrew.tractor.options import Options
from prizecrew.tractor.plans import firing_order, heaviest_plans, plan_of, useful_attacks
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.ships import Ship
from prizecrew.tractor.state import Fired, State, Turn

if TYPE_CHECKING:
    from prizecrew.tractor.odds import Duel

Groups = tuple[Beams, ...]
# Suggestions must not keep the table waiting. The attackers share this long; past it, mean damage decides.
QUICK_SECONDS = 0.08
# Less time than this ranks too few plans to be worth starting on.
TOO_SHORT = 0.01


def flees(state: State, name: str) -> bool:
    """Whether a ship is advised to get away. One with beams stays for a prize, or for a friend who needs it."""
    ship = state.ships[name]
    if ship.flees is not None or not ship.military:
        return ship.flees is not False
    if any(name in standing.holders for standing in state.standings.values()):
        return False
    targets = [state.ships[enemy] for enemy in state.enemies(name) if enemy in state.standings]
    if not any(ship.beams[0] >= target.hull for target in targets):
        return any(state.ships[enemy].military for enemy in state.enemies(name))
    friends = (friend for friend in state.standings if friend != name and not state.hostile(name, friend))
    return ship.side != state.opener and not any(
        state.status(friend) in ("snared", "deactivated")
        or (state.running(friend) and not state.ships[friend].military)
        for friend in friends
    )


def _by_priority(state: State, attacker: str, targets: list[str]) -> list[str]:
    """It keeps to the target that it has begun on. Then come captors of its side, free ships, and the weakest."""
    stop_at = ("free",) if state.ships[attacker].goal == "snare" else ("free", "snared")
    targets = [name for name in targets if state.status(name) in stop_at and not state.ships[name].unresisting]
    if len(targets) < 2:
        return targets
    begun, standings = {at for _, at in state.fired(attacker)}, state.standings
    captors = {
        hold.attacker for name, it in standings.items() for hold in it.holds if not state.hostile(attacker, name)
    }
    return sorted(
        targets,
        key=lambda name: (
            name not in begun,
            name not in captors,
            standings[name].status != "free",
            standings[name].available,
        ),
    )


def quarry(state: State, options: Options, attacker: str) -> str | None:
    """The ship that it is advised to close on."""
    ship = state.ships[attacker]
    targets = _by_priority(state, attacker, [name for name in state.enemies(attacker) if name in state.standings])
    return next(
        (name for name in targets if ship.military and useful_attacks(ship.beams, state.ships[name], options)), None
    )


def worth_firing(state: State, options: Options, attacker: str) -> tuple[tuple[Attack, ...], str] | None:
    """The target that the ship is advised to fire on, and the attacks that could harm it."""
    ship, fired = state.ships[attacker], state.fired(attacker)
    for name in _by_priority(state, attacker, state.in_reach(attacker)):
        target, ready = state.ships[name], state.ready(attacker, name, fired)
        groups = tuple(group for group, _ in fired)
        attacks = (
            _left_of(ship.plan, groups, ready, target, options) if ship.plan else useful_attacks(ready, target, options)
        )
        if attacks:
            return attacks, name
    return None


@lru_cache(4096)
def _left_of(plan: Groups, fired: Groups, ready: Beams, target: Ship, options: Options) -> tuple[Attack, ...]:
    """The plan's attacks that have yet to be made and still can be, in firing order."""
    groups = [group for group in (Counter(plan) - Counter(fired)).elements() if group[0] >= target.hull]
    attacks, cannons = [], Counter(ready)
    for attack in sorted((rules.build_attack(group, target, options) for group in groups), key=firing_order):
        if attack.dice and (needed := Counter(attack.beams + attack.wasted)) <= cannons:
            attacks.append(attack)
            cannons -= needed
    return tuple(attacks)


def still_to_fire(
    state: State, options: Options, name: str, aim: str, plan: Groups, fired: Fired
) -> tuple[Attack, ...]:
    """The rest of its own plan, or else of `plan`. Once it has left that, whatever drains the most."""
    ship, target, ready = state.ships[name], state.ships[aim], state.ready(name, aim, fired)
    groups = tuple(group for group, _ in fired)
    if ship.plan or (plan and len(ready) + sum(map(len, groups)) == len(ship.beams) and _follows(plan, groups)):
        return _left_of(ship.plan or plan, groups, ready, target, options)
    return heaviest_plans(ready, target, options)[0].attacks


@lru_cache(4096)
def _follows(plan: Groups, fired: Groups) -> bool:
    return Counter(fired) <= Counter(plan)


def turn_left(state: State, attacker: str, target: str) -> Turn:
    """Which of the two has yet to act this round, as the odds need to know."""
    progress = state.progress
    if progress.recovered or not progress.begun:
        return "cards"
    parts = {target: "helm", attacker: "guns"}
    order = [name for name in progress.to_act if name in parts and (name, parts[name]) not in progress.done]
    if not order:
        raise IllegalError(f"{attacker} and {target} have both acted; ask again when the round ends")
    if order[0] == attacker:
        return "attacker first" if target in order else "attacker"
    return "target first" if attacker in order else "target"


def duel(state: State, options: Options, attacker: str, target: str, turn: Turn) -> "Duel":
    """The question of odds for the cannons that have yet to fire, from the present position."""
    from prizecrew.tractor.odds import Duel

    ship, aim = state.ships[attacker], state.ships[target]
    fired = () if turn in ("target", "cards") else state.fired(attacker)
    rules.check_military(ship)
    if not (beams := state.ready(attacker, target, fired)):
        raise IllegalError(f"{attacker} has no cannon free for {target}")
    if (band := state.band(attacker, target)) == "beyond":
        raise IllegalError(f"{target} is beyond long range of {attacker} (S-12)")
    goal = "deactivate" if ship.goal == "stop-jump" and not aim.drive else ship.goal
    attacks = (rules.build_attack(group, aim, options) for group, at in fired if at == target and group[0] >= aim.hull)
    return Duel(
        ship.but(beams=beams, plan=(), goal=goal, range=band),
        aim,
        options,
        state.standings[target],
        turn=turn,
        first_round=state.round + state.progress.recovered,
        fired=plan_of(attacks, ()).attacks,
    )


@lru_cache(4096)
def best_plan(question: "Duel", seconds: float, within: float = 0) -> tuple[Attack, ...]:
    """Of the plans that come `within` this of the best chance, the one that drains the most.

    With no time for odds, a snare takes one heavy hit, and the other goals take the most drain in all.
    """
    ship, target, options = question.attacker, question.target, question.options
    if seconds >= TOO_SHORT and (found := replace(question, seconds=seconds).exactly(Budget(seconds, clock=False))):
        near = [odds.plan for odds in found if odds.chance > found[0].chance - within]
        return max(near, key=lambda plan: plan.mean, default=found[0].plan).attacks
    if ship.goal == "snare":
        return tuple(sorted(useful_attacks(ship.beams, target, options), key=firing_order)[:1])
    return heaviest_plans(ship.beams, target, options)[0].attacks


def suggest(state: State, options: Options, attacker: str) -> tuple[Beams, str] | None:
    """The next attack of the ship's own plan, or else of the best plan for its goal."""
    if not (found := worth_firing(state, options, attacker)):
        return None
    attacks, name = found
    if not state.ships[attacker].plan and len(attacks) > 1:
        question = duel(state, options, attacker, name, turn_left(state, attacker, name))
        attacks = best_plan(question, QUICK_SECONDS / len(state.attackers))
    return attacks[0].beams + attacks[0].wasted, name
