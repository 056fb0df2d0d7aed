"""The narration of fighters, missiles, plasma bolts and point defence."""

from collections import Counter

from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.systems.heavy_missiles import ANTIMATTER
from prizecrew.views.telling import Teller, place
from prizecrew.views.words import capital, count, series

# By the rule that a munition flies by, the one that says what stops it, where that is another.
STOPPED_BY = {"PH-5": "PHA-5", "MTM-1": "MTM-2"}


class CraftNarrator(Teller):
    def tell(self, event: e.Event) -> None:
        if isinstance(event, e.MunitionFlew):
            strength = event.strength or (ANTIMATTER.strength if event.rule == ANTIMATTER.rule else 1)
            self.munitions[event.munition] = STOPPED_BY.get(event.rule, event.rule), strength
        super().tell(event)

    def craft(self, sort: str, index: int) -> str:
        return f"salvo {self.salvos.get(index, index + 1)}" if sort == "salvo" else self.cast.groups[index]

    def launches(self, event: e.SalvoLaunched) -> str:
        self.salvos[event.salvo] = 1 + sum(index < event.salvo for index in self.salvos)
        sort = "extended-range " if event.extended else ""
        return f"{self.ships[event.ship]} launches {sort}{self.craft('salvo', event.salvo)}"

    def salvo_launched(self, event: e.SalvoLaunched) -> None:
        self.say(1, f"{self.launches(event)} at {place(event.x, event.y)}.", "SM-3")

    def salvo_homed(self, event: e.SalvoHomed) -> None:
        found = "finds nothing" if event.target is None else f"locks on to {self.ships[event.target]}"
        self.say(1, f"{capital(self.craft('salvo', event.salvo))} {found}.", "SM-4")

    def salvo_struck(self, event: e.SalvoStruck) -> None:
        self.target = event.target
        self.say(1, f"{capital(self.craft('salvo', event.salvo))} reaches {self.ships[event.target]}.", "SM-5")
        self.say(2, f"{event.on_target} on target, {event.kills} shot down: {count(event.hits, 'hit')}", "SM-5, SM-6")

    def munition_flew(self, event: e.MunitionFlew) -> None:
        ship, where = self.ships[event.ship], place(event.x, event.y)
        if event.launcher is None:
            self.say(1, f"{event.munition} flies on, to {where}.", event.rule)
            return
        if self.launching == (len(self.lines), event.ship, where, event.rule):
            self.lines.pop()
        else:
            self.launched = []
        strength = f" (strength {event.strength})" if event.strength else ""
        self.launched.append(event.munition.removeprefix(f"{ship}'s ") + strength)
        self.say(1, f"{ship} launches its {series(self.launched)} to {where}.", event.rule)
        self.launching = len(self.lines), event.ship, where, event.rule

    def munition_homed(self, event: e.MunitionHomed) -> None:
        missed = "attacks nothing, and will fly on" if event.flies_on else "attacks nothing, and is lost"
        found = missed if event.target is None else f"locks on to {self.ships[event.target]}"
        if self.die_by_die or not event.flies_on:
            self.say(1, f"{event.munition} {found}.", event.rule)

    def munition_lost(self, event: e.MunitionLost) -> None:
        self.say(2, f"{capital(event.munition)} {event.cause}.", event.rule)

    def burst(self, event: e.Burst) -> None:
        caught = series(self.ships[ship] for ship in event.caught) if event.caught else "no ship"
        if event.strength:
            self.say(1, f"{event.munition} bursts at strength {event.strength}, catching {caught}.", event.rule)
        else:
            self.say(2, f"{event.munition} explodes on its rack, catching {caught}.", event.rule)

    def munition_struck(self, event: e.MunitionStruck) -> None:
        self.target, self.screen_shorted = event.target, False
        self.say(1, f"{event.munition} strikes {self.ships[event.target]}.", event.rule)

    def group_flew(self, event: e.GroupFlew) -> None:
        ship, where = "" if event.ship is None else self.ships[event.ship], place(event.x, event.y)
        text, rule = {
            "launched": ("launches", "FTR-3"),
            "moved": (f"flies to {where}", "FTR-5"),
            "dashed": (f"spends endurance to reach {where}", "FTR-5"),
            "screened": (f"screens {ship}", "FTR-10"),
            "landed": ("lands", "FTR-4"),
        }[event.how]
        if isinstance(self.last, e.GroupFlew) and (self.last.group, self.last.how) == (event.group, "launched"):
            self.lines.pop()
            text = f"launches and {text}"
        self.say(1, f"{self.cast.groups[event.group]} {text}.", rule)

    def group_fired(self, event: e.GroupFired) -> None:
        self.screen_shorted = False
        target = self.ships[event.target] if event.at == "ship" else event.named or self.craft(event.at, event.target)
        target = "all its foes" if event.at == "groups" else target
        verb = "attacks" if event.at in ("ship", "salvo") else "dogfights"
        verb = "takes a parting shot at" if event.parting_shot else verb
        rule = {"ship": "FTR-7", "salvo": "FTR-11"}.get(event.at, "FTR-9" if event.parting_shot else "FTR-8")
        if event.at == "ship":
            self.target = event.target
            self.dice_score("DP", "BEAM-2")
        else:
            rule = self._shoot_at(event.named, "FTR-11" if event.at == "salvo" else "FTR-8") or rule
        self.say(1, f"{self.cast.groups[event.group]} ({event.fighters}) {verb} {target}:", rule)

    def defence_fired(self, event: e.DefenceFired) -> None:
        rule = self._shoot_at(event.named, "PD-1") or "PD-1"
        sorts = Counter(label.partition(" #")[0] for label in event.weapons)
        weapons = series(f"{number} x {label}" for label, number in sorts.items())
        cover = "" if event.defending == event.ship else f", covering {self.ships[event.defending]}"
        target = event.named or self.craft(event.at, event.target)
        self.say(1, f"{self.ships[event.ship]} fires {weapons} at {target}{cover}:", rule)

    def _shoot_at(self, named: str, table: str) -> str:
        """Returns the rule of a missile or bolt, which has a table of its own."""
        self.quarry = named if named in self.munitions else ""
        rule = self.munitions[named][0] if self.quarry else ""
        self.dice_score("hit" if self.quarry else "kill", rule or table)
        return rule

    def killed(self, event: e.Killed) -> None:
        kills, rule = count(event.kills, "hit" if self.quarry else "kill"), "PD-1"
        if self.quarry:
            rule, was = self.munitions[self.quarry]
            left = max(was - event.kills, 0)
            self.munitions[self.quarry] = rule, left
            if was and event.kills:
                kills = f"{kills}, leaving strength {left}" if left else "it is stopped"
        if self.die_by_die or not isinstance(self.last, e.BeamDie):
            self.say(2, f"{capital(kills)}.", rule)
        else:
            self.add(f" -> {kills}")

    def fighters_lost(self, event: e.FightersLost) -> None:
        left = f"{event.left} left" if event.left else "none left"
        self.say(2, f"{self.cast.groups[event.group]} loses {event.lost}, {event.cause} ({left}).")
