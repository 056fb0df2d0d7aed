"""A ship search's result."""

from collections.abc import Iterator
from typing import Any

from prizecrew.fullthrust.designs.design import Design, Fitting, Fleet
from prizecrew.fullthrust.designs.notation import fitting_name, write_fittings
from prizecrew.lab.designing.arena import EVEN, Arena, points_of
from prizecrew.lab.designing.search import Finalist, Findings
from prizecrew.lab.designing.wants import Item, Wants
from prizecrew.views.designs import armour_words
from prizecrew.views.inert import inert_warnings
from prizecrew.views.lab.charts import Chart, Dot, Dots, Picture
from prizecrew.views.lab.playtest import fleets_of, further_groups, warnings_of
from prizecrew.views.lab.summary import SCORE, ResultTable, Summary, run_line, shown
from prizecrew.views.lab.wording import Wording
from prizecrew.views.results import how_to_win
from prizecrew.views.words import count, series

ROUT = 0.97
CAVEAT = (
    "A design is fitted to this enemy and these captains, and may live off a habit of theirs. "
    "Playtest it with other captains before you trust it."
)


def summary(result: Findings, wording: Wording) -> Summary:
    arena, best = result.arena, result.designs[0]
    engagement, captains = arena.enemies[0].engagement, arena.enemies[0].captain_names
    terms = [
        f"Asked for: {series(_asked(result.wants))}.",
        f"Captains: {captains[arena.side]} for the design, and {captains[1 - arena.side]} for the enemy.",
        wording.rules(engagement.scenario, engagement.rules),
        how_to_win(engagement),
        f"{count(result.tried, 'design')} were drawn up and raced. Each score is from "
        f"{count(best.totals.battles, 'fresh battle')} that had no part in choosing them. {SCORE}",
        CAVEAT,
        run_line(result.run, result.battles),
    ]
    tables = [_scores(result), *(_specification(each, result.wants) for each in result.designs)]
    findings = [_fielding(result), *_remarks(result)]
    return Summary(
        f"Ships of {result.wants.points:,} points", verdict(result), tables, terms, findings, _warnings(result)
    )


def verdict(result: Findings) -> str:
    best = result.designs[0]
    found = f"The best design {'so far' if result.run.interrupted else 'found'} scores {shown(best.score, '.1%')}"
    if not result.catalogue:
        return f"{found}. The catalogue has no warship so cheap."
    stock = result.catalogue[0]
    return f"{found}, and the catalogue's best, the {stock.design.name}, {shown(stock.score, '.1%')}."


def _enemies(arena: Arena) -> list[str]:
    return [fleets_of(each)[1 - arena.side] for each in arena.enemies]


def _fielding(result: Findings) -> str:
    """What fleet a design fights in, and how the points came to be even."""
    arena, kinds, best = result.arena, result.wants.kinds, result.designs[0]
    engagement = arena.enemies[0].engagement
    ours = "alone" if len(best.fleet) == 1 else f"as {count(arena.copies, 'ship')}"
    ours += f" beside {Fleet(arena.consorts)}" if arena.consorts else ""
    if role := engagement.scenario.sides[arena.side].name:
        ours += f", for the side {role}"
    theirs = series(_enemies(arena))
    if arena.redrawn:
        theirs = f"a new fleet for each battle, from {theirs}" + (" in turn" if len(arena.enemies) > 1 else "")
    else:
        theirs += f" ({points_of(engagement.fleets[1 - arena.side].ships, kinds):,} points)"
    told = f"Each design fights {ours} ({points_of(best.fleet.ships, kinds):,} points), against {theirs}."
    if arena.reinforcements:
        told += f" To even the points, the enemy was given {Fleet(arena.reinforcements)}."
    if arena.replaces:
        told += f" It takes the place of the scenario's {Fleet(arena.replaces)} ({arena.even_at:,} points)."
    return " ".join([told, *further_groups(engagement.scenario)])


def _remarks(result: Findings) -> Iterator[str]:
    best, *others = result.designs
    if level := [each.design.name for each in others if each.score.high >= best.score.low]:
        yield f"These battles do not clearly put {best.design.name} above {series(level)}."
    if best.score.low > ROUT:
        yield "The best wins nearly every battle, so its score cannot show how good it is. A harder enemy would."
    if len(result.designs) < result.asked_for:
        yield f"Only {count(len(result.designs), 'unlike armament')} turned up, of the {result.asked_for} asked for."
    if result.catalogue and result.catalogue[0].score.value >= best.score.value:
        free = "" if result.wants.met_by(result.catalogue[0].design) else ", which is not held to what you asked"
        yield f"Nothing that was found outscores the {result.catalogue[0].design.name}{free}."


