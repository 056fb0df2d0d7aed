from dataclasses import replace

import pytest
from random_designs import random_design, random_fleet

from prizecrew.fullthrust.designs.design import Fitting
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.legality import faults, warnings
from prizecrew.fullthrust.designs.record import from_record, to_record
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED


def design(*systems, **figures):
    bare = {"name": "Test", "mass": 100, "hull": 30, "thrust": 2, "fire_controls": 1}
    return from_record(bare | figures | {"systems": list(systems)}, "test")


@pytest.mark.parametrize(
    ("ship", "rule"),
    [
        (design(hull=80), "BUILD-1"),
        (design(hull=9), "BUILD-4"),
        (design(mass=85, hull=8), "BUILD-4"),
        (design("class 1 beam (F)"), "BUILD-5"),
        (design("class 2 EMP (F FS)"), "BUILD-5"),
        (design("class 2 beam (FP FS A)"), "BUILD-5"),
        (design("class 3 beam (F A)"), "BUILD-5"),
        (design("class 12 beam (F)"), "BUILD-5"),
        (design("pulse torpedo (all)"), "BUILD-5"),
        (design("needle beam (F FS)"), "BUILD-5"),
        (design("partial streamlining", "full streamlining"), "BUILD-5"),
        (design("tug 20", ftl=False), "BUILD-5"),
        (design("submunition pack (A)"), "SUB-1"),
        (design("salvo launcher (FP F FS)"), "SM-1"),
        (design("salvo launcher (FP F FS, magazine 2)", "magazine 4"), "SM-1"),
        (design("salvo launcher (FP F FS)", "magazine 1"), "SM-2"),
        (design("salvo launcher (FP F FS)", "magazine 8 (3 extended)"), "SM-2"),
        (design("scattergun"), "BUILD-6"),
        (design("class 3 K-gun (F FS)", tech="kravak"), "BUILD-6"),
        (design(screens=1, tech="kravak"), "KV-1"),
        (design("ADFC", tech="kravak"), "KV-1"),
        (design("fighter bay (torpedo)", tech="kravak"), "KV-5"),
        *[
            (replace(design(), systems=(fitting,)), rule)
            for fitting, rule in [
                (Fitting("phaser"), "BUILD-5"),
                (Fitting("screen"), "BUILD-5"),
                (Fitting("cargo"), "BUILD-5"),
                (Fitting("pds", arcs=("F",)), "BUILD-5"),
                (Fitting("pds", fighters="fast"), "FTR-1"),
                (Fitting("beam", 3, ("F", "F")), "ARC-1"),
                (Fitting("fighter_bay", fighters="stealth"), "FTR-13"),
            ]
        ],
    ],
)
def test_each_fault_is_named_by_its_rule(ship, rule):
    (fault,) = faults(ship)
    assert fault.endswith(f"({rule})")


def test_every_fault_is_reported_at_once():
    found = faults(design("class 2 beam (F)", "submunition pack (A)", "SML (FP F FS)", "cargo 90", hull=5))
    assert [fault.rsplit("(")[-1][:-1] for fault in found] == ["BUILD-1", "BUILD-4", "SM-1", "BUILD-5", "SUB-1"]


def test_the_limits_themselves_are_legal():
    assert faults(design(hull=79)) == warnings(design(hull=79)) == []
    assert faults(design(mass=85, hull=9)) == faults(design("class 2 beam (AS A AP)")) == []


@pytest.mark.parametrize(
    ("ship", "text"),
    [
        (design(), "49 of its 100 mass is unused (BUILD-1)"),
        (design("class 1 beam", fire_controls=0), "FC-1"),
        (design("class 3 beam (A)"), "ARC-4"),
        (design("magazine 4"), "feeds no launcher"),
        (design("SML (FP F FS)", "magazine 8 (1 extended)"), "1 mass that holds nothing"),
        (design("wave gun"), "refused"),
    ],
)
def test_warnings_are_not_faults(ship, text):
    assert faults(ship) == []
    assert any(text in warning for warning in warnings(ship))


def test_random_designs_are_legal_and_cover_everything_that_plays():
    designs = [random_design(seed) for seed in range(150)]
    for ship in designs:
        assert faults(ship) == []
        assert from_record(to_record(ship), "a copy") == ship
    fitted = [fitting for ship in designs for fitting in ship.systems]
    playable = {kind.name for kind in PUBLISHED.values() if kind.plays} - BUILT_IN_NAMES
    assert {fitting.kind for fitting in fitted} == playable
    assert {fitting.fighters for fitting in fitted} == {"", *FIGHTER_TYPES}
    assert any(fitting.standard and fitting.extended for fitting in fitted)
    assert any(fitting.magazine > 1 for fitting in fitted)
    assert {ship.tech for ship in designs} == {"human", "kravak", "phalon"}
    assert {ship.hull_rows for ship in designs} == {3, 4, 5, 6}
    assert any(ship.advanced_screens for ship in designs)
    assert random_fleet(1) == random_fleet(1) != random_fleet(2)
