"""A campaign in words and as plain data: its ships, its contacts and its log."""

import textwrap
from typing import Any

from prizecrew.campaign import commodore, contacts, prizes, rim, umpire, yard
from prizecrew.campaign.books import Contact, Entry, Vessel
from prizecrew.campaign.game import Campaign
from prizecrew.campaign.week import Week, class_of
from prizecrew.fullthrust.designs.condition_record import condition_to_record
from prizecrew.words import count, series, tally

WIDTH = 100
# The log tells these only when the accounts are asked for.
ACCOUNTS = ("money", "repair", "damage", "crew", "adrift", "join", "week")
HOUSE_RULE = "Prices, prize crews and the Rim itself are Prize Crew's own house rules: no book gives an economy."


def title(game: Campaign) -> str:
    fleets = list(game.books.bases)
    if game.setting.difficulty:
        return f"The Rim: {fleets[0]}"
    return f"Ledger: {series(fleets) if len(fleets) < 4 else count(len(fleets), 'fleet')}" if fleets else "Ledger"


def status(game: Campaign) -> str:
    books = game.books
    week = f"Week {books.week}" + (f" of {game.setting.economy.weeks}" if game.setting.difficulty else "")
    when = f"{books.outcome.capitalize()} in week {books.week}" if books.outcome else week
    return f"{when}, with {count(len(books.ships), 'ship')}"


def whereabouts(week: Week, ship: Vessel) -> str:
    """It is "" for a ship that is ready to sail."""
    if ship.work:
        return f"in the yard for {count(ship.work, 'week')}"
    if ship.standing == "adrift":
        return "on her way home"
    if ship.standing == "taken":
        return "needs a prize crew"
    said = {"laid up": ship.standing == "laid up", "docked": ship.docked, "sailed": ship.sailed and ship.serves}
    return ", ".join(filter(said.get, said))


def faults(week: Week, ship: Vessel) -> list[str]:
    marks, slots = ship.condition, week.of(ship.design).slots
    said = [f"{slots[at].label} {umpire.state_of(marks, slots[at])}" for at in dict.fromkeys(marks.hit)]
    wants = {
        f"{marks.armour_lost} armour gone": marks.armour_lost,
        f"{count(len(marks.spent), 'load')} spent": marks.spent,
        f"{count(len(marks.fighters_lost), 'fighter')} short": marks.fighters_lost,
        f"{ship.complement - ship.crew} crew short": ship.serves and ship.crew < ship.complement,
    }
    return said + list(filter(wants.get, wants))


def way_home(week: Week, ship: Vessel) -> str:
    """For a prize that is still out."""
    if ship.in_port or ship.design.station:
        return ""
    ftl, risk = week.of(ship.design).ftl, 7 - week.economy.retaken_on
    if prizes.needs_tug(week, ship):
        return "Only a tug can bring her in."
    if ftl not in ship.condition.hit or ftl in ship.condition.by_emp:
        return "She can be home this week."
    mends = f"It mends on {yard.MENDS_ON}+ each week"
    return f"Her FTL is shot out. {mends}, and each week adrift she is lost {risk} times in 6."


def stake(week: Week, contact: Contact) -> str:
    economy, ours = week.economy, contact.place in week.books.colonies
    colony = f"Win, or {contact.place} is lost, with its grant and its ship for the last battle." * ours
    return {
        "convoy": f"About {round(contact.merchants, -1)} points of merchants, with their cargo.",
        "patrol": "Warships that are taken whole can fight for us. These will cover each other.",
        "picket": "Taken whole, she can fight for us.",
        "depot": f"Win for {economy.depot_stores:,} credits and {economy.gratitude} crew.",
        "raid": colony,
        "hunters": "Win to halve the heat. Otherwise there is no grant this week, and no work in the yard.",
        "wave": f"{colony} {economy.stragglers:.0%} of what survives will be at the last battle.".strip(),
        "last": "Every ship in commission fights. Win this, and the Rim is ours.",
    }[contact.kind]


def contact_record(week: Week, contact: Contact) -> dict[str, Any]:
    """Only what has been reported."""
    told = {"title": contacts.title(contact), "about": contacts.about(contact), "stake": stake(week, contact)}
    return told | {"kind": contact.kind, "state": contact.state, "strength": round(commodore.expected(contact), -1)}


def meeting_record(week: Week) -> dict[str, Any] | None:
    """CAMP-2: the enemy's classes are known only once battle is joined."""
    if not week.books.meeting:
        return None
    meeting, contact = rim.met(week)
    ours, known = list(map(week.ship, meeting.ships)), sum(week.of(design).punch for _, design in meeting.enemy)
    return {
        "contact": meeting.contact + 1,
        "title": contacts.title(contact),
        "seen": tally((class_of if meeting.joined else contacts.size_of)(design) for _, design in meeting.enemy),
        "ours": [ship.name for ship in ours],
        "strengths": [
            sum(commodore.strength(week, ship) for ship in ours),
            known if meeting.joined else round(commodore.in_sight(week), -1),
        ],
        "joined": meeting.joined,
        "gives_chase": contact.kind not in rim.TIMID,
    }


