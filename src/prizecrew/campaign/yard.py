"""Berths, refits and new ships, and the week's repairs (CAMP-3, CAMP-4)."""

from dataclasses import replace
from math import ceil

from prizecrew.campaign.books import Class, Vessel
from prizecrew.campaign.refits import conversions, estimate
from prizecrew.campaign.week import HULL_DICE, SYSTEM_DICE, Week, Who, class_of
from prizecrew.errors import IllegalError, unknown
from prizecrew.fullthrust.designs.condition import UNDAMAGED, Condition, LayerMarks
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.legality import require_legal, require_no_cloak
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.words import count, one, series

SYSTEMS_A_WEEK, MENDS_ON = 3, 3  # CAMP-3


def free_berths(week: Week, fleet: str) -> int:
    return week.books.bases[fleet].berths - sum(ship.docked for ship in week.books.of(fleet))


def needs_yard(ship: Vessel) -> bool:
    marks = ship.condition
    return bool(marks.hull_lost or marks.armour_lost or marks.needled)


def why_no_berth(week: Week, fleet: str, ship: Vessel | None = None) -> str:
    if ship and not ship.in_port:
        return f"{ship.name} has not reached port"
    if ship and ship.sailed:
        return f"{ship.name} has sailed this week, and can dock in the next"
    return "" if (ship and ship.docked) or free_berths(week, fleet) > 0 else "every berth is taken"


def _require_berth(week: Week, fleet: str, ship: Vessel | None = None) -> None:
    if reason := why_no_berth(week, fleet, ship):
        raise IllegalError(reason)


def _require_time(week: Week, weeks: int) -> None:
    if weeks > week.weeks_left:
        raise IllegalError("she would not be ready for the last battle")


def dock(week: Week, ship: Who) -> None:
    """Give a ship a berth until she is whole, or sails."""
    vessel = week.ship(ship)
    if vessel.docked or not needs_yard(vessel):
        raise IllegalError(f"{vessel.name} {'is docked already' if vessel.docked else 'has no need of a berth'}")
    _require_berth(week, vessel.fleet, vessel)
    vessel.docked = True


def undock(week: Week, ship: Who) -> None:
    """Free a ship's berth."""
    if not (vessel := week.ship(ship)).docked or vessel.work:
        raise IllegalError(f"{vessel.name} {'is in pieces until her work is done' if vessel.work else 'is not docked'}")
    vessel.docked = False


def refit(week: Week, ship: Who, to: str = "", design: Class | None = None) -> None:
    """Convert a ship `to` an armed merchantman, a tug or a raider, or to any legal `design` of the same hull."""
    vessel = week.ship(ship)
    old, marks, usual = vessel.design, vessel.condition, conversions(vessel.design, week.setting)
    if not (design or usual):
        raise IllegalError(f"the yard has no usual conversion for {vessel.name}; give it a design")
    if not (new := design or next((each for name, each in usual.items() if plain(name) == plain(to)), None)):
        raise unknown(f"conversion of {vessel.name}", to, usual)
    if design:
        require_no_cloak(require_legal(design, week.setting.options.kinds))
    if (new.mass, new.tech, new.merchant) != (old.mass, old.tech, old.merchant):
        sort = "merchant" if old.merchant else "warship"
        raise IllegalError(f"a refit keeps the hull, so {vessel.name} must stay a {old.tech} {sort} of mass {old.mass}")
    if vessel.work or new == old or new.hull <= marks.hull_lost:
        why = (
            "is being worked on" if vessel.work else "is that already" if new == old else "is too badly holed for that"
        )
        raise IllegalError(f"{vessel.name} {why}")
    _require_berth(week, vessel.fleet, vessel)
    (price, weeks), crew = estimate(old, new, week.setting), vessel.crew
    _require_time(week, weeks)
    told = f"{vessel.name} goes in to be made {one(class_of(new))}: {count(weeks, 'week')}, for {price:,} credits."
    week.note("refit", told, [vessel], funds=-price)
    vessel.design, vessel.docked, vessel.work = new, True, weeks
    vessel.condition = Condition(marks.hull_lost, min(marks.armour_lost, new.armour))
    vessel.man(min(crew, vessel.complement))
    week.base(vessel).hands += crew - vessel.crew


def build_estimate(week: Week, design: Design) -> tuple[int, int]:
    """The price and the weeks."""
    return round(week.economy.build * week.of(design).points), ceil(design.mass / week.economy.build_pace)


def build(week: Week, design: str, fleet: str = "") -> None:
    """Lay down a new ship, of a class that the yard can build."""
    fleet, classes = week.fleet(fleet), week.setting.builds
    if not (chosen := next((each for each in classes if plain(each.name) == plain(design)), None)):
        raise unknown("class that the yard builds", design, (each.name for each in classes))
    _require_berth(week, fleet)
    price, weeks = build_estimate(week, chosen)
    _require_time(week, weeks)
    ship = week.launch("", chosen, fleet, "laid up")
    ship.docked, ship.work = True, weeks
    ship.man(0)
    week.note("money", f"The yard is paid {price:,} credits for {one(chosen.name)}.", fleet=fleet, funds=-price)
    week.enlist(
        ship, "refit", f"The {class_of(chosen)} {ship.name} is laid down, to be ready in {count(weeks, 'week')}."
    )


