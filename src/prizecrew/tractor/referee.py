"""One round of an encounter, from the cards to recovery (TB-43 to TB-46)."""

from functools import partial

from prizecrew.tractor import rules, stakes, tactics
from prizecrew.tractor.game_master import GameMaster
from prizecrew.tractor.guns import Guns
from prizecrew.tractor.helm import Helm
from prizecrew.tractor.initiative import Initiative
from prizecrew.tractor.questions import Prompt, decision
from prizecrew.tractor.rolls import TraitRoll
from prizecrew.tractor.scenario import MAX_ROUND


class Referee:
    def __init__(self, gm: GameMaster) -> None:
        self.gm, self.state, self.options, self.tell = gm, gm.state, gm.options, gm.tell
        self.initiative, self.helm = Initiative(gm), Helm(gm)
        self.guns = Guns(gm, self.helm)

    def play_round(self) -> None:
        state = self.state
        self.finish_round()
        gone = {state.status(name) for name in state.targets} == {"escaped"}
        state.over = gone or state.round >= MAX_ROUND or self.gm.ask(self.what_next) == "end"
        state.close_round()
        if state.over:
            ends = "; ".join(f"{name} is {standing.status}" for name, standing in state.standings.items())
            ends = ends.replace(" is escaped", " has escaped")
            self.tell("end", None, f"The encounter ends: {ends}." if ends else "The encounter ends.")
        else:
            state.round += 1

    def finish_round(self) -> None:
        """From its start, or from between any two attacks or attempts."""
        progress = self.state.progress
        if not progress.begun:
            self.initiative.begin()
        self.initiative.run(self.can_act, self.take_turn)
        for name in self.state.standings:  # TB-46
            self.recover(name)
        self.initiative.collect_cards()
        progress.recovered, progress.fired = True, {}

    def what_next(self) -> Prompt:
        choices = {"next": f"play round {self.state.round + 1}", "end": "end the encounter"}
        text = f"Round {self.state.round} is over. Play on?"
        return decision("next", text, None, "TB-46", choices, lambda: "end" if self.settled() else "next")

    def settled(self) -> bool:
        """Whether the suggested choices would leave every ship's state as it is."""
        state = self.state
        for name, ship in state.present.items():
            standing = state.standings.get(name)
            if standing and standing.status == "deactivated" and standing.power and not standing.holds:
                return False
            most = (standing.power if ship.recovery else standing.available) if standing else float("inf")
            for attempt, label in self.helm.attempts(name).items():
                wanted = self.helm.advice(name, {attempt: label})
                if wanted and most >= rules.power_needed(ship, jump=wanted == "jump"):
                    return False
            if most >= rules.power_to_fire(ship) and tactics.worth_firing(state, self.options, name):
                return False
        return True

    def can_act(self, name: str) -> bool:
        return bool(self.helm.attempts(name) or self.guns.attacks(name))

    def take_turn(self, name: str, may_wait: bool) -> bool:
        """S-3: a ship fires and then makes its one attempt, but may close first. False if it holds its action."""
        done = self.state.progress.done
        if self.state.shaken and (name, "rally") not in done:
            self.rally(name)
        done.add((name, "rally"))
        parts = ["guns"] if self.state.round == 1 else ["guns", "helm"]  # TB-43
        if parts[1:] and self.helm.may_close(name) and self.state.in_reach(name):
            parts.insert(0, "helm")
        for place, part in enumerate(parts):
            if (name, part) in done:
                continue
            if part == "guns":
                choice = self.guns.turn(name, may_wait)
            else:
                choice = self.helm.turn(name, may_wait, before_fire=not place and (name, "guns") not in done)
            if choice == "hold":
                return False
            may_wait &= choice is None
            if choice != "fire first":
                done.add((name, part))
        return True

    def rally(self, name: str) -> None:
        """S-9: each person aboard who is Shaken rolls Spirit, and may then spend a Benny."""
        state, gm, ship = self.state, self.gm, self.state.ships[name]

        def spirit(post: str) -> TraitRoll | None:
            roll = rules.attribute_roll("Spirit", state.ships[name], post, self.options, gm.joker(name))
            return roll if ship.who(post) in state.shaken and state.status(name) != "escaped" else None

        def hindered(post: str) -> bool:
            return not state.able(name, post)

        posts = {ship.who(post): post for post in reversed([*ship.crew, "pilot"])}
        for who, post in reversed(posts.items()):
            if not (result := gm.roll(name, post, "S-9", partial(spirit, post), lambda _: True)):
                continue
            acts = result.success and (result.raises > 0 or self.options.swade)
            if result.success:
                state.shaken = tuple(other for other in state.shaken if other != who)
                state.progress.reeling |= set() if acts else {who}
            outcome = "is no longer Shaken" if acts else "recovers, but loses this turn" if result.success else ""
            self.tell("rally", name, f"{who} {outcome or 'is still Shaken'}.", "S-9", acts=acts)
            gain = partial(stakes.of_acting, state, self.options, name, who)
            if not acts and gm.spends_benny(
                name, post, "to shake it off and act", gain, not result.success, partial(hindered, post)
            ):
                state.shaken = tuple(other for other in state.shaken if other != who)
                state.progress.reeling.discard(who)

    def recover(self, name: str) -> None:
        """TB-24 to TB-26. A deactivated ship restarts only once no beam holds it (TB-11, A-6)."""
        before = self.state.change(name, this_round=0)
        if before.status == "deactivated" and before.power and not before.holds:
            self.state.set_free(name)
            self.tell("restarted", name, f"Out of the beam, {name} restarts.", "A-6")
        if self.state.running(name) and before.drain:
            rate = self.state.ships[name].recovery
            regained = min(before.drain, rules.recovery(before.power, rate))
            now = self.state.change(name, drain=before.drain - regained)
            text = f"{name} regains {regained} ({rate:g}% a round): {now.available} of its {now.power} Power available."
            self.tell("recovery", name, text, "TB-24", regained=regained, available=now.available)
