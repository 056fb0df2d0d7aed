"""The coach of the first game. It speaks of how the table stands, so it follows a player who goes their own way."""

from prizecrew.fullthrust.game.play import Game
from prizecrew.fullthrust.state.events import Event, SystemLost
from prizecrew.fullthrust.state.ship import PRIZE, Ship
from prizecrew.views.offers.boarding import chance_to_take
from prizecrew.views.words import count, series

RAIDER = 0
ACCEPT = "A good choice is filled in, so the big button is always safe."


def coach(game: Game, side: int) -> dict[str, str]:
    """A `title` and a few sentences of `text`."""
    raider, quarry = game.battle.ships
    advise = _raiding if side == RAIDER else _raided
    title, text = _ending(game, side, quarry) if game.over else advise(game, raider, quarry)
    return {"title": title, "text": text}


def _harm(quarry: Ship) -> str:
    """Such as "has thrust 2 of 4 and no fire control"."""
    design = quarry.blueprint.design
    harms = {
        f"thrust {quarry.thrust} of {design.thrust}": quarry.thrust < design.thrust,
        "no fire control": not quarry.fire_controls,
        "no FTL drive": design.ftl and not quarry.ftl,
    }
    return series(harm for harm, holds in harms.items() if holds)


def _raiding(game: Game, raider: Ship, quarry: Ship) -> tuple[str, str]:
    rules, name, harm = game.battle.rules.options, quarry.name, _harm(quarry)
    match game.question().kind:
        case "orders" if game.battle.turn == 1:
            return "Close in", f"You are Reaver, and you want {name} whole. Each dot is a move you could make. {ACCEPT}"
        case "orders" if harm:
            return "Match her course", (
                f"{name} has {harm}. To board, end within {rules.boarding_range} mu at nearly her speed and course."
                " A green diamond is such a move, if she holds on."
            )
        case "orders":
            return (
                "Stay with her",
                f"{name} can still steer and shoot. Keep close: your batteries roll more dice there.",
            )
        case "fire" if harm:
            return "Keep her dark", (
                f"Her crew make repairs, and more EMP undoes them. Beams thin that crew, but could sink {name}."
            )
        case "fire":
            return "Short her out", (
                f"EMP batteries leave the hull alone. Score up to {rules.emp_cap} hits, and each drive and fire control"
                " rolls a die. It fails on the number of hits or less."
            )
        case "board":
            chance = chance_to_take(game.battle, [raider], quarry) or 0
            return "Board her", (
                f"You are alongside. Each side rolls a die for each crew factor it has left: {chance:.0%} to take her."
            )
    return "Make repairs", f"Her guns have broken something, and your crew can try to mend it. {ACCEPT}"


def _raided(game: Game, raider: Ship, quarry: Ship) -> tuple[str, str]:
    harm = _harm(quarry)
    match game.question().kind:
        case "orders" if game.battle.turn == 1:
            return "Now you are the prey", (
                f"You command {quarry.name}, with the same dice to come. No gun fires straight aft, so turn to bring"
                " Reaver off your stern, or run."
            )
        case "orders" if harm:
            return "Shorted out", (
                f"You have {harm}. A red octagon is a move that Reaver could match, and Evade finds one that"
                " she cannot, if you have the thrust."
            )
        case "orders":
            return "Keep her guessing", "She must match your speed and course to board, so change them."
        case "fire":
            return "Shoot while you can", "With no fire control, no gun fires. Damage kills her boarders too."
        case "board":
            return "Turn the tables", f"You could board her. She has {count(raider.crew, 'crew factor')} left."
    return "Make repairs", "A shorted system can be mended. Put your parties on what you need most."


def _ending(game: Game, side: int, quarry: Ship) -> tuple[str, str]:
    events = (Event.from_record(record) for turn in game.turns for record in turn.events)
    shorted = sum(isinstance(event, SystemLost) and event.cause == "emp" for event in events)
    told = f"EMP shorted out {count(shorted, 'system')}."
    if side == RAIDER:
        taken = quarry.status == PRIZE
        return "A prize" if taken else "No prize this time", (
            f"{told} Its inventor says that owners find it weak and victims too strong, and asks you to try both."
        )
    return "Your verdict", f"{told} You have seen both sides now. The Lab can fight thousands of battles to find out."
