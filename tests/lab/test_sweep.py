import csv
import json
import threading
from pathlib import Path

import pytest

import prizecrew
from prizecrew.formats.resume import Checkpoint
from prizecrew.views.lab.wording import IN_WORDS

SAMPLES = Path(__file__).parent / "samples"
STUDY = """
battles = 12
first = "gargoyle"
second = "tibet"
[grid]
refit = ["none", "emp:beam"]
emp_cap = [2, 4]
"""


@pytest.fixture
def study(tmp_path):
    (path := tmp_path / "study.toml").write_text(STUDY, encoding="utf-8")
    return path


def totals(result):
    return [cell.totals for cell in result.cells]


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_each_cell_is_its_playtest_in_both_files(cli, study):
    record = cli("sweep", study, "--seed", 3, "--json").json
    assert json.loads(study.with_suffix(".results.json").read_text(encoding="utf-8")) == record
    rows = table(study.with_suffix(".results.csv"))
    assert [(row["refit"], row["emp_cap"]) for row in rows] == [(a, b) for a in ("none", "emp:beam") for b in "24"]
    for row, cell in zip(rows, record["cells"], strict=True):
        fleet = "gargoyle" if row["refit"] == "none" else prizecrew.refit("gargoyle")
        alone = prizecrew.playtest(fleet, "tibet", options=f"emp_cap={row['emp_cap']}", battles=12, seed=3)
        assert list(alone.wins) == cell["wins"] == [int(row["first_wins"]), int(row["second_wins"])]


def test_it_resumes_with_the_seed_that_it_picked(study, sharing):
    stop = threading.Event()
    cut = prizecrew.sweep(study, workers=1, progress=lambda done, _: done >= 17 and stop.set(), cancel=stop.is_set)
    assert cut.run.interrupted and "Not finished" in str(cut)
    assert table(study.with_suffix(".results.csv"))[-1]["score"] == ""
    rest = prizecrew.sweep(study, workers=2)
    assert (rest.resumed, rest.battles, rest.run.seed) == (17, 48, cut.run.seed)
    assert totals(rest) == totals(prizecrew.sweep(study, seed=cut.run.seed, fresh=True, workers=1))


def test_only_what_is_new_is_fought(study):
    prizecrew.sweep(study, seed=1)
    assert prizecrew.sweep(study, seed=1, battles=14).resumed == 48
    assert prizecrew.sweep(study, seed=1, battles=4).resumed == 0
    assert prizecrew.sweep(study, seed=2, battles=4).resumed == 0
    study.write_text(STUDY.replace("[2, 4]", "[2, 3]"), encoding="utf-8")
    assert prizecrew.sweep(study, seed=1, battles=14).resumed == 28


def test_a_changed_fleet_file_is_fought_again_and_its_name_is_no_formula(study):
    fleet = study.with_name("=cmd.txt")
    study.write_text('battles = 2\nsecond = "tibet"\n[grid]\nfirst = ["=cmd.txt"]', encoding="utf-8")
    for ships, resumed in (("gargoyle", 0), ("gargoyle", 2), ("fomor", 0)):
        fleet.write_text(ships, encoding="utf-8")
        assert prizecrew.sweep(study).resumed == resumed
    assert table(study.with_suffix(".results.csv"))[0]["first"] == "'=cmd.txt"


@pytest.mark.parametrize(
    "axes",
    [
        'systems.lance.fires.dice = [[1], [9, 9]]\nsystems.lance.emp = ["immune"]\noptions.emp_cap = [4]',
        '"Systems.Lance.Fires.Dice" = [[1], [9, 9]]\nemp_cap = [4]\n[grid.system.Lance]\nEMP = ["immune"]',
    ],
)
def test_house_rule_keys_are_laid_over_the_rules_file(study, axes):
    lance = '[systems.lance]\ncategory = "weapon"\nmass = 2\narcs = 3\nfires = { dice = [2, 1], band = 9 }\n'
    study.with_name("lance.toml").write_text(lance, encoding="utf-8")
    top = 'battles = 4\nfirst = "gargoyle"\nsecond = "tibet"\nrules = "lance.toml"\nrefit = "emp:lance"\n'
    study.write_text(f"{top}systems.lance.fires.screened = false\n[grid]\n{axes}", encoding="utf-8")
    result = prizecrew.sweep(study, seed=1)
    for cell, dice in zip(result.cells, ("[1]", "[9, 9]"), strict=True):
        text = lance.replace("[2, 1]", f"{dice}, screened = false")
        assert cell.matchup.engagement.rules.kinds == prizecrew.rules(f'emp_cap = 4\n{text}emp = "immune"').kinds
        assert dice in cell.settings.values()
    assert "Lance, dice: [9, 9]" in IN_WORDS.settings(result.cells[1].settings)
    assert all(f">{words}<" in result.html() for words in ("Lance, dice", "[9, 9]"))
    assert prizecrew.sweep(study, seed=1).resumed == 8


