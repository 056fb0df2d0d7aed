"""What a link carries: a design, a fleet, a scenario, house rules, or a question for the lab with all that it needs."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from prizecrew.api.pages import lab
from prizecrew.api.pages.backups import Item
from prizecrew.api.pages.stored import Document, Entry, MissingError, Shelf
from prizecrew.api.pages.yard import house
from prizecrew.api.pages.yard.boxes import Box, Pick, Rules
from prizecrew.api.pages.yard.yard import DESIGN, FLEET, SCENARIO, YARD, Yard
from prizecrew.errors import InputError, MalformedError
from prizecrew.formats import links
from prizecrew.validation import checked

KINDS = (DESIGN, FLEET, SCENARIO)
# A question has four fleet boxes, a scenario and a subject.
MOST_ITEMS = 6


class Parcel(BaseModel):
    """With neither `rules` nor `asked`, it is its one item that is shared."""

    model_config = ConfigDict(extra="forbid")

    items: Annotated[list[Item], Field(max_length=MOST_ITEMS)] = []
    rules: Rules | None = None
    asked: lab.Asked | None = None

    def fragment(self) -> str:
        return links.fragment(self.model_dump(exclude_defaults=True))

    def rules_in_words(self) -> str:
        """Reading them checks them."""
        rules = self.asked.rules if self.asked else self.rules
        return rules.read().in_words() if rules else ""


def opened(link: str) -> Parcel:
    parcel: Parcel = checked(Parcel, links.read(link), links.PLACE)
    alone = len(parcel.items) + (parcel.rules is not None) == 1
    if any(item.kind not in KINDS for item in parcel.items) or not (parcel.rules is None if parcel.asked else alone):
        raise MalformedError(f"{links.PLACE} holds neither one ship, fleet, scenario or set of rules, nor a question")
    return parcel


class _Bare:
    """A stranger's shelf."""

    def entries(self, kind: str) -> list[Entry]:
        return []

    def heads(self, kind: str, holding: str = "") -> list[tuple[Entry, Any]]:
        return []

    def entry(self, id: str) -> Entry:
        raise MissingError

    def get(self, id: str, kind: str) -> Document:
        raise MissingError


def question(store: Shelf, asked: lab.Asked) -> tuple[Parcel, list[str]]:
    """With the ids of what must go with it. Ships that only this shelf knows go as fleets of their own."""
    lab.call(store, asked)
    asked, items = _only_what_is_read(asked), list[Item]()
    scenario, rules = asked.read_terms(store)[0], asked.in_force(store)

    def sent(box: Box) -> Box:
        if box.empty:
            return Box()
        fleet, plain = box.to_play(Yard(store), rules, scenario.designs).fleet, box.model_copy()
        plain.not_yours, plain.seen = True, ""
        with suppress(InputError):
            if plain.to_play(Yard(_Bare()), rules, scenario.designs).fleet == fleet:
                return plain
        items.append(Item(FLEET, id=f"box{len(items)}", file=house.fleet_record(fleet)))
        return Box(picks=[Pick(ref=YARD + items[-1].id)])

    asked.fleets = sent(asked.fleets[0]), sent(asked.fleets[1])
    asked.change.fleet, asked.ship_search.against = sent(asked.change.fleet), sent(asked.ship_search.against)
    saved = [ref.removeprefix(YARD) for ref in (asked.scenario, asked.subject) if ref.startswith(YARD)]
    return Parcel(items=items, asked=asked), saved


def _only_what_is_read(asked: lab.Asked) -> lab.Asked:
    """The form also remembers other sorts of run, which are nobody else's business."""
    own = {"playtest": {"fleets"}, "compare": {"fleets", "change"}, "price": {"subject"}, "even": {"fleets", "even"}}
    others = {"fleets", "change", "subject", "balance", "ship_search", "even"} - own.get(asked.run, {asked.run})
    kept = lab.Asked.model_validate(asked.model_dump(exclude=others))
    if kept.change.sort != "fleet":
        kept.change.fleet = Box()
    if kept.change.sort != "rules":
        kept.change.rules = Rules()
    return kept
