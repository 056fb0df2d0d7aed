"""Redrawing a damaged ship for the web app, and printing a fleet, in CPU time. Exits 1 if the target is missed."""

import sys
from statistics import median
from time import process_time
from timeit import repeat

from prizecrew.api.sheets import sheet
from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.layout import Condition
from prizecrew.views.sheets import ship_svg

TARGET_MS = 2


def milliseconds(job, *arguments, number=1):
    return 1e3 * min(repeat(lambda: job(*arguments), timer=process_time, number=number, repeat=3)) / number


def main():
    designs = catalogue()
    hurt = [(design, "", Condition(hull_lost=design.hull // 2, hit=(0, 1, 2), by_emp=(1,))) for design in designs]
    redraws = [milliseconds(ship_svg, *ship, number=10) for ship in hurt]
    print(f"one display: median {median(redraws):.2f} ms, slowest {max(redraws):.2f} ms (target {TARGET_MS})")
    for count in (12, len(designs)):
        took = milliseconds(lambda fleet: sheet(fleet).pdf(), Fleet.of(*designs[:count]))
        print(f"a PDF of {count} ships: {took:.0f} ms")
    return max(redraws) <= TARGET_MS


if __name__ == "__main__":
    sys.exit(not main())
