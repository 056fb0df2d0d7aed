"""Getting a prize home, and what she is worth there."""

from math import ceil

from prizecrew.campaign.books import Vessel
from prizecrew.campaign.week import RETAKING_DICE, Week, Who
from prizecrew.errors import IllegalError
from prizecrew.words import count, series


def can_jump(week: Week, ship: Vessel) -> bool:
    """CAMP-1"""
    ftl = week.of(ship.design).ftl
    return ftl is not None and ftl not in ship.condition.hit and not ship.hulk


def needs_tug(week: Week, ship: Vessel) -> bool:
    """No prize crew could mend it."""
    ftl = week.of(ship.design).ftl
    return ftl is None or ship.hulk or ftl in ship.condition.needled


def tugs(week: Week, fleet: str) -> list[Vessel]:
    ships = (ship for ship in week.books.of(fleet) if week.of(ship.design).tug)
    return [ship for ship in ships if ship.serves and not ship.docked and can_jump(week, ship)]


def prize_crew(week: Week, ship: Vessel) -> int:
    """CAMP-5 gives no size."""
    return min(ship.complement, ceil(week.economy.prize_crew * ship.design.crew))


def _captors(week: Week, prize: Vessel) -> list[Vessel]:
    return [ship for ship in week.books.of(prize.fleet) if ship.id in prize.captors and ship.serves]


def why_not_man(week: Week, prize: Vessel) -> str:
    """Each captor keeps one crew factor for herself."""
    if prize.standing != "taken":
        return f"{prize.name} is not waiting for a prize crew"
    if prize.design.station:
        return f"{prize.name} is a station, which cannot be moved (BASE-2)"
    towed = any(week.of(tug.design).tug >= prize.design.mass for tug in tugs(week, prize.fleet))
    if needs_tug(week, prize) and not towed:
        return f"{prize.name} will never jump by herself, and there is no tug for her (TOW-3)"
    spare = sum(max(0, ship.crew - 1) for ship in _captors(week, prize))
    if spare < (needed := prize_crew(week, prize)):
        return f"{prize.name} needs a prize crew of {needed}, and her captors can spare {spare}"
    return ""


def man(week: Week, ship: Who) -> None:
    """Put a prize crew aboard."""
    prize = week.ship(ship)
    if reason := why_not_man(week, prize):
        raise IllegalError(reason)
    captors, givers = _captors(week, prize), {}
    for aboard in range(1, prize_crew(week, prize) + 1):
        giver = max(captors, key=lambda each: each.crew)
        giver.man(giver.crew - 1)
        prize.man(aboard)
        givers[giver.name] = giver
    prize.standing, prize.captors = "adrift", ()
    week.note("crew", f"A prize crew from {series(givers) or 'the boats'} goes aboard {prize.name}.", [prize])


def worth(week: Week, ship: Vessel) -> int:
    """What she sells for. A buyer takes nothing off for a system that is only shorted."""
    marks, its = ship.condition, week.of(ship.design)
    shot_away = (len(marks.hit) - len(marks.by_emp)) / sum(slot.steps for slot in its.slots)
    return round(week.economy.sale * its.points * ship.hull_left / ship.design.hull * (1 - shot_away))


def plate_from(week: Week, ship: Vessel) -> int:
    return ceil(week.economy.plate * ship.design.mass * (1 if ship.in_port else 0.5))


def break_up(week: Week, ship: Who) -> None:
    """Break a ship up for plate, or strip a prize where she lies."""
    vessel = _disposable(week, ship)
    week.base(vessel).plate += (plate := plate_from(week, vessel))
    week.pay_off(vessel)
    how = "broken up" if vessel.in_port else "stripped and left"
    week.strike_off([vessel], "sale", f"{vessel.name} is {how}, for {plate} plate.")


def sell(week: Week, ship: Who) -> None:
    """Sell a ship that is in port."""
    vessel = _disposable(week, ship)
    require_in_port(vessel)
    price = worth(week, vessel)
    week.pay_off(vessel)
    week.strike_off([vessel], "sale", f"{vessel.name} is sold for {count(price, 'credit')}.", price)


def _disposable(week: Week, ship: Who) -> Vessel:
    if (vessel := week.ship(ship)).work:
        raise IllegalError(f"{vessel.name} is in the yard's hands for {count(vessel.work, 'more week')}")
    return vessel


def require_in_port(ship: Vessel) -> None:
    if not ship.in_port:
        raise IllegalError(f"{ship.name} has not reached port")


def commission_price(week: Week, ship: Vessel) -> int:
    alien = 1 if ship.design.tech == "human" else week.economy.alien
    return round(week.economy.commission * alien * week.of(ship.design).points) * ship.prize


def commission(week: Week, ship: Who) -> None:
    """Give a ship that is laid up a crew, and a place in the fleet."""
    vessel = week.ship(ship)
    require_in_port(vessel)
    if vessel.standing != "laid up":
        raise IllegalError(f"{vessel.name} is in commission already")
    base, price = week.base(vessel), commission_price(week, vessel)
    if base.hands < vessel.complement:
        raise IllegalError(f"{vessel.name} needs {vessel.complement} crew, and there are {base.hands} ashore")
    paid = f", for {count(price, 'credit')}" * bool(price)
    week.note("commission", f"{vessel.name} is commissioned{paid}.", [vessel], funds=-price)
    base.hands -= vessel.complement
    vessel.man(vessel.complement)
    vessel.standing = "in commission"


def settle(week: Week) -> None:
    """Prizes about which nothing was said get a crew, the best first, or else are stripped."""
    taken = [ship for ship in week.books.ships if ship.standing == "taken"]
    for prize in sorted(taken, key=lambda ship: -worth(week, ship) - ship.cargo):
        (break_up if why_not_man(week, prize) else man)(week, prize.id)


def bring_home(week: Week) -> None:
    """After the week's repairs: by her own FTL, or in a tug's field (TOW-3)."""
    room: dict[int, int] = {}
    for prize in [ship for ship in week.books.ships if ship.standing == "adrift"]:
        able = [] if can_jump(week, prize) else tugs(week, prize.fleet)
        tug = next((it for it in able if room.setdefault(it.id, week.of(it.design).tug) >= prize.design.mass), None)
        if tug or can_jump(week, prize):
            if tug:
                room[tug.id] -= prize.design.mass
            how = f"is towed in by {tug.name}" if tug else "comes in"
            cargo = f", and her cargo fetches {count(prize.cargo, 'credit')}" * bool(prize.cargo)
            week.note("home", f"{prize.name} {how}{cargo}.", [prize, tug] if tug else [prize], funds=prize.cargo)
            week.pay_off(prize)
            prize.standing, prize.cargo, prize.hulk = "laid up", 0, False
        elif week.dice(prize.id, RETAKING_DICE).d6() >= week.economy.retaken_on:
            week.strike_off([prize], "loss", f"{prize.name} is found adrift by the enemy, and her prize crew with her.")
        else:
            week.note("adrift", f"{prize.name} still cannot jump.", [prize])
