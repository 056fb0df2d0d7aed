"""What the orders preview says of boarding, held against what the engine then does."""

import random

import pytest
from table import Table, barge, ship

from prizecrew.dice.source import SeededDice
from prizecrew.fullthrust.decisions.helm import Orders
from prizecrew.fullthrust.movement.edges import on_table
from prizecrew.fullthrust.movement.orders import legal_moves
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import ARRIVING
from prizecrew.fullthrust.turn.phases import play_turn
from prizecrew.views.offers import helm

ABREAST = {"course": 3, "velocity": 6}


class Watcher(Captain):
    """Gives set orders, never fires, and notes each boarding that it is offered."""

    def __init__(self, orders):
        self.orders, self.offered = orders, {}

    def write_orders(self, battle, side):
        return [Order.parse(self.orders.get(each.index, "")) for each in battle.ships]

    def board(self, battle, ship, targets):
        self.offered[ship.index] = [target.index for target in targets]


def offered(table, orders, seed=0):
    """By ship, whom the engine lets it board at the end of a turn with these orders."""
    watcher = Watcher(orders)
    battle = table.battle.with_captains(watcher, watcher, Log())
    battle.dice = SeededDice(seed)
    play_turn(battle)
    return watcher.offered


def preview(table, *draft):
    question = Orders(table.battle, 0)
    return helm.preview(question, list(draft) or [""] * len(question.ships), 0)


def chase(seed):
    """Two ships a side, close and on like courses, in all states of repair and sometimes at the table's edge."""
    luck = random.Random(seed)
    east, course, velocity = luck.choice([0, 0, 30]), luck.randint(1, 12), luck.choice([0, 1, 4, 8])

    def one():
        return ship(
            at=(east + luck.uniform(-6, 6), luck.uniform(-6, 6)),
            course=(course + luck.randint(-2, 2)) % 12 + 1,
            velocity=max(0, velocity + luck.randint(-2, 2)),
            thrust=luck.choice([0, 1, 2, 4]),
        )

    options = {"boarding_range": luck.choice([3, 6, 6]), "boarding_factors": luck.choice(["crew", "hull"])}
    table = Table([one(), one()], [one(), one()], table_edge="may_return", **options)
    for each in table.ships:
        trouble = luck.randrange(12)
        if trouble == 0:
            each.turns_out_of_control = luck.randint(1, 2)
        elif trouble == 1:
            each.boarders_lost = 100
        elif trouble == 2:
            each.jumping = 1
            table.system(each, "ftl").hits = 1
            each.take_stock()
    return table


def test_a_move_is_marked_just_when_the_engine_would_offer_boarding():
    marked = unmarked = 0
    for seed in range(60):
        table = chase(seed)
        for move in preview(table, ["", "FTL", "roll"][seed % 3], "")["moves"]:
            targets, match = offered(table, {0: move["order"]}).get(0, []), move["match"]
            assert match["ship"] in targets if match else not targets, (seed, move["order"])
            marked, unmarked = marked + bool(match), unmarked + (not match)
    assert min(marked, unmarked) > 50


def test_the_enemys_moves_that_would_still_be_matched_are_counted_as_the_engine_finds_them():
    counted = 0
    for seed in range(25):
        table = chase(seed)
        for match in preview(table)["boarding"]["best"]:
            enemy = match["ship"]
            moves = [{0: match["order"], enemy: str(move)} for move in legal_moves(table.battle, table.ships[enemy])]
            caught = sum(enemy in offered(table, orders).get(0, []) for orders in moves)
            assert (match["caught"], match["of"]) == (caught, len(moves)), seed
            counted += 1
    assert counted > 10


def boarders_of(table, orders):
    """By each of the first side's ships, the enemies that the engine lets board it after any move of theirs."""
    found = {each.index: set() for each in table.battle.friends(0)}
    for enemy in table.battle.enemies(0):
        for move in [*map(str, legal_moves(table.battle, enemy)), "roll", "FTL"]:
            for target in offered(table, orders | {enemy.index: move}).get(enemy.index, []):
                found[target].add(enemy.index)
    return found


