"""A ship's specification as the Fleet Books print it, and as players post their own. It never has the ship's sheet."""

import re
from dataclasses import replace
from typing import Any

from prizecrew.errors import IllegalError, MalformedError, followed, quoted, unknown, whole
from prizecrew.formats.ftlibship.terms import looks_phalon
from prizecrew.formats.notices import Notify
from prizecrew.fullthrust.designs.assumed_arcs import with_arcs
from prizecrew.fullthrust.designs.design import MAX_SYSTEMS, Design, Fitting, Layer, as_name
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.notation import fighter_type, kind_named, plain, with_details
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES
from prizecrew.fullthrust.designs.unplayed import refuse_unplayed

MAX_BLOCK = 5000

_TELLING = re.compile(
    r"^[^\w\n]{0,9}(class name|displacement|hull type|hull integrity|armament|defen[cs]es|drive systems?)[* ]{0,3}:",
    re.IGNORECASE | re.MULTILINE,
)
_LABEL = re.compile(r"([^\W\d][^\d:,;()\[\]]{0,30}?) ?: ?(.*)")
_TITLE = re.compile(r"(?P<name>.+?)[ -]class(?: (?P<type>[^\d:]+?))?(?: (?P<rest>tmf\b.*))?", re.IGNORECASE)
_NAMES = {"classname": "name", "class": "name", "name": "name", "classification": "type", "type": "type"}
# These only head what follows them. Any other label is part of it, as in "Thrust: 4".
_HEADING = re.compile("displacement|hulltype|crew|armament|weapons|defen[cs]es|sensor(s|suite)|(drive|other)systems?")
_REMARK = re.compile("notes?|history|description|servicedetails|procurementcost|builders?|designer|source|navy")
_ASIDE = re.compile(r"\([^()]*[?!]\)")

_N = r"(?P<n>[0-9]{1,6})(?![0-9])"
_LAYERS = r"(?P<layers>[0-9]{1,4}(?:/[0-9]{1,4})*)(?![0-9/])"
_HOLDS = r"(?:cargo|passenger|troop|science)(?P<either>/passenger)? (?:space|holds?)"
_FIGHTERS = r"(?P<type>[a-z'-]+ )?(?:fighters|(?P<interceptors>interceptors))"
# Tried in order at each place in the text, before the names of systems. Those with no name say nothing that we keep.
_PHRASES = [
    (key, re.compile(rf"(?:{pattern})(?![a-z])"))
    for key, pattern in (
        ("tonnes", r"(?P<n>[0-9]{1,3},?[0-9]{3}|[0-9]{1,7}) ?(?:tonnes|tons)"),
        ("mass", rf"(?:mass(?: factor)?|tmf) {_N}"),
        ("points", rf"(?:npv|points(?: value)?) {_N}"),
        ("hull_rows", rf"{_N}[ -](?:hull )?rows?"),
        ("hull", rf"hull(?: integrity| boxes)? {_N}"),
        ("crew", rf"crew factors? {_N}"),
        ("layers", rf"(?:grade )?{_LAYERS} (?:hull )?(?:armou?r|shell)"),
        ("layers", rf"(?:hull )?(?:armou?r|shell)(?: grade)? {_LAYERS}"),
        ("screens", rf"level[ -]?{_N} (?P<advanced>advanced )?screens?"),
        ("screens", rf"(?P<advanced>advanced )?screens? level[ -]?{_N}"),
        ("fire_controls", rf"(?:{_N} ?x? )?(?:fire[ -]?controls?(?: systems?)?|firecons?)"),
        ("thrust", rf"(?:(?:main )?drive rating|thrust(?: rating)?) {_N}(?P<kravak>a)?"),
        ("no ftl", r"no ftl(?: drives?)?"),
        ("ftl", r"ftl(?: \(jump\))?(?: drives?| capable)?"),
        ("salvos", rf"magazine(?: capacity)? {_N} (?:standard )?salvoe?s?(?: loads)?"),
        ("magazine", rf"magazine(?: capacity)? {_N}(?: mass)?"),
        ("bays", rf"(?:(?:hangar|fighter) bays )?{_N} ?x? (?:fighter |hangar )*(?:bays?|hangars?)"),
        ("bays", rf"(?:hangar|fighter) bays {_N}"),
        ("fighters", rf"(?:holding|for|with) {_N} {_FIGHTERS}"),
        ("hold", rf"(?P<kind>{_HOLDS}|(?:small craft|tender|boat) bay|tug ftl) {_N}(?: mass)?"),
        ("", r"[0-9]{1,5} (?:officers?|ratings?)|cpv [0-9]+|standard sensors|(?:hangar bays )?none|and|plus"),
        ("", r"fragile|weak|average|strong|super|technical specifications?"),
    )
]
_SYSTEM = re.compile(r"(?:(?P<count>[0-9]{1,3})(?: ?[x\u00d7] ?| ))?(?:class[ -]?(?P<rating>[0-9])(?![0-9]) ?)?")
_WORD = re.compile(r" ?[^\W\d][\w'-]*")
_MOUNT = re.compile(r"(?: ?(?:batter(?:y|ies)|systems?|launchers?|tubes?|mounts?)\b)?(?: ?\((?P<arcs>[^()]*)\))?")
_SPELLINGS = {"areadefencefirecontrol": "ADFC", "areadefensefirecontrol": "ADFC"}
_LONGEST_NAME = 5
_NEEDED = {"mass": "MASS Factor", "hull": "Hull Integrity", "thrust": "Main Drive Rating"}
_USUAL = {"fire_controls": "fire control", "ftl": "FTL drive", "layers": "armour", "screens": "screens"}


