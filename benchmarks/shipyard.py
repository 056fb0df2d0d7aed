"""Looking up, refitting and building fleets, in CPU time. Exits 1 if reading grows faster than the fleet does."""

import sys
import warnings
from time import process_time

from prizecrew.api import lookup, shipyard
from prizecrew.formats.notices import ConversionNotice
from prizecrew.fullthrust.designs.budget import budget_fleet
from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.refit import refit

WRITERS = {
    "typed list": str,
    "spreadsheet": lambda fleet: "Class,Count\n" + "".join(f"{design.name},1\n" for design in fleet.designs),
    "TOML": shipyard.export,
    "ftLibShip": lambda fleet: shipyard.export(fleet, "ftlibship"),
}


def milliseconds(job, cases):
    start = process_time()
    for case in cases:
        job(case)
    return (process_time() - start) * 1e3 / len(cases)


def main():
    warnings.simplefilter("ignore", ConversionNotice)
    designs = catalogue()[:90]
    print(f"refit: {milliseconds(lambda design: refit(design, 'beam', 'emp_battery'), designs * 10):.3f} ms")
    print(f"budget fleet: {milliseconds(lambda seed: budget_fleet('orc', 1500, seed=seed), range(300)):.2f} ms")
    met = True
    for name, write in WRITERS.items():
        small, large = (milliseconds(lookup.fleet_from_text, [write(Fleet.of(*designs * n))] * 5) for n in (1, 5))
        print(
            f"{name}: 90 ships {small:.0f} ms, 450 ships {large:.0f} ms, {large / small:.1f} times (target 7 or less)"
        )
        met &= large / small <= 7
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
