"""Full Thrust Fleet Manager's designs and fleets, under its Fleet Book rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, whole
from prizecrew.formats.checks import choice
from prizecrew.formats.entries import Entry, entries_in, entry_of, list_in, refuse_all, switch_in, text_in, whole_in
from prizecrew.formats.ftlibship.terms import exchanged
from prizecrew.formats.notices import Notify
from prizecrew.fullthrust.designs.arcs import clockwise, parse_arc
from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.designs.design import (
    MAX_BAYS,
    MAX_FLEET,
    MAX_MASS,
    PULSER_KINDS,
    Design,
    Fitting,
    Fleet,
    FleetShip,
    Layer,
)
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.notation import fighter_type
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.refit import facing
from prizecrew.fullthrust.designs.unplayed import refuse_unplayed

SCHEMA_VERSION = 2

_RULESETS = {"ft2": "second edition", "ftcd": "Cross Dimensions", "ftpc": "Project Continuum"}
_ALIKE = "beam pulse_torpedo needle_beam pds adfc ortillery minesweeper cloak scattergun mt_missile pulser"
# By its `type` of system.
_KINDS = {
    **{name: name for name in _ALIKE.split()},
    **{name: name for name in ("plasma_bolt_launcher", "vapour_shroud", "enhanced_sensors", "superior_sensors")},
    **{"emp": "emp_battery", "submunition": "submunition_pack", "kgun": "k_gun", "mkp": "mkp_pack"},
    **{"sm_launcher": "salvo_missile_launcher", "sm_rack": "salvo_missile_rack", "sm_magazine": "magazine"},
    **{"hangar": "fighter_bay", "tender_bay": "small_craft_bay", "tug_drive": "tug"},
    **{"graser": "high_intensity_graser", "amt": "antimatter_missile"},
}
_HOLDS = {"cargo": "cargo", "passenger": "passengers", "troop": "troops", "lab": "science"}
_SIZES = {"sm_magazine": "capacity", "tender_bay": "capacity", "tug_drive": "tow_mass", "hold": "mass"}
_FAN_WEAPONS = {"hdc": "HDC", "lrpt": "long-range pulse torpedo", "rocket_cannon": "rocket cannon"}
_ASSUMED = {
    "graser": "its grasers are Cross Dimensions', so each was read as a heavy graser, of high intensity if it re-rolls",
    "amt": "each antimatter torpedo was read as an antimatter missile, which costs 10 points and not 8",
    "mt_missile": "it gives a More Thrust missile no warhead, so each has the standard one",
    "age_penalty": "mass lost to age was left unused",
}
# What a loadout is for: the kind, its list there, and the key that names the system.
_LOADS = (("fighter_bay", "fighters", "hangar"), ("magazine", "magazines", "magazine"), ("pulser", "pulsers", "pulser"))

# A fitting, with the id by which a loadout knows it.
Fitted = list[tuple[str, Fitting]]


def recognises(data: object) -> bool:
    return isinstance(data, Mapping) and "schema_version" in data and not {"kind", "ruleset", "tmf"}.isdisjoint(data)


def read_file(data: Entry, kinds: Kinds, notify: Notify) -> Fleet:
    """An export, or a design or fleet as the program stores it."""
    if whole_in(data, "schema_version", 1, 10**6) > SCHEMA_VERSION:
        raise MalformedError(f"written by a later Fleet Manager: its schema_version {SCHEMA_VERSION} is the last read")
    reader = _Reader(exchanged(kinds))
    if (kind := text_in(data, "kind")) not in ("", "FTDesign", "FTFleet", "FTCampaign"):
        raise MalformedError(f"that is a Fleet Manager file of the kind {quoted(kind)}, which holds no ships")
    if kind == "FTDesign" or not (kind or "ships" in data):
        fleet = Fleet.of(reader.design(entry_of(data.get("design"), "design") if kind else data, None))
    else:
        fleet = reader.fleet(entry_of(data.get("fleet"), "fleet") if kind else data, entries_in(data, "designs"))
    refuse_all(reader.refusals)
    for notice in dict.fromkeys(reader.notices):
        notify(notice)
    return fleet


def _check_ruleset(entry: Entry) -> None:
    if (ruleset := text_in(entry, "ruleset", "fb")) != "fb":
        edition = _RULESETS.get(ruleset, quoted(ruleset))
        raise IllegalError(f"it is built by Fleet Manager's {edition} rules; only its Fleet Book ships are read")


class _Reader:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.notices: list[str] = []
        self.refusals: list[tuple[str, Counter[str]]] = []
        self._built: dict[int, tuple[Design, Fitted]] = {}

    def fleet(self, fleet: Entry, designs: list[Entry]) -> Fleet:
        _check_ruleset(fleet)
        own, ships = {text_in(each, "id"): each for each in designs}, []
        for number, ship in enumerate(entries_in(fleet, "ships", MAX_FLEET), 1):
            with at(f"ship {number}"):
                name, id, status = text_in(ship, "name"), text_in(ship, "design_id"), text_in(ship, "status")
                if status in ("hulk", "destroyed"):
                    self.notices.append(f"left out {name or f'ship {number}'}, as its status is {status}")
                    continue
                if any(entry_of(ship.get("damage") or {}, "damage").values()):
                    self.notices.append("Fleet Manager's damage is not read: every ship starts whole")
                load = None if ship.get("loadout") is None else entry_of(ship["loadout"], "loadout")
                design = self.design(own[id], load) if id in own else self._published(id, load)
                ships.append(FleetShip(design, name))
        if any(entry_of(fleet.get("options") or {}, "options").values()):
            self.notices.append("the fleet's optional rules are not read; choose options here")
        return Fleet(tuple(ships), text_in(fleet, "name"))

    def design(self, data: Entry, load: Entry | None) -> Design:
        """A ship's own loadout takes the place of its design's."""
        if id(data) not in self._built:
            self._built[id(data)] = self._build(data)
        usual = entry_of(data.get("default_loadout") or {}, "default_loadout")
        return self._loaded(*self._built[id(data)], usual if load is None else load)

    def _published(self, id: str, load: Entry | None) -> Design:
        """An export only names these, as in "fb:fb1:fse-roma"."""
        if not (design := id.startswith("fb:") and design_named(id.rpartition(":")[2])):
            refuse_unplayed(id)
            raise MalformedError(
                f"its design {quoted(id)} is neither in the file nor in the catalogue; "
                "in Fleet Manager, make a variant of that design for the ship, and export the fleet again"
            )
        if load is None:
            return design
        # The file lacks the design, so its ids, "s1" and on, are taken in the order of the sheet.
        ids = {}
        for kind, section, key in _LOADS:
            named = sorted({text_in(each, key) for each in entries_in(load, section)}, key=lambda id: (len(id), id))
            if 0 < len(named) < design.count(kind):
                self.notices.append(f"the loadout of a {design.name} was given to the first of its {key}s")
            ids[kind] = iter(named)
        return self._loaded(design, [(next(ids.get(each.kind, iter(())), ""), each) for each in design.systems], load)

    def _build(self, data: Entry) -> tuple[Design, Fitted]:
        _check_ruleset(data)
        name, lacking = text_in(data, "name", "Unnamed"), Counter[str]()
        self.refusals.append((name, lacking))
        refuse_unplayed(race := text_in(data, "race", "human"))
        if data.get("stealth_hull"):
            lacking["a stealth hull"] = 1
        systems, fitted = entries_in(data, "systems"), Fitted()
        feeds = [set(map(str, list_in(each, "feeds"))) for each in systems if each.get("type") == "sm_magazine"]
        for number, system in enumerate(systems, 1):
            with at(f"system {number} of {name}"):
                fitted += [(text_in(system, "uid"), each) for each in self._fittings(system, feeds, lacking)]
        streamlining = choice("streamlining", text_in(data, "streamlining", "none"), ("none", "partial", "full"))
        fitted += [("", Fitting(f"{streamlining}_streamlining"))] * (streamlining != "none")
        layers = [Layer(whole("each of armour_layers", boxes, 0, MAX_MASS)) for boxes in list_in(data, "armour_layers")]
        tech: Any = choice("race", race, ("human", "kravak", "phalon"))
        design = Design(
            name=name,
            type=text_in(data, "type_label"),
            faction=text_in(data, "faction") if text_in(data, "faction").isalpha() else "",
            tech=tech,
            merchant=data.get("hull_kind") == "merchant",
            mass=whole_in(data, "tmf", 1, MAX_MASS),
            hull=whole_in(data, "hull_boxes", 1, MAX_MASS),
            hull_rows=whole_in(data, "hull_rows", 3, 6, 4),
            armour=whole_in(data, "armour", 0, MAX_MASS, 0),
            layers=tuple(layers) if any(layer.boxes for layer in layers) else (),
            thrust=whole_in(data, "thrust", 0, 20, 0),
            ftl=switch_in(data, "ftl"),
            screens=sum(whole_in(each, "level", 1, 20, 1) for each in systems if each["type"] == "screen"),
            fire_controls=sum(each["type"] == "fire_control" for each in systems),
            systems=tuple(fitting for _, fitting in fitted),
        )
        printed = whole_in(entry_of(data.get("source") or {}, "source"), "npv_book", 0, 10**7, 0)
        if printed not in (0, points := known_cost(design, self.kinds).points):
            self.notices.append(f"{name} is printed as {printed} points, and is {points} here")
        return design, fitted

    def _fittings(self, system: Entry, feeds: list[set[str]], lacking: Counter[str]) -> list[Fitting]:
        if not (sort := text_in(system, "type")):
            raise MalformedError("type is missing")
        self.notices += [_ASSUMED[sort]] if sort in _ASSUMED else []
        if sort in ("screen", "fire_control", "age_penalty"):
            return []
        name = _KINDS.get(sort, "")
        if sort == "hold":
            name = _HOLDS[choice("kind", text_in(system, "kind", "cargo"), tuple(_HOLDS))]
        elif sort == "sm_rack" and choice("load", text_in(system, "load", "std"), ("std", "er")) == "er":
            name = "extended_range_rack"
        elif sort == "graser" and switch_in(system, "no_reroll"):
            name = "heavy_graser"
        if not (kind := self.kinds.get(name)):
            lacking[_FAN_WEAPONS.get(sort, sort)] += 1
            return []
        rating = whole_in(system, "class", 1, 9, 1) if kind.classes else 0
        counts = [count for each, count, _ in kind.mounts if each == rating]
        arcs = clockwise(parse_arc(str(each)) for each in list_in(system, "arcs", 6)) if kind.mounts else ()
        # It lets a launcher have any arcs, all at one mass.
        if counts and len(arcs) not in counts and (not arcs or kind.launches != "none"):
            given, arcs = " ".join(arcs) or "none", facing(arcs, counts[0])
            self.notices.append(f"each {kind.label} whose arcs are {given} was given {' '.join(arcs)}")
        fitting = Fitting(name, rating, arcs, whole_in(system, _SIZES[sort], 1, MAX_MASS) if sort in _SIZES else 0)
        if sort == "sm_launcher":
            fitting = replace(fitting, magazine=_feed(text_in(system, "uid"), feeds))
        return [fitting] * (whole_in(system, "bays", 1, MAX_BAYS, 1) if sort == "hangar" else 1)

    def _loaded(self, design: Design, fitted: Fitted, load: Entry) -> Design:
        """Bays hold just what the loadout lists, as they do there."""
        waiting: dict[tuple[str, str], list[Entry]] = {}
        for kind, section, key in _LOADS:
            for each in entries_in(load, section):
                waiting.setdefault((kind, text_in(each, key)), []).append(each)
        systems = []
        for id, fitting in fitted:
            given = entries.pop(0) if (entries := waiting.get((fitting.kind, id))) else {}
            if fitting.kind == "fighter_bay":
                fitting = replace(fitting, fighters=fighter_type(text_in(given, "type", "empty")))
                self.notices += [] if fitting.fighters else [f"{design.name} has a bay with no fighters"]
            elif fitting.kind == "pulser":
                self.notices += [] if given else ["a pulser that is not set was read as a pulser M"]
                fitting = replace(fitting, kind=PULSER_KINDS[choice("mode", given.get("mode", "M"), ("L", "M", "C"))])
            elif fitting.kind == "magazine":
                salvos = [choice("salvos", each, ("std", "er")) for each in list_in(given, "salvos")]
                fitting = replace(fitting, extended=salvos.count("er"))
                if salvos.count("std") != fitting.standard:
                    self.notices.append(f"what room is left in {design.name}'s magazine is filled with standard salvos")
            systems.append(fitting)
        if stray := next((key for key, entries in waiting.items() if entries), None):
            what = f"{stray[0].replace('_', ' ')} {quoted(stray[1])}"
            raise IllegalError(f"{design.name}'s loadout has more for the {what} than the design has room for")
        return replace(design, systems=tuple(systems))


def _feed(launcher: str, feeds: list[set[str]]) -> int:
    """SM-1. `feeds` has the launchers of each magazine."""
    feeding = [number for number, fed in enumerate(feeds, 1) if launcher in fed]
    if len(feeds) > 1 and len(feeding) != 1:
        raise AmbiguousError("the launcher must be fed by one of the magazines (SM-1)")
    return feeding[0] if feeding else 1
