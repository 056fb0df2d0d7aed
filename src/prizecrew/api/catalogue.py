"""The catalogue, to list or to look at."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from prizecrew.api import lookup
from prizecrew.errors import InputError
from prizecrew.fullthrust.designs.catalogue import FACTIONS, OURS, catalogue, factions_in, find_faction, our_designs
from prizecrew.fullthrust.designs.construction import Cost
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import inert, known_cost
from prizecrew.fullthrust.designs.notation import plain, write_fittings
from prizecrew.fullthrust.designs.record import KEYS
from prizecrew.fullthrust.options import Options
from prizecrew.views.designs import class_table, describe

CREDIT = (
    "Fleet Book designs are by Jon Tuffley and Ground Zero Games; ORC, Ravager and six Phalon designs are fan work\n"
    "from the Star Ranger site (fullthrust.star-ranger.com). Prize Crew is unofficial."
)


@dataclass(frozen=True)
class Ships:
    """Designs by where they come from: the books, Prize Crew itself, or the user."""

    published: tuple[Design, ...]
    ours: tuple[Design, ...]
    yours: tuple[Design, ...]
    options: Options
    in_full: bool

    def to_json(self) -> dict[str, Any]:
        groups = {"published": self.published, "ours": self.ours, "yours": self.yours}
        listed = {key: [design_json(each, self.options.kinds) for each in group] for key, group in groups.items()}
        return listed | {"credit": " ".join(CREDIT.split()), "options": self.options.changes()}

    def __str__(self) -> str:
        notes = [f"Options: {self.options}"] if self.options.changes() else []
        notes += [CREDIT] if self.published else []
        if self.in_full:
            designs = self.published + self.ours + self.yours
            return "\n\n".join([*(describe(*each, self.options.kinds) for each in self._priced(designs)), *notes])
        by_faction = groupby(self.published, lambda design: design.faction)
        groups = [(f"{code}: {FACTIONS[code]}", self._priced(tuple(designs))) for code, designs in by_faction]
        if self.ours:
            groups.append(("Ours: Prize Crew's own designs, not published", self._priced(self.ours)))
        return "\n\n".join([class_table(groups), *notes])

    __repr__ = __str__

    def _priced(self, designs: tuple[Design, ...]) -> list[tuple[Design, Cost]]:
        return [(design, known_cost(design, self.options.kinds)) for design in designs]


def ships(*names: lookup.FleetLike, faction: str | None = None, options: lookup.OptionsLike = None) -> Ships:
    """List the catalogue or one faction of it ("ours" for Prize Crew's own), or show the ships named in full."""
    rules = lookup.rules(options)
    designs = [design for name in names for design in lookup.fleet(name, rules, check=False).designs]
    designs = list(dict.fromkeys(designs)) or catalogue() + our_designs()
    published, ours = set(catalogue()), set(our_designs())
    if faction is not None:
        code = OURS if plain(faction) == OURS else find_faction(faction)
        designs = [design for design in designs if design.faction == code or (code == OURS and design in ours)]
        if not designs:
            raise InputError(f"none of those ships is of the faction {code}")
    return Ships(
        published=tuple(design for design in designs if design in published),
        ours=tuple(design for design in designs if design in ours),
        yours=tuple(design for design in designs if design not in published and design not in ours),
        options=rules,
        in_full=bool(names),
    )


def is_faction(name: str) -> bool:
    return name.casefold() == OURS or ("," not in name and bool(factions_in(name)))


def design_json(design: Design, kinds: Kinds) -> dict[str, Any]:
    price = known_cost(design, kinds)
    return {key: getattr(design, key) for key in KEYS if key != "regenerative_armour"} | {
        "layers": [layer._asdict() for layer in design.shell],
        "systems": write_fittings(design.systems, kinds),
        "no_effect": inert(design, kinds),
        "points": price.points,
        "fighter_points": price.fighter_points,
        "cpv": price.cpv,
        "hull_rows": list(design.rows),
        "crew_factors": design.crew,
    }