def _warnings(result: Findings) -> list[str]:
    arena, kinds = result.arena, result.wants.kinds
    warnings = warnings_of(*arena.enemies) + inert_warnings([result.designs[0].fleet], kinds)
    if abs(arena.surplus) > EVEN * arena.even_at:
        side = "too many" if arena.surplus > 0 else "too few"
        warnings.append(f"The points are not even: the design's side has {abs(arena.surplus):,} {side}.")
    return warnings


def _asked(wants: Wants) -> Iterator[str]:
    def name(item: Item) -> str:
        return fitting_name(Fitting(item.kind, item.rating), wants.kinds) + " of any setting" * bool(item.also)

    yield f"at most {wants.points:,} points with any fighters"
    yield f"{wants.style.navy} style" if wants.style.navy else f"{wants.people} tech"
    yield from [f"{wants.build.hull_rows} hull rows"] * bool(wants.build.hull_rows)
    yield from [f"{count(wants.build.layers, 'layer')} of armour"] * bool(wants.build.layers)
    yield from ["regenerative armour"] * wants.build.regenerative
    limits = wants.limits(1)
    yield f"thrust {limits['thrust'][0]} or more"
    yield from ["FTL"] * limits["ftl"][0]
    for item in wants.needs:
        if item.kind != "ftl" and (item.least > 1 or not item.share):
            yield f"at least {item.least} x {name(item)}"
        if item.share:
            yield f"{name(item)} as at least {item.share:.0%} of the weapons' mass"
    yield from (f"no {'armour' if item.kind == 'armour' else name(item)}" for item in wants.without)


def _label(result: Findings, finalist: Finalist) -> str:
    return finalist.design.name + ("" if finalist in result.designs else " (catalogue)")


def _scores(result: Findings) -> ResultTable:
    rows = [
        [_label(result, each), f"{each.entry.copies} x {each.points:,}", shown(each.score, ".1%")]
        for each in result.designs + result.catalogue
    ]
    return ResultTable("Scores", ("Points", "Score"), rows, charted=True)


def _specification(finalist: Finalist, wants: Wants) -> ResultTable:
    design = finalist.design
    systems = write_fittings(design.systems, wants.kinds)
    rows = [
        ["Mass", str(design.mass)],
        ["Hull", f"{design.hull}" + f", in {design.hull_rows} rows" * (design.hull_rows != Design.hull_rows)],
        ["Armour", armour_words(design)],
        ["Thrust", f"{design.thrust}, {'with' if design.ftl else 'no'} FTL"],
        ["Screens", f"{design.screens}{' (advanced)' * design.advanced_screens}" if design.screens else "none"],
        ["Fire controls", str(design.fire_controls)],
        *(["" if place else "Systems", line] for place, line in enumerate(systems)),
    ]
    return ResultTable(design.name, [f"{finalist.points:,} points"], rows)


def charts(result: Findings) -> list[Chart]:
    from prizecrew.views.sheets import ship_svg

    dots = [Dot(each.design.name, each.score) for each in result.designs]
    dots += [Dot(f"{each.entry.copies} x {_label(result, each)}", each.score, None) for each in result.catalogue]
    best, rules = result.designs[0].design, result.arena.enemies[0].engagement.rules
    return [
        Dots("Scores in fresh battles", {"": dots}, ".1%", mark=0.5, ends=(0, 1), note=SCORE),
        Picture(f"{best.name}'s sheet", ship_svg(best, options=rules), ""),
    ]


def to_json(result: Findings) -> dict[str, Any]:
    arena, wants = result.arena, result.wants
    engagement = arena.enemies[0].engagement

    def finalist(each: Finalist) -> dict[str, Any]:
        return {
            "name": each.design.name,
            "score": each.score.value,
            "interval": each.score.interval,
            "battles": each.totals.battles,
            "points": each.points,
            "copies": each.entry.copies,
            "fleet": str(each.fleet),
            "fleet_points": points_of(each.fleet.ships, wants.kinds),
        }

    return {
        "verdict": verdict(result),
        "warnings": _warnings(result),
        "designs": list(map(finalist, result.designs)),
        "catalogue": list(map(finalist, result.catalogue)),
        "points": wants.points,
        "asked": list(_asked(wants)),
        "fielding": _fielding(result),
        "against": _enemies(arena),
        "redrawn": arena.redrawn,
        "side": arena.side + 1,
        "captains": arena.enemies[0].captain_names,
        "scenario": engagement.scenario.name,
        "options": engagement.rules.changes(),
        "tried": result.tried,
        "battles": result.battles,
        **result.run.to_json(),
    }