def ship_record(week: Week, ship: Vessel) -> dict[str, Any]:
    return {
        **{
            key: getattr(ship, key)
            for key in ("id", "name", "fleet", "hull_left", "prize", "standing", "crew", "battles")
        },
        "class": ship.design.name,
        "hull": ship.design.hull,
        "points": week.of(ship.design).points,
        "strength": commodore.strength(week, ship),
        "worth": prizes.worth(week, ship),
        "whereabouts": whereabouts(week, ship),
        "faults": faults(week, ship),
        "damage": condition_to_record(ship.condition),
    }


def summary(game: Campaign) -> dict[str, Any]:
    week, books = game.now, game.books
    return {
        "week": books.week,
        "over": game.over,
        "outcome": books.outcome or None,
        "battles": books.battles,
        "difficulty": game.setting.difficulty,
        "fleets": [
            {"name": name, "funds": base.funds, "hands": base.hands, "plate": base.plate, "berths": base.berths}
            for name, base in books.bases.items()
        ],
        "ships": [ship_record(week, ship) for ship in books.ships],
        "heat": books.heat,
        "colonies": list(books.colonies),
        "contacts": [contact_record(week, contact) for contact in books.contacts],
        "meeting": meeting_record(week),
        "options": game.setting.options.changes(),
        "warnings": game.notices,
    }


def forecast(week: Week) -> str:
    economy, books = week.economy, week.books
    waves = [str(number) for number, _ in economy.waves if books.week < number < economy.weeks]
    coming = f"The Kra'Vak come in force in {'weeks' if waves[1:] else 'week'} {series(waves)}. " * bool(waves)
    return f"{coming}The last battle is in week {economy.weeks}, against {contacts.last_battle(week):,} points so far."


def standing(game: Campaign) -> str:
    """For a terminal."""
    week, books, lines = game.now, game.books, [f"{title(game)}. {status(game)}.", *game.notices]
    for name, base in books.bases.items():
        ashore = f"{base.funds:,} credits, {base.hands} crew ashore, {base.plate} plate, {count(base.berths, 'berth')}"
        lines += ["", f"{name}: {ashore}"]
        for ship in books.of(name):
            notes = "; ".join(filter(None, [whereabouts(week, ship), ", ".join(faults(week, ship))]))
            hull = f"hull {ship.hull_left}/{ship.design.hull}, strength {commodore.strength(week, ship)}"
            lines.append(
                f"  {ship.name} ({ship.design.name}{', prize' * ship.prize}): {hull}{f'; {notes}' * bool(notes)}"
            )
    if game.setting.difficulty and not game.over:
        lines += ["", f"Heat {books.heat}. Colonies: {series(books.colonies) or 'none'}.", forecast(week), ""]
        for number, contact in enumerate(books.contacts, 1):
            told = contact_record(week, contact)
            line = f"{number}. {told['title']}, strength about {told['strength']}. {told['about']} {told['stake']}"
            lines.append(_filled(line if contact.state == "open" else f"{number}. {told['title']}: {contact.state}."))
    if met := meeting_record(week):
        ours, theirs = met["strengths"]
        lines += [
            "",
            f"In sight: {met['seen']}; about {theirs} to our {ours}. Fight{', or withdraw' * (not met['joined'])}.",
        ]
    return "\n".join(lines)


def _filled(text: str) -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent="   ", break_on_hyphens=False)


def told(entries: list[Entry], *, accounts: bool = False) -> list[Entry]:
    return [entry for entry in entries if entry.kind != "week" and (accounts or entry.kind not in ACCOUNTS)]


def reckoning(game: Campaign) -> str:
    """The whole campaign in a few figures."""
    entries = [entry for week in game.log() for entry in week]
    figures = {
        ("battle", " fought"): game.books.battles,
        ("prize", " taken"): sum(entry.kind == "prize" for entry in entries),
        ("ship", " commissioned"): sum(entry.kind == "commission" for entry in entries),
        ("ship", " lost"): sum(len(entry.left) for entry in entries if entry.kind == "loss"),
    }
    said = f"{series(count(number, noun) + verb for (noun, verb), number in figures.items())}."
    if (oldest := max(game.books.ships, key=lambda ship: ship.battles, default=None)) and oldest.battles > 1:
        said += f" {oldest.name} has come through {oldest.battles}."
    return said


def lines(entries: list[Entry]) -> str:
    return "\n".join(_filled(entry.text) for entry in told(entries, accounts=True))


def story(game: Campaign, *, accounts: bool = False) -> str:
    """Plain text that reads as well in a forum or a chat, with one paragraph a week."""
    weeks = (" ".join(entry.text for entry in told(entries, accounts=accounts)) for entries in game.log())
    paragraphs = [f"Week {number}. {text}" for number, text in enumerate(weeks, 1) if text]
    return "\n\n".join([title(game), *game.notices, *paragraphs, f"{status(game)}. {reckoning(game)}"])
