"""Mangled text for every parser: python tests/fuzz.py [CASES_FOR_EACH] [SEED]

A parser must read each case or raise InputError. The script also holds each to a limit of time and memory, and tries
long runs of one piece, which is what makes a regular expression or a nested loop slow.
"""

import re
import resource
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

from manual import examples

import prizecrew
from prizecrew.api.campaigns import economy_from_text, economy_text
from prizecrew.api.pages import sharing
from prizecrew.api.pages.scenarios.drafts import Draft
from prizecrew.api.pages.scenarios.survey import survey
from prizecrew.cli.tractor.rulings import RULINGS, rule
from prizecrew.formats import links, scenarios, varying, wants
from prizecrew.formats.ftlibship.links import pack
from prizecrew.formats.notices import heard_by
from prizecrew.formats.parsing import parse_json, parse_toml
from prizecrew.formats.study import Study
from prizecrew.formats.tractor import text_fields
from prizecrew.fullthrust.designs.marks import parse_damage
from prizecrew.fullthrust.designs.systems import PUBLISHED

ROOT = Path(__file__).parents[1]
SECONDS, BYTES = 3, 2 << 30
LONGEST = 200_000
NUMBERS = ["0", "-1", "1", "2", "7", "13", "99", "1000", "1.5", "1e9", "9" * 20, "9" * 5000, "nan", "inf", "\u0663"]
OTHERS = [
    "true",
    "null",
    '""',
    "[]",
    "{}",
    "[[1]]",
    '["x"]',
    "{ a = 1 }",
    "1979-05-27",
    "none",
    "x",
    "\u00b2",
    "\u0130",
]
MARKS = [*"\n\t ,;:.#\"'()[]{}=+-*/\\@%|&<>", "\r\n", "\x00", "\x1b[2J", "\ufeff", "\u2212", "\u00df", "\U0001f680"]


def read(*files):
    return [(ROOT / file).read_text(encoding="utf-8") for file in files]


def fleet(text):
    """What is read must also be fit to price and to write."""
    found = prizecrew.fleet_from_text(text, check=False)
    return str(prizecrew.check(found)), prizecrew.export(found)


def rules(text):
    """And rules to fire under."""
    options = prizecrew.rules_from_text(text)
    for kind in options.systems[:2]:
        prizecrew.fire(prizecrew.refit("gargoyle", "emp", kind.name, options), "roma", range=5, seed=1, options=options)


def ruling(text):
    name, _, rest = text.partition(" ")
    if name in RULINGS:
        rule(prizecrew.encounter("ex-1", seed=1), name, rest)


