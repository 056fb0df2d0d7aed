"""Known fleets, written out in the many styles of real lists and tables, and the same with a stray token slipped in.

`python tests/written_fleets.py 100000` tries that many of each.
"""

import csv
import io
import random
import re
import sys
from collections import Counter
from dataclasses import dataclass, replace

from prizecrew.errors import InputError
from prizecrew.formats.ships import parse_fleet
from prizecrew.fullthrust.designs.catalogue import catalogue, our_designs
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import NUMBER_WORDS, Design, FleetShip
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES

DESIGNS = catalogue() + our_designs()
CARRIERS = [design for design in DESIGNS if design.count("fighter_bay")]
NAMES = ["Reaver", "Long Knife", "Old Nick", "RNS Hood", "\u00c9toile Noire", "Dawn's Edge", "Iron Duke", "Wasp"]

# Words that mean nothing to a list, and tokens that mean something in the right place.
NONSENSE = ["Marlinspike", "zork", "Wyvern", "damaged", "Q", "/S", "7th", "spare", "\u8266"]
COUNTS = ["2", "3", "13", "25", "x4", "5x", "two", "#2"]
FIGURES = ["777", "(9)", "333 pts", "@ 55"]
TYPES = ["heavy", "torpedo", "missile", "fighters", "carrier", "NAC", "total", "no", "and"]
CLASSES = ["Roma", "Kobold"]


@dataclass
class Run:
    """Sisters with one load."""

    stock: Design
    count: int
    names: list
    load: list

    @property
    def design(self):
        types = iter(self.load)
        bays = (
            replace(each, fighters=next(types)) if self.load and each.kind == "fighter_bay" else each
            for each in self.stock.systems
        )
        return replace(self.stock, systems=tuple(bays))

    @property
    def price(self):
        return cost(self.design).fleet_points

    @property
    def ships(self):
        return [FleetShip(self.design, name) for name in self.names or [""] * self.count]


def _run(rng):
    stock = rng.choice(CARRIERS if rng.random() < 0.3 else DESIGNS)
    count = rng.choice([1, 1, 1, 2, 2, 3, 6, 12])
    names = rng.sample(NAMES, count) if count < 4 and rng.random() < 0.3 else []
    types = rng.sample(list(FIGHTER_TYPES), rng.choice([1, 1, 2]))
    bays = stock.count("fighter_bay") if rng.random() < 0.7 else 0
    return Run(stock, count, names, sorted(rng.choice(types) for _ in range(bays)))


def _load(run, rng):
    groups = Counter(run.load)
    if len(groups) == 1 and rng.random() < 0.6:
        return rng.choice(["{} fighters", "{}", "{} fighter groups", "all {}"]).format(run.load[0])
    form = rng.choice(["{n} {kind}", "{n}x {kind} fighters", "{kind} x{n}", "{n} {kind} squadrons"])
    return rng.choice([", ", " + ", " and "]).join(form.format(n=n, kind=kind) for kind, n in groups.items())


def _entry(run, rng, style):
    stock = run.stock
    text = rng.choice([stock.name, stock.name.lower(), stock.name.upper(), stock.id])
    if style["typed"] and stock.type != stock.name:
        text = rng.choice(["{name} {type}", "{faction} {name}-class {type}", "{name} ({type})"]).format(**vars(stock))
    elif run.count > 1 and rng.random() < 0.3:
        text = stock.name + "s"
    if len(run.names) == 1:
        forms = ['{1} "{0}"', "{0} - {1}", '"{0}" {1}'] + (["{0} ({1})"] if "(" not in text else [])
        text = rng.choice(forms).format(run.names[0], text)
    elif run.count > 1 or style["ones"]:
        text = style["count"].format(n=run.count, word=NUMBER_WORDS[run.count - 1], ship=text)
        text += f" ({', '.join(run.names)})" if run.names else ""
    if run.load:
        text += rng.choice([" ({})", " [{}]"]).format(_load(run, rng))
    return text + style["price"].format(each=run.price, all=run.price * run.count)


def _list(runs, rng):
    style = {
        "typed": rng.random() < 0.3,
        "ones": rng.random() < 0.3,
        "count": rng.choice(
            ["{n} {ship}", "{n}x {ship}", "{n} \u00d7 {ship}", "{ship} x{n}", "{ship} (x{n})", "{word} {ship}"]
        ),
        "price": rng.choice(["", "", " - {all} pts", " ({all:,} points)", " @ {each}", " [{each} pts each]"]),
    }
    entries = [_entry(run, rng, style) for run in runs]
    if rng.random() < 0.3:
        return rng.choice([", ", "; "]).join(entries), True
    bullet = rng.choice(["", "", "- ", "* ", "[*]", "\u2022 ", "{}. ", "{}) ", "#{} "])
    lines = [bullet.format(number) + entry for number, entry in enumerate(entries, 1)]
    numbering = len(runs) > 2 and all(entry.startswith(f"{n} ") for n, entry in enumerate(entries, 1))
    plain = "{" not in bullet and not numbering
    points = sum(run.price * run.count for run in runs)
    if rng.random() < 0.3:
        lines.insert(rng.randrange(len(lines)), rng.choice(["Escorts:", "== Main body ==", "// to paint"]))
        plain = False
    if rng.random() < 0.3:
        lines.insert(0, rng.choice(["# Home Guard", f"[b]Third Fleet - {points} pts[/b]", "Task Force Dagger\n"]))
        plain = False
    if rng.random() < 0.3:
        lines.append(rng.choice([f"Total: {points:,} points", f"{sum(run.count for run in runs)} ships, {points} pts"]))
    return rng.choice(["\n", "\r\n"]).join(lines), plain


