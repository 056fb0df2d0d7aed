"""Ships and fleets from text in any format that we read, and to our own. Nothing here opens a file."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any

from prizecrew.errors import AmbiguousError, LimitError, MalformedError, quoted
from prizecrew.formats.foreign import is_saved_game, refuse_foreign_record, refuse_foreign_text
from prizecrew.formats.notices import Notify, warn
from prizecrew.formats.parsing import parse_json, parse_toml, unpasted
from prizecrew.fullthrust.designs.catalogue import Finder, design_named, named_exactly
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.lists.later_names import read_with_fewest_names
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import FORMAT, from_record, namesakes, to_record
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.words import count

MAX_LINES = 2000
JSON_SUFFIXES = (".json", ".ftdesign", ".ftfleet", ".ftcampaign")

_FILLED_LINE = re.compile(r"[^\W_][^\r\n]*")
_BUDGET = re.compile(
    r"(?P<faction>[^\W\d][\w '\u2019]{0,40}): ?(?P<points>[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})"
    r"(?: ?(?:points|pts))?(?::(?P<seed>[0-9]{1,18}))?",
    re.IGNORECASE,
)
_TOML = re.compile(r"""^[ \t]*(\[\[|["']?(name|mass|hull|thrust|ships|systems|format)["']?[ \t]*=)""", re.I | re.M)
_JSON = re.compile(r'\{|\[\s*[{"]')
# lz-string turns the {" that starts any ship into N4.
_SHARE_LINK = re.compile(r"(?:\S{0,500}[?&]|\??)ship=|N4[\w+$%\s-]{40}")


class SeveralFleetsError(AmbiguousError):
    """`names` lets a page offer them."""

    names: list[str]


def parse_fleet(
    text: str, place: str = "", options: Options = DEFAULTS, find: Finder = design_named, notify: Notify = warn
) -> Fleet:
    """A single ship is a fleet of one. Whether the designs are legal is not asked here."""
    kinds = options.kinds
    with at(place):
        text = unpasted(text)
        bare = text.strip()
        if design := named_exactly(bare, find):
            return Fleet.of(design)
        if budget := parse_budget(bare):
            from prizecrew.fullthrust.designs.budget import budget_fleet

            faction, points, seed = budget
            return budget_fleet(faction, points, kinds, seed or 0)
        if _JSON.match(bare) or place.casefold().endswith(JSON_SUFFIXES):
            body, _, last = text.rstrip().rpartition("\n#")
            text, pick = (body, last.strip()) if body and "\n" not in last else (text, "")
            return from_data(picked(parse_json(text, place or "the text"), pick, place), options, find, notify)
        if _TOML.search(text) or place.casefold().endswith(".toml"):
            return _from_record(parse_toml(text, place or "the text"), kinds, find, notify)
        if _SHARE_LINK.match(bare):
            from prizecrew.formats.ftlibship.links import read_link

            return from_data(read_link(bare), options, find, notify)
        if any(islice(_FILLED_LINE.finditer(text), MAX_LINES, None)):
            raise LimitError(f"a list has at most {MAX_LINES:,} lines")
        refuse_foreign_text(text)
        if "\n" in bare:
            from prizecrew.formats import stat_block

            if stat_block.recognises(text):
                return Fleet.of(stat_block.read_block(text, kinds, notify))
        return read_with_fewest_names(partial(_listed, text, bool("\n" in bare or place), kinds), find, notify)


def _listed(text: str, may_be_table: bool, kinds: Kinds, find: Finder, notify: Notify) -> Fleet:
    if may_be_table:
        from prizecrew.formats.spreadsheet import parse_table

        if table := parse_table(text, notify, find, kinds):
            return table
    from prizecrew.fullthrust.designs.fleet_list import parse_fleet_list

    return parse_fleet_list(text, notify, find, kinds)


def _fleets_in(data: Any) -> list[tuple[Any, Any]]:
    """Each fleet's name and its file, if this is a file that can hold several."""
    from prizecrew.formats.ftlibship.games import fleets_in, is_game

    whole = data if isinstance(data, Mapping) else {"fleets": data}
    # A campaign's fleets are its rosters, as they now stand.
    if is_saved_game(whole) and whole["format"] != "prizecrew campaign":
        return []
    fleets = fleets_in(whole) if is_game(whole) else whole.get("fleets")
    if not isinstance(fleets, list) or not all(isinstance(each, Mapping) and "ships" in each for each in fleets):
        return []
    # The fleets of a Fleet Manager campaign share its designs.
    campaign = whole.get("kind") == "FTCampaign"
    return [(each.get("name", ""), {**whole, "fleet": each} if campaign else each) for each in fleets]


def picked(data: Any, pick: str, place: str) -> Any:
    """One fleet, by name or number, out of JSON that holds several."""
    if not (fleets := _fleets_in(data)):
        if pick:
            raise MalformedError(f"it holds no list of fleets to pick {quoted(pick)} from")
        return data
    data = [file for _, file in fleets]
    names = [str(name) for name, _ in fleets[:MAX_FLEET]]
    named = [each for each, name in zip(data, names, strict=False) if pick and plain(name) == plain(pick)]
    numbered = [each for number, each in enumerate(data, 1) if pick == str(number)]
    if len(chosen := (numbered or named) if pick else data) == 1:
        return chosen[0]
    held = ", ".join(f"{number} {quoted(name)}" for number, name in enumerate(names[:30], 1))
    how = f"give it as {place}#1" if place else "add a last line such as #1"
    lacks = f"it has no fleet {quoted(pick)} with ships in it; " if pick and not chosen else ""
    error = SeveralFleetsError(
        f"{lacks}it holds {count(len(data), 'fleet')}: {held}. To pick one by its number or name, {how}"
    )
    error.names = [] if pick else names[:30]
    raise error


def parse_budget(text: str) -> tuple[str, int, int | None] | None:
    """The faction, points and seed of a budget such as "orc:1000", or None for any other text."""
    if not (budget := _BUDGET.fullmatch(text.strip())) or design_named(budget["faction"]):
        return None
    return budget["faction"], int(budget["points"].replace(",", "")), int(budget["seed"]) if budget["seed"] else None


def from_data(data: Any, options: Options = DEFAULTS, find: Finder = design_named, notify: Notify = warn) -> Fleet:
    """From parsed JSON: ours or another program's."""
    from prizecrew.formats import fleet_manager
    from prizecrew.formats.ftlibship.read import read_fleet, recognises

    kinds = options.kinds
    if fleet_manager.recognises(data):
        return fleet_manager.read_file(data, kinds, notify)
    if recognises(data):
        return read_fleet(data, notify, options)
    if isinstance(data, list) and data and isinstance(data[0], Mapping):
        refuse_foreign_record(data[0])
    return _from_record({"ships": data} if isinstance(data, list) else data, kinds, find, notify)


def _from_record(record: Any, kinds: Kinds, find: Finder, notify: Notify) -> Fleet:
    if not isinstance(record, Mapping) or not record:
        raise MalformedError("holds no ship or fleet")
    refuse_foreign_record(record)
    keys = {plain(str(key)) for key in record}
    if keys & {"ships", "ship", "design", "designs"} or not keys & {"mass", "hull", "thrust", "systems"}:
        from prizecrew.fullthrust.designs.fleet_record import fleet_from_record

        return read_with_fewest_names(partial(fleet_from_record, record, "", kinds), find, notify)
    return Fleet.of(from_record(record, "", kinds))


def ship_toml(design: Design, kinds: Kinds = PUBLISHED) -> str:
    import tomli_w

    return tomli_w.dumps({"format": FORMAT} | to_record(design, kinds) | _needs(design, kinds))


def fleet_toml(fleet: Fleet, kinds: Kinds = PUBLISHED) -> str:
    import tomli_w

    from prizecrew.fullthrust.designs.fleet_record import fleet_to_record

    record = fleet_to_record(fleet, kinds)
    for table, design in zip(record["design"], dict.fromkeys(fleet.designs), strict=True):
        table |= _needs(design, kinds)
    return tomli_w.dumps(record)


def _needs(design: Design, kinds: Kinds) -> dict[str, list[str]]:
    """A file goes about without its rules, and must not then pass for a ship with published systems."""
    return {"house_systems": labels} if (labels := namesakes(design, kinds)) else {}
