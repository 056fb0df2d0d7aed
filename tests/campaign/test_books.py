"""Random campaigns, in which nothing may be lost or made from nothing."""

from contextlib import suppress
from random import Random

import pytest
from on_disk import through_json

import prizecrew
from prizecrew.campaign.commodore import POLICIES
from prizecrew.errors import InputError
from prizecrew.formats.ships import parse_fleet
from prizecrew.fullthrust.captains.roster import appoint
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.systems.outfit import condition_of

NAVIES = ("orc", "nac", "fse", "esu", "kv", "ph", "rav")


def random_order(game, luck):
    ship = luck.choice(game.ships).id if game.ships else 0
    fleet = luck.choice(list(game.books.bases))
    return luck.choice(
        [
            *({"do": do, "ship": ship} for do in ("man", "commission", "sell", "break_up", "dock", "undock")),
            {"do": "refit", "ship": ship, "to": luck.choice(["raider", "tug", "armed merchantman"])},
            {"do": "build", "design": luck.choice(["goblin", "boggart"]), "fleet": fleet},
            {"do": "add_berth", "fleet": fleet},
            {"do": "send", "contact": luck.randint(1, 3), "ships": [ship]},
            {"do": "fight", "aim": luck.choice(["prizes", "destroy", "escape"])},
            {"do": "withdraw"},
            {"do": "correct", "ship": ship, "hull": luck.randint(1, 12)},
            {"do": "correct", "ship": ship, "damage": luck.choice(["none", "ftl", "3 hull, drive"])},
            {"do": "correct", "ship": ship, "fleet": fleet, "standing": luck.choice(["laid up", "in commission"])},
            {"do": "adjust", "fleet": fleet, "funds": luck.randint(0, 600), "hands": luck.randint(0, 6)},
        ]
    )


def club_battle(game, luck):
    first, second = map(game.roster, luck.sample(list(game.books.bases), 2))
    captains = luck.choices(["pirate", "veteran"], k=2)
    game.report(prizecrew.battle(first, second, captains=captains, seed=luck.randrange(1000)))


def check_accounts(game):
    """The log alone says how much of everything there should be."""
    log, books = [entry for week in game.log() for entry in week], game.books
    joined, left = ([id for entry in log for id in getattr(entry, way)] for way in ("joined", "left"))
    assert sorted(joined) == sorted(left + [ship.id for ship in books.ships]) == list(range(1, books.launched + 1))
    assert sum(entry.funds for entry in log) == sum(base.funds for base in books.bases.values())
    crews = [base.hands for base in books.bases.values()] + [ship.crew for ship in books.ships]
    assert sum(entry.crew for entry in log) == sum(crews)
    assert min(crews + [min(base.funds, base.plate) for base in books.bases.values()]) >= 0
    assert len({ship.name.casefold() for ship in books.ships}) == len(books.ships)
    assert all(ship.hull_left > 0 for ship in books.ships)


def check_round_trips(game):
    """Through the campaign's file, a fleet file, and a battle that has yet to begin."""
    opened = type(game).from_json(through_json(game.to_json()))
    assert opened.books == game.books
    for name in game.books.bases:
        if not any(ship.serves for ship in game.books.of(name)):
            continue
        roster = game.roster(name)
        assert parse_fleet(prizecrew.export(roster, "toml")).ships == roster.ships
        engaged = Engagement((roster, prizecrew.fleet("goblin")), prizecrew.scenario())
        battle = engaged.start(1, 0, [appoint("veteran"), appoint("veteran")])
        marks = [condition_of(ship, battle) for ship in battle.sides[0].ships]
        assert marks == [ship.condition for ship in roster.ships]


def play(number):
    luck = Random(number)
    club, policy = number % 3 == 0, luck.choice(list(POLICIES))
    if club:
        game = prizecrew.new_ledger(*(f"{navy}:700:{number}" for navy in luck.sample(NAVIES, 3)), seed=number)
    else:
        economy = {"weeks": 8, "waves": [[4, 300]], "hunters_from": luck.choice([0, 5]), "funds": luck.choice([0, 600])}
        game = prizecrew.new_campaign(luck.choice([None, f"{luck.choice(NAVIES)}:900"]), seed=number, economy=economy)
    for step in range(600):
        if game.over or game.week > 8:
            return game
        chance = luck.random()
        if chance < 0.5:
            game.answer(game.suggestion(policy))
        else:
            with suppress(InputError):
                if chance < 0.55:
                    game.undo()
                elif club and chance < 0.75:
                    club_battle(game, luck)
                else:
                    game.answer(random_order(game, luck))
        check_accounts(game)
        if step % 8 == 0:
            check_round_trips(game)
    raise AssertionError("the campaign has stalled")


@pytest.mark.parametrize("number", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 60))])
def test_ships_crews_and_money_are_conserved_and_no_campaign_stalls(number):
    game = play(number)
    assert game.over == bool(game.setting.difficulty)