def test_a_house_price_changes_what_a_budget_buys(cli, study):
    text = 'battles = 2\nfirst = "orc:600"\nsecond = "tibet"\n[grid]\nsystems.emp_battery.points_per_mass = [0, 30.5]'
    study.write_text(text, encoding="utf-8")
    cheap, dear = (cell.matchup for cell in prizecrew.sweep(study, seed=1).cells)
    assert [each.engagement.rules.kinds["emp_battery"].points_per_mass for each in (cheap, dear)] == [0, 30.5]
    assert len({cheap.single(number).engagement.fleets[0] for number in range(8)}) > 1
    study.write_text(text.replace("orc:600", "gargoyle"), encoding="utf-8")
    assert "the same at every price" in cli("sweep", study).err


def test_stored_samples_still_open(tmp_path):
    result = prizecrew.sweep(SAMPLES / "study-1.toml", out=tmp_path, battles=1)
    assert (len(result.cells), result.run.seed) == (4, 7)
    assert [each.battles for each in Checkpoint.read(SAMPLES / "resume-1.json").totals.values()] == [2] * 4


@pytest.mark.parametrize("name", ["factions", "rulings"])
def test_the_examples_run(name, tmp_path):
    example = Path(__file__).parents[2] / "examples" / f"{name}.toml"
    assert prizecrew.sweep(example, out=tmp_path, battles=1, workers=1).battles >= 12


@pytest.mark.parametrize("content", ["{", "[]", '{"seed": 1, "cells": {"a": {"battles": 1}}}', '{"format": 2}'])
def test_a_spoilt_resume_file_is_named_and_left_alone(cli, study, content):
    (resume := study.with_suffix(".resume.json")).write_text(content, encoding="utf-8")
    ran = cli("sweep", study)
    assert ran.code == 2 and resume.name in ran.err
    assert resume.read_text(encoding="utf-8") == content


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("emp_cap", "emp_capp", "grid: unknown key 'emp_capp'; did you mean 'emp_cap'"),
        ("[2, 4]", "[2, 40]", "(emp_cap) must be from 1 to 6"),
        ("[2, 4]", "[2, '2']", "has '2' twice"),
        ("[2, 4]", "[]", "must be a list"),
        ("battles", "emp_cap = 3\nbattles", "emp_cap is given twice"),
        ('"gargoyle"', '["gargoyle"]', "put it under [grid]"),
        ('"gargoyle"', '"gargoil"', "did you mean 'Gargoyle'"),
        ('"gargoyle"', '"volga"', "has no EMP battery"),
        ("emp_cap", "systems.emp_batery.points", "did you mean 'EMP battery'"),
        ("emp_cap", "systems.emp.fires.bandd", "did you mean 'band'"),
        ("emp_cap", "systems.emp", "name a system and one of its keys"),
        ("emp_cap = [2, 4]", "systems.emp.points = 2", "must be a list"),
        ("emp_cap = [2, 4]", "systems.emp.points = [2, -1]", "with refit=none, systems.emp.points=-1"),
        ("[grid]", 'systems.emp.fires = "none"\n[grid]\nsystems.emp.fires.band = [6]', "given twice"),
        ("battles = 12", "battles = 1.5", "whole number"),
        ("[grid]", f"[grid]\nfleet_morale = {list(range(99))}\nboarding_range = {list(range(30))}", "limit is 2,000"),
    ],
)
def test_bad_studies(cli, study, old, new, message):
    study.write_text(STUDY.replace(old, new), encoding="utf-8")
    ran = cli("sweep", study)
    assert ran.code == 2
    assert "study.toml: " in ran.err and message in ran.err
    assert list(study.parent.iterdir()) == [study]


def test_it_says_when_no_earlier_battle_can_be_used(cli, tmp_path):
    study = tmp_path / "caps.toml"
    study.write_text('first = "troll"\nsecond = "roma"\nbattles = 4\n[grid]\nemp_cap = [2, 3]\n', encoding="utf-8")
    told = [cli("sweep", study, "--workers", 1, "--seed", seed).err for seed in (1, 1, 2)]
    assert ["starting afresh" in each for each in told] == [False, False, True]
