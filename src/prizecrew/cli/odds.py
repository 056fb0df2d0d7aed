"""`prizecrew odds`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from prizecrew.cli.common import Json, notice, show
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.cli.tables import DAMAGE_HELP, Damage, Dust, ShipArgument, Shroud, Tests, Thrusting
from prizecrew.errors import AmbiguousError, MalformedError
from prizecrew.formats.files import require_writable

EACH = "Repeat it to give each attacker its own."
ATTACKER_HELP = 'A ship, or several that fire in turn, such as "ogre, 2 gargoyle".'
ARC_HELP = "The attacker's arc that the target is in: F (the default), FS, AS, A, AP or FP; or one each."
WEAPONS_HELP = f'Fire or launch only these, such as "1 emp, beam". {EACH}'
NEEDLE_HELP = f"What needles and the like go for. Default: a fire control. {EACH}"
OR_HELP = 'Compare with "target=huron", "weapons=emp", "refit" (EMP to beams), "range=6; emp_cap=4", ... Repeatable.'
DEFENCE_HELP = 'With --missiles: defend with only these, such as "2 pds" or "none". Repeat it for each salvo.'
FROM_HELP = "With --missiles: the target's arc that they come from, for pulsers and the like. Default: F."

# Beside damage and rules, which every question takes.
TAKES = {
    "--board": (),
    "--missiles": ("--salvos", "--weapons", "--needle", "--defence", "--from", "--escort-pds", "--shroud", "--dust"),
    "--by-range": ("--weapons", "--needle", "--tests", "--shroud", "--dust", "--thrusting", "--chart"),
    "--range": ("--arc", "--weapons", "--needle", "--tests", "--shroud", "--dust", "--thrusting", "--or", "--chart"),
}
Texts = list[str] | None
_other = partial(typer.Option, rich_help_panel="Other questions")


def command(
    attacker: Annotated[str, typer.Argument(metavar="SHIP", help=ATTACKER_HELP)],
    target: ShipArgument,
    range: Annotated[Texts, typer.Option(metavar="MU", help="The distance, or one each: 12,18.")] = None,
    arc: Annotated[Texts, typer.Option(metavar="A", help=ARC_HELP)] = None,
    weapons: Annotated[Texts, typer.Option(metavar="NAMES", help=WEAPONS_HELP)] = None,
    needle: Annotated[Texts, typer.Option(metavar="SYSTEM", help=NEEDLE_HELP)] = None,
    tests: Tests = None,
    attacker_damage: Annotated[Texts, typer.Option(metavar="DAMAGE", help=f"{DAMAGE_HELP} {EACH}")] = None,
    target_damage: Damage = None,
    shroud: Shroud = False,
    dust: Dust = False,
    thrusting: Thrusting = False,
    choices: Annotated[Texts, typer.Option("--or", metavar="CHANGE", help=OR_HELP)] = None,
    by_range: Annotated[bool, _other("--by-range", help="Every range band and arc at once.")] = False,
    chart: Annotated[Path | None, _other(metavar="FILE", help="Draw every range and arc: .png, .svg or .pdf.")] = None,
    missiles: Annotated[bool, _other("--missiles", help="Salvos, missiles and bolts against point defence.")] = False,
    salvos: Annotated[int | None, _other(help="How many of those. Default: one from each launcher.")] = None,
    defence: Annotated[Texts, _other("--defence", "--defense", metavar="NAMES", help=DEFENCE_HELP)] = None,
    from_arc: Annotated[str | None, _other("--from", metavar="A", help=FROM_HELP)] = None,
    escort_pds: Annotated[int | None, _other(help="With --missiles: PDS lent by escorts with ADFCs.")] = None,
    board: Annotated[bool, _other("--board", help="A boarding action, of ships or of factors: 4 3.")] = False,
    overwrite: Overwrite = False,
    option: Option = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """The exact odds of a ship's fire, of its missiles, or of boarding."""
    from prizecrew.api.odds import odds, parse_ranges
    from prizecrew.api.odds_boarding import boarding_odds
    from prizecrew.api.odds_by_range import odds_by_range
    from prizecrew.api.odds_salvos import salvo_odds

    given = {"--board": board, "--missiles": missiles, "--by-range": by_range, "--range": range, "--arc": arc}
    given |= {"--weapons": weapons, "--needle": needle, "--thrusting": thrusting, "--or": choices}
    given |= {"--chart": chart is not None, "--defence": defence, "--from": from_arc is not None}
    given |= {"--tests": tests is not None, "--shroud": shroud, "--dust": dust}
    given |= {"--salvos": salvos is not None, "--escort-pds": escort_pds is not None}
    question = _question([flag for flag, value in given.items() if value])
    if chart:
        require_writable(chart, overwrite=overwrite)
        from prizecrew.views.charts import chart_format

        chart_format(chart)
    state: dict[str, Any] = {"attacker_damage": _one_or_each(attacker_damage), "target_damage": target_damage}
    state["options"] = chosen_options(option, rules)
    aimed: dict[str, Any] = dict(state, weapons=_one_or_each(weapons), needle=_one_or_each(needle), shroud=shroud)
    aimed["dust"] = dust
    fire: dict[str, Any] = dict(aimed, tests=tests, thrusting=thrusting)
    result: Any
    if question == "--board":
        result = boarding_odds(_factors(attacker), _factors(target), **state)
    elif question == "--missiles":
        aimed |= {"defence": _one_or_each(defence), "from_arc": "F" if from_arc is None else from_arc}
        result = salvo_odds(attacker, target, salvos=salvos, escort_pds=escort_pds or 0, **aimed)
    elif range:
        result = odds(
            attacker, target, range=parse_ranges(",".join(range)), arc=",".join(arc or "F").split(","), **fire
        )
        result = result.versus(*choices) if choices else result
    else:
        result = odds_by_range(attacker, target, **fire)
    if chart:
        (odds_by_range(attacker, target, **fire) if range else result).chart(chart, overwrite=overwrite)
        notice(f"Wrote {chart}")
    show(result, json)


def _question(flags: list[str]) -> str:
    """Which question the options ask. None of them is ever ignored."""
    implied = {"--salvos": "--missiles", "--chart": "--by-range"}
    asked = [flag for flag in flags if flag in TAKES] or [implied[flag] for flag in flags if flag in implied]
    if not asked:
        raise MalformedError("give the distance, as in --range 12; or ask --by-range, --missiles or --board")
    for flag in flags:
        if flag != asked[0] and flag not in TAKES[asked[0]]:
            raise AmbiguousError(f"{flag} does not go with {asked[0]}")
    return asked[0]


def _one_or_each(values: list[str] | None) -> list[str] | str | None:
    return values[0] if values and len(values) == 1 else values or None


def _factors(text: str) -> int | str:
    return int(text) if text.strip().isdecimal() and len(text) < 10 else text