def _table(runs, rng):
    columns = {rng.choice(["Class", "Design", "Ship class"]): lambda run: run.stock.name}
    if any(run.count > 1 for run in runs) or rng.random() < 0.5:
        columns[rng.choice(["Count", "Qty", "No. of hulls", "Total ships", "How many"])] = lambda run: run.count
    if any(run.names for run in runs):
        columns["Name"] = lambda run: ", ".join(run.names)
    if any(run.load for run in runs):
        columns["Fighters"] = lambda run: _load(run, rng) if run.load else ""
    optional = {
        "Points": lambda run: run.price * run.count,
        "Mass": lambda run: run.stock.mass,
        "Type": lambda run: run.stock.type,
        "Notes": lambda run: rng.choice(["painted", "", "2 spare"]),
    }
    columns |= {heading: cell for heading, cell in optional.items() if rng.random() < 0.3}
    header = rng.sample(list(columns), len(columns))
    rows = [header, *([str(columns[heading](run)) for heading in header] for run in runs)]
    if titled := rng.random() < 0.2:
        rows.insert(0, ["Home Fleet"])
    if (delimiter := rng.choice(",;\t|")) == "|":
        return "\n".join(f"| {' | '.join(row)} |" for row in rows), "Notes" not in header and not titled
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])).writerows(rows)
    return text.getvalue(), "Notes" not in header and not titled


def written(seed):
    """The ships, their text, and whether it is so plain that there is nothing to say of it."""
    rng = random.Random(seed)
    runs = [_run(rng) for _ in range(rng.randint(1, 4))]
    text, plain = rng.choice([_list, _list, _table])(runs, rng)
    return [ship for run in runs for ship in run.ships], text, plain


def read(text):
    notices = []
    return parse_fleet(text, notify=notices.append), notices


def check_clean(seed):
    ships, text, plain = written(seed)
    fleet, notices = read(text)
    assert list(fleet.ships) == ships, text
    assert not (plain and notices), (text, notices)
    assert not any("does not match" in notice for notice in notices), (text, notices)
    assert read(str(fleet))[0].ships == fleet.ships, text


def check_stray(seed):
    """Gives what became of the token."""
    ships, clean, _ = written(seed)
    rng = random.Random(f"stray {seed}")
    token = rng.choice(rng.choice([NONSENSE, NONSENSE, COUNTS, FIGURES, TYPES, CLASSES]))
    at = rng.choice([0, len(clean), *(edge for found in re.finditer(r"[\s,;|()]", clean) for edge in found.span())])
    text = clean[:at] + rng.choice([" {} ", " {} ", " {} ", " ({}) ", ", {}, ", "\n{}\n"]).format(token) + clean[at:]
    try:
        fleet, notices = read(text)
    except InputError:
        return "refused"
    word = token.strip("()/").casefold()
    new = [notice for notice in notices if notice not in read(clean)[1]]
    if any(word in notice.casefold() for notice in new):
        return "named in a notice"
    if list(fleet.ships) == ships:
        # A word that means nothing can vanish only with a whole column, which is named.
        harmless = token not in NONSENSE or re.search("Name +/S", text)  # Which reads as the heading "Name(s)".
        assert harmless or any("all that is under" in notice for notice in notices), (text, notices)
        return "the same ships"
    if fleet.designs == [ship.design for ship in ships] and word in str(fleet).casefold():
        return "shown in a name"
    assert _meant(token, ships, list(fleet.ships)), (text, str(fleet), notices)
    return "meant"


def _meant(token, before, after):
    """Whether the one change is what the token says, as "2" before a class or "heavy" after a carrier would be."""
    more, fewer = Counter(after) - Counter(before), Counter(before) - Counter(after)
    if token in CLASSES:
        # Before a class in quotes, it leaves that class to be its name.
        return {ship.design.name for ship in more} == {token} and len(set(fewer)) <= 1
    same = [(ship.design.name, ship.name) for ship in before] == [(ship.design.name, ship.name) for ship in after]
    loads = [Counter(each.fighters for each in ship.design.systems if each.kind == "fighter_bay") for ship in more]
    if token in COUNTS + FIGURES:
        number = 2 if token == "two" else int(re.sub(r"\D", "", token))
        if same:
            return any(number in load.values() for load in loads)
        return len(after) == len(before) + number - 1 and len(set(more)) == 1 and len(fewer) <= 1
    if token in ("heavy", "torpedo", "no"):
        return same and any({"no": ""}.get(token, token) in load for load in loads)
    return token == "missile" and {ship.design.name for ship in more} == {"Waldburg/M"} and len(before) == len(after)


if __name__ == "__main__":
    outcomes = Counter()
    for seed in range(int(sys.argv[1])):
        check_clean(seed)
        outcomes[check_stray(seed)] += 1
    print(dict(outcomes))
