"""The Rim: going out to a contact, what comes of it, and what comes of leaving it be."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from prizecrew.campaign import contacts
from prizecrew.campaign.books import REMEMBERED, Contact, Meeting, Vessel
from prizecrew.campaign.economy import shipped
from prizecrew.campaign.prizes import can_jump
from prizecrew.campaign.results import Fate, Result, result_of, roll_call, write_back
from prizecrew.campaign.week import ESCAPE_DICE, Week, Who, sort_of, turned
from prizecrew.errors import IllegalError, whole
from prizecrew.fullthrust.captains.roster import appoint
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design
from prizecrew.fullthrust.turn.phases import fight
from prizecrew.words import count, series, tally

Aim = Literal["prizes", "destroy", "escape"]
Face = Annotated[int, Field(ge=1, le=6)]
CAPTAINS = {"prizes": "pirate", "destroy": "veteran", "escape": "runner"}
CAUGHT_ON = 6  # CAMP-2
# These stand off. Any other contact wants a fight.
TIMID = ("convoy", "depot")


def begin(week: Week) -> None:
    story = shipped("story")
    week.books.colonies = tuple(turned(story["colonies"], week.seed)[: week.economy.colonies])
    week.books.contacts = contacts.offer(week)


def why_not_sail(week: Week, ship: Vessel) -> str:
    if not ship.serves:
        return f"{ship.name} is {'in the yard' if ship.work else 'not in commission'}"
    if ship.sailed:
        return f"{ship.name} has sailed this week"
    return "" if can_jump(week, ship) else f"{ship.name} has no working FTL drive (CAMP-1)"


def send(week: Week, contact: int, ships: Annotated[list[Who], Field(max_length=MAX_FLEET)] | None = None) -> None:
    """Send ships to a contact, by its number. With none named, all go that can and are not docked."""
    books = week.books
    if not books.contacts:
        raise IllegalError("a club's ledger has no contacts; fight a battle from its rosters, and report that")
    found = books.contacts[whole("the contact's number", contact, 1, len(books.contacts)) - 1]
    if found.state != "open":
        raise IllegalError("that contact has been met already")
    if found.kind == "last":
        going = [ship for ship in books.ships if ship.serves]
        if not going:
            return _end(week, won=False)
    else:
        ready = [ship.id for ship in books.ships if not (ship.docked or why_not_sail(week, ship))]
        going = list({ship.id: ship for ship in map(week.ship, ready if ships is None else ships)}.values())
        if reason := next(filter(None, (why_not_sail(week, ship) for ship in going)), "" if going else "no ship goes"):
            raise IllegalError(reason)
    for ship in going:
        ship.sailed, ship.docked = True, False
    found.state = "met"
    ids = tuple(ship.id for ship in going)
    books.meeting = Meeting(contact - 1, ids, contacts.enemy_of(week, found), found.kind == "last")


def met(week: Week) -> tuple[Meeting, Contact]:
    if not (meeting := week.books.meeting):
        raise IllegalError("no enemy is in sight; send ships to a contact first")
    return meeting, week.books.contacts[meeting.contact]


def escape_die(week: Week) -> int:
    return week.dice(met(week)[0].contact, ESCAPE_DICE).d6()


def withdraw(week: Week, die: int) -> None:
    """Refuse battle (CAMP-2)."""
    meeting, contact = met(week)
    if meeting.joined:
        raise IllegalError("it is too late to withdraw")
    ships = list(map(week.ship, meeting.ships))
    caught = die >= CAUGHT_ON and contact.kind not in TIMID
    week.books.meeting = replace(meeting, joined=True) if caught else None
    how = "We turn away, and are caught" if caught else "We look, and think better of it"
    week.note("withdrawal", f"{contacts.title(contact)}. {how}.", ships)


def engage(week: Week) -> None:
    """Join battle, to fight it by hand."""
    week.books.meeting = replace(met(week)[0], joined=True)


def number_of(week: Week) -> int:
    """Of the battle that is waiting, among those of the campaign's seed."""
    return 16 * week.books.week + met(week)[0].contact


def fought(week: Week, aim: Aim) -> Result:
    """By the captains."""
    meeting, _ = met(week)
    captains = [appoint(CAPTAINS[aim]), appoint("veteran")]
    fight(battle := contacts.engagement(week, meeting, titled=False).start(week.seed, number_of(week), captains))
    return result_of(battle, [*map(week.ship, meeting.ships), *[None] * len(meeting.enemy)])


def is_waiting(week: Week, result: Result) -> bool:
    """Whether it is of the ships that are in sight of each other."""
    if not (meeting := week.books.meeting):
        return False
    expected = [(0, id) for id in meeting.ships] + [(1, name) for name, _ in meeting.enemy]
    return [(fate.side, fate.name if fate.id is None else fate.id) for fate in result.fates] == expected


