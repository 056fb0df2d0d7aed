"""ftLibShip's ships and fleets as ours. Stored totals go stale, so everything is priced afresh."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, unknown, whole
from prizecrew.formats.entries import Entry, entries_in, entry_of, list_in, refuse_all, switch_in, text_in, whole_in
from prizecrew.formats.ftlibship.prices import differences
from prizecrew.formats.ftlibship.terms import FIGHTERS, HOLDS, OUR_KEY, VARIANTS, exchanged, looks_phalon, terms_of
from prizecrew.formats.notices import Notify, warn
from prizecrew.fullthrust.designs.arcs import ARCS, parse_arc, run_of
from prizecrew.fullthrust.designs.design import (
    EXTENDED_SALVO_MASS,
    MAX_FLEET,
    MAX_MASS,
    STANDARD_SALVO_MASS,
    Design,
    Fitting,
    Fleet,
    FleetShip,
    Layer,
    as_name,
)
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.listing import Settings
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.options import DEFAULTS, Options


def recognises(data: object) -> bool:
    """Our own `hull` is a number, and our systems are text."""
    return any(isinstance(_unwrapped(ship).get("hull"), Mapping) for ship in _ships(data) if isinstance(ship, Mapping))


def _ships(data: Any) -> list[Any]:
    listed = data.get("ships") if isinstance(data, Mapping) else data
    return listed if isinstance(listed, list) else [data]


def _unwrapped(ship: Entry) -> Entry:
    """ftGameViewer keeps the design under `object`, with the state of play beside it."""
    return ship["object"] if isinstance(ship.get("object"), Mapping) else ship


def read_fleet(data: Any, notify: Notify = warn, options: Options = DEFAULTS) -> Fleet:
    """One ship or a fleet. Raises `IllegalError`, naming them all, if there are systems that are not played here."""
    entries = _ships(data)
    whole("the number of ships in a fleet", len(entries), 1, MAX_FLEET)
    ships, notices, refusals = [], [], []
    for number, entry in enumerate(entries, 1):
        with at(f"ship {number}" if len(entries) > 1 else ""):
            reader = _Reader(_unwrapped(entry_of(entry, "a ship")), options)
            ships.append(ship := reader.ship())
        if reader.data is not entry:
            notices.append("ftGameViewer's damage and positions are not read: every ship starts whole")
        notices += reader.notices
        refusals.append((ship.name or ship.design.name, reader.unplayed))
    refuse_all(refusals)
    for notice in dict.fromkeys(notices):
        notify(notice)
    return Fleet(tuple(ships), text_in(data, "name") if isinstance(data, Mapping) and "ships" in data else "")


def _amount(entry: Entry, key: str, default: float) -> float:
    value = entry.get(key, default)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 4 * MAX_MASS:
        raise MalformedError(f"{key} must be a number from 0 to {4 * MAX_MASS:,}, not {quoted(value)}")
    return value


def _rounded(mass: float) -> int:
    return max(1, math.floor(mass + 0.5))


class _Reader:
    def __init__(self, data: Entry, options: Options) -> None:
        self.data, self.kinds = data, exchanged(options.kinds)
        self.terms = terms_of(self.kinds)
        self.terms.pop("emp_projector" if options.file_emp == "orc" else "emp_battery", None)  # LATE-9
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
            for number, entry in enumerate(list_in(self.data, section), 1):
                with at(f"entry {number} of {section}"):
                    self._system(entry_of(entry, "a system"))
        hull, rows = self._hull()
        ours = entry_of(self.data.get(OUR_KEY, {}), OUR_KEY)
        name, about = text_in(self.data, "name"), text_in(self.data, "class")
        named = switch_in(ours, "named") and bool(about)
        design = Design(
            name=about if named else name or about or "Unnamed",
            type=text_in(ours, "type") if named else about,
            faction=text_in(ours, "faction"),
            mass=whole_in(self.data, "mass", 1, MAX_MASS),
            hull=hull,
            hull_rows=rows,
            layers=self._armour(),
            merchant=switch_in(self.data, "civilian"),
            systems=self._systems(),
            **self.figures,
        )
        if design.tech == "human":
            phalon = switch_in(ours, "phalon") if "phalon" in ours else looks_phalon(design)
            design = replace(design, tech="phalon" if phalon else "human")
        self._remark_on(design)
        return FleetShip(design, name if named else "")

    def _hull(self) -> tuple[int, int]:
        hull = entry_of(self.data.get("hull"), "hull")
        with at("hull"):
            rows = whole_in(hull, "rows", 3, 6, 4)
            if str(hull.get("stealth") or 0) != "0":
                self.unplayed["a stealth hull"] += 1
            if (streamlining := text_in(hull, "streamlining", "none")) not in ("none", "partial", "full"):
                raise unknown("streamlining", streamlining, ("none", "partial", "full"))
            boxes = whole_in(hull, "points", 1, MAX_MASS)
        if streamlining != "none":
            self.fitted.append((Fitting(f"{streamlining}_streamlining"), hull))
        if text_in(self.data, "orientation", "alpha") != "alpha":
            self.unplayed[f"{text_in(self.data, 'orientation')} orientation"] += 1
        if switch_in(self.data, "flawed"):
            self.unplayed["a flawed design"] += 1
        if list_in(self.data, "gunboatSquadrons"):
            self.unplayed["gunboats"] += 1
        return boxes, rows

    def _armour(self) -> tuple[Layer, ...]:
        # Early files give each layer as a plain number.
        layers = [layer if isinstance(layer, list) else [layer] for layer in list_in(self.data, "armour")]
        if any(len(layer) > 2 for layer in layers):
            raise MalformedError("each layer of armour is two numbers: its plain boxes and its regenerative ones")
        return tuple(
            Layer(*(whole_in({"armour": boxes}, "armour", 0, MAX_MASS) for boxes in layer or [0])) for layer in layers
        )

    def _settings(self, name: str, entry: Entry) -> Settings:
        """Those that any entry may have, and those that tell apart the kinds of this name."""
        samples = VARIANTS | {key: value for known, each in self.known if known == name for key, value in each}
        given = (
            (key, (text_in if isinstance(sample, str) else switch_in)(entry, key)) for key, sample in samples.items()
        )
        return tuple((key, value) for key, value in given if value and value != "none")

    def _system(self, entry: Entry) -> None:
        if not (name := text_in(entry, "name")):
            raise MalformedError("name is missing")
        match name, settings := self._settings(name, entry):
            case "drive", () | (("advanced", True),):
                if "tech" in self.figures:
                    self.unplayed["a second drive"] += 1
                self.figures |= {"thrust": whole_in(entry, "thrust", 0, 20), "tech": "kravak" if settings else "human"}
            case "ftl", ():
                if self.figures["ftl"]:
                    self.unplayed["a second FTL drive"] += 1
                self.figures["ftl"] = True
                if towed := _amount(entry, "transferMass", 0):
                    self.fitted.append((Fitting("tug", size=5 * math.ceil(towed / 5)), entry))
            case "screen", () | (("advanced", True),):
                if self.figures.setdefault("advanced_screens", bool(settings)) != bool(settings):
                    self.unplayed["ordinary and advanced screens together"] = 1  # LATE-11
                self.figures["screens"] += whole_in(entry, "level", 1, 2, 1)
            case "fireControl", ():
                self.figures["fire_controls"] += 1
            case "magazine", () | (("modifier", "er"),):
                salvos = whole_in(entry, "capacity", 1, MAX_MASS // EXTENDED_SALVO_MASS, 2)
                size = salvos * (EXTENDED_SALVO_MASS if settings else STANDARD_SALVO_MASS)
                self.fitted.append((Fitting("magazine", size=size, extended=salvos if settings else 0), entry))
            case "bay", ():
                self._bay(entry)
            case _ if kind := self.known.get((name, settings)):
                if settings != self.terms[kind].settings:
                    self.notices.append(f"a {name} that is not set was read as a {self.kinds[kind].listing.caption}")
                self.fitted.append((self._fitting(kind, entry), entry))
            case _:
                variant = ", ".join(key if value is True else value for key, value in settings)
                self.unplayed[f"{name} ({variant})" if variant else name] += 1

    def _bay(self, entry: Entry) -> None:
        load, capacity = text_in(entry, "type", "cargo"), _amount(entry, "capacity", 1)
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
            return Fitting(kind, arcs=(parse_arc(text_in(entry, "arc", "F")),))
        # Racks had no arcs before 2.1.0.
        rack = term.section == "ordnance" and self.kinds[kind].one_shot
        if not (left := text_in(entry, "leftArc", "FP" if rack else "")):
            raise MalformedError("leftArc is missing")
        first = parse_arc(left)
        count = whole_in(entry, "numArcs", 1, len(ARCS), 3 if rack else None)
        rating = whole_in(entry, "class", 1, 9, None if classes else 1) if classes or term.read else 0
        if len(term.counts) >= max(1, rating):
            count = term.counts[max(1, rating) - 1][count - 1]
        if self.kinds[kind].broadside(count) and first != "FS":
            first = "AP"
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
        for entry in entries_in(self.data, "fighters"):
            sort, mods = text_in(entry, "type", "standard"), list_in(entry, "mods")
            skill = text_in(entry, "skill", "standard")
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
