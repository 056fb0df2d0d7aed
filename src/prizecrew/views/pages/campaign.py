"""What the Campaign page shows. An offer is an order with its words, and why it would be refused."""

from collections.abc import Iterator, Sequence
from typing import Any

from prizecrew.campaign import commodore, contacts, orders, prizes, rim, umpire, yard
from prizecrew.campaign.books import Entry, Vessel
from prizecrew.campaign.game import Campaign
from prizecrew.campaign.refits import conversions, estimate
from prizecrew.campaign.week import Week, class_of, sort_of
from prizecrew.fullthrust.designs.design import Design
from prizecrew.views import campaign as words
from prizecrew.views.sheets.ship import ship_svg
from prizecrew.words import count, one, series

Json = dict[str, Any]
_AIMS = {
    "prizes": (
        "Take them whole",
        "Short them out and board. It costs more hull, and they still shoot a ship that is not worth the risk.",
    ),
    "destroy": ("Shoot to kill", "The safer fight, but what is left will be scrap."),
    "escape": ("Run for it", "Save what ships we can."),
}


def game_view(game: Campaign) -> Json:
    week, books = game.now, game.books
    return {
        "week": books.week,
        "outcome": books.outcome,
        "reckoning": game.over and words.reckoning(game),
        "house_rule": words.HOUSE_RULE,
        "can_undo": game.can_undo(),
        "rim": _rim(week) if game.setting.difficulty else None,
        "fleets": [_fleet(week, name) for name in books.bases],
        "news": _lines(_news(game)),
        "loose_ends": list(_loose_ends(week)),
    }


def _news(game: Campaign) -> list[Entry]:
    """What the last order led to or, until one has, how the week before ended and this one began."""
    if game.now.log:
        return game.now.log[game.now.latest :]
    *before, opening = game.log(max(1, game.books.week - 1))
    if not before:
        return [entry for entry in opening if entry.kind != "join"]
    ended = next((place for place, entry in enumerate(before[0]) if entry.kind == "week"), 0)
    return before[0][ended:] + opening


def _lines(entries: list[Entry], *, accounts: bool = True) -> list[Json]:
    return [{"kind": entry.kind, "text": entry.text} for entry in words.told(entries, accounts=accounts)]


def log_view(game: Campaign, *, accounts: bool) -> list[Json]:
    weeks = (_lines(entries, accounts=accounts) for entries in game.log())
    return [{"week": number, "lines": lines} for number, lines in enumerate(weeks, 1) if lines]


def _rim(week: Week) -> Json:
    books, economy, meeting = week.books, week.economy, words.meeting_record(week)
    if meeting:
        meeting["ours"] = series(meeting["ours"])
        # Captains who are sent after a convoy go for its merchants, whatever they are told.
        kind = rim.met(week)[1].kind
        usual = ["destroy", "prizes"] if kind in contacts.ALIENS else ["prizes", "destroy"]
        aims = {"convoy": ["prizes"], "last": ["destroy"]}.get(kind, usual)
        aims += ["escape"] * (meeting["joined"] and kind != "last")
        meeting["caught_on"] = rim.CAUGHT_ON
        meeting["aims"] = [_offer(*_AIMS[aim], {"do": "fight", "aim": aim}) for aim in aims]
    return {
        "weeks": economy.weeks,
        "waves": [number for number, _ in economy.waves],
        "strength": sum(commodore.strength(week, ship) for ship in books.ships if ship.serves),
        "last_battle": contacts.last_battle(week),
        "heat": books.heat,
        "hunted": books.heat > economy.hunters_from,
        "colonies": list(books.colonies),
        "contacts": [words.contact_record(week, contact) for contact in books.contacts],
        "meeting": meeting,
    }


def _loose_ends(week: Week) -> Iterator[str]:
    """What ending the week now would throw away."""
    books = week.books
    for contact in books.contacts:
        if contact.state == "open" and contact.kind in ("raid", "wave") and contact.place in books.colonies:
            yield f"Nobody has gone to {contact.place}, and it will be lost."
        elif contact.state == "open" and contact.kind == "hunters":
            yield "The hunters are still off Lantern, so there will be no grant, and no work in the yard."
    for fleet in books.bases:
        ships, free = books.of(fleet), yard.free_berths(week, fleet)
        idle = [it.name for it in ships if it.serves and it.condition.hull_lost and not (it.sailed or it.docked)]
        if idle and free > 0 and not rim.blockaded(week):
            yield f"A berth is free, and {series(idle[:3])} could be mending in it."


def _fleet(week: Week, name: str) -> Json:
    base, ships = week.books.bases[name], week.books.of(name)
    builds = []
    for design in week.setting.builds:
        price, weeks = yard.build_estimate(week, design)
        note = f"{price:,} credits, {count(weeks, 'week')}, {design.crew} crew. {_promise(week, design)}"
        order = {"do": "build", "design": design.name, "fleet": name}
        builds.append(_checked(week, name, f"{design.name}, {sort_of(design)}", note, order))
    berth = f"{week.economy.berth:,} credits"
    return {
        "name": name,
        **{key: getattr(base, key) for key in ("funds", "hands", "plate", "berths")},
        "ships": [_card(week, ship) for ship in ships],
        "yard": f"A berth mends {week.economy.hull_dice}D6 boxes a week, at {count(week.economy.box, 'credit')} a box, "
        f"and {week.economy.hull_dice}D6 more from plate. Crews mend systems wherever they are.",
        "builds": builds,
        "berth": _checked(week, name, "Add a berth", berth, {"do": "add_berth", "fleet": name}),
    }


