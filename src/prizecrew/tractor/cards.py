"""Action cards (TB-55 to TB-57). A card is a short text, such as "KS", "10H" or "Red Joker"."""

import re
from collections.abc import Collection

from prizecrew.dice.source import Dice
from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.tractor.ships import Ship

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
JOKERS = ("Black Joker", "Red Joker")
# Worst first: aces are high, and ties go spades, hearts, diamonds, clubs.
DECK = (*(rank + suit for rank in RANKS for suit in "CDHS"), *JOKERS)
PLACE = {card: place for place, card in enumerate(DECK)}
LOW = DECK[: DECK.index("6C")]
SUITS = str.maketrans("♣♦♥♠", "CDHS")
CARD = re.compile(
    r"(?:(?:(RED|BLACK) ?)?JOKER|(10|[2-9]|J(?:ACK)?|Q(?:UEEN)?|K(?:ING)?|A(?:CE)?) ?(?:OF )?"
    r"(C(?:LUBS)?|D(?:IAMONDS)?|H(?:EARTS)?|S(?:PADES)?))(?: |$)"
)


def parse_cards(given: object, taken: Collection[str] = ()) -> list[str]:
    """Cards such as "KS, 10 of hearts, joker", none of them twice or among those `taken`."""
    text = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    rest = " ".join(re.sub("[,;\ufe0f]", " ", text).upper().translate(SUITS).split())
    cards: list[str] = []
    while rest:
        if not (found := CARD.match(rest)):
            raise MalformedError(f"{quoted(rest)} is not a card; type cards like KS, 10H or joker")
        colour, rank, suit = found.groups()
        if rank:
            card = (rank if rank.isdigit() else rank[0]) + suit[0]
        else:
            card = f"{colour.title()} Joker" if colour else JOKERS[JOKERS[1] not in (*taken, *cards)]
        if card in (*taken, *cards):
            raise IllegalError(f"the {card} is already on the table")
        cards.append(card)
        rest = rest[found.end() :]
    return cards


def best(cards: Collection[str]) -> str:
    return max(cards, key=PLACE.__getitem__)


def draw(dice: Dice, discards: Collection[str], table: Collection[str]) -> str:
    """A card from the deck, into which the discards are shuffled if it has run out."""
    deck = [card for card in DECK if card not in table]
    deck = [card for card in deck if card not in discards] or deck
    return deck[dice.face(len(deck)) - 1]


def deal(ship: Ship, dice: Dice, discards: Collection[str], table: Collection[str]) -> list[str]:
    """TB-57: Level Headed draws two, and Quick draws again on 5 or less. The ship keeps the best of its hand."""
    hand: list[str] = []
    while len(hand) < 1 + ship.level_headed or (ship.quick and best(hand) in LOW):
        hand.append(draw(dice, discards, {*table, *hand}))
    return hand
