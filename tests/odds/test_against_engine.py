"""The odds against what the engine rolls. Every run is seeded, so a pass or a failure repeats."""

from collections import Counter
from random import Random
from statistics import fmean, stdev

import pytest
from house_weapons import WEAPONS, mount
from mean_damage import MX_25
from random_designs import random_design
from scipy.stats import binom

import prizecrew
from prizecrew.api.odds import muster, station
from prizecrew.dice.source import SeededDice
from prizecrew.errors import LimitError
from prizecrew.fullthrust.odds.blows import MOST_CHANGE
from prizecrew.fullthrust.odds.fighters import chase_kills, fighter_odds
from prizecrew.fullthrust.odds.gunfire import attack_odds
from prizecrew.fullthrust.odds.outcome import name_of
from prizecrew.fullthrust.referee import ThroughDust, take_aim
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Fighters, Group, Salvo
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.progress import POINT_DEFENCE
from prizecrew.fullthrust.state.ship import PRIZE, Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.boarding import board
from prizecrew.fullthrust.systems.dogfights import chase_salvo
from prizecrew.fullthrust.systems.missiles import launch
from prizecrew.fullthrust.systems.outfit import condition_of
from prizecrew.fullthrust.systems.point_defence import ward
from prizecrew.fullthrust.turn.fire import end_fire, open_fire
from prizecrew.fullthrust.turn.strikes import ordnance_and_fighters

pytestmark = pytest.mark.slow

RUNS = 4000
FAST = 1000


def weapon(**fires):
    return {"category": "weapon", "mass": 1, "fires": fires}


HOUSE = {
    "heavy_emp": weapon(type="beam", effect="emp", dice=[1], damage=2, screened=False, rerolls=False),
    "graser": weapon(type="beam", band=9, dice=[2, 1], multiplier=2, damage=3, armour="half"),
    "drill": weapon(type="beam", dice=[3], damage=2, armour="piercing"),
    "phaser": weapon(type="beam", dice=[2], armour="bypass") | {"emp": "vulnerable"},
    "mass_driver": weapon(type="projectile", band=8, to_hit=[3, 4], damage_dice=2, damage=1, armour="normal"),
    "slug": weapon(type="projectile", to_hit=[1, 1], damage_dice=0, damage=3, armour="piercing") | {"one_shot": True},
    "soft_gun": {"like": "k_gun", "tech": "any", "fires": {"band": 10, "to_hit": [2, 5], "armour": "half"}},
    "scalpel": {"like": "needle_beam", "fires": {"reach": 18, "damages_on": 3, "destroys_on": 4}},
    "flag_bridge": {"category": "equipment", "mass": 1},
}
OPTIONS = {
    "emp_cap": [1, 3, 3, 6],
    "emp_fails_on": [1, 0, 3],
    "emp_weapons": ["immune", "vulnerable"],
    "emp_screens": ["vulnerable", "immune"],
    "emp_grouping": ["per_ship", "per_firecon", "per_turn"],
    "ship_fire": ["sequential", "sequential", "simultaneous"],
    "rerolls": [True, True, False],
    "emp_rerolls_screened": [False, True],
    "core_systems": [True, False],
    "torpedo_own_firecon": [True, False],
    "strike_colours": ["off", "threshold", "core"],
}


class EmpCount(Log):
    hits = 0

    def on_emp(self, battle, ship, target, dice, scored, hits):
        self.hits += hits


def replays(start, runs=RUNS, captain=Captain):
    battle = start.with_captains(captain(), captain(), EmpCount())
    for run in range(runs):
        battle.copy_from(start)
        battle.dice, battle.log.hits = SeededDice("odds", run), 0
        yield battle