def _promise(week: Week, design: Design) -> str:
    its = week.of(design)
    return f"Tows {its.tug} mass." if its.tug else f"Strength {its.punch}, thrust {design.thrust}."


def _card(week: Week, ship: Vessel) -> Json:
    marks, holed = ship.condition, ship.in_port and yard.needs_yard(ship)
    stays = rim.why_not_sail(week, ship) if week.setting.difficulty else "" if ship.serves else "not in service"
    return {
        **{key: getattr(ship, key) for key in ("id", "name", "hull_left", "prize", "standing", "docked", "work")},
        "class": class_of(ship.design),
        "hull": ship.design.hull,
        "strength": commodore.strength(week, ship),
        "whereabouts": words.whereabouts(week, ship),
        "faults": words.faults(week, ship),
        "may_sail": not stays,
        "boxes": (marks.hull_lost + marks.armour_lost) * holed,
        "holed": holed,
        "no_berth": holed and yard.why_no_berth(week, ship.fleet, ship),
        "waits": _waits(week, ship),
    }


def _waits(week: Week, ship: Vessel) -> str:
    """What there is to decide about her."""
    if ship.standing == "taken":
        reason = prizes.why_not_man(week, ship)
        return f"{reason}. She will be stripped." if reason else "She gets a prize crew, unless you say otherwise."
    if ship.standing != "laid up" or ship.work:
        return ""
    if not ship.prize or ship.design.faction == "ORC":
        return "Ready for a crew."
    if ship.design.merchant and week.weeks_left < 1:
        return ""
    return f"{'Arm' if ship.design.merchant else 'Commission'} her, sell her or break her up."


def _offer(label: str, note: str, order: orders.Order, refused: str = "") -> Json:
    return {"label": label, "note": note, "order": order, "refused": refused}


def _checked(week: Week, fleet: str, label: str, note: str, order: orders.Order) -> Json:
    return _offer(label, note, order, orders.refusal(week, fleet, order))


def _choices(week: Week, ship: Vessel) -> Iterator[tuple[str, str, orders.Order]]:
    plate = f"For {prizes.plate_from(week, ship)} plate."
    if ship.standing == "taken":
        way = words.way_home(week, ship)
        yield "Put a prize crew aboard", f"{prizes.prize_crew(week, ship)} crew. {way}", {"do": "man"}
    if not ship.in_port:
        yield "Strip her and leave her", plate, {"do": "break_up"}
        return
    if ship.standing == "laid up":
        price, strength = prizes.commission_price(week, ship), commodore.strength(week, ship)
        yield "Commission her", f"{price:,} credits, {ship.complement} crew. Strength {strength}.", {"do": "commission"}
    if ship.work:
        return
    if ship.docked:
        yield "Undock her", "Frees her berth.", {"do": "undock"}
    elif yard.needs_yard(ship):
        yield "Dock her", "She mends each week that she stays in.", {"do": "dock"}
    for name, design in conversions(ship.design, week.setting).items():
        yield f"Refit her as {one(name)}", _refit_note(week, ship, design), {"do": "refit", "to": name}
    yield "Sell her", f"For {count(prizes.worth(week, ship), 'credit')}.", {"do": "sell"}
    yield "Break her up", plate, {"do": "break_up"}


def _refit_note(week: Week, ship: Vessel, design: Design) -> str:
    price, weeks = estimate(ship.design, design, week.setting)
    return f"{price:,} credits, {count(weeks, 'week')} in a berth. {_promise(week, design)}"


def ship_view(game: Campaign, id: int, drawn_up: Sequence[tuple[str, Design]]) -> Json:
    """`drawn_up` are the player's own designs of her hull, by ref."""
    week = game.now
    ship, offers = week.ship(id), []
    if not (game.over or week.books.meeting):
        for label, note, order in _choices(week, ship):
            offers.append(_checked(week, ship.fleet, label, note, order | {"ship": id}))
        for ref, design in drawn_up if ship.in_port else ():
            order = {"do": "refit", "ship": id}
            refused = orders.refusal(week, ship.fleet, order | {"design": design})
            label, note = f"Refit her as your {design.name}", _refit_note(week, ship, design)
            offers.append(_offer(label, note, order | {"design": ref}, refused))
    slots, marks = week.of(ship.design).slots, ship.condition
    log = ((number, entry) for number, entries in enumerate(game.log(), 1) for entry in entries)
    return _card(week, ship) | {
        "about": f"{ship.crew} of {ship.complement} crew, {count(ship.battles, 'battle')}"
        + f", cargo worth {ship.cargo:,}" * bool(ship.cargo),
        "way_home": words.way_home(week, ship) if ship.standing == "adrift" else "",
        "offers": offers,
        "sheet": ship_svg(ship.design, ship.name, marks, game.setting.options),
        "history": [f"Week {number}. {entry.text}" for number, entry in log if id in entry.ships],
        "marks": {
            "hull": ship.hull_left,
            "armour": ship.design.armour - marks.armour_lost if ship.design.armour else None,
            "crew": ship.crew if ship.standing == "in commission" else None,
            "fleet": ship.fleet,
            "standing": ship.standing,
            "systems": {slot.label: umpire.state_of(marks, slot) for slot in slots},
        },
        "states": {slot.label: umpire.states_of(slot) for slot in slots},
    }
