from dataclasses import replace
from itertools import permutations

import pytest
from random_designs import random_design

from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.designs.budget import budget_fleet
from prizecrew.fullthrust.designs.catalogue import catalogue, find_design
from prizecrew.fullthrust.designs.construction import cost, fleet_points
from prizecrew.fullthrust.designs.design import Design, Fitting
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.fullthrust.designs.notation import write_fittings
from prizecrew.fullthrust.designs.refit import refit
from prizecrew.fullthrust.designs.systems import PUBLISHED

WEAPONS = [kind for kind in PUBLISHED.values() if kind.category in ("weapon", "bay") and kind.plays]
NAVIES = ("ORC", "NAC", "NSL", "FSE", "ESU", "KV")


def test_a_hobgoblin_with_beams_is_a_goblin():
    refitted = refit(find_design("hobgoblin"), "emp", "beams")
    assert refitted.systems == find_design("goblin").systems
    assert (refitted.name, refitted.id, refitted.source) == ("Hobgoblin refit", "", "")


def test_emp_and_beams_swap_at_the_same_class_arcs_and_price():
    for design in catalogue():
        there = refit(design, "beam", "emp_battery")
        assert [(each.rating, each.arcs) for each in there.systems] == [(e.rating, e.arcs) for e in design.systems]
        assert (there.count("beam"), there.points) == (0, design.points)
        assert refit(there, "emp_battery", "beam").systems == refit(design, "emp_battery", "beam").systems


def test_a_design_without_the_kind_is_untouched():
    assert refit(find_design("roma"), "emp_battery", "beam") is find_design("roma")


def test_other_mounts_become_the_same_mass_of_beams_facing_the_same_way():
    furious = find_design("furious")
    assert write_fittings(refit(furious, "pulse_torpedo", "beam").systems) == [
        "class 3 beam (F)" if "torpedo" in line else line for line in write_fittings(furious.systems)
    ]
    for design in catalogue():
        for kind in WEAPONS:
            refitted = refit(design, kind.name, "beam")
            assert (cost(refitted).mass, faults(refitted)) == (design.mass, []), (design.name, kind.name)
            assert kind.name == "beam" or not refitted.count(kind.name)
    assert not refit(find_design("roma"), "salvo launcher", "beam").count("magazine")


def test_any_swap_leaves_a_legal_ship():
    designs = [random_design(seed, mass=150) for seed in range(16)]
    swaps = 0
    for old, new in permutations(WEAPONS, 2):
        for design in [each for each in designs if each.count(old.name) and new.fits(each.tech)][:2]:
            refitted = refit(design, old.name, new.name)
            assert (faults(refitted), refitted.count(old.name)) == ([], 0), (design.name, old.name, new.name)
            swaps += 1
    assert swaps > 200


def test_pulsers_are_set_and_the_rest_of_the_ship_is_kept():
    keraph = find_design("keraph")
    close = refit(keraph, "pulser", "pulser C")
    assert (close.count("close_pulser"), close.points) == (5, keraph.points)
    assert replace(refit(close, "pulser C", "pulser M"), name="Keraph", id=keraph.id, source=keraph.source) == keraph


@pytest.mark.parametrize("new", ["beam", "particle", "salvo launcher", "pds"])
def test_a_pair_of_broadsides_frees_only_its_five_mass(new):
    pair = (Fitting("gatling_battery", arcs=("AP", "FP")), Fitting("gatling_battery", arcs=("FS", "AS")))
    design = Design(name="Pair", mass=20, hull=8, thrust=4, fire_controls=1, systems=pair)
    refitted = refit(design, "gatling", new)
    assert (cost(refitted).mass, faults(refitted)) == (20, [])


def test_a_party_is_swapped_only_for_a_party():
    design = replace(find_design("roma"), systems=(Fitting("marines"),) * 2)
    assert refit(design, "marines", "DCP").count("damage_control_party") == 2
    with pytest.raises(IllegalError, match="only for another party"):
        refit(design, "marines", "beam")


def test_hull_figures_are_not_refitted():
    with pytest.raises(IllegalError, match="edit its file"):
        refit(find_design("roma"), "screen", "beam")


@pytest.mark.parametrize("faction", NAVIES)
@pytest.mark.parametrize("budget", [600, 1000, 2500, 10_000])
def test_budget_fleets_come_close_and_never_go_over(faction, budget):
    for seed in range(5):
        fleet = budget_fleet(faction, budget, seed=seed)
        assert 0.98 * budget <= fleet_points(fleet) <= budget
        assert {design.faction for design in fleet.designs} == {faction}
        assert len(fleet) > 1
        assert not any(design.count("cargo") or design.count("science") for design in fleet.designs)


def test_a_budget_buys_warships_with_a_hold_for_loot_but_no_freighters():
    def bought(faction):
        return {design.name for seed in range(20) for design in budget_fleet(faction, 1000, seed=seed).designs}

    assert {"Ravager Cruiser", "Ravager Carrier"} <= bought("RAV")
    assert not {"Viiyaan", "Tuuyaan", "To'Rok", "Sha'Ken"} & (bought("PH") | bought("KV"))


def test_every_small_budget_is_kept():
    for budget in range(60, 700, 7):
        assert budget - 60 < fleet_points(budget_fleet("orc", budget)) <= budget


def test_a_seed_fixes_the_fleet_and_seeds_differ():
    assert budget_fleet("orc", 1000) == budget_fleet("Out-Rim Coalition", 1000, seed=0)
    assert len({budget_fleet("orc", 1000, seed=seed) for seed in range(30)}) > 15


def test_fighters_and_house_prices_count():
    ettin = find_design("ettin")
    assert [len(budget_fleet([ettin], budget)) for budget in (973, 974)] == [1, 2]
    kinds = {**PUBLISHED, "emp_battery": replace(PUBLISHED["emp_battery"], points_per_mass=12)}
    fleet = budget_fleet("orc", 2000, kinds)
    assert fleet_points(fleet) < 1960 <= fleet_points(fleet, kinds) <= 2000


def test_budgets_out_of_reach_are_refused():
    with pytest.raises(IllegalError, match="the cheapest, Gremlin, is 60"):
        budget_fleet("orc", 59)
    with pytest.raises(LimitError, match="500 ships"):
        budget_fleet([find_design("harrison")], 100_000)
