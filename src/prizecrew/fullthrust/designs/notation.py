"""Systems as players write them: "2 x class 2 beam (AP FP F)", "magazine 12", "fighter bay (heavy)"."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from unicodedata import normalize

from prizecrew.errors import MalformedError, followed, quoted, unknown, whole
from prizecrew.fullthrust.designs.arcs import ARCS, clockwise, parse_arc
from prizecrew.fullthrust.designs.design import MAX_MASS, MAX_SYSTEMS, Fitting, runs
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.fullthrust.designs.unplayed import refuse_unplayed

MAX_LINE = 200

_COUNT = r"(?:(?P<count>[0-9]{1,6})(?:[x\u00d7*] ?| [x\u00d7*](?![a-z]) ?| ))?"
_NAME = r"(?:class[ -]?(?P<rating>[0-9]{1,6}) )?(?P<name>[^\W\d][^()#]*?)(?:[ -]?(?:class )?(?P<number>[0-9]{1,6}))?"
# The count, class and name of a system, as every notation for one starts.
NAMED_SYSTEM = _COUNT + _NAME
_FITTING = re.compile(NAMED_SYSTEM + r" ?(?:\((?P<details>[^()]*)\))?")


def plain(name: str) -> str:
    """A name without the case, accents, spaces and punctuation that people vary."""
    return "".join(filter(str.isalnum, normalize("NFKD", name).casefold()))


def singulars(name: str) -> tuple[str, ...]:
    """A plain name, then each singular that it could be the plural of. "Falke/S" is a variant, and no plural."""
    key = plain(name)
    if not key.endswith("s") or re.search(r"[^\w'\u2019]e?s\W*$", name[-20:], re.IGNORECASE):
        return (key,)
    return key, key.removesuffix("s"), key.removesuffix("es"), key.removesuffix("ies") + "y"


def fighter_type(name: str) -> str:
    """A key of FIGHTER_TYPES, or "" for an empty bay."""
    types = {plain(each): each for each in FIGHTER_TYPES} | {"rasan": "standard", "vasan": "heavy"}
    types |= {"empty": "", "no": ""}
    for key in singulars(re.sub(r"^with |fighters?$", "", name.strip().casefold())):
        if key in types:
            return types[key]
    raise unknown("type of fighter", name, (*FIGHTER_TYPES, "empty"))


def tidy(text: str) -> str:
    """A line in lower case with single spaces, short enough for a regular expression to read at once."""
    whole("the length of a line", len(text), 0, MAX_LINE)
    return " ".join(text.casefold().split())


@lru_cache(maxsize=16)
def _by_name(spellings: tuple[tuple[str, ...], ...]) -> dict[str, str]:
    """Each kind's own name comes first among its spellings, and wins over another's label."""
    names = {plain(other): name for name, *others in spellings for other in others}
    return names | {plain(name): name for name, *_ in spellings}


def kind_named(name: str, kinds: Kinds) -> str:
    """Its key among `kinds`, or "": by name, label or alias, singular or plural."""
    names = _by_name(tuple(map(attrgetter("names"), kinds.values())))
    return next((names[singular] for singular in singulars(name) if singular in names), "")


def find_kind(name: str, kinds: Kinds = PUBLISHED) -> SystemKind:
    if key := kind_named(name, kinds):
        return kinds[key]
    raise unknown("system", name, (kind.label for kind in kinds.values()))


def parse_fittings(text: str, kinds: Kinds = PUBLISHED) -> list[Fitting]:
    """One line of a design's systems. Whether the mount is legal is for the construction rules to say."""
    found = _FITTING.fullmatch(tidy(text))
    if not found:
        raise MalformedError(f"cannot read the system {quoted(text)}; write it like '2 x class 2 beam (AP FP F)'")
    try:
        kind = find_kind(found["name"], kinds)
    except MalformedError as error:
        refuse_unplayed(found["name"])
        raise followed(error, "A system of your own, or of another edition, needs a house rules file too") from None
    if kind.name in BUILT_IN_NAMES:
        raise MalformedError(
            f"{quoted(text)} does not go among the systems: "
            "use hull, armour, thrust, ftl, screens, advanced_screens or fire_controls"
        )
    fitting = with_details(_numbered(kind, found["rating"], found["number"], text), kind, found["details"] or "", text)
    if kind.mounts and not fitting.arcs:
        if {arcs for rating, arcs, _ in kind.mounts if rating == fitting.rating} != {6}:
            raise MalformedError(f"{quoted(text)} needs its arcs, such as (FP F FS) or (all)")
        fitting = replace(fitting, arcs=ARCS)
    return [fitting] * whole(f"the count in {quoted(text)}", int(found["count"] or 1), 1, MAX_SYSTEMS)


