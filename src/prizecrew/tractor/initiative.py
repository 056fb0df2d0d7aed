"""Who acts when: action cards, Jokers, held actions and interruptions (TB-55 to TB-58)."""

from collections.abc import Callable
from typing import Any

from prizecrew.dice.source import SeededDice
from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.tractor import cards
from prizecrew.tractor.game_master import GameMaster
from prizecrew.tractor.questions import Prompt, decision
from prizecrew.tractor.rolls import TraitRoll, trait_roll


class Initiative:
    def __init__(self, gm: GameMaster) -> None:
        self.gm, self.state = gm, gm.state
        # The ship whose turn it is, then the others in order.
        self.to_act: list[str] = []
        self.dealt: list[str] = []

    def opening_fire(self, take_turn: Callable[[str, bool], bool]) -> None:
        """TB-43: no cards are dealt, and only the attackers act."""
        self.to_act = list(self.state.attackers)
        while self.to_act:
            take_turn(self.to_act[0], False)
            del self.to_act[0]

    def run(self, can_act: Callable[[str], bool], take_turn: Callable[[str, bool], bool]) -> None:
        """Give each ship its turn. One that holds is asked again before each later turn, and as the round closes."""
        self.deal()
        order = sorted(self.state.cards, key=lambda name: cards.DECK.index(self.state.cards[name]), reverse=True)
        self.to_act = list(order)
        holding: list[str] = []

        def act(name: str, may_wait: bool) -> None:
            self.to_act.sort(key=lambda other: other != name)
            acted = take_turn(name, may_wait)
            self.to_act.remove(name)
            if not acted:
                self.gm.tell("hold", name, f"{name} holds its action.", "TB-55")
                self.to_act.append(name)
                holding.append(name)

        for name in order:
            beaten = []
            for holder in list(holding):
                if can_act(name) and can_act(holder) and self.wants_to_interrupt(holder, name):
                    holding.remove(holder)
                    if self.interrupts(holder, name):
                        act(holder, False)
                    else:
                        beaten.append(holder)
            act(name, name != order[-1])
            for holder in beaten:
                act(holder, False)
        for holder in list(holding):
            act(holder, False)

    def deal(self) -> None:
        """TB-43: one card for each ship that is still in the fight."""
        state, gm = self.state, self.gm
        names = [name for name in state.ships if name in state.attackers or state.standings[name].status != "escaped"]
        for name, hand in zip(names, self.ask_cards(names, fresh=True), strict=True):
            state.cards[name] = cards.best(hand)
        gm.tell(
            "cards",
            None,
            "Cards: " + ", ".join(f"{name} {state.cards[name]}" for name in names) + ".",
            "TB-55",
            cards=dict(state.cards),
        )
        for name in filter(gm.joker, names):
            self.joker(name)
        for name in names:
            post = self.post(name)
            while (
                gm.options.swade
                and not gm.joker(name)
                and gm.spends_benny(name, post, f"for a card to better the {state.cards[name]}", False, self.cards_left)
            ):
                drawn = self.ask_cards([name], fresh=False)[0][0]
                state.cards[name] = cards.best([drawn, state.cards[name]])
                gm.tell("card", name, f"{name} draws the {drawn}, and acts on the {state.cards[name]}.", "TB-58")
                if gm.joker(name):
                    self.joker(name)

    def ask_cards(self, names: list[str], *, fresh: bool) -> list[list[str]]:
        """A hand for each ship. A person types only the card that each keeps."""
        key = self.gm.key("cards")

        def read(given: Any) -> list[list[str]]:
            if given is None:
                dice, hands, out = SeededDice(key), [], list(self.dealt)
                for name in names:
                    ship, discards = self.state.ships[name], self.state.discards
                    hands.append(cards.deal(ship, dice, discards, out) if fresh else [cards.draw(dice, discards, out)])
                    out += hands[-1]
                return hands
            if isinstance(given, list) and all(isinstance(hand, list) and hand for hand in given):
                seen = iter(cards.parse_cards([card for hand in given for card in hand], self.dealt))
                hands = [[card for _, card in zip(hand, seen, strict=False)] for hand in given]
            else:
                hands = [[card] for card in cards.parse_cards(given, self.dealt)]
            if not all(hands):
                raise MalformedError(f"{quoted(given)} is not a list of cards")
            if len(hands) != len(names):
                raise IllegalError(f"give one card each for {', '.join(names)}, in that order, not {len(hands)} in all")
            return hands

        text = f"Action {'cards' if len(names) > 1 else 'card'} for {', '.join(names)}"
        hands: list[list[str]] = self.gm.ask(lambda: Prompt("cards", text, None, "TB-55", read))
        self.dealt += [card for hand in hands for card in hand]
        return hands

    def cards_left(self) -> int:
        return len(cards.DECK) - len(self.dealt)

    def joker(self, name: str) -> None:
        bonus = ", with +2 on trait and damage rolls" if self.gm.options.joker_bonus else ""
        self.gm.tell("joker", name, f"{name} has a Joker, and acts when it likes{bonus}.", "TB-56")
        if self.gm.options.swade and any(member.player for member in self.state.ships[name].crew.values()):
            ships = self.state.ships.values()
            for player in {ship.who(post) for ship in ships for post, member in ship.crew.items() if member.player}:
                self.state.bennies[player] += 1
            self.gm.tell("bennies", name, "A player drew a Joker: every player gains a Benny.", "TB-58")

    def collect_cards(self) -> None:
        """TB-56: shuffle after any round in which a Joker was dealt."""
        discards = (*self.state.discards, *self.dealt)
        shuffle = any(card in cards.JOKERS for card in self.dealt) or len(discards) >= len(cards.DECK)
        self.state.discards, self.state.cards = () if shuffle else discards, {}
        if shuffle:
            self.gm.tell("shuffle", None, "The deck is shuffled.", "TB-56")

    def post(self, name: str) -> str:
        return next(iter(self.state.ships[name].crew))

    def wants_to_interrupt(self, holder: str, name: str) -> bool:
        how = "act now" if self.gm.joker(holder) else "try to, by opposed Agility"
        text = f"{name} is about to act. Does {holder} interrupt?"
        question = decision("interrupt", text, holder, "TB-55", {"yes": how, "no": "go on holding"}, "yes")
        return bool(self.gm.ask(lambda: question) == "yes")

    def interrupts(self, holder: str, name: str) -> bool:
        """TB-55: the interrupter must win on Agility. TB-56: a Joker need not roll."""
        won = True
        if not self.gm.joker(holder):
            mine = self.agility(holder, None)
            won = mine > self.agility(name, mine)
        text = f"{holder} acts before {name}." if won else f"{holder} is too slow, and acts straight after {name}."
        self.gm.tell("interrupt", holder, text, "TB-55", won=won)
        return won

    def agility(self, name: str, to_match: float | None) -> float:
        post = self.post(name)

        def build() -> TraitRoll:
            ship = self.state.ships[name]
            member = ship.crew[post].but(die=ship.agility, modifier=0)
            return trait_roll("Agility", member, [], self.gm.options, joker=self.gm.joker(name), action=False)

        result = self.gm.roll(
            name, post, "TB-55", build, lambda roll: to_match is not None and roll.total >= to_match, lambda _: False
        )
        return float("-inf") if not result or result.critical else result.total
