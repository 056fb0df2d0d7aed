"""Missiles and plasma bolts as a map and a panel describe them, from what their `Munition` declares."""

from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.munition import DRONE, STAYS, Munition
from prizecrew.fullthrust.systems.blasts import blast_radius
from prizecrew.views.words import count


def sort_of(munition: Munition) -> str:
    """Which marker it is drawn with."""
    sorts = {
        "salvo": munition.salvo,
        "bolt": munition.flight == STAYS,
        "antimatter": munition.radius,
        "needle": munition.knocks_out_on,
        "emp": munition.checks or munition.emp_hits,
        "drone": munition.flight == DRONE,
        "staged": munition.turns > 1,
    }
    return next(filter(sorts.get, sorts), "heavy")


def titles(salvo: Salvo) -> list[str]:
    """For its tag on the map, the fullest first."""
    munition = salvo.munition
    if munition.salvo:
        return [str(salvo.number)]
    number = salvo.name.rpartition(munition.noun)[2].strip()
    strength = f"\N{MULTIPLICATION SIGN}{salvo.count}" if munition.radius else ""
    word = munition.noun.removesuffix(" missile").removeprefix("plasma ")
    return [" ".join(filter(None, (word, number, strength))), strength or number or word.split()[-1][0].upper()]


def warhead(munition: Munition, strength: int) -> str:
    if munition.radius:
        fading = ", less further out" if munition.fades else ""
        return f"{strength}D6 to all within {blast_radius(munition, strength):g} mu{fading}"
    does = {
        f"{munition.dice}D6 damage": munition.dice,
        f"a named system lost on {munition.knocks_out_on}+": munition.knocks_out_on,
        "may make every system check": munition.checks,
        "scores EMP hits": munition.emp_hits,
    }
    return " and ".join(filter(does.get, does))


def munition_state(salvo: Salvo) -> str:
    munition = salvo.munition
    if munition.salvo:
        return "missiles"
    if munition.radius:
        return f"strength {salvo.count}, blast {blast_radius(munition, salvo.count):g} mu"
    moves = f", {count(salvo.turns_left, 'move')} left" if salvo.turns_left else ""
    return warhead(munition, salvo.count) + moves
