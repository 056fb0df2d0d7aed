"""The rules that need no encounter: building attacks, dice, notation and presets."""

import json
from fractions import Fraction
from itertools import combinations_with_replacement

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prizecrew.dice import acing
from prizecrew.errors import AmbiguousError, IllegalError, InputError, LimitError, MalformedError
from prizecrew.tractor import cards, presets, rules
from prizecrew.tractor.notation import (
    Size,
    Trait,
    beams_text,
    mark_text,
    parse_beams,
    parse_mark,
    parse_size,
    parse_trait,
)
from prizecrew.tractor.options import DEFAULTS, Options
from prizecrew.tractor.plans import all_plans
from prizecrew.tractor.rolls import trait_roll
from prizecrew.tractor.ships import Attacker, Crew, Target

SWADE = Options(edition="swade")


def target(size="small", **fields):
    return Target.read({"size": size, "power": 40, **fields})


def attack(beams, mark=0, size="small", **options):
    return rules.build_attack(parse_beams(beams), target(size, deflector=mark), Options(**options))


def test_tb_3_damage_by_size():
    assert [str(attack(str(size))) for size in Size] == ["2d6", "3d6", "5d6", "8d6", "12d6", "17d6"]


def test_tb_4_and_tb_38_the_lead_sets_the_size_limit():
    assert attack("large, medium", size="large").grip.steps == 0
    assert attack("huge, large", size="medium").grip.steps == 2
    with pytest.raises(IllegalError, match="TB-4"):
        attack("3 medium", size="large")


def test_tb_32_sizes_one_step_apart():
    for beams in ("large, medium, small", "large, small", "4 large, small"):
        with pytest.raises(IllegalError, match="TB-32"):
            attack(beams)


@pytest.mark.parametrize(
    ("beams", "mark", "damage", "penalty", "other_readings"),
    [
        ("3 large", 0, "5d10", 1, [0, 0]),
        ("4 large", 0, "5d12", 1, [0, 0]),
        ("5 large", 0, "5d12", 1, [0, 0]),
        ("large + medium", 0, "5d6+3", 0, [5, 3]),
        ("large + 3 medium", 0, "5d6+7", 0, [7, 11]),
        ("2 large + 2 medium", 0, "5d8+5", 1, [6, 7]),
        ("2 large + 2 medium", "II", "3d8+5", 1, [4, 3]),
        ("2 large + 3 medium", "II", "3d8+5", 1, [4, 3]),
        ("colossal + 3 gargantuan", 0, "17d6+22", 0, [19, 38]),
        ("medium + small", "III", "no effect", 0, [0, 0]),
        ("2 large + 2 medium", "I", "4d8+5", 1, [5, 5]),
    ],
)
def test_v_1_building_an_attack(beams, mark, damage, penalty, other_readings):
    built = attack(beams, mark)
    assert (str(built), built.grip.group) == (damage, penalty)
    assert [attack(beams, mark, support_reading=reading).bonus for reading in (2, 3)] == other_readings


def test_tb_35_leads_count_first():
    built = attack("medium, medium, 3 large")
    assert (str(built), built.wasted) == ("5d10+3", (Size.MEDIUM,))


def test_a_12_group_penalty():
    groups = ("large", "large, medium", "2 large", "4 large")
    for option, penalties in {"leads": [0, 0, 1, 1], "any": [0, 1, 1, 1], "per-lead": [0, 0, 1, 3]}.items():
        assert [attack(beams, group_penalty=option).grip.group for beams in groups] == penalties


def test_a_2_half_is_not_enough_and_is_not_rounded():
    assert [rules.least_to_snare(attack("huge"), power, 9, DEFAULTS) for power in (28, 29, 30)] == [15, 15, 16]


def test_tb_19_power_check():
    ship = target(essential=5, services=2, drive_draw=3)

    def checks(rerouted, jump):
        return [rules.power_check(ship, power + 3 * jump, rerouted, jump=jump).value for power in (4, 5, 6, 7)]

    assert checks(False, False) == checks(False, True) == ["too low", "reroute", "reroute", "enough"]
    assert checks(True, False) == ["too low", "enough", "enough", "enough"]


def test_tb_21_piloting_modifier_and_tb_16_repair_without_it():
    ship = target("medium", deflector=2, handling=3, pilot={"modifier": 7, "wounds": 1})
    grip = attack("2 huge", size="medium").grip
    assert rules.piloting_roll(ship, grip, DEFAULTS, action=False).modifier == 2 - 2 - 1 + 3 + 7 - 1
    assert rules.repair_roll(ship, DEFAULTS, action=False).modifier == 0