def recognises(text: str) -> bool:
    return len({label.casefold() for label in _TELLING.findall(text)}) > 1


def read_block(text: str, kinds: Kinds, notify: Notify) -> Design:
    whole("the length of a stat block", len(text), 0, MAX_BLOCK)
    block = _Block(kinds)
    for number, label, words in _sections(text):
        with at(f"line {number}"):
            block.read(label, words)
    design = block.design()
    for notice in dict.fromkeys(block.notices):
        notify(notice)
    return design


def _sections(text: str) -> list[tuple[int, str, str]]:
    """Each label, with its line's number and all the words up to the next. Lines above the first stand alone."""
    sections: list[tuple[int, str, str]] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(re.sub(r"\[/?[biu]\]|[*_]|^[\s>#\u2022=-]+", " ", raw, flags=re.IGNORECASE).split())
        if found := _LABEL.fullmatch(line):
            sections.append((number, found[1], found[2]))
        elif line and sections and sections[-1][1] and not (sections[-1][2] and plain(sections[-1][1]) in _NAMES):
            sections[-1] = (*sections[-1][:2], f"{sections[-1][2]} {line}".strip())
        elif line:
            sections.append((number, "", line))
    return sections


class _Block:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.notices: list[str] = []
        self.figures: dict[str, Any] = {}
        self.systems: list[Fitting] = []
        # The classes in "2 x class 1, 1 x class 2 batteries", until a name comes.
        self.waiting: list[tuple[int, int, str]] = []

    def read(self, label: str, words: str) -> None:
        for aside in _ASIDE.findall(words):
            refuse_unplayed(aside)
            self.notices.append(f"passed over as a remark: {quoted(aside)}")
        key, words = plain(label), _ASIDE.sub("", words)
        if key in _NAMES:
            self._set(_NAMES[key], as_name(words))
        elif _REMARK.fullmatch(key):
            self.notices.append(f"passed over all that is under {quoted(label)}")
        elif title := not re.search(r"(?i)class[ -]?[0-9]", words) and _TITLE.fullmatch(f"{label} {words}".strip()):
            self.figures |= {"title": as_name(title["name"]), "title type": as_name(title["type"] or "")}
            self._scan(title["rest"] or "")
        else:
            self._scan(words if _HEADING.fullmatch(key) else f"{label} {words}")

    def _set(self, key: str, value: object) -> None:
        if self.figures.setdefault(key, value) != value:
            raise MalformedError(f"the {key.replace('_', ' ')} is given twice; give one ship's block at a time")

    def _scan(self, words: str) -> None:
        text = " ".join(words.casefold().replace(":", " ").replace("\u2019", "'").split())
        while text := text.lstrip(" ,;.&+[]()"):
            for key, pattern in _PHRASES:
                if found := pattern.match(text):
                    self._phrase(key, found.groupdict())
                    text = text[found.end() :]
                    break
            else:
                text = self._system(text)
        self._fit(self.kinds["beam"])

    def _phrase(self, key: str, found: dict[str, Any]) -> None:
        number = int((found.get("n") or "1").replace(",", ""))
        if key in ("ftl", "no ftl"):
            self._set("ftl", key == "ftl")
        elif key in ("salvos", "magazine"):
            self._add(Fitting("magazine", size=number * (2 if key == "salvos" else 1)))
            self.notices += [f"took the magazine's {number} for its mass"] if key == "magazine" else []
        elif key == "layers":
            self._set(key, layers := tuple(Layer(int(boxes)) for boxes in found["layers"].split("/")))
            self.notices += ["took the first layer of armour for the innermost"] if len(layers) > 1 else []
        elif key == "bays":
            self._add(Fitting("fighter_bay", fighters="standard"), number)
        elif key == "fighters":
            bays = [index for index, each in enumerate(self.systems) if each.kind == "fighter_bay"]
            if number != 6 * len(bays):
                raise IllegalError(f"a bay holds 6 fighters, so {len(bays)} cannot hold {number} (FTR-1)")
            load = fighter_type(found["interceptors"] or found["type"] or "standard")
            for index in bays:
                self.systems[index] = replace(self.systems[index], fighters=load)
        elif key == "hold":
            name = re.sub("holds?$", "space", found["kind"].replace("/passenger", ""))
            self._add(Fitting(kind_named(name, self.kinds), size=number))
            self.notices += ["took the cargo or passenger space for cargo"] if found["either"] else []
        elif key:
            self._set(key, number)
            self.figures |= {"advanced_screens": True} if found.get("advanced") else {}
            self.figures |= {"tech": "kravak"} if found.get("kravak") else {}

    def _system(self, text: str) -> str:
        """Gives the text that is left. The longest name wins."""
        start = _SYSTEM.match(text)
        assert start  # Every part of it is optional.
        ends = [start.end()]
        while len(ends) <= _LONGEST_NAME and (word := _WORD.match(text, ends[-1])):
            ends.append(word.end())
        named = ((end, self._kind(text[ends[0] : end])) for end in reversed(ends[1:]))
        end, kind = next((each for each in named if each[1]), (ends[0], None))
        mount = _MOUNT.match(text, end)
        assert mount
        if not (kind or start["rating"]):
            item = re.split("[,;]", text[end:])[0].strip() or text
            refuse_unplayed(item)
            error = unknown("system or figure", item, (kind.label for kind in self.kinds.values()))
            raise followed(error, "If it is a remark, take it out")
        if kind and kind.name in BUILT_IN_NAMES:
            raise MalformedError(f"cannot read {quoted(text)}; write it like 'Level 1 Screens' or 'Grade 4 Armour'")
        if kind and not kind.classes:
            self._fit(self.kinds["beam"])
        self.waiting.append((int(start["count"] or 1), int(start["rating"] or 0), mount["arcs"] or ""))
        if kind or "batter" in mount[0]:
            self._fit(kind or self.kinds["beam"])
        return text[mount.end() :]

    def _kind(self, words: str) -> SystemKind | None:
        return self.kinds.get(kind_named(_SPELLINGS.get(plain(words).removesuffix("s"), words), self.kinds))

    def _fit(self, kind: SystemKind) -> None:
        if len(self.waiting) > 1 and kind.name != "beam":
            classes = " and ".join(str(rating) for _, rating, _ in self.waiting[:-1])
            self.notices.append(f"took class {classes}, which had no name, for the {kind.label} that follows")
        for count, rating, arcs in self.waiting:
            if bool(rating) != bool(kind.classes) or kind.size_percent:
                needs = "a size" if kind.size_percent else "no class" if rating else "a class"
                raise MalformedError(f"the {kind.label} needs {needs}")
            fitting = Fitting(kind.name, rating, fighters="standard" if kind.name == "fighter_bay" else "")
            self._add(with_details(fitting, kind, arcs, f"{kind.label} ({arcs})"), count)
        self.waiting = []

    def _add(self, fitting: Fitting, count: int = 1) -> None:
        whole("the number of systems", len(self.systems) + count, 0, MAX_SYSTEMS)
        self.systems += [fitting] * count

    def design(self) -> Design:
        given = self.figures
        title, about, tonnes = given.pop("title", ""), given.pop("title type", ""), given.pop("tonnes", 0)
        crew, points = given.pop("crew", 0), given.pop("points", 0)
        if tonnes and (given.setdefault("mass", max(1, round(tonnes / 100))) * 100 != tonnes):
            self.notices.append(f"passed over {tonnes:,} tonnes: its mass is {given['mass']}, at 100 tonnes each")
        if missing := [words for key, words in _NEEDED.items() if key not in given]:
            raise MalformedError(f"a stat block needs its {' and its '.join(missing)}")
        absent = [words for key, words in _USUAL.items() if key not in given]
        self.notices += [f"left out of the block, so the ship has none: {', '.join(absent)}"] if absent else []
        given |= {"name": given.get("name") or title or "Unnamed", "type": given.get("type") or about}
        given.setdefault("ftl", False)
        design = Design(**given, systems=tuple(self.systems))
        if design.tech == "human" and looks_phalon(design):
            design = replace(design, tech="phalon")
        if crew not in (0, design.crew) and (merchant := replace(design, merchant=True)).crew == crew:
            design = merchant
            self.notices.append(f"took it for a merchant, as its crew factor is {crew}")
        elif crew not in (0, design.crew):
            self.notices.append(f"passed over the crew factor of {crew}: CREW-1 gives it {design.crew}")
        design = with_arcs(design, self.kinds, self.notices.append)
        if points not in (0, price := known_cost(design, self.kinds).points):
            self.notices.append(f"{design.name} is {points} points in its block, and {price} as read")
        return design