def _numbered(kind: SystemKind, rating: str | None, number: str | None, text: str) -> Fitting:
    if kind.classes:
        if bool(rating) == bool(number):
            raise MalformedError(f"{quoted(text)} needs one class, as in 'class 2 {kind.label}'")
        return Fitting(kind.name, rating=whole(f"the class in {quoted(text)}", int(rating or number or 0), 1, 99))
    if kind.size_percent:
        if rating or not number:
            raise MalformedError(f"{quoted(text)} needs a size, as in '{kind.label} 12'")
        return Fitting(kind.name, size=whole(f"the size in {quoted(text)}", int(number), 1, MAX_MASS))
    if rating or number:
        raise MalformedError(f"{quoted(text)} has no class or size; for several, write '2 x {kind.label}'")
    return Fitting(kind.name, fighters="standard" if kind.name == "fighter_bay" else "")


def with_details(fitting: Fitting, kind: SystemKind, details: str, text: str) -> Fitting:
    if not details.strip():
        return fitting
    if kind.name == "fighter_bay":
        return replace(fitting, fighters=fighter_type(details))
    if kind.name == "magazine" and (load := re.fullmatch(r" ?([0-9]{1,4}) ?(?:extended|er) ?", details)):
        return replace(fitting, extended=int(load[1]))
    if not kind.mounts:
        example = "; write a mixed load like 'magazine 8 (2 extended)'" if kind.name == "magazine" else ""
        example = f"; the {kind.label} bears all round, so it is given no arcs" if kind.fires else example
        example = example if kind.plays else f"; the {kind.label} can be priced, with no brackets, but is not played"
        raise MalformedError(f"cannot read {quoted(details)} in {quoted(text)}{example}")
    if kind.launches == "magazine" and (feed := re.search(r"magazine ?#?([0-9]{1,3})", details)):
        fitting, details = replace(fitting, magazine=int(feed[1])), details.replace(feed[0], "")
    words = re.findall(r"[^\s,/;+-]+", details)
    return replace(fitting, arcs=ARCS if words in (["all"], ["all", "arcs"]) else clockwise(map(parse_arc, words)))


def fitting_name(fitting: Fitting, kinds: Kinds = PUBLISHED) -> str:
    label = kinds[fitting.kind].label
    return f"class {fitting.rating} {label}" if fitting.rating else label


def write_fitting(fitting: Fitting, kinds: Kinds = PUBLISHED) -> str:
    details = []
    if fitting.arcs:
        details.append("all" if len(fitting.arcs) == len(ARCS) else " ".join(fitting.arcs))
    if fitting.magazine != 1:
        details.append(f"magazine {fitting.magazine}")
    if fitting.extended:
        details.append(f"{fitting.extended} extended")
    if fitting.kind == "fighter_bay":
        details.append(fitting.fighters or "empty")
    size = f" {fitting.size}" if fitting.size else ""
    return fitting_name(fitting, kinds) + size + (f" ({', '.join(details)})" if details else "")


def write_fittings(fittings: Iterable[Fitting], kinds: Kinds = PUBLISHED) -> list[str]:
    """Only neighbours share a line, because design order is the order of the dice (TURN-10)."""
    return [(f"{count} x " if count > 1 else "") + write_fitting(each, kinds) for each, count in runs(fittings)]
