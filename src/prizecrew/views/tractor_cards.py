"""A card for each ship, and the rule on one page. Every figure comes from the rules' own functions."""

from collections.abc import Sequence
from functools import partial

from prizecrew.tractor import rules
from prizecrew.tractor.notation import Size, beams_text, mark_text, signed
from prizecrew.tractor.options import Options
from prizecrew.tractor.rolls import trait_roll
from prizecrew.tractor.ships import Crew, Ship
from prizecrew.views.drawing.shapes import (
    GREY,
    PAPER,
    TINT,
    Circle,
    Drawing,
    Poly,
    Rect,
    Shape,
    Text,
    fitted,
    side_by_side,
)
from prizecrew.views.sheets.pages import GUTTER, Paper, page, whole_page
from prizecrew.views.sheets.typeset import Column, boxed
from prizecrew.views.tractor import options_lines

PADDING, GAP = 9, 16
BOXES_IN_A_ROW, MOST_BOXES = 15, 75
MOST_GROUPS, MOST_BENNIES = 8, 6
SPAN = {"drain": "in all", "round": "a round", "attack": "in one hit"}
CREDIT = "Unofficial. Future Perfect is fan work for Savage Worlds, from the blog A Bunch of Savages."
# Any beam can target it, and it has no deflector.
DUMMY = Ship(size=Size.SMALL, power=1)


def _modifier(value: int) -> str:
    return signed(value) or "0"