FTLIBSHIP = prizecrew.export("roma", "ftlibship", notify=lambda notice: None)
LINK = read("tests/web/samples/link-1.txt")[0]
LISTS = [
    "Reaver (gargoyle), 2x Goblins 180 pts; two trolls",
    '# Raiders - 1,000 points\n1. Ettin "Old Nick" (2 interceptor, 1 attack) TMF 160\nEscorts:\n* Waldburg/M x2',
    "2 troll @ 290\nTotal: 580",
    "keraph (2 L, 3 C), ravager raider // spare",
    "orc:300:2",
]
TABLES = [
    "Home Guard;;\nQty;Class;Name;Points\n2;Gargoyle;Reaver, Raider;296\n1;Troll;;290\nTotal;;;586",
    "| Ship | Count | Fighters | Pulsers |\n|---|---|---|---|\n| Ettin | 1 | 2 heavy | |\n| Keraph | 2 | | L |",
]
# Each with the texts that its cases are made from.
PARSERS = {
    "list": (fleet, LISTS),
    "spreadsheet": (fleet, TABLES),
    "stat block": (fleet, examples("ships.md", "text")[-1:]),
    "ship or fleet file": (fleet, read("examples/wyvern.toml", "tests/formats/samples/fleet-1.toml")),
    "ftLibShip file": (fleet, [FTLIBSHIP]),
    "ftLibShip link": (fleet, [f"?ship={pack(FTLIBSHIP)}"]),
    "share link": (sharing.opened, [LINK]),
    "share link's content": (
        lambda text: sharing.opened(links.fragment({"items": parse_json(text, "")})),
        ['[{"kind": "design", "id": "a", "begun": 1, "file": {"name": "Imp", "mass": 10, "hull": 3, "thrust": 4}}]'],
    ),
    "order": (lambda text: str(prizecrew.Order.parse(text, 8)), ["8P2+4: 12 roll launch #1 #3", "TP3, AD6@4 tow"]),
    "dice": (
        lambda text: prizecrew.fire("gargoyle", "roma", range=19, dice=text),
        ["4,6 5;4,1,2,1,5,4,2,4"],
    ),
    "damage": (lambda text: parse_damage(text, prizecrew.ship("keraph")), ["5 hull, 2+3 armour, pulser #2, no drive"]),
    "rules": (rules, read("examples/weapons.toml", "examples/house-rules.toml") + examples("house-rules.md", "toml")),
    "scenario": (
        lambda text: survey(Draft.from_text(text)),
        [scenarios.scenario_to_toml(scenarios.shipped_scenario(name)) for name in ("cutout", "outpost", "homeward")],
    ),
    "study": (
        lambda text: Study.read(parse_toml(text, "")),
        read("examples/rulings.toml") + examples("lab.md", "toml"),
    ),
    "economy": (lambda text: economy_from_text(text, prizecrew.rules()), [re.sub("#.*", "", economy_text())]),
    "what to carry": (lambda text: (wants.carried(text, PUBLISHED), wants.build_in(text)), ["emp 50%, 2 pds, 3 rows"]),
    "what to vary": (
        lambda text: varying.to_vary(text, PUBLISHED["emp_battery"], PUBLISHED),
        ["band=9,15; dice=[2,1]"],
    ),
    "encounter": (
        lambda text: prizecrew.encounter(text_fields(text, ""), seed=1).summary(),
        examples("tractor-ships.md", "toml")[:1],
    ),
    "ruling": (
        ruling,
        ["set thorn pilot.wounds = 1", "add Picket beams = 2 medium side = navy", "roll d6 extra -2 = 5"],
    ),
}


def mangled(random, texts, *, long):
    pieces = re.findall(r"\d+|[^\W\d]+|.", random.choice(texts), re.DOTALL)
    for _ in range(random.choice((1, 1, 1, 2, 3, 6))):
        numbers = [place for place, piece in enumerate(pieces) if piece.isdigit()]
        how = random.randrange(8)
        start = random.choice(numbers) if numbers and how < 3 else random.randrange(len(pieces) + 1)
        end = start + (random.randint(1, 8) if how > 5 else 1)
        words = re.findall(r"\w+", random.choice(texts))
        choices = NUMBERS, NUMBERS, OTHERS, MARKS, words, words, [""], ["".join(pieces[start:end]) * 2]
        pieces[start:end] = [random.choice(choices[how])]
    if long:
        start = random.randrange(len(pieces) + 1)
        run = "".join(pieces[start : start + random.choice((1, 1, 2, 3, 8, 40))]) or " "
        pieces.insert(start, run * (random.choice((LONGEST // 100, LONGEST // 10, LONGEST)) // len(run)))
    return "".join(pieces)


def attempt(name, seed, *, long=False):
    """Whether the case of this seed is read."""
    parse, texts = PARSERS[name]
    text = mangled(Random(f"{name} {seed}"), texts, long=long)
    try:
        with heard_by(lambda notice: None), suppress(prizecrew.InputError):
            parse(text)
            return True
    except Exception as error:
        error.add_note(f"in case {seed} of {name}: {text[:2000]!r}")
        raise
    return False


def too_slow(*_):
    raise TimeoutError(f"it took over {SECONDS} s")


if __name__ == "__main__":
    cases, first = map(int, [*sys.argv[1:], *("5000", "0")[len(sys.argv) - 1 :]])
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    signal.signal(signal.SIGVTALRM, too_slow)
    for name in PARSERS:
        accepted, slowest = 0, 0.0
        for seed in range(first, first + cases):
            start = time.process_time()
            signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
            accepted += attempt(name, seed, long=seed % 20 == 0)
            slowest = max(slowest, time.process_time() - start)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        print(f"{name:22} read {accepted:,} of {cases:,}, and refused the rest; the slowest took {slowest:.2f} s")
