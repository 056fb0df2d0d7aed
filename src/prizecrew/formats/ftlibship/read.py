"""ftLibShip's ships and fleets as ours. Stored totals go stale, so everything is priced afresh."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, unknown, whole
from prizecrew.formats.checks import switch
from prizecrew.formats.ftlibship.prices import differences
from prizecrew.formats.ftlibship.terms import FIGHTERS, HOLDS, OUR_KEY, VARIANTS, exchanged, terms_of
from prizecrew.formats.notices import Notify, warn
from prizecrew.fullthrust.designs.arcs import ARCS, parse_arc, run_of
from prizecrew.fullthrust.designs.design import (
    EXTENDED_SALVO_MASS,
    MAX_FLEET,
    MAX_MASS,
    MAX_SYSTEMS,
    STANDARD_SALVO_MASS,
    Design,
    Fitting,
    Fleet,
    FleetShip,
    as_name,
)
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.listing import Settings
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.systems import PUBLISHED

Entry = Mapping[str, Any]


def recognises(data: object) -> bool:
    """Our own `hull` is a number, and our systems are text."""
    return any(isinstance(_unwrapped(ship).get("hull"), Mapping) for ship in _ships(data) if isinstance(ship, Mapping))


def _ships(data: Any) -> list[Any]:
    listed = data.get("ships") if isinstance(data, Mapping) else data
    return listed if isinstance(listed, list) else [data]


def _unwrapped(ship: Entry) -> Entry:
    """ftGameViewer keeps the design under `object`, with the state of play beside it."""
    return ship["object"] if isinstance(ship.get("object"), Mapping) else ship


def read_fleet(data: Any, notify: Notify = warn, kinds: Kinds = PUBLISHED) -> Fleet:
    """One ship or a fleet. Raises `IllegalError`, naming them all, if there are systems that are not played here."""
    entries = _ships(data)
    whole("the number of ships in a fleet", len(entries), 1, MAX_FLEET)
    ships, notices, refusals = [], [], []
    for number, entry in enumerate(entries, 1):
        with at(f"ship {number}" if len(entries) > 1 else ""):
            reader = _Reader(_unwrapped(_table(entry, "a ship")), exchanged(kinds))
            ships.append(ship := reader.ship())
        if reader.data is not entry:
            notices.append("ftGameViewer's damage and positions are not read: every ship starts whole")
        notices += reader.notices
        if reader.unplayed:
            listed = (name if count == 1 else f"{count} x {name}" for name, count in reader.unplayed.items())
            refusals.append(f"{ship.name or ship.design.name} has {', '.join(listed)}")
    if refusals:
        raise IllegalError(f"not played here: {'; '.join(dict.fromkeys(refusals))}")
    for notice in dict.fromkeys(notices):
        notify(notice)
    return Fleet(tuple(ships), _text(data, "name") if isinstance(data, Mapping) and "ships" in data else "")


def _table(value: object, what: str) -> Entry:
    if not isinstance(value, Mapping):
        raise MalformedError(f"{what} must be a JSON object, not {quoted(value)}")
    return value


def _list(entry: Entry, key: str) -> list[Any]:
    if not isinstance(value := entry.get(key) or [], list):
        raise MalformedError(f"{key} must be a list, not {quoted(value)}")
    whole(f"the length of {key}", len(value), 0, 2 * MAX_SYSTEMS)
    return value


def _text(entry: Entry, key: str, default: str = "") -> str:
    if not isinstance(value := entry.get(key) or default, str):
        raise MalformedError(f"{key} must be text, not {quoted(value)}")
    return as_name(value)


def _whole(entry: Entry, key: str, low: int, high: int, default: int | None = None) -> int:
    if (value := entry.get(key)) is None and (value := default) is None:
        raise MalformedError(f"{key} is missing")
    return whole(key, int(value) if isinstance(value, float) and value.is_integer() else value, low, high)


def _amount(entry: Entry, key: str, default: float) -> float:
    value = entry.get(key, default)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 4 * MAX_MASS:
        raise MalformedError(f"{key} must be a number from 0 to {4 * MAX_MASS:,}, not {quoted(value)}")
    return value


def _switch(entry: Entry, key: str) -> bool:
    return switch(key, entry.get(key) or False)


def _rounded(mass: float) -> int:
    return max(1, math.floor(mass + 0.5))


class _Reader:
    def __init__(self, data: Entry, kinds: Kinds) -> None:
        self.data, self.kinds, self.terms = data, kinds, terms_of(kinds)
        self.known = {
            (term.name, each): kind for kind, term in self.terms.items() for each in (term.settings, *term.also)
        }
        self.notices: list[str] = []
        self.unplayed = Counter[str]()
        self.figures: dict[str, Any] = {"thrust": 0, "ftl": False, "screens": 0, "fire_controls": 0}
        # Each with the entry that it came from, for the ids that tie launchers to magazines and fighters to bays.
        self.fitted: list[tuple[Fitting, Entry]] = []
        self.holds = Counter[str]()

    def ship(self) -> FleetShip:
        for section in ("weapons", "ordnance", "systems"):
            for number, entry in enumerate(_list(self.data, section), 1):
                with at(f"entry {number} of {section}"):
                    self._system(_table(entry, "a system"))
        hull = self._hull()
        ours = _table(self.data.get(OUR_KEY, {}), OUR_KEY)
        name, about = _text(self.data, "name"), _text(self.data, "class")
        named = _switch(ours, "named") and bool(about)
        design = Design(
            name=about if named else name or about or "Unnamed",
            type=_text(ours, "type") if named else about,
            faction=_text(ours, "faction"),
            mass=_whole(self.data, "mass", 1, MAX_MASS),
            hull=hull,
            armour=self._armour(),
            merchant=_switch(self.data, "civilian"),
            systems=self._systems(),
            **self.figures,
        )
        self._remark_on(design)
        return FleetShip(design, name if named else "")

    def _hull(self) -> int:
        hull = _table(self.data.get("hull"), "hull")
        with at("hull"):
            if (rows := _whole(hull, "rows", 1, 9, 4)) != 4:
                self.unplayed[f"{rows} hull rows"] += 1
            if str(hull.get("stealth") or 0) != "0":
                self.unplayed["a stealth hull"] += 1
            if (streamlining := _text(hull, "streamlining", "none")) not in ("none", "partial", "full"):
                raise unknown("streamlining", streamlining, ("none", "partial", "full"))
            boxes = _whole(hull, "points", 1, MAX_MASS)
        if streamlining != "none":
            self.fitted.append((Fitting(f"{streamlining}_streamlining"), hull))
        if _text(self.data, "orientation", "alpha") != "alpha":
            self.unplayed[f"{_text(self.data, 'orientation')} orientation"] += 1
        if _switch(self.data, "flawed"):
            self.unplayed["a flawed design"] += 1
        if _list(self.data, "gunboatSquadrons"):
            self.unplayed["gunboats"] += 1
        return boxes

    def _armour(self) -> int:
        # Early files give each layer as a plain number.
        layers = [layer if isinstance(layer, list) else [layer] for layer in _list(self.data, "armour")]
        boxes = [[_whole({"armour": count}, "armour", 0, MAX_MASS) for count in layer] or [0] for layer in layers]
        if any(any(layer) for layer in boxes[1:]):
            self.unplayed["layered armour"] += 1
        if any(any(layer[1:]) for layer in boxes):
            self.unplayed["regenerative armour"] += 1
        return boxes[0][0] if boxes else 0

    def _settings(self, name: str, entry: Entry) -> Settings:
        """Those that any entry may have, and those that tell apart the kinds of this name."""
        samples = VARIANTS | {key: value for known, each in self.known if known == name for key, value in each}
        given = ((key, (_text if isinstance(sample, str) else _switch)(entry, key)) for key, sample in samples.items())
        return tuple((key, value) for key, value in given if value and value != "none")

    def _system(self, entry: Entry) -> None:
        if not (name := _text(entry, "name")):
            raise MalformedError("name is missing")
        match name, settings := self._settings(name, entry):
            case "drive", () | (("advanced", True),):
                if "tech" in self.figures:
                    self.unplayed["a second drive"] += 1
                self.figures |= {"thrust": _whole(entry, "thrust", 0, 20), "tech": "kravak" if settings else "human"}
            case "ftl", ():
                if self.figures["ftl"]:
                    self.unplayed["a second FTL drive"] += 1
                self.figures["ftl"] = True
                if towed := _amount(entry, "transferMass", 0):
                    self.fitted.append((Fitting("tug", size=5 * math.ceil(towed / 5)), entry))
            case "screen", ():
                self.figures["screens"] += _whole(entry, "level", 1, 2, 1)
            case "fireControl", ():
                self.figures["fire_controls"] += 1
            case "magazine", () | (("modifier", "er"),):
                salvos = _whole(entry, "capacity", 1, MAX_MASS // EXTENDED_SALVO_MASS, 2)
                size = salvos * (EXTENDED_SALVO_MASS if settings else STANDARD_SALVO_MASS)
                self.fitted.append((Fitting("magazine", size=size, extended=salvos if settings else 0), entry))
            case "bay", ():
                self._bay(entry)
            case _ if kind := self.known.get((name, settings)):
                self.fitted.append((self._fitting(kind, entry), entry))
            case _:
                variant = ", ".join(key if value is True else value for key, value in settings)
                self.unplayed[f"{name} ({variant})" if variant else name] += 1

    def _bay(self, entry: Entry) -> None:
        load, capacity = _text(entry, "type", "cargo"), _amount(entry, "capacity", 1)
        # Before 2.0.0, which brought `orientation`, a bay's capacity was its mass.
        old = "orientation" not in self.data and "ratio" not in entry and load != "cargo"
        if old:
            self.notices.append("a ship with no 'orientation' is an early file, so each bay's capacity is its mass")
        if load in ("boat", "tender"):
            carried = capacity * _amount(entry, "ratio", 1 if old else 1.5) / 1.5
            self.fitted.append((Fitting("small_craft_bay", size=_rounded(carried)), entry))
            return
        kind = next((kind for kind, (known, _) in HOLDS.items() if known == load), None)
        if kind is None:
            raise unknown("type of bay", load, (*(known for known, _ in HOLDS.values()), "boat", "tender"))
        mass = capacity * _amount(entry, "ratio", 1 if old else 1 / HOLDS[kind][1])
        # THR-6 divides the space into four holds by itself, where the presets list all four.
        self.holds[kind] += _rounded(mass)

    def _fitting(self, kind: str, entry: Entry) -> Fitting:
        term, classes = self.terms[kind], self.kinds[kind].classes
        if term.read_notice:
            self.notices.append(term.read_notice)
        if not self.kinds[kind].mounts:
            return Fitting(kind)
        if term.one_arc:
            return Fitting(kind, arcs=(parse_arc(_text(entry, "arc", "F")),))
        # Racks had no arcs before 2.1.0.
        rack = term.name == "salvo"
        if not (left := _text(entry, "leftArc", "FP" if rack else "")):
            raise MalformedError("leftArc is missing")
        first = parse_arc(left)
        count = _whole(entry, "numArcs", 1, len(ARCS), 3 if rack else None)
        rating = _whole(entry, "class", 1, 9, None if classes else 1) if classes or term.read else 0
        arcs = term.read(rating, first, count) if term.read else run_of(first, count)
        if isinstance(arcs, str):
            self.unplayed[arcs] += 1
            arcs = run_of(first, count)
        return Fitting(kind, rating if classes else 0, arcs)

    def _systems(self) -> tuple[Fitting, ...]:
        magazines = [entry.get("id") for fitting, entry in self.fitted if fitting.kind == "magazine"]
        groups = iter(self._groups([entry.get("id") for each, entry in self.fitted if each.kind == "fighter_bay"]))
        systems = []
        for fitting, entry in self.fitted:
            if fitting.kind == "fighter_bay":
                fitting = replace(fitting, fighters=next(groups))
            elif fitting.kind == "salvo_missile_launcher" and len(magazines) > 1:
                if entry.get("magazine") is None or entry["magazine"] not in magazines:
                    raise AmbiguousError("a salvoLauncher does not say which of the magazines feeds it (SM-1)")
                fitting = replace(fitting, magazine=magazines.index(entry["magazine"]) + 1)
            systems.append(fitting)
        return (*systems, *(Fitting(kind, size=mass) for kind, mass in self.holds.items()))

    def _groups(self, hangars: list[Any]) -> list[str]:
        """The type of fighter in each hangar. A group that is deployed has no hangar, and takes a free one."""
        groups, deployed = [""] * len(hangars), []
        for entry in (_table(each, "a fighter group") for each in _list(self.data, "fighters")):
            sort, mods = _text(entry, "type", "standard"), _list(entry, "mods")
            skill = _text(entry, "skill", "standard")
            group = next((ours for ours, theirs in FIGHTERS.items() if theirs == (sort, mods)), "")
            if not group or skill != "standard":
                words = [*([] if skill == "standard" else [skill]), *map(as_name, map(str, mods[:5])), sort]
                self.unplayed[f"{' '.join(words)} fighters"] += 1
            elif entry.get("hangar") in hangars and not groups[bay := hangars.index(entry.get("hangar"))]:
                groups[bay] = group
            else:
                deployed.append(group)
        if len(deployed) > groups.count("") and not self.unplayed:
            raise IllegalError("it has more fighter groups than hangars (FTR-1)")
        return [group or (deployed.pop(0) if deployed else "") for group in groups]

    def _remark_on(self, design: Design) -> None:
        kinds = {fitting.kind for fitting in design.systems}
        if parts := [label for label, more in differences(design).items() if more.mass or more.points]:
            self.notices.append(f"mass and points are the Fleet Books', not Continuum's, for: {', '.join(parts)}")
        if design.tech == "kravak" and (design.screens or kinds & {"beam", "emp_battery", "pds", "adfc"}):
            self.notices.append(f"{design.name} has an advanced drive, so it was read as a Kra'Vak ship")
        if empty := design.systems.count(Fitting("fighter_bay")):
            self.notices.append(f"{design.name} has no fighters in {empty} of its bays")
        price, stored = known_cost(design, self.kinds), self.data.get("points")
        if isinstance(stored, int) and 0 < stored < 10**7 and stored not in (price.points, price.fleet_points):
            self.notices.append(
                f"{design.name} is {stored} points in its file and {price.fleet_points} by the Fleet Books"
            )