def _power_track(ship: Ship, width: float) -> Drawing:
    """Counting down, with the Power that is already lost struck through. Grey is too little to break out."""
    power, side = ship.output, width / BOXES_IN_A_ROW
    step = next(each for each in (1, 2, 5, 10, 20) if power / each < MOST_BOXES)
    levels = [power, *range((power - 1) // step * step, -1, -step)]
    shapes: list[Shape] = []
    for place, level in enumerate(levels):
        x, y = place % BOXES_IN_A_ROW * side, place // BOXES_IN_A_ROW * side
        shapes.append(Rect(x, y, side, side, fill=TINT if level < ship.essential else PAPER, line=0.6))
        shapes.append(Text(x + side / 2, y + side / 2 + 2.6, str(level), 7.5, "middle", room=side - 2))
        if level > power - ship.drain:
            shapes.append(Poly([(x, y + side), (x + side, y)], line=0.8))
    return Drawing(width, side * -(-len(levels) // BOXES_IN_A_ROW), shapes)


def _boxes(x: float, count: int, ticked: int) -> list[Shape]:
    return [Rect(x + 9 * at, 1.5, 7, 7, fill=GREY if at < ticked else PAPER, line=0.7) for at in range(count)]


def _person(label: str, member: Crew, width: float) -> Drawing:
    """With boxes for Shaken and wounds, and a ring for each Benny."""
    bennies, x = member.starting_bennies, width - 106
    shapes: list[Shape] = [fitted(0, 8, f"{label}: {member.but(wounds=0).in_full()}", 8, x - 4)]
    shapes += [*_boxes(x, 1, 0), *_boxes(x + 18, max(3 * member.wild_card, member.wounds), member.wounds)]
    if bennies > MOST_BENNIES or member.wounds > 3:
        shapes.append(Text(width, 8, str(bennies), 8, "end"))
    else:
        shapes += [Circle(x + 57 + 9 * at, 5, 3.5, line=0.7) for at in range(bennies)]
    return Drawing(width, 10, shapes)


def _as_target(column: Column, ship: Ship, options: Options) -> None:
    power, lone = ship.output, rules.build_attack((ship.hull,), ship, options)
    notes = [f"{ship.power} undamaged"] * (power != ship.power) + [f"{power - ship.drain} available"] * bool(ship.drain)
    column.heading(f"Power {power}" + (f" ({', '.join(notes)})" if notes else ""))
    column.add(_power_track(ship, column.width))
    half = "over half left" if options.snare_against == "available" else ""
    needs = [rules.power_needed(ship, jump=jump) for jump in (False, True)]
    column.table(
        ("Snared by", "Shut down by", "Regains", "Break out", "Jump"),
        (
            half or f"{rules.least_to_snare(lone, power, 0, options)}+ in one hit",
            f"{rules.least_to_deactivate(power, 0, 0, options)}+ {SPAN[options.deactivate_on]}",
            f"{rules.recovery(power, ship.recovery)} a round",
            f"{needs[0]} Power",
            f"{needs[1]} Power" if ship.drive else "no drive",
        ),
        first=56,
    )
    if ship.services:
        names = ", ".join(service.name for service in ship.services)
        column.say(f"Ship Services draw {ship.services_draw} more, unless Repair shuts them off: {names}.")
    attacks = [rules.build_attack((size,), ship, options) for size in Size if size >= ship.hull]
    rolls = [rules.piloting_roll(ship, attack.grip, options, action=False) for attack in attacks]
    column.table(
        ("Against", *(attack.beams[0] for attack in attacks)),
        ("Damage", *attacks),
        ("Piloting", *(_modifier(roll.modifier) for roll in rolls)),
        ("Gets loose", *(f"{float(roll.chance(options)):.0%}" for roll in rolls)),
        first=44,
    )


def _as_attacker(column: Column, ship: Ship, options: Options) -> None:
    column.heading(f"Beams: {beams_text(ship.beams)}")
    if ship.civilian:
        column.say(f"Civilian. Each tows one ship of its own size or less, up to {ship.beams[0]}, and drains nothing.")
        return
    groups = sorted(rules.legal_groups(ship.beams, DUMMY), key=lambda group: (len(group) > 1, -group[0], -len(group)))
    attacks = [rules.build_attack(group, DUMMY, options) for group in groups[:MOST_GROUPS]]
    rows = [(beams_text(it.beams), it, it.beams[0], _modifier(-it.grip.group)) for it in attacks]
    column.table(("Group", "Damage", "Targets up to", "To Piloting"), *rows, first=96)
    column.say(
        "Other groups are on the rule's summary." * (len(groups) > MOST_GROUPS),
        "A deflector takes off a die for each Mark. Piloting is also at -1 for each size that the lead is larger.",
        f"Firing needs {rules.power_to_fire(ship)} Power available." * (ship.power is not None),
        "" if rules.gunnery_roll(ship, "short", options) else "Every attack hits.",
    )


def card(ship: Ship, options: Options, width: float) -> Drawing:
    column = Column(width - 2 * PADDING)
    column.shapes.append(fitted(0, 12, ship.name, 15, column.width, bold=True))
    column.y = 16
    facts = [str(ship.size or ""), f"side: {ship.side}" if ship.side else "", "the party's ship" * ship.party]
    facts += [
        f"{mark_text(ship.deflector)} deflector" * bool(ship.deflector),
        f"Handling {ship.handling:+}" * bool(ship.handling),
    ]
    facts += ["Level Headed" * ship.level_headed, "Quick" * ship.quick, "unresisting" * ship.unresisting]
    column.say(" \u00b7 ".join(filter(None, facts)))
    if ship.power is not None:
        _as_target(column, ship, options)
    if ship.beams:
        _as_attacker(column, ship, options)
    column.heading("Crew")
    labels = (("Shaken", 114), ("Wounds", 86), ("Bennies", 52))
    column.shapes += [Text(column.width - x, column.y - 6, label, 6.5, fill=GREY) for label, x in labels]
    for who in dict.fromkeys(map(ship.who, ship.crew)):
        posts = [post for post in ship.crew if ship.who(post) == who]
        for place, post in enumerate(posts):
            row = _person(post.title(), ship.member(post), column.width)
            if not getattr(ship, post):
                row.shapes = [Text(0, 8, "Gunner: none named", 8), row.shapes[1]]
            # One person has one set of boxes.
            column.add(Drawing(row.width, row.height, row.shapes[:1]) if place else row, 1)
    if ship.power is not None:
        boxes = _boxes(column.width - 88, max(3, ship.wounds), ship.wounds)
        column.add(Drawing(column.width, 10, [Text(0, 8, "The ship: each wound is -1 to Piloting", 8), *boxes]), 1)
    column.heading("Notes")
    column.say(ship.notes)
    column.y += 18
    return boxed(column.drawing(), PADDING)


def card_pages(ships: Sequence[Ship], options: Options, paper: Paper, title: str) -> list[Drawing]:
    """In rows of two, so that they can be cut apart."""
    across, down = paper.room
    cards = [card(ship, options, (across - GUTTER) / 2) for ship in ships]
    bodies: list[list[Shape]] = []
    y = down
    for row in (side_by_side(cards[at : at + 2], GUTTER) for at in range(0, len(cards), 2)):
        if y + row.height > down:
            bodies.append([])
            y = 0
        bodies[-1].append(row.at(0, y, min(1, down / row.height)))
        y += row.height + GUTTER
    footer = [fitted(0, 0, " ".join([*options_lines(options), CREDIT]), 7.5, across, fill=GREY)]
    return [page(paper, title, f"page {at} of {len(bodies)}", body, footer) for at, body in enumerate(bodies, 1)]


def _attacks(column: Column, options: Options) -> None:
    column.heading("Beams and groups")
    leads = [(size, *(rules.build_attack((size,) * count, DUMMY, options) for count in (1, 2, 3, 4))) for size in Size]
    column.table(("Leads", 1, 2, 3, 4), *leads, first=60)
    bonuses = [
        (Size(lead - 1), *(signed(rules.support_bonus(lead, count, 0, options)) for count in (1, 2, 3)), "")
        for lead in list(Size)[1:]
    ]
    column.table(("Supports", 1, 2, 3, ""), *bonuses, first=60)
    column.say(
        "A beam targets ships of its own size or less. A group is up to four cannons that make one attack.",
        "Its leads are the largest, and set the dice and the size limit. Supports are one size down, and add",
        "the flat bonus shown." if options.support_reading == 1 else "the flat bonus shown, less against a deflector.",
        "A deflector takes off one die for each Mark; with no dice left, nothing happens.",
    )
    column.heading("An attack")
    hit = "A gunner rolls against 4, at -2 for medium range and -4 for long."
    hit += " A raise adds a d6." * rules.raise_adds_die(options) + " With no gunner it hits."
    total = {"drain": "the drain", "round": "this round's damage", "attack": "this one attack"}[options.deactivate_on]
    half = "maximum Power" if options.snare_against == "max" else "the Power that was available"
    column.steps(
        "Each cannon fires once a turn. " + ("It always hits." if options.to_hit == "always" else hit),
        f"Roll damage, which {'aces' if options.aces else 'does not ace'}, and take it off the available Power.",
        f"If {total} is more than the maximum Power, the ship is deactivated, and stays so while it is held.",
        f"Otherwise a hit of more than half of {half} snares it"
        f"{'' if options.bonus_snares else ', not counting the flat bonus'}. It may try to break out at once.",
    )
    column.heading("Breaking out")
    grouped = {"leads": "for two or more leads", "any": "for any group", "per-lead": "for each lead after the first"}
    column.steps(
        "The ship needs its essential Power, for life support and acceleration. If it cannot also run its Ship "
        "Services, the engineer first rolls Repair to shut them off for the encounter.",
        "Roll Piloting against 4. Add Handling and the deflector's Mark. Take -1 for each size that the beam is "
        f"larger, and -1 {grouped[options.group_penalty]}. Of several beams the worst counts, and one success "
        "breaks them all.",
        "The drain stays. A ship that fails may try again on each of its turns. It cannot move or jump.",
    )
    dice = [Crew.read(f"d{sides}") for sides in (4, 6, 8, 10, 12)]
    chances = [
        (
            _modifier(by),
            *(
                f"{float(trait_roll('', it.but(modifier=by), [], options, joker=False).chance(options)):.0%}"
                for it in dice
            ),
        )
        for by in (2, 0, -1, -2, -3, -4)
    ]
    column.table(("A Wild Card at", *(each.die for each in dice)), *chances, first=70)


def _scene(column: Column, options: Options) -> None:
    column.heading("The round, as we rule it")
    column.steps(
        "In round 1 one side opens fire, and the others only react. From round 2 each ship draws a card"
        + (", and a Joker gives its crew +2." if options.joker_bonus else "."),
        "On its turn a ship may fire, and then make one attempt: to break out if it is snared, or else to jump"
        + (" or to change the range." if options.range_rolls else "."),
        "A jump takes a drive and the Power for it on top of the essential. A navigator, if there is one, must roll 4.",
        "At the end each running ship regains a quarter of its maximum Power, rounded down but at least 1. "
        "A deactivated ship that no beam holds restarts.",
    )
    column.heading("Our rulings for a whole scene")
    recovery = "A success clears it" + ("." if options.swade else ", but takes the turn unless it has a raise.")
    rulings = [
        (
            "Beams",
            "A snared ship fires as usual, but tows nothing. Beams need the ship's essential Power, and spend none.",
        ),
        (
            "Holds",
            "One cannon holds or tows one ship. When the holder is shut down or gone, a snared ship is free at once.",
        ),
        (
            "Weapons",
            "Another weapon's drain adds up with the beams', but never snares. A damaged plant lowers the maximum.",
        ),
        ("Wounds", "A person's are -1 each on every trait roll. A ship's are -1 each on Piloting."),
        ("Shaken", f"No actions. Roll Spirit as the turn begins. {recovery} A Benny clears it at once."),
    ]
    if options.range_rolls:
        ranges = (
            "Win an opposed Piloting roll, with 4 or more, to open or close one band. A ship that gets beyond long "
        )
        rulings.append(("Range", ranges + "range of every enemy's beams has escaped."))
    column.items(rulings, 44)
    column.heading("Savage Worlds")
    column.say(
        "A top face aces: roll again and add. A Wild Card also rolls a d6 and keeps the better; two 1s always fail.",
        "Each 4 over the target is a raise. A Benny rerolls a trait roll",
        "or damage, but not a critical failure," if options.swade else "but not damage,",
        "and the best result stands.",
    )
    column.heading("An example")
    column.say(
        "A Huge beam rolls 23 against a Medium freighter with 28 Power, which leaves 5 and snares it. Its engineer",
        "reroutes Power, and its pilot rolls 8 after the -2 for size, so it is free. It regains 7, and has 12 for a",
        "jump if it acts first next round.",
    )


def _summary(options: Options, width: float) -> Drawing:
    left, right = Column((width - GAP) / 2), Column((width - GAP) / 2)
    _attacks(left, options)
    _scene(right, options)
    whole = Column(width)
    whole.add(side_by_side([left.drawing(), right.drawing()], GAP))
    whole.say(*options_lines(options))
    return whole.drawing()


def summary_page(options: Options, paper: Paper) -> Drawing:
    body = whole_page(partial(_summary, options), paper, 400)
    note = "Future Perfect, with the " + ("Adventure Edition" if options.swade else "Explorer's Edition")
    return page(paper, "Tractor beams", note, [body], [fitted(0, 0, CREDIT, 7.5, paper.room[0], fill=GREY)])
