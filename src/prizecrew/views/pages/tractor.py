"""What the tractor console shows."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from prizecrew.dice.typed import Request, TypedDice
from prizecrew.errors import IllegalError
from prizecrew.tractor import rules
from prizecrew.tractor.encounter import Encounter
from prizecrew.tractor.notation import Beams, beams_text
from prizecrew.tractor.questions import Prompt
from prizecrew.tractor.rolls import TraitRoll
from prizecrew.tractor.state import Event
from prizecrew.views import tractor as words
from prizecrew.views.words import capital

if TYPE_CHECKING:
    from prizecrew.api.tractor_odds import Fits, Odds, SceneOdds

Json = dict[str, Any]
PLANS_SHOWN = 5
EVENTS_SHOWN = 60
# A roll's sentence ends with its faces, which the page draws instead.
_FACES = re.compile(r"\[[0-9+, ]+\] (?=total -?[0-9]+(\.|, a [a-z0-9 ]+\.)$)")
_GRAVE = ("snared", "deactivated", "escaped", "free", "end")


def event_view(event: Event) -> Json:
    return {
        "round": event.round,
        "text": _FACES.sub("", event.text),
        "rule": event.rule,
        "faces": event.facts.get("faces", []),
        "minor": event.kind in words.INDENTED,
        "grave": event.kind in _GRAVE,
    }


def game_view(game: Encounter) -> Json:
    state = game.state
    sides = list(dict.fromkeys(ship.side for ship in state.present.values()))
    return {
        "title": game.scenario.title,
        "round": state.round,
        "can_undo": game.can_undo(),
        "ships": [_ship(game, name) | {"side": sides.index(ship.side)} for name, ship in state.present.items()],
        "sides": sides,
        "in_focus": _in_focus(game),
        "bennies": [*state.bennies.items()],
        "notes": words.notes(game),
        "pending": game.pending and _question(game, game.pending),
        "events": list(map(event_view, game.events[-EVENTS_SHOWN:])),
    }


def _in_focus(game: Encounter) -> str | None:
    """The target that is acting or being fired on, or else the last that anything happened to."""
    latest = (event.facts.get("target", event.ship) for event in reversed(game.events) if event.kind != "recovery")
    state, targets, acting = game.state, game.state.targets, [game.pending.ship] if game.pending else []
    if (name := acting[0] if acting else None) in state.progress.to_act[:1] and (
        name,
        "guns",
    ) not in state.progress.done:
        acting = [at for _, at in state.fired(str(name))[-1:]]
    names = chain(acting, latest, targets)
    return next((name for name in names if isinstance(name, str) and name in targets), None)


def _ship(game: Encounter, name: str) -> Json:
    state, options = game.state, game.scenario.options
    ship, now = state.ships[name], state.standings.get(name)
    people = {ship.who(post): post for post in reversed(ship.crew)}
    shown = {
        "name": name,
        "about": words.about(ship, now.power if now else None, ranged=name not in state.ranges),
        "notes": words.marks(state, name),
        "card": state.cards.get(name),
        "status": state.status(name),
        "running": state.running(name),
        "armed": bool(ship.beams),
        "enemies": [[other, state.band(name, other)] for other in state.present if state.hostile(name, other)],
        "people": [
            {"who": who, "post": post, "wounds": ship.member(post).wounds, "shaken": who in state.shaken}
            for who, post in reversed(people.items())
        ],
        "fields": state.as_it_stands(name).written(),
        "power": None,
    }
    if not now:
        return shown
    return shown | {
        "power": now.power,
        "available": now.available,
        "holders": now.holders,
        "towable": now.status in ("snared", "deactivated") or (ship.unresisting and now.running),
        "snare": rules.least_to_snare(rules.build_attack((ship.hull,), ship, options), now.power, now.drain, options),
        "shutdown": rules.least_to_deactivate(now.power, now.drain, now.this_round, options),
        "needs": rules.power_needed(ship, jump=now.status == "free") if now.status == "snared" or ship.drive else None,
    }


def _question(game: Encounter, question: Prompt) -> Json:
    shown = question.to_json()
    if isinstance(question.roll, TraitRoll):
        shown["roll"]["chance"] = float(question.roll.chance(game.scenario.options))
    if question.kind == "benny":
        # Its button has no room to say whose Benny it is.
        shown["why"] = f"{capital(question.choices[0].label.removeprefix('spend one (')[:-1])}. {shown['why']}"
    if question.kind == "attack" and question.ship:
        aims = dict.fromkeys(choice.facts["target"] for choice in question.choices if choice.facts)
        shown["cannons"] = [[aim, list(map(str, game.ready(question.ship, aim)))] for aim in aims]
        shown["goal"] = game.state.attackers[question.ship].goal
    return shown


def attacker_choosing(game: Encounter) -> str:
    if not (game.pending and game.pending.kind == "attack" and game.pending.ship):
        raise IllegalError("no ship is choosing an attack")
    return game.pending.ship


def group_view(game: Encounter, group: Beams, aim: str, odds: "Odds | None") -> Json:
    """One group's damage roll, and the `odds` of how the round would end if it were the last to fire."""
    target, options = game.state.target(aim), game.scenario.options
    attack = rules.build_attack(group, target, options)
    shown = {
        "attack": f"{beams_text(group)} at {target.name}",
        "damage": str(attack),
        "mean": attack.mean,
        "piloting": rules.piloting_roll(target, attack.grip, options, action=False).modifier,
        "working": rules.working(attack, target),
    }
    if odds:
        shown |= {"snaring_hit": odds.best.snaring_hit, "round": odds.best.rounds[0]._asdict()}
    return shown