def _told(contact: Contact, result: Result, theirs: list[tuple[Fate, Design]]) -> str:
    verdict = {0: "The day is ours", 1: "The day is theirs", None: "Neither has the better of it"}[result.winner]
    if contact.kind == "convoy":
        taken = [fate.end == "taken" for fate, design in theirs if design.merchant]
        verdict = "We have every merchant" if all(taken) else f"We take {sum(taken) or 'none'} of {len(taken)}"
    foes = tally(sort_of(design) for _, design in theirs)
    killed = [fate.name for fate, _ in theirs if fate.end == "destroyed"]
    kills = f" {series(killed)} {'are' if killed[1:] else 'is'} destroyed." * bool(killed)
    after = count(result.turns, "turn")
    return f"{contacts.title(contact)}. {roll_call(result, 0)} against {foes}. {verdict}, after {after}.{kills}"


def report(week: Week, result: Result) -> None:
    """Write a battle's result back to the rosters."""
    if not week.setting.difficulty:
        return write_back(week, result)
    (meeting, contact), books, economy = met(week), week.books, week.economy
    if not is_waiting(week, result):
        raise IllegalError(f"that is not the battle that is waiting: {contacts.title(contact)}")
    theirs = list(zip(result.fates[len(meeting.ships) :], (design for _, design in meeting.enemy), strict=True))
    write_back(week, result, _told(contact, result, theirs))
    books.meeting, won = None, result.winner == 0
    afloat = [design for fate, design in theirs if fate.end in ("afloat", "retaken")]
    books.sunk = (*books.sunk, *(fate.name for fate, _ in theirs if fate.end != "afloat"))[-REMEMBERED:]
    contact.state = "beaten" if won else "met"
    if contact.kind not in contacts.ALIENS:
        books.heat += len(theirs) - len(afloat)
    if contact.kind == "last":
        _end(week, won=won)
    elif contact.kind == "wave":
        contact.points = sum(week.of(design).points for design in afloat)
    elif won and contact.kind == "hunters":
        books.heat //= 2
        week.note("story", "The blockade is broken. It will be a while before anyone volunteers to try again.")
    elif won and contact.kind == "depot":
        told = (
            f"The depot yields {economy.depot_stores:,} credits in stores, and {economy.gratitude} crew from its cells."
        )
        _reward(week, told, economy.depot_stores)
    if won and contact.kind in ("raid", "wave") and contact.place in books.colonies:
        _reward(week, f"{contact.place} stands. {economy.gratitude} crew sign on before the fires are out.", 0)


def _reward(week: Week, text: str, funds: int) -> None:
    week.books.bases[fleet := week.fleet()].hands += week.economy.gratitude
    week.note("reward", text, fleet=fleet, funds=funds, crew=week.economy.gratitude)


def _end(week: Week, *, won: bool) -> None:
    week.books.outcome = "won" if won else "lost"
    week.note("story", shipped("story")[week.books.outcome])


def blockaded(week: Week) -> bool:
    return any(contact.kind == "hunters" and contact.state != "beaten" for contact in week.books.contacts)


def close(week: Week) -> None:
    """What comes of the contacts that were not beaten."""
    books = week.books
    for contact in books.contacts:
        if contact.kind == "last":
            raise IllegalError("there is no next week unless this battle is won")
        if contact.kind == "wave" and (more := round(week.economy.stragglers * contact.points)):
            books.stragglers += more
            week.note("story", f"{more:,} points of that wave will be at Lantern.")
        if contact.state != "beaten" and contact.kind in ("raid", "wave") and contact.place in books.colonies:
            books.colonies = tuple(name for name in books.colonies if name != contact.place)
            left = f"{count(len(books.colonies), 'colony', 'colonies')} left" if books.colonies else "It was the last"
            week.note("loss", f"{contact.place} has stopped answering. {left}.")
    if blockaded(week):
        week.note("loss", "With hunters off Lantern, the yard stands idle and no grant gets through.")
    books.heat = max(0, books.heat - week.economy.cooling)


def open_week(week: Week) -> None:
    """Once the week's number has changed."""
    books, economy, story = week.books, week.economy, shipped("story")
    books.contacts = contacts.offer(week)
    if books.week >= economy.weeks and books.colonies:
        week.note("story", f"Nobody asked them to, but ships are coming in from {series(books.colonies)}.")
        for colony in books.colonies:
            ship = week.launch(f"Pride of {colony}", week.setting.militia, week.fleet())
            week.enlist(ship, "join", f"{colony} sends {ship.name}.")
    elif books.week + 1 == economy.weeks or books.week + 1 in dict(economy.waves):
        week.note("story", story["eve" if books.week + 1 == economy.weeks else "omen"])