def test_tb_57_and_tb_58_ace_and_extra_actions():
    ship = target(pilot={"ace": True, "actions": 2}, engineer="d8 ace", handling=2)

    def modifier(steps, options, action=False):
        return rules.piloting_roll(ship, rules.Grip(steps), options, action=action).modifier

    assert [modifier(steps, DEFAULTS) for steps in (0, 1, 3)] == [4, 3, 1]
    assert [modifier(steps, SWADE) for steps in (0, 1, 3)] == [2, 2, 1]
    assert modifier(0, DEFAULTS, action=True) == 2
    assert rules.repair_roll(ship, DEFAULTS, action=True).modifier == 0


def test_tb_26_recovery():
    cases = [(28, 25), (10, 25), (30, 25), (3, 25), (30, 0), (100, 29), (16, 12.5)]
    assert [rules.recovery(*case) for case in cases] == [7, 2, 7, 1, 0, 29, 2]


V_3 = {
    4: "23/24 5/8 1/2 31/96 1/4 3/16",
    6: "35/36 3/4 5/9 11/36 1/2 1/6",
    8: "47/48 13/16 2/3 23/48 5/8 3/8",
    10: "59/60 17/20 11/15 7/12 7/10 1/2",
    12: "71/72 7/8 7/9 47/72 3/4 7/12",
}


def chance(die, wild_card, modifier, options=DEFAULTS):
    crew = Crew(die=die, wild_card=wild_card, modifier=modifier)
    return trait_roll("Repair", crew, [], options, joker=False).chance(options)


@pytest.mark.parametrize("sides", V_3)
def test_v_3_trait_chances(sides):
    cases = [(True, 3), (True, 0), (True, -1), (True, -2), (False, 0), (False, -2)]
    assert " ".join(str(chance(sides, *case)) for case in cases) == V_3[sides]


def test_tb_47_and_tb_58_untrained_and_an_extras_one():
    assert chance("untrained", False, 0) == Fraction(3, 16)
    assert chance("d8", False, 3) == 1
    assert chance("d8", False, 3, SWADE) == Fraction(47, 48)


def test_v_4_single_rolls_as_fractions():
    assert acing.roll(8, 6, 28, fractions=True).over(28) == Fraction(1715539, 2519424)
    assert acing.roll(8, 6, 28, aces=False, fractions=True).over(28) == Fraction(85759, 186624)
    assert acing.roll(8, 6, 28, fractions=True).over(14) == Fraction(5030051, 5038848)
    assert (acing.roll(4, 8, 20, fractions=True) + 5).over(20) == Fraction(5987, 8192)


@pytest.mark.parametrize(
    ("count", "sides", "bonus", "plain", "aced"),
    [
        (4, 8, 5, (9, 23, 23, 37), (25.57, 24)),
        (4, 6, 0, (4, 14, 14, 24), (16.8, 16)),
        (8, 6, 0, (8, 28, 28, 48), (33.6, 32)),
    ],
)
def test_the_claims_about_4d8_plus_5(count, sides, bonus, plain, aced):
    def figures(aces):
        chances = (acing.roll(count, sides, 300, aces=aces) + bonus).chances
        possible = chances.nonzero()[0]
        return possible[0], round(chances @ range(302), 2), (chances.cumsum() >= 0.5).argmax(), possible[-1]

    assert figures(False) == plain
    assert figures(True)[1:3] == aced


def test_tb_60_mean():
    assert attack("2 large + 2 medium", 1).mean == pytest.approx(4 * 8 * 9 / 14 + 5)
    assert attack("2 large + 2 medium", 1, aces=False).mean == 23