def seen(before, after):
    """What happened to the target, under the names that `expected` uses."""
    afloat = after.hull_left > 0
    yield "hull", after.damage - before.damage
    yield "armour", before.armour - after.armour * afloat
    for row in range(before.rows_checked, after.blueprint.rows_completed(after.damage)):
        yield "row", row
    if afloat:
        states = {
            "threshold_check": after.rows_checked > before.rows_checked,
            "struck": after.status == PRIZE,
            "no_fire_control": not after.fire_controls,
            "no_screen": not after.screen,
            "no_ftl": not after.ftl,
            "half_thrust": 0 < after.thrust < after.blueprint.thrust,
            "no_thrust": not after.thrust,
            "crippled": not after.thrust and not after.ftl,
        }
        yield from (name for name, holds in states.items() if holds)
        yield "velocity_lost", min(FAST - after.velocity, MOST_CHANGE)
        yield "velocity_gained", min(after.velocity - FAST, MOST_CHANGE)
        yield "thrust_lost", min(after.drag, MOST_CHANGE)
        working = Counter()
        for system, was in zip(after.systems, before.systems, strict=True):
            if not was.spent:
                working[name_of(system.mount)] += system.mount.steps - system.hits
        yield from working.items()


def expected(odds):
    spreads = {"hull": odds.hull_lost, "armour": odds.armour_lost, "row": odds.thresholds, **odds.motion}
    spreads |= {kind: bank.afloat_with for kind, bank in odds.systems.items()}
    chances = {(name, amount): chance for name, spread in spreads.items() for amount, chance in enumerate(spread)}
    figures = {name: chance for name, chance in odds.figures().items() if name[:4] not in ("mean", "dest")}
    return chances | figures


def assert_agree(chances, counts, runs=RUNS):
    """Each count lies within the range that its chance leaves once in ten million tries."""
    low, high = binom.interval(1 - 1e-7, runs, [min(chance, 1) for chance in chances.values()])
    odd = {
        name: (chance, counts[name] / runs)
        for (name, chance), least, most in zip(chances.items(), low, high, strict=True)
        if not least <= counts[name] <= most
    }
    assert not odd


def check_fire(attackers, target, distance=6, needle=None, damage=None, runs=RUNS, house=HOUSE, **options):
    more = {name: options.pop(name) for name in ("tests", "shroud", "dust") if name in options}
    rules = prizecrew.rules({"systems": house, **options})
    odds = prizecrew.odds(attackers, target, range=distance, needle=needle, target_damage=damage, options=rules, **more)
    for spread in (odds.emp_hits, odds.hull_lost, odds.armour_lost):
        assert sum(spread) == pytest.approx(1, abs=1e-12)
    start = muster(attackers, target, None, damage, rules, dust=more.get("dust", False))
    for ship, aim in zip(start.ships, odds.aims, strict=False):
        ship.copy_from(aim.ship)
    start.ships[-1].copy_from(odds.target)
    start.ships[-1].velocity = FAST
    counts = Counter()
    for battle in replays(start, runs, lambda: odds.aims[0].placing):
        *ships, victim = battle.ships
        for ship in ships:
            if victim.in_play:
                pick_again(ship, victim)
                open_fire(battle, ship)
        tests = victim.tests if victim.in_play and victim.hull_left else 0
        end_fire(battle)
        counts.update([*seen(odds.target, victim), ("emp", battle.log.hits), ("tests", tests)])
    chances = expected(odds) | {("tests", tests): chance for tests, chance in enumerate(odds.tests)}
    # In simultaneous fire the engine does not roll the EMP of a ship whose target is already doomed.
    if not (rules.ship_fire == "simultaneous" and len(odds.aims) > 1 and odds.destroyed > 0.001):
        chances |= {("emp", hits): chance for hits, chance in enumerate(odds.emp_hits)}
    assert_agree(chances, counts, runs)
    return odds


def pick_again(ship, target):
    for needle in ship.weapons:
        if needle.target != NOBODY and needle.mount.picks and target.systems[needle.pick].out:
            kind = target.systems[needle.pick].mount.kind
            working = (each.mount.index for each in target.systems if each.mount.kind == kind and not each.out)
            needle.pick = next(working, needle.pick)


def gunship(*systems, tech="human"):
    parts = {"mass": 200, "hull": 20, "thrust": 2, "fire_controls": 4}
    return {"name": "Gunship", "tech": tech, "systems": list(systems), **parts}


