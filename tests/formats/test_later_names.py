"""Lists with Ravagers and Phalons in them, and lists that only seem to have."""

import json

import pytest
from random_designs import random_design

from prizecrew.api import lookup, shipyard
from prizecrew.errors import InputError
from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.designs.design import Fleet, FleetShip
from prizecrew.fullthrust.designs.fleet_record import fleet_to_record

PRINTED = (
    *("Attacker", "Attacker (Missile)", "Raider", "Raider (Missile)", "Raider Type II", "Raider Type II (Needle)"),
    *("Cruiser", "Carrier"),
)


def read(text):
    notices = []
    return lookup.fleet_from_text(text, notify=notices.append), "\n".join(notices)


def test_the_ravagers_answer_to_their_printed_names():
    ravagers = catalogue("rav")
    assert [read(name)[0].designs[0] for name in PRINTED] == ravagers
    rows = "".join(f"{name},1\n" for name in PRINTED)
    for text in (", ".join(PRINTED), "\n".join(PRINTED), f"Class,Count\n{rows}", json.dumps({"ships": PRINTED})):
        assert read(text)[0].designs == ravagers


@pytest.mark.parametrize(
    ("text", "title", "ships"),
    [
        (
            "Rim Raiders\n2 Raiders\nCarrier (heavy)",
            "Rim Raiders",
            "2 Ravager Raider, Ravager Carrier (heavy fighters)",
        ),
        ("Ravagers\nCruisers\n2 Cruiser\nEscorts\nAttacker x3", "Ravagers", "2 Ravager Cruiser, 3 Ravager Attacker"),
        ("Fang (Raider), Troll heavy cruiser", "", "Fang (Ravager Raider), Troll"),
        ("Phalon Keraph battlecruiser, Tsaara (CL)", "", "Keraph, Tsaara"),
        # These can be read without the later classes, so they are.
        ("Gargoyle (Raider)", "", "Raider (Gargoyle)"),
        ("Gargoyle (Ravager)", "", "Ravager (Gargoyle)"),
        ("Ravager - Gargoyle", "", "Ravager (Gargoyle)"),
        ("Troll (Voth)", "", "Voth (Troll)"),
        ("Ettin, carrier", "", "Ettin"),
        ("Ravager Raiders\n2 troll", "Ravager Raiders", "2 Troll"),
        ("Ninth Fleet\n2 troll", "Ninth Fleet", "2 Troll"),
    ],
)
def test_a_list_is_read_as(text, title, ships):
    fleet, _ = read(text)
    assert (fleet.name, str(fleet)) == (title, ships)


def test_the_other_reading_is_pointed_out():
    assert "write it as 'Voth, 2 Troll'" in read("Voth\n\n2 troll")[1]
    assert "took for the Ravagers' class" in read("troll, 2 cruisers")[1]


@pytest.mark.parametrize("text", ["heavy cruiser", "ESU carrier", "Marlinspike (cruiser)", "Kerap\n\n2 Phuun"])
def test_a_type_of_ship_or_a_slip_is_no_class(text):
    with pytest.raises(InputError, match="unknown ship"):
        read(text)


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("Keraph", "MMMMM"),
        ("Keraph (L)", "LLLLL"),
        ("keraph with close pulsers", "CCCCC"),
        ("Keraph (long-range pulsers) 398 pts", "LLLLL"),
        ("Keraph (2 L, 3 C)", "LLCCC"),
        ("Keraph (2x long and 3x close)", "LLCCC"),
        ("Keraph (pulsers: L, L, M, C, C)", "LLMCC"),
        ("Spite (Keraph) (LMMMC)", "LMMMC"),
        ("Keraph, pulsers C", "CCCCC"),
        ('Class,Pulsers\nKeraph,"4 C, 1 L"', "CCCCL"),
    ],
)
def test_a_list_sets_pulsers(text, settings):
    fleet, _ = read(text)
    assert ("".join(fleet.designs[0].pulsers), len(fleet), fleet.designs[0].points) == (settings, 1, 398)
    assert read(str(fleet))[0] == fleet == read(shipyard.export(fleet))[0]


def test_pulsers_go_with_fighters_and_must_all_be_set():
    (carrier,) = read("Taanis (close pulsers, interceptors)")[0].designs
    assert (set(carrier.pulsers), carrier.systems[-1].fighters) == ({"C"}, "interceptor")
    with pytest.raises(InputError, match="has 5 pulsers, not 2"):
        read("Keraph (L, C)")


def test_any_later_class_reads_back_under_any_name():
    for design in (*catalogue("rav"), *catalogue("ph")[:3]):
        for name in ("Troll", "Voth", "Raider", "Ravager", "Close"):
            fleet = Fleet((FleetShip(design, name),))
            assert read(str(fleet))[0] == fleet, str(fleet)


def test_every_later_field_and_kind_survives_toml_and_json():
    fleet = Fleet.of(*(random_design(seed, later=True) for seed in range(40)))
    assert read(shipyard.export(fleet))[0] == read(json.dumps(fleet_to_record(fleet)))[0] == fleet