@pytest.mark.parametrize(("count", "sides", "limit"), [(1, 4, 3), (2, 6, 0), (3, 10, 60), (8, 6, 59), (5, 12, 96)])
@pytest.mark.parametrize("aces", [True, False])
def test_tb_60_totals_agree_with_icepool(count, sides, limit, aces):
    die = count @ icepool.d(sides).explode(depth=(limit // sides + 1) * aces)
    expected = [*(die.probability(total) for total in range(limit + 1)), die.probability(">", limit)]
    assert acing.roll(count, sides, limit, aces=aces).chances == pytest.approx(list(map(float, expected)), abs=1e-15)


def splits(cannons):
    """Every way to divide a list into groups."""
    if not cannons:
        yield []
        return
    for rest in splits(cannons[1:]):
        yield [cannons[:1], *rest]
        for index, group in enumerate(rest):
            yield [*rest[:index], cannons[:1] + group, *rest[index + 1 :]]


@pytest.mark.parametrize("ship", [target(), target("large"), target(deflector=3)])
def test_plans_are_every_distinct_legal_split(ship):
    for beams in combinations_with_replacement((Size.HUGE, Size.LARGE, Size.MEDIUM, Size.SMALL), 5):
        expected = set()
        for groups in splits(beams):
            if all(len(group) <= 4 and group[0] - group[-1] <= 1 for group in groups):
                firing = (
                    group for group in groups if group[0] >= ship.size and rules.BEAM_DICE[group[0]] > ship.deflector
                )
                expected.add(tuple(sorted(firing)))
        plans = all_plans(beams, ship)
        assert sorted(tuple(sorted(each.beams for each in plan.attacks)) for plan in plans) == sorted(expected)
        #
        assert all(plan.attacks == tuple(sorted(plan.attacks, key=lambda each: -each.mean)) for plan in plans)


@pytest.mark.parametrize(
    "text",
    [
        "large,large,medium",
        " 2 Large + Medium ",
        "MEDIUM; large x2",
        "2xlarge and 1 medium beam",
        "l l m",
        ["2 large", "med"],
    ],
)
def test_beams_as_players_write_them(text):
    assert parse_beams(text) == (Size.LARGE, Size.LARGE, Size.MEDIUM)


def test_marks_and_dice_as_players_write_them():
    assert {parse_mark(text) for text in (2, "2", "II", "Mark II", "mk2", "Mk. ii", "MARK 2")} == {2}
    assert {parse_trait(text) for text in ("d8+1", "D8 + 1", "1d8+1")} == {Trait(8, 1)}
    assert Crew.read("d6 (Extra)") == Crew(die="d6", wild_card=False)
    assert [target(services=text).services_draw for text in ("None", 0, " 3", "Galley, Brig: 2")] == [0, 0, 3, 3]


WORDS = st.sampled_from(["large", "mk", "Mark", "ii", "10", "hearts", "joker", *"028mxdK+-, \xb2\u0663"])


@pytest.mark.parametrize(
    ("parse", "write"),
    [
        (parse_beams, beams_text),
        (parse_size, str),
        (parse_mark, mark_text),
        (parse_trait, str),
        (cards.parse_cards, " ".join),
    ],
)
@given(st.lists(WORDS | st.text(max_size=2), max_size=5).map("".join))
def test_any_text_reads_back_or_gives_a_plain_error(parse, write, text):
    try:
        read = parse(text)
    except InputError:
        return
    assert parse(write(read)) == read


@pytest.mark.parametrize(
    ("kind", "fields", "error", "words"),
    [
        (Attacker, {"beams": "larg,hgue"}, MalformedError, "did you mean 'Huge'"),
        (Attacker, {"beams": "large 2"}, MalformedError, "cannot read"),
        (Attacker, {"beams": "0 large"}, MalformedError, "no beams"),
        (Attacker, {"beams": "999999 large"}, LimitError, "at most 24"),
        (Attacker, {"beams": "large", "plan": "large / large"}, IllegalError, "TB-44"),
        (Attacker, {"beams": "large", "name": "a\x1b[2J"}, MalformedError, "printable"),
        (Target, {"preset": "orca", "powr": 3}, MalformedError, "did you mean 'power'"),
        (Target, {"preset": "orca", "power": 1001}, LimitError, "power"),
        (Target, {"preset": "orca", "power": True}, MalformedError, "power"),
        (Target, {"preset": "orca", "recovery": 0.5}, AmbiguousError, "write 50"),
        (Target, {"preset": "orca", "recovery": "nan"}, InputError, "recovery"),
        (Target, {"preset": "orca", "pilot": "d7"}, MalformedError, "pilot die: 'd7'"),
        (Target, {"preset": "orca", "drain": 31}, IllegalError, "TB-10"),
        (Target, {"preset": "orca", "services": "2.5"}, MalformedError, "services"),
        (Target, {"preset": "hob"}, AmbiguousError, "could be"),
        (Target, {"size": "small"}, MalformedError, "power: must be given"),
        (Options, {"A-3": "sometimes"}, MalformedError, "'round'"),
    ],
)
def test_bad_fields_name_the_place_and_cause(kind, fields, error, words):
    with pytest.raises(error, match=words):
        kind.read(fields)


def test_presets_publish_only_what_the_source_does(shared):
    source = {ship["id"]: ship for ship in json.loads((shared / "ships/future-perfect.json").read_text())["ships"]}
    assert {preset.id for preset in presets.ships()} == set(source)
    names = {"deflector": "deflector_mark", "drive": "h_space_drive", "drive_draw": "h_space_drive_power"}
    for preset in presets.ships():
        known = source[preset.id]
        ship = (Attacker if preset.side == "attacker" else Target).read(preset.id)
        for field in preset.published:
            if field == "beams":
                assert ship.beams == parse_beams([f"{each['count']} {each['size']}" for each in known["tractor_beams"]])
            elif field == "services":
                assert [each.power for each in ship.services] == [each["power"] or 1 for each in known["services"]]
            else:
                assert str(getattr(ship, field)) == str(known[names.get(field, field)])