TARGET = gunship("2 x PDS", "2 x phaser", "flag bridge") | {"mass": 80, "hull": 14, "armour": 3, "screens": 2}
SHELL = gunship() | {"mass": 80, "hull": 9, "armour": [2, 1, 2], "regenerative_armour": [0, 1, 0]}
ADVANCED = {"screens": 2, "advanced_screens": True}
POWDER = gunship("3 x antimatter missile (FP F FS)", "shroud", "2 x marines") | {"mass": 80, "screens": 1}
POWDER |= {"hull": 16, "hull_rows": 6, "fire_controls": 2}
HUMAN = ["class 3 beam (F)", "class 2 emp (all)", "pulse torpedo (F)", "needle beam (F)", "submunition pack (F)"]
KRAVAK = ["class 1 k-gun", "class 3 k-gun (F)", "class 6 k-gun (F)", "mkp (F)", "scattergun"]
NEW = ["heavy emp", "graser", "drill", "phaser", "mass driver", "slug", "class 3 soft gun (F)", "scalpel (F)"]


@pytest.mark.parametrize("distance", [6, 12])
@pytest.mark.parametrize("name", HUMAN + KRAVAK + NEW)
def test_each_weapon(name, distance):
    ship = gunship(f"3 x {name}", tech="kravak" if name in KRAVAK else "human")
    odds = check_fire(ship, TARGET, distance, damage="screen" if distance == 12 else None, runs=2000)
    assert odds.mean_hull_lost + odds.mean_emp_hits > 0 or (name, distance) == ("scattergun", 12)


@pytest.mark.parametrize(
    "options",
    [
        *({name: value} for name, values in OPTIONS.items() for value in dict.fromkeys(values[1:])),
        {"ship_fire": "simultaneous", "emp_grouping": "per_turn", "strike_colours": "threshold"},
        {"emp_grouping": "per_turn", "strike_colours": "threshold"},
    ],
    ids=str,
)
def test_each_option_with_three_attackers(options):
    ship = gunship("2 x class 1 emp", "class 3 beam (F)", "scalpel (F)")
    check_fire([ship] * 3, TARGET, needle="screen", **options)


@pytest.mark.parametrize("damage", [None, "drive", "no drive, 6 hull, 2 armour, no screen"])
def test_a_drive_under_emp_needles_and_thresholds(damage):
    check_fire(gunship("class 2 emp (all)", "class 4 beam (F)", "2 x scalpel (F)"), TARGET, 6, "drive", damage)


WITH_EFFECTS = WEAPONS | {"phaser": HOUSE["phaser"], "flag_bridge": HOUSE["flag_bridge"]}


@pytest.mark.parametrize("name", WEAPONS)
def test_each_weapon_of_the_rules_language(name):
    check_fire(gunship(f"2 x {mount(name)}"), TARGET, 10, damage="screen", runs=2000, house=WITH_EFFECTS)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ship_fire": "simultaneous"},
        {"emp_grouping": "per_turn", "strike_colours": "threshold"},
        {"rerolls": False},
    ],
    ids=str,
)
def test_effects_together_and_in_turn(options):
    first = gunship("class 1 emp", "arc gun", "sniper", "grapple")
    second = gunship(mount("ion_cannon"), "grapple", mount("house_graser"))
    check_fire([first, second], TARGET, house=WITH_EFFECTS, **options)


@pytest.mark.parametrize(
    ("attackers", "ship_fire", "named"),
    [(1, "sequential", "drive"), (2, "simultaneous", "screen"), (3, "sequential", "FTL")],
)
def test_hits_that_wait_and_go_by_the_rows_lost(attackers, ship_fire, named):
    ships = [gunship(mount("emp_projector"), "gatling battery", "class 1 emp")] * attackers
    check_fire(ships, TARGET, needle=named, house=WITH_EFFECTS, ship_fire=ship_fire)


def test_effects_that_combine_in_too_many_ways_are_refused():
    ships = [gunship(mount("ion_cannon"), mount("tractor_beam"), "grapple", "sniper")] * 8
    with pytest.raises(LimitError, match="too many ways"):
        check_fire(ships, TARGET, house=WITH_EFFECTS, ship_fire="simultaneous")


LATER = ["class 2 graser (all)", "class 1 heavy graser (F)", "class 1 high intensity graser (F)", "gatling (F)"]
LATER += ["class 2 plasma cannon (all)", "particle array (F)", "meson (F)", "class 2 EMP projector (all)"]


