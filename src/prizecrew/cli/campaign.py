"""`prizecrew campaign`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from prizecrew.cli.common import Json, Seed, notice, print_json, show
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.reports import Report, write_report
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.errors import MalformedError, printable
from prizecrew.formats.files import require_writable

if TYPE_CHECKING:
    from prizecrew.api.campaigns import Campaign

app = typer.Typer(no_args_is_help=True, help="Ships that keep their scars: The Rim, or a club's own campaign.")

File = Annotated[Path, typer.Argument(metavar="FILE", help="The campaign, such as rim.json.")]
Level = Annotated[str, typer.Option(help="easy, normal or hard.")]
Economy = Annotated[Path | None, typer.Option(metavar="FILE", help="Changes to what `campaign economy` prints.")]
Roster = Annotated[str | None, typer.Argument(metavar="FLEET", help="In a club: a fleet's name, or any FLEET.")]


def _opened(file: Path) -> "Campaign":
    from prizecrew.api.campaigns import Campaign
    from prizecrew.formats.saved import read_saved

    return Campaign.from_json(read_saved(file), str(file))


def _tell(campaign: "Campaign", json: bool, news: str = "") -> None:
    if json:
        print_json(campaign.summary() | {"seed": campaign.seed, "news": news})
    else:
        print(printable(f"{news}\n\n{campaign.standing()}".strip()))


def _keep(campaign: "Campaign", file: Path, json: bool, news: str = "") -> None:
    campaign.save(file)
    _tell(campaign, json, news)


@app.command()
def new(
    file: File,
    fleet: Annotated[list[str] | None, typer.Option("--fleet", metavar="FLEET", help="For a club, give each.")] = None,
    club: Annotated[bool, typer.Option("--club", help="A ledger for your own campaign, in place of The Rim.")] = False,
    difficulty: Level = "normal",
    economy: Economy = None,
    seed: Seed = None,
    option: Option = None,
    rules: RulesFile = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Begin The Rim, or a club's ledger."""
    from prizecrew.api.campaigns import new_campaign, new_ledger

    require_writable(file, overwrite=overwrite)
    options, fleets = chosen_options(option, rules), fleet or []
    if club and difficulty != "normal":
        raise MalformedError("a club's ledger has no difficulty")
    if club:
        campaign = new_ledger(*fleets, seed=seed, economy=economy, options=options)
    elif fleets[1:]:
        raise MalformedError("The Rim has one fleet; for several, add --club")
    else:
        campaign = new_campaign(*fleets, seed=seed, difficulty=difficulty, economy=economy, options=options)
    campaign.save(file, overwrite=overwrite)
    notice(f"Wrote {file}, from seed {campaign.seed}.")
    _tell(campaign, json, campaign.news())


@app.command()
def status(file: File, json: Json = False) -> None:
    """The fleets, and this week's contacts."""
    _tell(_opened(file), json)


@app.command()
def do(
    file: File,
    order: Annotated[str, typer.Argument(metavar="ORDER", help="`prizecrew campaign orders` lists them.")],
    words: Annotated[list[str] | None, typer.Argument(metavar="[VALUE | NAME=VALUE]...")] = None,
    json: Json = False,
) -> None:
    """Give one order, such as: send 2 "Reaver, Cutpurse"; fight; refit Amity tug; end-week."""
    split = [(word, *word.partition("=")) for word in words or []]
    named = {key.replace("-", "_"): value for _, key, equals, value in split if equals and " " not in key}
    campaign = _opened(file)
    given = [word for word, key, equals, _ in split if not equals or " " in key]
    if len(given) + len(named) < len(split):
        raise MalformedError("give each of an order's fields only once")
    _keep(campaign, file, json, campaign.do(order, *given, **named))


@app.command()
def orders(json: Json = False) -> None:
    """List the orders that `do` takes."""
    from prizecrew.api.campaigns import order_list

    if json:
        return print_json(order_list())
    for each in order_list():
        print(f"{each['order']} {' '.join(each['fields'])}\n    {each['about']}")


@app.command()
def auto(
    file: File,
    weeks: Annotated[int | None, typer.Option(help="Without it, to the end of The Rim.")] = None,
    policy: Annotated[str, typer.Option(help="sensible, pirate, guardian, reckless...")] = "sensible",
    json: Json = False,
) -> None:
    """Leave it to the bot commodore."""
    campaign = _opened(file)
    heard = campaign.auto(weeks, policy)
    _keep(campaign, file, json, heard)


@app.command()
def add(
    file: File,
    fleet: Annotated[str, typer.Argument(metavar="FLEET")],
    to: Annotated[str, typer.Option(metavar="NAME", help="The fleet that they join, or its name if it is new.")] = "",
    json: Json = False,
) -> None:
    """Add a fleet, or more ships."""
    campaign = _opened(file)
    _keep(campaign, file, json, campaign.add(fleet, to))


