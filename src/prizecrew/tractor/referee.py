"""One round of an encounter, from the cards to recovery (TB-43 to TB-46)."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from prizecrew.errors import IllegalError
from prizecrew.tractor import rules, tactics
from prizecrew.tractor.game_master import GameMaster
from prizecrew.tractor.initiative import Initiative
from prizecrew.tractor.notation import Beams, beams_text, parse_beams
from prizecrew.tractor.questions import Choice, Prompt, decision
from prizecrew.tractor.rolls import DamageRoll, Result, TraitRoll
from prizecrew.tractor.rules import Attack, PowerCheck
from prizecrew.tractor.ships import MAX_ROUND, Target
from prizecrew.tractor.state import Hold, Turn

WAIT = "hold the action, to interrupt later"


class Referee:
    def __init__(self, gm: GameMaster) -> None:
        self.gm, self.state, self.options, self.tell = gm, gm.state, gm.options, gm.tell
        self.initiative = Initiative(gm)
        self.fired: dict[str, tactics.Fired] = {name: [] for name in self.state.attackers}
        self.recovered = False

    def play_round(self) -> None:
        state = self.state
        if state.round == 1:  # TB-43: the opening fire, to which targets only react
            self.initiative.opening_fire(self.take_turn)
        else:
            self.initiative.run(self.can_act, self.take_turn)
        for name in state.targets:  # TB-46
            self.recover(name)
        self.recovered = True
        self.initiative.collect_cards()
        self.fired = {name: [] for name in state.attackers}
        gone = all(standing.status == "escaped" for standing in state.standings.values())
        state.over = gone or state.round >= MAX_ROUND or self.gm.ask(self.what_next) == "end"
        if state.over:
            ends = "; ".join(f"{name} is {standing.status}" for name, standing in state.standings.items())
            self.tell("end", None, f"The encounter ends: {ends.replace(' is escaped', ' has escaped')}.")
        else:
            state.round += 1

    def what_next(self) -> Prompt:
        choices = {"next": f"play round {self.state.round + 1}", "end": "end the encounter"}
        text = f"Round {self.state.round} is over. Play on?"
        return decision("next", text, None, "TB-46", choices, "end" if self.settled() else "next")

    def settled(self) -> bool:
        """Whether the suggested choices would leave every ship as it is."""
        for name, standing in self.state.standings.items():
            target = self.state.targets[name]
            if standing.status == "deactivated" and standing.power and not standing.holds:
                return False
            most = standing.power if target.recovery else standing.available
            if self.can_act(name) and most >= rules.power_needed(target, jump=standing.status == "free"):
                return False
        able = filter(self.can_act, self.state.attackers)
        return not any(tactics.worth_firing(self.state, self.options, name, []) for name in able)

    def can_act(self, name: str) -> bool:
        if name in self.state.attackers:
            return bool(self.attacks(name))
        target, status = self.state.targets[name], self.state.standings[name].status
        return not target.unresisting and (status == "snared" or (status == "free" and target.drive))

    def take_turn(self, name: str, may_wait: bool) -> bool:
        """False if the ship holds its action instead."""
        return (self.attacker_turn if name in self.state.attackers else self.target_turn)(name, may_wait)

    def turn_left(self, attacker: str, target: str) -> Turn:
        """Which of the two has yet to act this round, as the odds need to know."""
        if self.recovered or (self.state.round > 1 and not self.state.cards):
            return "cards"
        order = tuple(name for name in self.initiative.to_act if name in (attacker, target))
        if not order:
            raise IllegalError(f"{attacker} and {target} have both acted; ask again when the round ends")
        if order[0] == attacker:
            return "attacker first" if target in order else "attacker"
        return "target first" if attacker in order else "target"

    # The attacker's turn

    def attacks(self, name: str) -> list[Choice]:
        """Every attack that this ship may make now."""
        choices = []
        for aim, target in () if self.state.attackers[name].civilian else self.state.targets.items():
            ready = self.state.ready(name, aim, self.fired[name]) if self.state.standings[aim].running else ()
            for group in rules.legal_groups(ready, target):
                attack = rules.build_attack(group, target, self.options)
                facts = {"beams": list(map(str, group)), "target": aim, "damage": str(attack)}
                choices.append(Choice(attack_text(group, aim), str(attack), facts))
        return choices

    def advice(self, name: str) -> str:
        best = tactics.suggest(self.state, self.options, name, self.fired[name], lambda aim: self.turn_left(name, aim))
        return attack_text(*best) if best else "cease"

    def read_attack(self, name: str, given: object) -> tuple[Beams, str]:
        """TB-44: a legal attack, from text such as "2 large + medium at thorn"."""
        cannons, *named = re.split(r"\sat\s", " ".join(str(given).split()), maxsplit=1, flags=re.IGNORECASE)
        running = [aim for aim, standing in self.state.standings.items() if standing.running]
        if not named and len(running) == 1:
            named = running
        group, target = parse_beams(cannons), self.state.target(*named)
        if target.name not in running:
            raise IllegalError(f"{target.name} is already {self.state.standings[target.name].status}")
        ready = self.state.ready(name, target.name, self.fired[name])
        if not Counter(group) <= Counter(ready):
            raise IllegalError(
                f"{name} has {beams_text(ready) or 'no cannon'} left for {target.name}: each cannon fires once a "
                "turn (TB-44), and one that holds another ship must first let it go"
            )
        rules.build_attack(group, target, self.options)
        return group, target.name

    def attacker_turn(self, name: str, may_wait: bool) -> bool:
        def put() -> Prompt | None:
            if not (attacks := self.attacks(name)):
                return None
            others = {"cease": "fire no more this turn"} | ({"hold": WAIT} if may_wait and not self.fired[name] else {})

            def read(given: Any) -> str:
                word = str(given).strip().lower()
                return word if word in others else attack_text(*self.read_attack(name, given))

            text = f"What does {name} fire next?" if self.fired[name] else f"What does {name} fire?"
            choices = [*attacks, *(Choice(*pair) for pair in others.items())]
            return Prompt("attack", text, name, "TB-44", read, None, choices, lambda: self.advice(name))

        while (choice := self.gm.ask(put)) not in (None, "cease", "hold"):
            self.fire(name, *self.read_attack(name, choice))
        if choice == "cease" and not self.fired[name]:
            self.tell("cease", name, f"{name} does not fire.")
        return bool(choice != "hold")

    def fire(self, name: str, group: Beams, aim: str) -> None:
        """TB-44, steps 2 and 3."""
        state, options, joker = self.state, self.options, self.gm.joker(name)
        attack = rules.build_attack(group, state.targets[aim], options)
        self.fired[name].append((group, aim))
        fired = f"{beams_text(group)} as one group" if len(group) > 1 else f"a {group[0]} beam"
        self.tell("attack", name, f"{name} fires {fired} at {aim}.", "TB-44", target=aim, damage=str(attack))
        for text, rule in rules.working(attack, state.targets[aim]):
            self.tell("working", name, text, rule)
        if not attack.dice:  # TB-30
            return

        def gunnery() -> TraitRoll | None:
            roll = rules.gunnery_roll(state.attackers[name], options, joker=joker)
            return roll if state.standings[aim].running else None

        def cannot_improve(shot: Result) -> bool:
            return shot.raises > 0 if rules.raise_adds_die(options) else shot.success

        shot = self.gm.roll(name, "gunner", "TB-52", gunnery, cannot_improve, lambda shot: not shot.success)
        raised = bool(shot and shot.raises and rules.raise_adds_die(options))
        if shot:
            text = "A hit with a raise: a d6 more damage." if raised else "A hit." if shot.success else "A miss."
            self.tell("shot", name, text, "TB-52", hit=shot.success, raised=raised)
            if not shot.success:
                return

        def damage() -> DamageRoll | None:
            roll = rules.damage_roll(attack, options, raised=raised, joker=joker)
            return roll if state.standings[aim].running else None

        def deactivates(result: Result) -> bool:
            now = state.standings[aim]
            return result.total >= rules.least_to_deactivate(now.power, now.drain, now.this_round, options)

        if hit := self.gm.roll(name, "gunner", "TB-53", damage, deactivates, lambda hit: hit.total < attack.mean):
            self.drain(name, attack, aim, hit.total, deactivates(hit))

    def drain(self, name: str, attack: Attack, aim: str, damage: int, deactivated: bool) -> None:
        """TB-8, and TB-44's steps 4 to 6."""
        before = self.state.standings[aim]
        now = self.state.change(
            aim, drain=min(before.power, before.drain + damage), this_round=before.this_round + damage
        )
        text = f"{aim} is drained of {damage}: {now.available} of its {now.power} Power available."
        self.tell("drain", aim, text, "TB-8", damage=damage, available=now.available)
        holds = now.held(Hold(name, attack.beams[0], attack.grip))
        least = rules.least_to_snare(attack, before.power, before.drain, self.options)
        if deactivated:
            self.state.change(aim, status="deactivated", drain=now.power, holds=holds)
            self.tell(
                "deactivated", aim, f"The damage passes its {now.power} Power: {aim} is deactivated, and held.", "TB-10"
            )
            backup = self.state.targets[aim].backup
            text = "Life support runs on its backup." if backup else "It has no backup: life support fails."
            self.tell("life support", aim, text, "TB-13", working=backup)
        elif damage < least:
            if before.status == "free":
                self.tell("not snared", aim, f"A snare takes {least} in one hit: {aim} stays free.", "TB-9")
        else:
            now = self.state.change(aim, status="snared", holds=holds)
            if before.status == "free":
                self.tell("snared", aim, f"A snare takes {least} in one hit: {aim} is snared.", "TB-9")
                self.break_out(aim, action=False)  # TB-20
            else:
                text = f"{aim} was already snared, so it gets no extra roll; the beams' penalty is {-now.grip.penalty}."
                self.tell("held", aim, text, "TB-44")

    # The target's turn

    def target_turn(self, name: str, may_wait: bool) -> bool:
        """TB-45: a snared ship may try to break out and a free one to jump, never both."""

        def put() -> Prompt | None:
            free = self.state.standings[name].status == "free"
            if not self.can_act(name) or self._power_check(name, free) is PowerCheck.TOO_LOW:
                return None
            choices = {"jump": "make an emergency H-Space jump"} if free else {"break out": "try to get loose"}
            choices |= {"stay": "make no attempt"} | ({"hold": WAIT} if may_wait else {})
            return decision("turn", f"What does {name} do?", name, "TB-45", choices, next(iter(choices)))

        choice = self.gm.ask(put)
        if choice is None and self.can_act(name):  # to tell why it cannot try
            self.has_power(name, jump=self.state.standings[name].status == "free", action=True)
        elif choice == "break out":
            self.break_out(name, action=True)
        elif choice == "jump":
            self.jump(name)
        elif choice == "stay":
            self.tell("stay", name, f"{name} makes no attempt to get away.")
        return bool(choice != "hold")

    def _succeeds(
        self, name: str, post: str, rule: str, build: Callable[[Target, bool], TraitRoll | None], *, jump: bool
    ) -> bool | None:
        """A roll on which a raise adds nothing (A-22). None if a ruling takes away the need or the Power for it."""

        def still() -> TraitRoll | None:
            wanted = self.state.standings[name].status == ("free" if jump else "snared")
            able = self._power_check(name, jump) is not PowerCheck.TOO_LOW
            return build(self.state.targets[name], self.gm.joker(name)) if wanted and able else None

        result = self.gm.roll(name, post, rule, still, lambda result: result.success, lambda _: True)
        return result.success if result else None

    def _power_check(self, name: str, jump: bool) -> PowerCheck:
        standing = self.state.standings[name]
        return rules.power_check(self.state.targets[name], standing.available, standing.rerouted, jump=jump)

    def has_power(self, name: str, *, jump: bool, action: bool) -> bool:
        """TB-17 to TB-19."""
        target, check = self.state.targets[name], self._power_check(name, jump)
        need = rules.power_needed(target, jump=jump)
        attempt = "A jump" if jump else "Breaking out"
        has = f"{attempt} takes {need} Power, and {name} has {self.state.standings[name].available}"
        services = " and ".join(service.name for service in target.services)
        ending = {
            PowerCheck.ENOUGH: ".",
            PowerCheck.TOO_LOW: ": no attempt is possible.",
            PowerCheck.REROUTE: f", but {target.services_draw} of it goes to {services}.",
        }
        self.tell("power check", name, has + ending[check], "TB-19", enough=check is PowerCheck.ENOUGH)
        if check is not PowerCheck.REROUTE:
            return check is PowerCheck.ENOUGH

        def repair(target: Target, joker: bool) -> TraitRoll:
            return rules.repair_roll(target, self.options, action=action, joker=joker)

        rerouted = self._succeeds(name, "engineer", "TB-18", repair, jump=jump)
        if rerouted:
            self.state.change(name, rerouted=True)
            self.tell("rerouted", name, f"Power is rerouted from {services} for the rest of the encounter.", "TB-18")
        elif rerouted is not None:
            self.tell("not rerouted", name, "The Power is not rerouted: no attempt this time.", "TB-19")
        return bool(rerouted)

    def break_out(self, name: str, *, action: bool) -> None:
        """TB-14, TB-20 to TB-22."""
        if self.state.targets[name].unresisting or not self.has_power(name, jump=False, action=action):
            return

        def piloting(target: Target, joker: bool) -> TraitRoll:
            grip = self.state.standings[name].grip
            return rules.piloting_roll(target, grip, self.options, action=action, joker=joker)

        loose = self._succeeds(name, "pilot", "TB-21", piloting, jump=False)
        if loose:
            self.state.set_free(name)
            self.tell("free", name, f"{name} breaks out and is free. The drain stays.", "TB-22")
        elif loose is not None:
            self.tell("still snared", name, f"{name} fails to break out, and is still snared.", "TB-14")

    def jump(self, name: str) -> None:
        """TB-39, TB-40."""
        if not self.has_power(name, jump=True, action=True):
            return

        def navigation(target: Target, joker: bool) -> TraitRoll | None:
            return rules.navigation_roll(target, self.options, joker=joker)

        unaided = navigation(self.state.targets[name], False) is None
        plotted = unaided or self._succeeds(name, "navigator", "TB-40", navigation, jump=True)
        if plotted:
            self.state.change(name, status="escaped", towed_by=None)
            self.tell("escaped", name, f"{name} jumps into H-Space and escapes.", "TB-40")
        elif plotted is not None:
            self.tell("no jump", name, f"The jump is not plotted in time, and {name}'s turn is wasted.", "TB-40")

    def recover(self, name: str) -> None:
        """TB-24 to TB-26. A deactivated ship restarts only once no beam holds it (TB-11, A-6)."""
        before = self.state.change(name, this_round=0)
        if before.status == "deactivated" and before.power and not before.holds:
            self.state.set_free(name)
            self.tell("restarted", name, f"Out of the beam, {name} restarts.", "A-6")
        if self.state.standings[name].running and before.drain:
            rate = self.state.targets[name].recovery
            regained = min(before.drain, rules.recovery(before.power, rate))
            now = self.state.change(name, drain=before.drain - regained)
            text = f"{name} regains {regained} ({rate:g}% a round): {now.available} of its {now.power} Power available."
            self.tell("recovery", name, text, "TB-24", regained=regained, available=now.available)


def attack_text(group: Beams, target: str) -> str:
    return f"{beams_text(group)} at {target}"