@pytest.mark.parametrize("name", HUMAN + KRAVAK + NEW + LATER)
def test_each_weapon_twice_on_layers_behind_advanced_screens(name):
    ship = gunship(f"2 x {name}", tech="kravak" if name in KRAVAK else "human")
    check_fire([ship] * 2, SHELL | ADVANCED, runs=2000, house=HOUSE if name in NEW else {})


@pytest.mark.parametrize("name", ["arc_gun", "house_graser", "intense_graser"])
def test_house_effects_on_layers(name):
    check_fire([gunship(f"2 x {mount(name)}")] * 2, SHELL, runs=2000, house=WITH_EFFECTS)


@pytest.mark.parametrize(
    ("attackers", "target", "more"),
    [
        ("valley forge", "tuuloth", {}),
        ("vo'bok", "ptath", {"damage": "3+1+7 armour"}),
        ("rav-cruiser, furious, vo'bok", "keraph", {"shroud": True}),
        ("2 ogre, furious", "keraph", {"shroud": True, "ship_fire": "simultaneous"}),
        ("3 keraph", "rav-cruiser", {"strike_colours": "core"}),
        ("3 dinth", "rav-raider", {"late_rows": "four_plus"}),
        ("3 vlath", "rav-attacker", {}),
        ("2 ogre", TARGET | {"hull_rows": 5, "armour": 1, "regenerative_armour": 3}, {}),
        ("3 troll", TARGET | {"systems": ["shroud"], "screens": 1}, {"shroud": True}),
    ],
)
def test_phalons_and_other_hulls(attackers, target, more):
    check_fire(attackers, target, **more)


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"tests": "2 drive, screen"},
        {"tests": "3 fire control, FTL", "needle": "fire control", "ship_fire": "simultaneous"},
        {"tests": "FTL", "emp_grouping": "per_turn", "strike_colours": "threshold"},
        {"tests": "shroud", "shroud": True},
    ],
    ids=str,
)
def test_projectors_in_turn_with_other_fire_and_racks(more):
    ship = gunship("class 2 EMP projector (all)", "class 1 emp", "class 3 beam (F)", "scalpel (F)")
    check_fire([ship] * 2, POWDER, **more)


@pytest.mark.parametrize(
    "more",
    [{}, {"needle": "antimatter missile"}, {"emp_weapons": "vulnerable", "emp_grouping": "per_turn"}],
    ids=str,
)
@pytest.mark.parametrize("armour", [2, [2, 2]], ids=str)
def test_racks_that_explode(armour, more):
    ship = gunship("class 1 emp", "class 4 beam (F)", "scalpel (F)")
    check_fire([ship] * 2, POWDER | {"armour": armour}, strike_colours="core", **more)


def test_kravak_are_not_surrendered_to():
    assert check_fire("vo'bok", "huron", strike_colours="threshold").struck == 0
    assert check_fire("troll", "huron", strike_colours="threshold").struck > 0.1


@pytest.mark.parametrize("seed", range(20))
def test_random_ships_under_random_options(seed):
    random, kinds = Random(seed), prizecrew.rules({"systems": HOUSE}).kinds
    ships = [random_design(f"{seed}-{number}", kinds, mass=40) for number in range(random.randint(1, 4))]
    options = {name: random.choice(values) for name, values in OPTIONS.items()}
    check_fire(ships, random_design(seed, kinds), random.choice([3, 9, 15]), runs=2000, **options)


def check_missiles(attacker, target, runs=RUNS, **more):
    odds = prizecrew.salvo_odds(attacker, target, **more)
    start = muster(attacker, target, None, None, odds.options, more.get("shroud", False), more.get("dust", False))
    victim = start.ships[-1]
    start.ships[0].y += 50
    start.salvos = [salvo.copy() for salvo in odds.launched]
    for place, dice in enumerate(odds.defence):
        for name in dice:
            able = (each for each in victim.systems if ward(start, victim, each, start.salvos[place], []))
            alike = (each for each in able if each.mount.label.startswith(name.removesuffix(" die")))
            weapon = next(each for each in alike if each.target == NOBODY or (each.mount.ads and not each.pick))
            if weapon.target == NOBODY:
                weapon.target = place
            else:
                weapon.split(place)
    # The odds take it that no missile is in a bolt's blast.
    start.reach = OnlyShipsInBlasts(start.ships if more.get("dust") else [])
    counts = Counter()
    for battle in replays(start, runs):
        battle.threats, battle.reach = list(battle.salvos), start.reach
        battle.progress.step = POINT_DEFENCE
        ordnance_and_fighters(battle)
        counts.update(seen(odds.target, battle.ships[-1]))
    assert_agree(expected(odds), counts, runs)
    assert sum(odds.missile_hits) == pytest.approx(1)
    return odds


