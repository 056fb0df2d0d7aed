"""A ship's one attempt of a turn: to break out, to jump, or to open or close the range (TB-45, S-11)."""

from collections.abc import Callable
from functools import partial

from prizecrew.tractor import holds, rules, stakes, tactics
from prizecrew.tractor.game_master import GameMaster
from prizecrew.tractor.questions import Prompt, decision
from prizecrew.tractor.rolls import Result, TraitRoll
from prizecrew.tractor.rules import BANDS, PowerCheck
from prizecrew.tractor.ships import Ship

WAIT = "hold the action, to interrupt later"
CLOSE = "close on "


class Helm:
    def __init__(self, gm: GameMaster) -> None:
        self.gm, self.state, self.options, self.tell = gm, gm.state, gm.options, gm.tell

    def attempts(self, name: str) -> dict[str, str]:
        """What the ship might try, whatever its Power and crew, with a label for each."""
        state, ship, status = self.state, self.state.ships[name], self.state.status(name)
        if ship.unresisting or status not in ("free", "snared"):
            return {}
        if status == "snared":
            return {"break out": "try to get loose"}
        choices = {"jump": "make an emergency H-Space jump"} if ship.drive and name in state.standings else {}
        if self.options.range_rolls:
            if name in state.standings and any(not state.linked(name, each) for each in holds.pursuers(state, name)):
                choices["open"] = "open the range"
            for enemy in state.enemies(name) if ship.beams else ():
                if enemy in state.standings and state.band(name, enemy) != "short":
                    choices[CLOSE + enemy] = f"close on {enemy}, from {state.band(name, enemy)}"
        return choices

    def advice(self, name: str, attempts: dict[str, str]) -> str | None:
        if "break out" in attempts:
            return "break out"
        if not attempts:
            return None
        if tactics.flees(self.state, name):
            return next((each for each in ("jump", "open") if each in attempts), None)
        quarry = tactics.quarry(self.state, self.options, name) if self.options.range_rolls else None
        return f"{CLOSE}{quarry}" if f"{CLOSE}{quarry}" in attempts else None

    def may_close(self, name: str) -> bool:
        return self.options.range_rolls and any(each.startswith(CLOSE) for each in self.attempts(name))

    def turn(self, name: str, may_wait: bool, *, before_fire: bool = False) -> str | None:
        """Gives the choice that was made, which may be "hold" or "fire first", or None if there was none."""

        def put() -> Prompt | None:
            attempts = {
                attempt: label
                for attempt, label in self.attempts(name).items()
                if self._power_check(name, attempt == "jump") is not PowerCheck.TOO_LOW
                and not self._unable(name, attempt)
            }
            if not attempts:
                return None
            choices = attempts | {"stay": "make no attempt"} | ({"hold": WAIT} if may_wait else {})
            choices |= {"fire first": "fire first, and decide afterwards"} if before_fire else {}

            def advise() -> str:
                advice = self.advice(name, attempts) or "stay"
                return "fire first" if before_fire and advice in ("jump", "open") else advice

            return decision("turn", f"What does {name} do?", name, "TB-45", choices, advise)

        choice: str | None = self.gm.ask(put)
        if choice is None:
            self._tell_why_not(name)
        elif choice == "break out":
            self.break_out(name, action=True)
        elif choice == "jump":
            self.jump(name)
        elif choice == "open" or choice.startswith(CLOSE):
            self.manoeuvre(name, None if choice == "open" else choice.removeprefix(CLOSE))
        elif choice == "stay" and (self.state.status(name) == "snared" or tactics.flees(self.state, name)):
            self.tell("stay", name, f"{name} makes no attempt to get away.")
        return choice

    def _unable(self, name: str, attempt: str) -> str | None:
        """S-9: a post that the attempt needs, and that cannot act."""
        jump = attempt == "jump"
        posts = ["pilot", *(["navigator"] if jump and self.state.ships[name].navigator else [])]
        posts += ["engineer"] if self._power_check(name, jump) is PowerCheck.REROUTE else []
        return next((post for post in posts if not self.state.able(name, post)), None)

    def _tell_why_not(self, name: str) -> None:
        if not (wanted := self.advice(name, self.attempts(name))):
            return
        if post := self._unable(name, wanted):
            text = f"{self.state.ships[name].who(post)} cannot act this turn: {name} makes no attempt."
            self.tell("cannot try", name, text, "S-9")
        else:
            self.has_power(name, jump=wanted == "jump", action=True)

    def _succeeds(
        self, name: str, post: str, rule: str, build: Callable[[Ship, bool], TraitRoll | None], jump: bool, action: bool
    ) -> bool | None:
        """A roll on which a raise adds nothing (A-22). None if a ruling takes away the need or the Power for it."""
        status = self.state.status(name)

        def still() -> TraitRoll | None:
            able = self.state.status(name) == status and self._power_check(name, jump) is not PowerCheck.TOO_LOW
            return build(self.state.ships[name], self.gm.joker(name)) if able else None

        def gain(roll: TraitRoll, result: Result) -> float:
            return stakes.of_attempt(self.state, self.options, name, roll, action)

        result = self.gm.roll(name, post, rule, still, lambda result: result.success, gain)
        return result.success if result else None

    def _power_check(self, name: str, jump: bool) -> PowerCheck:
        if not (standing := self.state.standings.get(name)):
            return PowerCheck.ENOUGH
        return rules.power_check(self.state.ships[name], standing.available, standing.rerouted, jump=jump)

    def has_power(self, name: str, *, jump: bool, action: bool) -> bool:
        """TB-17 to TB-19."""
        target, check = self.state.ships[name], self._power_check(name, jump)
        manoeuvre = not jump and self.state.status(name) == "free"
        if manoeuvre and check is PowerCheck.ENOUGH:
            return True
        need = rules.power_needed(target, jump=jump)
        attempt = "A jump" if jump else "A manoeuvre" if manoeuvre else "Breaking out"
        has = f"{attempt} takes {need} Power, and {name} has {self.state.standings[name].available}"
        services = " and ".join(service.name for service in target.services)
        if check is not PowerCheck.REROUTE:
            enough = check is PowerCheck.ENOUGH
            self.tell(
                "power check", name, has + ("." if enough else ": no attempt is possible."), "TB-19", enough=enough
            )
            return enough
        text = f"{has}, but {target.services_draw} of it goes to {services}."
        self.tell("power check", name, text, "TB-19", enough=False)

        def repair(target: Ship, joker: bool) -> TraitRoll:
            return rules.repair_roll(target, self.options, action=action, joker=joker)

        rerouted = self._succeeds(name, "engineer", "TB-18", repair, jump, action)
        if rerouted:
            self.state.change(name, rerouted=True)
            self.tell("rerouted", name, f"Power is rerouted from {services} for the rest of the encounter.", "TB-18")
        elif rerouted is not None:
            self.tell("not rerouted", name, "The Power is not rerouted: no attempt this time.", "TB-19")
        return bool(rerouted)

    def break_out(self, name: str, *, action: bool) -> None:
        """TB-14, TB-20 to TB-22."""
        if self.state.ships[name].unresisting or not self.has_power(name, jump=False, action=action):
            return

        def piloting(target: Ship, joker: bool) -> TraitRoll:
            grip = self.state.standings[name].grip
            return rules.piloting_roll(target, grip, self.options, action=action, joker=joker)

        loose = self._succeeds(name, "pilot", "TB-21", piloting, False, action)
        if loose:
            self.state.set_free(name)
            self.tell("free", name, f"{name} breaks out and is free. The drain stays.", "TB-22")
        elif loose is not None:
            self.tell("still snared", name, f"{name} fails to break out, and is still snared.", "TB-14")

    def jump(self, name: str) -> None:
        """TB-39, TB-40."""
        if not self.has_power(name, jump=True, action=True):
            return

        def navigation(target: Ship, joker: bool) -> TraitRoll | None:
            return rules.navigation_roll(target, self.options, joker=joker)

        unaided = self.state.ships[name].navigator is None
        plotted = unaided or self._succeeds(name, "navigator", "TB-40", navigation, True, True)
        if plotted:
            self.gm.hear(holds.escape(self.state, name, f"{name} jumps into H-Space and escapes.", "TB-40"))
        elif plotted is not None:
            self.tell("no jump", name, f"The jump is not plotted in time, and {name}'s turn is wasted.", "TB-40")

    def manoeuvre(self, name: str, quarry: str | None) -> None:
        """S-11, S-12: close on the `quarry`, or else open the range from every pursuer, by one band."""
        state = self.state
        if not self.has_power(name, jump=False, action=True):
            return
        build = partial(self._manoeuvre_roll, name, True)
        if not (mine := self.gm.roll(name, "pilot", "S-11", build, lambda roll: roll.raises > 0)):
            return
        if not mine.success:
            self.tell("no manoeuvre", name, f"{name}'s manoeuvre fails, and the range stays as it was.", "S-11")
            return
        for other in [quarry] if quarry else holds.pursuers(state, name):
            if not quarry and (state.linked(name, other) or state.band(name, other) == "beyond"):
                continue
            build = partial(self._manoeuvre_roll, other, False)
            theirs = self.gm.roll(other, "pilot", "S-11", build, lambda roll: roll.total >= mine.total)
            if state.status(name) != "free":
                return
            if theirs and not theirs.critical and theirs.total >= mine.total:
                self.tell("no manoeuvre", name, f"{other} matches {name}, and the range stays as it was.", "S-11")
            elif state.running(other):
                place = BANDS.index(state.band(name, other)) + (-1 if quarry else 1)
                state.set_band(name, other, band := BANDS[max(0, min(place, len(BANDS) - 1))])
                self.tell("range", name, f"{name} is now {holds.range_words(band)} {other}.", "S-11", range=band)
        if not quarry:
            self.gm.hear(holds.escape_if_clear(state, name))

    def _manoeuvre_roll(self, name: str, action: bool) -> TraitRoll | None:
        """A ship that cannot move makes none."""
        ship = self.state.ships[name]
        if (
            self.state.status(name) != "free"
            or ship.unresisting
            or self._power_check(name, False) is PowerCheck.TOO_LOW
        ):
            return None
        return rules.manoeuvre_roll(ship, self.options, action=action, joker=self.gm.joker(name))
