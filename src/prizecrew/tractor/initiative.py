"""Who acts when: action cards, Jokers, held actions and interruptions (TB-55 to TB-58)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from prizecrew.dice.source import Dice, SeededDice
from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.tractor import cards, rules
from prizecrew.tractor.game_master import GameMaster
from prizecrew.tractor.questions import Prompt, decision
from prizecrew.tractor.rolls import TraitRoll


class Initiative:
    def __init__(self, gm: GameMaster) -> None:
        self.gm, self.state = gm, gm.state
        self.dealt: list[str] = []

    def begin(self) -> None:
        """TB-43, S-2: round 1 has no cards, and only the side that opens fire acts."""
        state = self.state
        if state.round == 1:
            order = [name for name, ship in state.ships.items() if ship.side == state.opener]
        else:
            self.deal()
            order = sorted(state.cards, key=lambda name: cards.PLACE[state.cards[name]], reverse=True)
            order += [name for name in self.in_the_fight() if name not in state.cards]  # S-7
        state.progress.to_act, state.progress.begun = order, True

    def run(self, can_act: Callable[[str], bool], take_turn: Callable[[str, bool], bool]) -> None:
        """Give each ship its turn. One that holds is asked again before each later turn, and as the round closes."""
        to_act, holding = self.state.progress.to_act, self.state.progress.holding

        def act(name: str, may_wait: bool) -> None:
            to_act.remove(name)
            to_act.insert(0, name)
            acted = name in self.state.progress.left or take_turn(name, may_wait)
            to_act.remove(name)
            if not acted:
                self.gm.tell("hold", name, f"{name} holds its action.", "TB-55")
                to_act.append(name)
                holding.append(name)

        while to_act:
            if not (waiting := [name for name in to_act if name not in holding]):
                act(holding.pop(0), False)
                continue
            name, beaten = waiting[0], []
            for holder in list(holding):
                if can_act(name) and can_act(holder) and self.wants_to_interrupt(holder, name):
                    holding.remove(holder)
                    if self.interrupts(holder, name):
                        act(holder, False)
                    else:
                        beaten.append(holder)
            act(name, self.state.round > 1 and len(waiting) > 1)
            for holder in beaten:
                act(holder, False)

    def in_the_fight(self) -> list[str]:
        return [name for name in self.state.ships if self.state.status(name) != "escaped"]

    def deal(self) -> None:
        """TB-43: one card for each ship that is still in the fight."""
        state, gm = self.state, self.gm
        hands = self.ask_cards(self.in_the_fight, fresh=True)
        state.cards |= {name: cards.best(hand) for name, hand in hands.items()}
        names = list(hands)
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
                and name in state.cards
                and not gm.joker(name)
                and gm.spends_benny(
                    name, post, f"for a card to better the {state.cards[name]}", None, False, self.cards_left
                )
            ):
                if not (hands := self.ask_cards(partial(self.holding_a_card, name), fresh=False)):
                    break
                drawn = hands[name][0]
                state.cards[name] = cards.best([drawn, state.cards[name]])
                gm.tell("card", name, f"{name} draws the {drawn}, and acts on the {state.cards[name]}.", "TB-58")
                if gm.joker(name):
                    self.joker(name)

    def holding_a_card(self, name: str) -> list[str]:
        return [name] if name in self.state.cards else []

    def draw(self, names: list[str], dice: Dice, fresh: bool) -> list[list[str]]:
        hands, out, discards = [], set(self.dealt), set(self.state.discards)
        for name in names:
            ship = self.state.ships[name]
            hands.append(cards.deal(ship, dice, discards, out) if fresh else [cards.draw(dice, discards, out)])
            out.update(hands[-1])
        return hands

    def ask_cards(self, ships: Callable[[], list[str]], *, fresh: bool) -> dict[str, list[str]]:
        """A hand for each of the `ships`, which a ruling may yet change."""
        hands = self.hands_for(ships, fresh) or []
        self.dealt += [card for hand in hands for card in hand]
        return dict(zip(ships(), hands, strict=True))

    def hands_for(self, ships: Callable[[], list[str]], fresh: bool) -> list[list[str]] | None:
        """A person types only the card that each ship keeps."""
        key = self.gm.key("cards")

        def read(given: Any) -> list[list[str]]:
            names = ships()
            if given is None:
                return self.draw(names, SeededDice(key), fresh)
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

        def put() -> Prompt | None:
            names = ships()
            text = f"Action {'cards' if len(names) > 1 else 'card'} for {', '.join(names)}"
            return Prompt("cards", text, None, "TB-55", read) if names else None

        hands: list[list[str]] | None = self.gm.ask(put)
        return hands

    def cards_left(self) -> int:
        return len(cards.DECK) - len(self.dealt)

    def joker(self, name: str) -> None:
        bonus = ", with +2 on trait and damage rolls" if self.gm.options.joker_bonus else ""
        self.gm.tell("joker", name, f"{name} has a Joker, and acts when it likes{bonus}.", "TB-56")
        if self.gm.options.swade and any(member.player for member in self.state.ships[name].crew.values()):
            ships = self.state.present.values()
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
        question = decision("interrupt", text, holder, "TB-55", {"yes": how, "no": "go on holding"}, lambda: "yes")
        return bool(self.gm.ask(lambda: None if {holder, name} & self.state.progress.left else question) == "yes")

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
        post, gm = self.post(name), self.gm

        def build() -> TraitRoll | None:
            roll = rules.attribute_roll("Agility", self.state.ships[name], post, gm.options, gm.joker(name))
            return None if name in self.state.progress.left else roll

        result = gm.roll(name, post, "TB-55", build, lambda roll: to_match is not None and roll.total >= to_match)
        return float("-inf") if not result or result.critical else result.total