class OnlyShipsInBlasts(ThroughDust):
    def in_blast(self, salvo, other, limit):
        return isinstance(other, Ship) and super().in_blast(salvo, other, limit)


@pytest.mark.parametrize("options", ["rerolls=on", "rerolls=off, strike_colours=threshold"])
@pytest.mark.parametrize("target", ["victoria", "lo'vok", "keraph"])
def test_salvos(target, options):
    check_missiles("foch", target, options=options, from_arc="AS")


RACKS = ["heavy missile", "two-stage missile", "antimatter missile", "class 3 plasma bolt launcher", "salvo rack"]
MISSILES = [f"{rack} (FP F FS)" for rack in RACKS] + ["MT missile", "needle missile", "MT EMP missile", "EMP missile"]
GUARDS = ["PDS", "ADS (all)", "class 1 beam", "pulser (A)", "gatling (F)", "antimatter missile (FP F FS)"]


@pytest.mark.parametrize("missile", MISSILES)
@pytest.mark.parametrize(
    "target",
    [
        SHELL | ADVANCED | {"systems": GUARDS},
        gunship("scattergun", "2 x class 1 k-gun", tech="kravak") | {"armour": 3},
    ],
    ids=["layers", "kravak"],
)
def test_each_missile(missile, target):
    odds = check_missiles(gunship(f"3 x {missile}"), target, runs=2000)
    assert odds.no_ftl > 0


@pytest.mark.parametrize("more", [{"shroud": True}, {"options": "emp_grouping=per_turn, strike_colours=core"}], ids=str)
def test_all_sorts_of_missile_together(more):
    target = SHELL | {"hull": 60, "mass": 200, "systems": [*GUARDS, "shroud"]}
    check_missiles(gunship(*MISSILES, "EMP missile"), target, needle="antimatter missile", **more)


@pytest.mark.parametrize("screens", [0, 1, 2])
@pytest.mark.parametrize("weapon", MX_25)
def test_mx_25_by_rolling(weapon, screens):
    """Each mean is within five standard errors."""
    bolt, target, runs = "bolt" in weapon, gunship() | {"mass": 900, "hull": 400, "screens": screens}, 3000
    start = muster(gunship(weapon), target, None, None, prizecrew.rules())
    ship, victim = start.ships
    station(ship, victim, 6, "F")
    if bolt:
        launch(start, ship, Salvo(ship.blueprint.launchers[0].index, victim.x, victim.y + 1))
    else:
        take_aim(start, ship, victim)
    damage = []
    for battle in replays(start, runs):
        ordnance_and_fighters(battle) if bolt else open_fire(battle, battle.ships[0])
        damage.append(battle.ships[1].damage)
    assert fmean(damage) == pytest.approx(MX_25[weapon][screens], abs=5 * stdev(damage) / runs**0.5)


@pytest.mark.parametrize("options", ["rerolls=on", "rerolls=off, fighter_morale=on"])
@pytest.mark.parametrize(
    ("fighters", "kravak", "count", "target"),
    [
        ("standard", False, 6, "victoria"),
        ("attack", False, 5, "troll"),
        ("torpedo", False, 6, "huron"),
        ("heavy", False, 4, "ka'tak"),
        ("heavy", True, 6, "victoria"),
        ("attack", False, 6, "tsaara"),
        ("torpedo", False, 6, SHELL | ADVANCED),
        ("standard", True, 6, TARGET | ADVANCED),
    ],
)
def test_fighters(fighters, kravak, count, target, options, dust=False):
    start = muster("goblin", target, None, None, prizecrew.rules(options).over(prizecrew.rules({"systems": HOUSE})))
    ship, group = start.ships[-1], Group(Fighters(fighters, kravak), 0, 0)
    group.ship, group.count, group.flying, group.x, group.y = 0, count, True, ship.x, ship.y
    start.groups, start.reach = [group], ThroughDust(start.ships * dust)
    start.ships[0].x += 50
    guards = [mount for mount in ship.blueprint.defences if not mount.must_bear]

    class AllIn(Captain):
        def fighter_target(self, battle, group):
            return battle.ships[-1]

        def defend(self, battle, side):
            for each in guards:
                battle.ships[-1].systems[each.index].target = 0

    counts = Counter()
    for battle in replays(start, captain=AllIn):
        ordnance_and_fighters(battle)
        counts.update(seen(ship, battle.ships[-1]))
    odds = fighter_odds(start, group, ship, [mount.defence for mount in guards])
    assert odds.mean_hull_lost > 0
    # Scatterguns are spent by firing, which the odds of damage leave out.
    assert_agree({name: chance for name, chance in expected(odds).items() if name[0] != "scattergun"}, counts)


