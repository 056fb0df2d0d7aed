"""The saved campaign, and a user's changes to its economy."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.campaign import RULES_VERSION, contacts
from prizecrew.campaign.economy import Difficulty, Economy, shipped
from prizecrew.campaign.game import MAX_WEEKS, Campaign, Page
from prizecrew.campaign.setting import Setting
from prizecrew.errors import MalformedError
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.designs.catalogue import find_design
from prizecrew.fullthrust.designs.fleet_record import fleet_to_record
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import keyed
from prizecrew.fullthrust.designs.refit import swappable
from prizecrew.fullthrust.options import Options
from prizecrew.play.envelope import Format, Record
from prizecrew.validation import adapter, checked


def economy_from_record(
    changes: Mapping[str, Any], options: Options, place: str = "the economy", under: Record | None = None
) -> Economy:
    """What is left out is as `under` has it, or else as shipped."""
    with at(place):
        given = keyed(changes, [each.name for each in fields(Economy)])
        if switches := [key for key, value in given.items() if isinstance(value, bool)]:
            raise MalformedError(f"{switches[0]}: it is no switch, so it cannot be true or false")
        economy: Economy = checked(Economy, (under or shipped("economy")) | given)
        for name in (*economy.builds, economy.militia, economy.station):
            find_design(name)
        swappable(economy.weapon, options.kinds)
    return economy


class _Saved(TypedDict):
    id: Annotated[str, Field(pattern="^[0-9a-f]{1,20}$")]
    difficulty: Difficulty | None
    economy: Record
    rules: Record
    seed: NotRequired[int]
    weeks: Annotated[list[Page], Field(min_length=1)]


def _terms(game: Campaign) -> Record:
    setting = game.setting
    economy, rules = adapter(Economy).dump_python(setting.economy, mode="json"), options_to_record(setting.options)
    return {"id": setting.id, "difficulty": setting.difficulty, "economy": economy, "rules": rules}


def _rosters(game: Campaign) -> Record:
    """As fleet files, so that a campaign's file is a FLEET to every reader. Opening the campaign passes them over."""
    kinds = game.setting.options.kinds
    serving = {name: [ship for ship in game.books.of(name) if ship.serves] for name in game.books.bases}
    return {
        "fleets": [fleet_to_record(game.now.roster(ships, name), kinds) for name, ships in serving.items() if ships]
    }


def _build(kind: type[Campaign], saved: Record) -> Campaign:
    rules = options_from_record(saved["rules"], "its rules")
    setting = Setting(economy_from_record(saved["economy"], rules), rules, saved["difficulty"], saved["id"])
    return kind(setting, saved["weeks"], saved.get("seed"))


def _check(game: Campaign) -> None:
    for number, page in enumerate(game.stages, 1):
        with at(f"week {number}"):
            books = game.start_of(page)
            ids, rim = [ship.id for ship in books.ships], bool(game.setting.difficulty)
            if (
                books.week != number
                or books.meeting
                or len(set(ids)) < len(ids)
                or max(ids, default=0) > books.launched
            ):
                raise MalformedError("it is out of order")
            if bool(books.contacts) != rim or (rim and len(books.bases) != 1):
                raise MalformedError("its fleets and contacts are not those of this sort of campaign")
            if any(each.navy not in (*contacts.NAVIES, "KV") for each in books.contacts):
                raise MalformedError("a contact is of no navy that comes to the Rim")


CAMPAIGN = Format(
    name="prizecrew campaign",
    noun="campaign",
    rules_version=RULES_VERSION,
    migrations=[],
    shape=_Saved,
    stages_key="weeks",
    most_stages=MAX_WEEKS,
    terms=_terms,
    standing=_rosters,
    build=_build,
    check=_check,
)
