"""A ship's fire (TB-44)."""

import re
from collections import Counter
from typing import Any

from prizecrew.errors import IllegalError
from prizecrew.tractor import holds, rules, stakes, tactics
from prizecrew.tractor.game_master import GameMaster
from prizecrew.tractor.helm import WAIT, Helm
from prizecrew.tractor.notation import Beams, beams_text, parse_beams
from prizecrew.tractor.questions import Choice, Prompt
from prizecrew.tractor.rolls import DamageRoll, Result, TraitRoll
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.state import Hold, named


class Guns:
    def __init__(self, gm: GameMaster, helm: Helm) -> None:
        self.gm, self.state, self.options, self.tell, self.helm = gm, gm.state, gm.options, gm.tell, helm

    def hindrance(self, name: str) -> tuple[str, str] | None:
        """Why a ship with an enemy in reach cannot fire, and the rule."""
        if not self.state.has_power_to_fire(name):
            need, has = rules.power_to_fire(self.state.ships[name]), self.state.standings[name].available
            return f"Firing takes {need} Power, and {name} has {has}: its beams are silent.", "S-4"
        if not self.state.able(name, "gunner"):
            return f"{self.state.ships[name].who('gunner')} cannot act this turn: {name} does not fire.", "S-9"
        return None

    def attacks(self, name: str) -> list[Choice]:
        """Every attack that this ship may make now."""
        choices = []
        for aim in () if self.hindrance(name) else self.state.in_reach(name):
            target = self.state.ships[aim]
            for group in rules.legal_groups(self.state.ready(name, aim, self.state.fired(name)), target):
                attack = rules.build_attack(group, target, self.options)
                facts = {"beams": list(map(str, group)), "target": aim, "damage": str(attack)}
                choices.append(Choice(attack_text(group, aim), str(attack), facts))
        return choices

    def read_attack(self, name: str, given: object) -> tuple[Beams, str]:
        """TB-44: a legal attack, from text such as "2 large + medium at thorn"."""
        state = self.state
        cannons, *aimed = re.split(r"\sat\s", " ".join(str(given).split()), maxsplit=1, flags=re.IGNORECASE)
        group = parse_beams(cannons)
        target = state.target(aimed[0] if aimed else named("target", None, state.in_reach(name)))
        if not state.running(target.name):
            raise IllegalError(f"{target.name} is already {state.status(target.name)}")
        if not state.hostile(name, target.name):
            raise IllegalError(f"{target.name} is on {name}'s own side; set its side to fire on it (S-1)")
        if target.name not in state.in_reach(name):
            raise IllegalError(f"{target.name} is beyond long range of {name} (S-12)")
        ready = state.ready(name, target.name, state.fired(name))
        if not Counter(group) <= Counter(ready):
            raise IllegalError(
                f"{name} has {beams_text(ready) or 'no cannon'} left for {target.name}: each cannon fires once a "
                "turn (TB-44), and one that holds or tows another ship must first let it go (S-6)"
            )
        rules.build_attack(group, target, self.options)
        return group, target.name

    def choose(self, name: str, may_wait: bool) -> tuple[Beams, str] | str | None:
        """An attack, "cease" or "hold". None if there is nothing to choose."""

        def advice() -> str:
            best = tactics.suggest(self.state, self.options, name)
            return attack_text(*best) if best else "cease"

        def put() -> Prompt | None:
            if not (attacks := self.attacks(name)):
                return None
            fired = self.state.fired(name)
            others = {"cease": "fire no more this turn"} | ({"hold": WAIT} if may_wait and not fired else {})

            def read(given: Any) -> str:
                word = str(given).strip().lower()
                return word if word in others else attack_text(*self.read_attack(name, given))

            text = f"What does {name} fire next?" if fired else f"What does {name} fire?"
            choices = [*attacks, *(Choice(*pair) for pair in others.items())]
            return Prompt("attack", text, name, "TB-44", read, None, choices, advice)

        choice: str | None = self.gm.ask(put)
        return choice if choice in (None, "cease", "hold") else self.read_attack(name, choice)

    def turn(self, name: str, may_wait: bool) -> str | None:
        """Gives "hold" if the ship holds its action instead, and None if it had no choice to make."""
        while isinstance(choice := self.choose(name, may_wait), tuple):
            self.fire(name, *choice)
        if self.state.fired(name):
            return "fired"
        if choice == "cease":
            self.tell("cease", name, f"{name} does not fire.")
        elif choice is None and self.state.in_reach(name) and (hindrance := self.hindrance(name)):
            self.tell("cannot fire", name, *hindrance)
        return choice

    def fire(self, name: str, group: Beams, aim: str) -> None:
        """TB-44, steps 2 and 3."""
        state, options, joker = self.state, self.options, self.gm.joker(name)
        attack = rules.build_attack(group, state.ships[aim], options)
        state.progress.fired[name] = (*state.fired(name), (group, aim))
        self.announce(name, group, aim, attack)
        if not attack.dice:  # TB-30
            return

        def still_on() -> bool:
            return state.running(name) and state.running(aim) and state.band(name, aim) != "beyond"

        def gunnery() -> TraitRoll | None:
            ship = state.ships[name]
            return rules.gunnery_roll(ship, state.band(name, aim), options, joker=joker) if still_on() else None

        def cannot_improve(shot: Result) -> bool:
            return shot.raises > 0 if rules.raise_adds_die(options) else shot.success

        def gain(roll: TraitRoll | DamageRoll, result: Result) -> float:
            return stakes.of_shot(state, options, aim, attack, roll, result)

        shot = self.gm.roll(name, "gunner", "TB-52", gunnery, cannot_improve, gain)
        raised = bool(shot and shot.raises and rules.raise_adds_die(options))
        if shot:
            text = "A hit with a raise: a d6 more damage." if raised else "A hit." if shot.success else "A miss."
            self.tell("shot", name, text, "TB-52", hit=shot.success, raised=raised)
            if not shot.success:
                return

        def damage() -> DamageRoll | None:
            return rules.damage_roll(attack, options, raised=raised, joker=joker) if still_on() else None

        def deactivates(result: Result) -> bool:
            now = state.standings[aim]
            return result.total >= rules.least_to_deactivate(now.power, now.drain, now.this_round, options)

        if hit := self.gm.roll(name, "gunner", "TB-53", damage, deactivates, gain):
            self.drain(name, attack, aim, hit.total, deactivates(hit))

    def announce(self, name: str, group: Beams, aim: str, attack: Attack) -> None:
        fired = f"{beams_text(group)} as one group" if len(group) > 1 else f"a {group[0]} beam"
        self.tell("attack", name, f"{name} fires {fired} at {aim}.", "TB-44", target=aim, damage=str(attack))
        for text, rule in rules.working(attack, self.state.ships[aim]):
            self.tell("working", name, text, rule)

    def drain(self, name: str, attack: Attack, aim: str, damage: int, deactivated: bool) -> None:
        """TB-8, and TB-44's steps 4 to 6."""
        state, before = self.state, self.state.standings[aim]
        now = state.change(aim, drain=min(before.power, before.drain + damage), this_round=before.this_round + damage)
        text = f"{aim} is drained of {damage}: {now.available} of its {now.power} Power available."
        self.tell("drain", aim, text, "TB-8", damage=damage, available=now.available)
        least = rules.least_to_snare(attack, before.power, before.drain, self.options)
        if damage < least and not deactivated:
            if before.status == "free":
                self.tell("not snared", aim, f"A snare takes {least} in one hit: {aim} stays free.", "TB-9")
            return
        now = state.change(aim, status="snared", holds=now.held(Hold(name, attack.beams[0], attack.grip)))
        if deactivated:
            text = f"The damage passes its {now.power} Power: {aim} is deactivated, and held."
            self.tell("deactivated", aim, text, "TB-10")
            self.gm.hear(holds.deactivate(state, aim))
        elif before.status == "free":
            self.tell("snared", aim, f"A snare takes {least} in one hit: {aim} is snared.", "TB-9")
            self.gm.hear(holds.drop_lapsed(state))
            if state.status(aim) == "snared":
                self.helm.break_out(aim, action=False)  # TB-20
        else:
            text = f"{aim} was already snared, so it gets no extra roll; the beams' penalty is {-now.grip.penalty}."
            self.tell("held", aim, text, "TB-44")
            self.gm.hear(holds.drop_lapsed(state))


def attack_text(group: Beams, target: str) -> str:
    return f"{beams_text(group)} at {target}"