@app.command()
def battle(
    file: File,
    first: Roster = None,
    second: Roster = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="GAME", help="Save it, to fight by hand.")] = None,
    captains: Annotated[str | None, typer.Option(metavar="A,B", help="In a club; `person` for one by hand.")] = None,
    scenario: Annotated[str | None, typer.Option(help="In a club: a scenario's name or file.")] = None,
    seed: Seed = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Have bots fight two of a club's fleets, and write it back. With --out, save a battle for the browser instead."""
    from prizecrew.api import battles, games

    campaign = _opened(file)
    require_writable(out, overwrite=overwrite)
    if campaign.setting.difficulty:
        if not out or first or captains or scenario or seed is not None:
            raise MalformedError(
                "on The Rim, give only --out, for the enemy in sight; for the captains, `do FILE fight`"
            )
        campaign.battle().save(out, overwrite=overwrite)
        return _keep(
            campaign, file, json, f"Wrote {out}. Import it in the browser; afterwards, export and `report` it."
        )
    ours, options = {name.casefold(): name for name in campaign.books.bases}, campaign.setting.options
    a, b = (campaign.roster(each) if each and each.casefold() in ours else each for each in (first, second))
    if out:
        games.game(a, b, captains=captains, seed=seed, scenario=scenario, options=options).save(
            out, overwrite=overwrite
        )
        return _tell(campaign, json, f"Wrote {out}. Import it in the browser; afterwards, export and `report` it.")
    seed = campaign.battle_seed if seed is None else seed
    fought = battles.battle(a, b, captains=captains, seed=seed, scenario=scenario, options=options)
    _keep(campaign, file, json, f"{campaign.report(fought)}\nSeed {fought.seed}.")


@app.command()
def report(
    file: File,
    game: Annotated[Path, typer.Argument(metavar="GAME", help="A saved battle or companion game.")],
    winner: Annotated[str | None, typer.Option(metavar="SIDE", help="Of a companion game that was called off.")] = None,
    json: Json = False,
) -> None:
    """Write back a battle that began from the rosters. A second time, it is refused."""
    from prizecrew.api.saved import load

    campaign = _opened(file)
    _keep(campaign, file, json, campaign.report(load(game), winner))


@app.command()
def undo(file: File, json: Json = False) -> None:
    """Take back the last order. The same dice are waiting."""
    campaign = _opened(file)
    campaign.undo()
    _keep(campaign, file, json)


@app.command()
def log(
    file: File,
    ship: Annotated[str | None, typer.Option(metavar="NAME", help="One ship's history.")] = None,
    accounts: Annotated[bool, typer.Option("--accounts", help="With every repair and payment.")] = False,
    json: Json = False,
) -> None:
    """The story so far."""
    campaign = _opened(file)
    lines = campaign.history(ship)
    if json:
        print_json({"log": [{"week": week, "text": text} for week, text in lines]})
    else:
        told = "\n".join(f"Week {week}. {text}" for week, text in lines)
        print(printable(told if ship else campaign.text(accounts=accounts)))


@app.command()
def economy(json: Json = False) -> None:
    """Print the economy's numbers, which are our own house rules, to copy and change."""
    import tomllib

    from prizecrew.api.campaigns import economy_text

    text = economy_text()
    print_json(tomllib.loads(text)) if json else print(text, end="")


@app.command()
def playtest(
    context: typer.Context,
    fleet: Annotated[str | None, typer.Option("--fleet", metavar="FLEET", help="Default: the economy's.")] = None,
    campaigns: Annotated[int, typer.Option("--campaigns", "-n", help="For each row.")] = 1000,
    policy: Annotated[str, typer.Option(metavar="A,B", help="Commodores to compare, or all.")] = "sensible",
    against: Annotated[
        list[str] | None, typer.Option(metavar="CHANGE", help="Another row, such as weapon=beam. Repeatable.")
    ] = None,
    difficulty: Level = "normal",
    economy: Economy = None,
    seed: Seed = None,
    option: Option = None,
    rules: RulesFile = None,
    report: Report = None,
    overwrite: Overwrite = False,
    workers: Annotated[int | None, typer.Option(help="How many processes play. Default: one a core.")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler.")] = None,
    json: Json = False,
) -> None:
    """Have the bot commodore play The Rim many times. Ctrl-C gives the results so far."""
    from prizecrew.api.campaign_playtests import playtest_campaign
    from prizecrew.cli.lab import INTERRUPTED, Watch

    require_writable(report, overwrite=overwrite)
    rows = {
        text: {key: value.strip() for key, _, value in (it.partition("=") for it in text.split(","))}
        for text in against or []
    }
    with Watch("campaigns") as watch:
        result = playtest_campaign(
            fleet,
            campaigns=campaigns,
            policy=policy,
            against=rows,
            difficulty=difficulty,
            economy=economy,
            options=chosen_options(option, rules),
            seed=seed,
            workers=workers,
            cluster=cluster,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    show(result, json)
    write_report(context, result, seed=result.run.seed, campaigns=result.campaigns)
    if result.run.interrupted:
        raise typer.Exit(INTERRUPTED)