def plans_view(odds: "Odds", rounds: int) -> Json:
    from prizecrew.views.tractor_odds import figure, shortfall

    plans = [
        {
            "groups": each.plan.groups,
            "damage": str(each.plan),
            "first": list(map(str, each.plan.attacks[0].beams if each.plan.attacks else ())),
            "chance": figure(each.chance, each.samples),
            "snaring_hit": each.snaring_hit,
        }
        for each in odds.plans[:PLANS_SHOWN]
    ]
    goal = words.GOALS[odds.duel.attacker.goal].format(odds.duel.first_round + rounds - 1)
    return {"goal": goal, "plans": plans, "notes": shortfall(odds.duel)}


def scene_view(odds: "SceneOdds") -> Json:
    """Each ship's rounds: the number, then each state with its chance and that chance in words."""
    from prizecrew.views import tractor_odds as said

    def rounds(name: str) -> list[Any]:
        return [
            [number, [[state, it, said.figure(it, odds.samples)] for state, it in outcome._asdict().items() if it]]
            for number, outcome in enumerate(odds.ships[name], odds.scene.state.round)
        ]

    return {
        "ships": [[name, rounds(name)] for name in said.ships_at_stake(odds.scene)],
        "notes": [*said.fire_lines(odds.scene), *said.policy_lines(odds.scene)],
    }


def fits_view(found: "Fits") -> Json:
    from prizecrew.views import tractor_odds as said

    fits = [
        {
            "beams": beams_text(fit.beams),
            "chance": said.figure(fit.odds.chance, fit.odds.samples),
            "plan": str(fit.odds.plan),
        }
        for fit in found.fits[:PLANS_SHOWN]
    ]
    best = found.fits[0].odds.chance
    upgrades = [
        [each.change, said.figure(each.odds.chance, each.odds.samples), said.points(each.odds.chance - best)]
        for each in found.upgrades
    ]
    return {
        "wanted": said.wanted_line(found.search),
        "fits": fits,
        "upgrades": upgrades,
        "notes": said.fits_notes(found.search),
    }


def next_die(game: Encounter, faces: Sequence[int]) -> Json:
    """The die that follows these faces in the roll that is waiting, or none if they complete it."""
    if not (game.pending and game.pending.roll):
        raise IllegalError("no roll is waiting")

    def ask(request: Request, lacking: int) -> Sequence[int]:
        raise _Lacking(request)

    try:
        game.pending.roll.throw(TypedDice(faces, ask))
    except _Lacking as lacking:
        return {"sides": lacking.args[0].sides, "text": lacking.args[0].what}
    return {"sides": None}


class _Lacking(Exception):
    """With the request for the die that is lacking."""