def add_berth(week: Week, fleet: str = "") -> None:
    """Enlarge the yard."""
    fleet, price = week.fleet(fleet), week.economy.berth
    week.note("refit", f"The yard gains a berth, for {price:,} credits.", fleet=fleet, funds=-price)
    week.books.bases[fleet].berths += 1


def weeks_work(week: Week, *, blockaded: bool) -> None:
    for ship in week.books.ships:
        if ship.condition.hit:
            _mend_systems(week, ship)
        if not blockaded and ship.in_port and not ship.sailed:
            if ship.docked:
                _mend_hull(week, ship)
            if ship.serves:
                _resupply(week, ship)


def _mend_systems(week: Week, ship: Vessel) -> None:
    """Shorts and core systems are put right in days. The rest roll, the FTL drive first and then down the sheet."""
    marks, its = ship.condition, week.of(ship.design)
    hits, lasting = list(marks.hit), () if ship.docked else marks.needled
    for index in marks.by_emp:
        hits.remove(index)
    hits = [index for index in hits if its.slots[index].kind.category != "core"]
    dice, wanted = week.dice(ship.id, SYSTEM_DICE), sorted(set(hits) - set(lasting), key=lambda at: (at != its.ftl, at))
    for index in wanted[:SYSTEMS_A_WEEK]:
        if dice.d6() >= MENDS_ON:
            hits.remove(index)
    needled = tuple(
        at for at in sorted(set(marks.needled)) for _ in range(min(hits.count(at), marks.needled.count(at)))
    )
    ship.condition = replace(
        marks, hit=tuple(hits), by_emp=(), needled=needled, out_of_control=0, life_support=0, explodes_on=0
    )
    if mended := len(marks.hit) - len(hits):
        left = f"{len(set(hits))} still out" if hits else "all is working"
        week.note("repair", f"{ship.name} mends {count(mended, 'system')}: {left}.", [ship])


def _mend_hull(week: Week, ship: Vessel) -> None:
    """CAMP-3: armour counts as hull, and crew return with their boxes."""
    base, marks, economy, crew = week.base(ship), ship.condition, week.economy, ship.crew
    dice, lost = week.dice(ship.id, HULL_DICE), marks.hull_lost + marks.armour_lost
    rolled, more = (sum(dice.d6() for _ in range(economy.hull_dice)) for _ in range(2))
    plate = min(more, base.plate, lost)
    bought = min(rolled, lost - plate, base.funds // economy.box if economy.box else lost)
    if boxes := plate + bought:
        hull, base.plate = min(boxes, marks.hull_lost), base.plate - plate
        armour = marks.armour_lost - (boxes - hull)
        layers = _relaid(marks.layers, boxes - hull) if armour else ()
        ship.condition = replace(marks, hull_lost=marks.hull_lost - hull, armour_lost=armour, layers=layers)
        if ship.standing == "laid up":
            ship.man(0)
        done = "she is whole" if boxes == lost else f"{lost - boxes} to go"
        told = f"The yard gives {ship.name} {count(boxes, 'box', 'boxes')}: {done}."
        week.note("repair", told, [ship], funds=-economy.box * bought, crew=ship.crew - crew)
    elif lost:
        week.note("repair", f"The yard cannot be paid, and does nothing for {ship.name}.", [ship])
    if ship.work:
        ship.work -= 1
        if not ship.work:
            week.note("ready", f"The {class_of(ship.design)} {ship.name} is out of the yard's hands.", [ship])
    ship.docked = bool(ship.work) or needs_yard(ship)


def _relaid(layers: tuple[LayerMarks, ...], boxes: int) -> tuple[LayerMarks, ...]:
    """From the inside out."""
    left = []
    for layer in layers:
        plain_boxes = min(boxes, layer.plain)
        living = min(boxes - plain_boxes, layer.regenerative)
        boxes -= plain_boxes + living
        left.append(LayerMarks(layer.plain - plain_boxes, layer.regenerative - living, max(0, layer.gone - living)))
    return tuple(left)


def _resupply(week: Week, ship: Vessel) -> None:
    """CAMP-4. A bay that is out takes no fighters."""
    marks = ship.condition
    if marks is UNDAMAGED or not (marks.spent or marks.fighters_lost):
        return
    homeless = tuple(bay for bay in marks.fighters_lost if bay in marks.hit)
    wanted = {"reload": len(marks.spent), "fighter": len(marks.fighters_lost) - len(homeless)}
    price = week.economy.reload * sum(wanted.values())
    if any(wanted.values()) and price <= week.base(ship).funds:
        ship.condition = replace(marks, spent=(), extended_spent=(), fighters_lost=homeless)
        taken = series(count(number, what) for what, number in wanted.items() if number)
        week.note("repair", f"{ship.name} takes on {taken}.", [ship], funds=-price)


def make_up_crews(week: Week) -> None:
    """From the hands ashore, the oldest ship first."""
    for ship in week.books.ships:
        if ship.condition.crew_lost and ship.standing == "in commission":
            base = week.base(ship)
            sent = min(base.hands, ship.complement - ship.crew)
            base.hands -= sent
            ship.man(ship.crew + sent)