@pytest.mark.parametrize(("fighters", "kravak"), [("attack", False), ("torpedo", False), ("heavy", True)])
def test_fighters_through_dust(fighters, kravak):
    test_fighters(fighters, kravak, 6, "huron", {}, dust=True)


@pytest.mark.parametrize("options", [{}, {"ship_fire": "simultaneous"}, {"emp_grouping": "per_turn"}])
@pytest.mark.parametrize("target", ["huron", "keraph", TARGET | ADVANCED | {"screens": 1}])
def test_fire_through_dust(target, options):
    mixed = gunship(*HUMAN, "class 2 EMP projector (all)")
    check_fire(["hobgoblin", mixed, "goblin"], target, dust=[True, True, False], runs=2000, **options)


def test_a_bolt_through_dust():
    dusty = check_missiles("keraph", "huron", dust=True)
    assert dusty.mean_hull_lost < prizecrew.salvo_odds("keraph", "huron").mean_hull_lost - 0.5


@pytest.mark.parametrize("missile", MISSILES[2:6])
def test_interceptors_chasing_munitions(missile):
    start = muster(gunship(missile), "huron", None, None, prizecrew.rules())
    group = Group(Fighters("interceptor", False), 0, 0)
    group.ship, group.count, group.flying = 1, 3, True
    start.groups = [group]
    launch(start, start.ships[0], salvo := Salvo(start.ships[0].blueprint.launchers[0].index, 0.0, 9.0))
    counts = Counter()
    for battle in replays(start):
        chase_salvo(battle, battle.groups[0], battle.salvos[0])
        counts[salvo.count - battle.salvos[0].count] += 1
    assert_agree(dict(enumerate(chase_kills(start.rules, group, salvo))), counts)


@pytest.mark.parametrize("factors", ["crew", "hull"])
@pytest.mark.parametrize("sides", [("gargoyle, goblin", "vandenburg"), (SHELL | {"systems": ["3 x marines"]}, POWDER)])
def test_boarding(sides, factors):
    rules = prizecrew.rules({"boarding_factors": factors})
    odds = prizecrew.boarding_odds(*sides, options=rules)
    counts = Counter()
    for battle in replays(muster(*sides, None, None, rules)):
        *ships, victim = battle.ships
        board(battle, ships, victim)
        counts[odds.attackers - sum(ship.boarders_lost for ship in ships) if victim.status == PRIZE else 0] += 1
    assert_agree(dict(enumerate(odds.boarders_left)), counts)


def test_a_live_battle_is_left_as_it_was_and_its_pooled_emp_counts():
    battle = muster("ogre", "roma", None, "5 hull", prizecrew.rules("emp_grouping=per_turn"))
    ship, target = battle.ships
    station(ship, target, 12, "F")
    take_aim(battle, ship, target)
    target.emp_pooled = 2

    def state():
        return [(condition_of(each), each.screen, [w.target for w in each.weapons]) for each in battle.ships]

    before, odds = state(), attack_odds(battle, ship, target)
    assert state() == before
    counts = Counter()
    for again in replays(battle):
        open_fire(again, again.ships[0])
        end_fire(again)
        counts.update([*seen(target, again.ships[1]), ("emp", again.log.hits)])
    assert_agree(expected(odds) | {("emp", hits): chance for hits, chance in enumerate(odds.emp_hits)}, counts)