def test_an_order_is_warned_of_just_the_enemies_that_could_board_it_and_an_escape_is_safe():
    warned = safe = escapes = 0
    for seed in range(50):
        table, luck = chase(seed), random.Random(seed)
        draft = [str(luck.choice(legal_moves(table.battle, each))) for each in table.battle.friends(0)]
        seen, boarders = preview(table, *draft), boarders_of(table, dict(enumerate(draft)))
        for plot in seen["plots"]:
            assert set(plot["threat"]["ships"] if plot["threat"] else []) == boarders[plot["ship"]], seed
            warned, safe = warned + bool(plot["threat"]), safe + (not plot["threat"])
        if escape := seen["boarding"]["escape"]:
            assert not boarders_of(table, {0: escape})[0], seed
            escapes += 1
        elif seen["plots"][0]["threat"]:
            staying = [move for move in seen["moves"] if on_table(table.battle, *move["path"][-1])]
            assert all(boarders_of(table, {0: move["order"]})[0] for move in staying), seed
    assert min(warned, safe) > 20
    assert escapes > 3


def test_ex_29_the_chances_are_exact_alone_and_pooled():
    two_crew, three_crew = ship(at=(0, 2), **ABREAST), ship(at=(0, 0), mass=60, **ABREAST)
    seen = preview(Table([three_crew, two_crew], barge(at=(0, 4), **ABREAST)))
    match, threat = seen["plots"][0]["match"], seen["plots"][0]["threat"]
    assert match["chance"] == pytest.approx(0.9132, abs=5e-5)
    assert match["when"] == "it cannot change course or velocity"
    assert match["pooled"]["with"] == "A2"
    assert match["pooled"]["chance"] > 0.99
    assert threat["chance"] == pytest.approx(1 - 0.9132, abs=5e-5)
    assert seen["plots"][1]["threat"]["chance"] == pytest.approx(0.5)


def test_two_enemies_are_feared_together():
    seen = preview(Table(ship(mass=60, **ABREAST), [barge(at=(0, y), **ABREAST) for y in (3, -3)]))
    threat = seen["plots"][0]["threat"]
    assert (threat["by"], threat["chance"]) == ("B and B2", pytest.approx(0.8919, abs=5e-5))


def test_ftl_3_a_ship_that_is_jumping_is_no_target_but_is_warned_in_case_it_fails():
    table = Table(ship(**ABREAST), ship(at=(0, 3), **ABREAST))
    table.b.jumping = 1
    assert not any(move["match"] for move in preview(table)["moves"])
    table.a.jumping, table.b.jumping = 1, 0
    assert preview(table)["plots"][0]["threat"]["when"] == "only if the jump fails"
    assert any(offered(table, {}, seed) for seed in range(40))


def test_ftl_4_an_enemy_that_arrives_this_turn_on_a_like_course_is_warned_of():
    table = Table(ship(**ABREAST), [ship(at=(20, 20)), ship(at=(6, 3), **ABREAST)])
    late = table.ships[2]
    late.status, late.due_in_turn = ARRIVING, 1
    table.battle.sides[1].muster()
    assert preview(table)["plots"][0]["threat"] is None
    table.battle.turn = 1
    assert preview(table)["plots"][0]["threat"]["when"] == "if it arrives close by"
    assert any(late.index in offered(table, {}, seed) for seed in range(20))


@pytest.mark.parametrize(("at", "missed"), [(30, None), (8, "No move matches B (course 9, velocity 6)")])
def test_it_is_quiet_until_an_enemy_is_near(at, missed):
    notes = preview(Table(ship(at=(-10, 0), **ABREAST), ship(at=(at, 0), course=9, velocity=6)))["boarding"]
    assert (notes["best"], notes["missed"], notes["escape"]) == ([], missed, None)
