"""Designs as plain text: a line each in a list, or one in full."""

from collections.abc import Iterable, Sequence

from prizecrew.fullthrust.designs.construction import Cost
from prizecrew.fullthrust.designs.design import Design, runs
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import inert
from prizecrew.fullthrust.designs.listing import slashed
from prizecrew.fullthrust.designs.notation import write_fittings
from prizecrew.views import figures

Row = Sequence[str | int]


def columns(rows: Sequence[Row]) -> list[str]:
    """Lines with text to the left and any column that holds numbers to the right."""
    align = "".join(">" if int in map(type, cells) else "<" for cells in zip(*rows, strict=True))
    return figures.columns([list(map(str, row)) for row in rows], align)


def class_table(groups: Iterable[tuple[str, list[tuple[Design, Cost]]]]) -> str:
    """Headed groups whose columns line up from one to the next."""
    groups = list(groups)
    header = ("class", "type", "mass", "hull", "armour", "thrust", "screen", "points", "fighters")
    rows = [_class_row(design, price) for _, priced in groups for design, price in priced]
    top, *lines = columns([header, *rows])
    left = iter(lines)
    return "\n\n".join(
        "\n".join([heading, f"  {top}", *(f"  {next(left)}" for _ in priced)]) for heading, priced in groups
    )


def _class_row(design: Design, price: Cost) -> Row:
    fighters = f"+{price.fighter_points}" if price.fighter_points else ""
    numbers = (design.mass, design.hull, design.armour or "", design.thrust, design.screens or "", price.points)
    return (design.name, design.type, *numbers, fighters)


def title(design: Design) -> str:
    about = " ".join(filter(None, (design.faction, design.type)))
    return f"{design.name}, {about}" if about else design.name


def armour_words(design: Design) -> str:
    said = [str(design.armour or "none")]
    if len(design.shell) > 1:
        said.append(f"in layers of {slashed(layer.boxes for layer in design.shell)} from the inside")
    if any(regenerative := [layer.regenerative for layer in design.shell]):
        said.append(f"of which {slashed(regenerative)} regenerative")
    return ", ".join(said)


def describe(design: Design, price: Cost, kinds: Kinds) -> str:
    fighters = f", and {price.fighter_points} for its fighters" if price.fighter_points else ""
    advanced = " (advanced)" if design.tech == "kravak" else ""
    drive = f"thrust {design.thrust}{advanced}, {'FTL' if design.ftl else 'no FTL'}"
    stars = ", ".join(map(str, design.crew_stars))
    screen = f"level {min(design.screens, 2)}{' (advanced)' if design.advanced_screens else ''}"
    spares = f", and {design.screens - 2} spare" if design.screens > 2 else ""
    systems = write_fittings(design.systems, kinds) or ["none"]
    rows = [
        ("mass", str(design.mass)),
        ("points", f"{price.points}{fighters} (CPV {price.cpv})"),
        ("hull", f"{design.hull}, in rows of {slashed(design.rows)}"),
        ("armour", armour_words(design)),
        ("crew", f"{design.crew}, in hull {'box' if design.crew == 1 else 'boxes'} {stars}"),
        ("drives", drive),
        ("screen", screen + spares if design.screens else "none"),
        ("fire controls", str(design.fire_controls or "none")),
        *(("" if place else "systems", line) for place, line in enumerate(systems)),
        *([("no effect in play", ", ".join(idle))] if (idle := inert(design, kinds)) else []),
        *([("source", design.source)] if design.source else []),
    ]
    return "\n".join([title(design), *(f"  {line}" for line in columns(rows))])


def bill(price: Cost) -> list[str]:
    """Part by part, with like parts on one line."""
    rows: list[Row] = [("part", "mass", "points", "CPV")]
    for part, count in runs(price.parts):
        label = f"{count} x {part.label}" if count > 1 else part.label
        rows.append((label, count * part.mass or "", count * part.points, count * part.cpv))
    rows.append(("total", price.mass, price.points, price.cpv))
    if price.fighter_points:
        rows.append(("with fighters", "", price.fleet_points, price.fleet_cpv))
    return columns(rows)
