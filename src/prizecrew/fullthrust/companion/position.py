"""How the sheets stand between actions, and the actions that led there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

from prizecrew.errors import whole
from prizecrew.fullthrust.companion import actions, differences
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.log import Log
from prizecrew.play.history import Stage

Record = dict[str, Any]
AT_THE_TABLE = replace(MEETING, name="At the table", turns=actions.LAST_TURN, options=DEFAULTS)
_LISTED = ("ships", "groups")


@dataclass(frozen=True)
class Step(Stage):
    """One action, as plain data.

    `before` is None until it is finished, and then the parts of the position that it changed, as they were.
    `reverses` is the place among the steps of a correction that this one set back exactly.
    """

    do: str
    fields: Record
    turn: int
    note: str = ""
    before: Record | None = None
    reverses: int | None = None

    @property
    def action(self) -> actions.Action:
        return actions.read_action(self.do, self.fields)

    @property
    def last_roll(self) -> list[int] | None:
        """The faces of its last answer, if that was one roll."""
        last = self.answers[-1] if self.answers else None
        return last["value"] if last and last["to"] == "dice" and not last.get("unasked") else None


@lru_cache(maxsize=16)
def _engagement(fleets: tuple[Fleet, Fleet], options: Options) -> Engagement:
    return Engagement(fleets, AT_THE_TABLE, options)


def opening(fleets: tuple[Fleet, Fleet], options: Options) -> Record:
    engagement = _engagement(fleets, options)
    return snapshot.to_record(engagement.mustered, engagement) | {"turn": 1, "options": {}}


@dataclass(frozen=True)
class Position:
    """After the first `count` of `steps`. `record` is a snapshot, with the options that the umpire has changed.

    Its "fighting_on" are the sides that withdrew and were told to play on. They ignore MOR-4 while they fail it.
    """

    fleets: tuple[Fleet, Fleet]
    starting_options: Options
    record: Record
    steps: Sequence[Step]
    count: int

    def battle(self, log: Log | None = None, **options: Any) -> Battle:
        """A copy, free to be changed."""
        record = dict(self.record)
        fighting_on = [whole("a side that fights on", side, 0, 1) for side in record.pop("fighting_on", ())]
        rules = self.starting_options.but(**record.pop("options") | options)
        battle = snapshot.from_record(record, _engagement(self.fleets, rules), log)
        for side in fighting_on:
            battle.sides[side].fights_on = True
        return battle

    def earlier(self, count: int) -> "Position":
        record = self.record
        for step in reversed(self.steps[count : self.count]):
            record = _patched(record, step.before or {})
        return replace(self, record=record, count=min(count, self.count))

    def followed_by(self, battle: Battle, options: Record) -> tuple["Position", Record]:
        """The position after one more step, and that step's `before`."""
        record = snapshot.to_record(battle, _engagement(self.fleets, battle.rules.options))
        record["options"] = {name: now for name, now in options.items() if now != getattr(self.starting_options, name)}
        if fighting_on := [side.index for side in battle.sides if side.fights_on]:
            record["fighting_on"] = fighting_on
        was = self.record
        changed = {key: {str(at): old for at, old in enumerate(was[key]) if old != record[key][at]} for key in _LISTED}
        return replace(self, record=record, count=self.count + 1), was | changed

    def in_force(self) -> Iterator[tuple[int, Step]]:
        """The steps with their places, the latest first. A correction and its reverse count as neither being made."""
        reversed_since = set()
        for at in reversed(range(self.count)):
            if (step := self.steps[at]).reverses is not None:
                reversed_since.add(step.reverses)
            elif at not in reversed_since:
                yield at, step

    def this_turn(self) -> Iterator[tuple[int, Step]]:
        return takewhile(lambda each: each[1].turn == self.record["turn"], self.in_force())

    def reversal(self, action: actions.Action) -> tuple[int | None, "Position"]:
        """The place of the correction that this action reverses, and the position without either; or None and this.

        The marks do not show all that a correction did, such as the dogfight that it broke up. So what the earlier one
        changed is put back whole, provided that nothing has touched it since.
        """
        if not isinstance(action, actions.Correction):
            return None, self
        now = self.battle()
        if isinstance(action, actions.CorrectShip):
            at = self._last_to_change("ships", actions.find("ship", action.ship, now.ships).index)
        elif isinstance(action, actions.CorrectGroup):
            at = self._last_to_change("groups", actions.find("fighter group", action.group, now.groups).index)
        else:
            at = next((at for at, _ in self.in_force()), None)
        if at is None or not isinstance(earlier := self.steps[at].action, type(action)):
            return None, self
        patch = self.steps[at].before or {}
        if not isinstance(action, actions.CorrectGame):
            patch = self.record | {key: patch[key] for key in _LISTED}
        without = replace(self, record=_patched(self.record, patch))
        return (at, without) if differences.reverses(action, earlier, without.battle(), now) else (None, self)

    def _last_to_change(self, key: str, index: int) -> int | None:
        """The place of this turn's last step to change a ship or group, if all that it changed is as it left it."""
        since: set[tuple[str, str]] = set()
        for at, step in self.this_turn():
            changed = {(each, part) for each in _LISTED for part in (step.before or {})[each]}
            if (key, str(index)) in changed:
                return None if changed & since else at
            since |= changed
        return None


def _patched(record: Record, patch: Record) -> Record:
    return patch | {key: [patch[key].get(str(at), each) for at, each in enumerate(record[key])] for key in _LISTED}
