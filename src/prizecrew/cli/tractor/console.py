"""The game master's prompt for `tractor run`."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

import typer

from prizecrew.api.tractor import Encounter
from prizecrew.app.hangar import StoredHangar
from prizecrew.cli.tractor.rulings import RULINGS, rule, split
from prizecrew.errors import InputError, MalformedError, printable
from prizecrew.formats.files import ExistsError
from prizecrew.tractor.questions import Prompt
from prizecrew.views import tractor as views
from prizecrew.views.figures import columns

HELP = """\
Enter                      roll the dice, deal the cards, or take the choice marked *
23                         a roll's final total, with all modifiers
6 3 4  or  dice 5          its faces; a top face is followed by its next roll, and the Wild Die comes last
2 large + medium at SHIP   an attack; or type a choice's number
odds                       every ship's odds from here; add 'bennies' (or 'always'), 'jokers' or '5 rounds'
odds [PLAN] by SHIP        one attacker's plans, or one like large+medium / large; add 'at SHIP' if need be
status, notes, log         how things stand; your notes; the whole story, ready to paste
undo                       take back one step
auto [ROUNDS]              play on unasked, by default to the end of this round

add NAME [FIELD = VALUE]   a saved or published ship, or a new one: add Picket beams = 2 medium side = navy
remove SHIP                take it out of the scene
set [SHIP] FIELD = VALUE   one or several, such as beams = large, deflector = 0 or pilot.modifier = -2
plant [SHIP] POWER         Power Plant damage: the new maximum
drain [SHIP] POWER         Power lost to another weapon; less than 0 gives some back
source [SHIP] POWER        restart a deactivated ship on a separate power source
wounds WHO COUNT           of a ship or a person, as in 'wounds thorn 1', 'wounds thorn pilot 2' or 'wounds kira 0'
shaken WHO, unshaken WHO   a person, or everyone aboard a ship
range SHIP BAND            short, medium, long or beyond; add 'from SHIP' for one enemy only
tow [SHIP] [by SHIP]       take a ship in tow
release [SHIP] [by SHIP]   let it go
bennies WHO COUNT          give or take Bennies
roll DIE [= RESULT]        any trait roll, such as d8, s8, 'd6 extra -2' or 'd10 Notice vs 6'
note TEXT                  write in the log

keep [SHIP]                save a ship as it stands, for later scenes; by default the party's
save FILE.json             save now, and after every step; add --overwrite to replace another file
quit"""


class Console:
    def __init__(self, game: Encounter, path: Path | None, rolls: bool, out: TextIO, hangar: StoredHangar) -> None:
        game.hangar = self.hangar = hangar
        self.game, self.path, self.rolls, self.out = game, path, rolls, out
        self.told = 0
        self.standings: list[str] = []
        self.warned = False

    def say(self, *lines: str, bold: bool = False, colour: str | None = None) -> None:
        for line in lines:
            typer.secho(printable(line), file=self.out, bold=bold or None, fg=colour)

    def write(self) -> None:
        if self.path:
            self.game.save(self.path)

    def write_to(self, path: Path, overwrite: bool) -> None:
        if path.suffix.lower() != ".json":
            raise MalformedError(f"{path}: a saved encounter's name must end in .json")
        try:
            self.game.save(path, overwrite=overwrite)
        except ExistsError as error:
            raise ExistsError(f"{error}. To go on with a saved encounter, use 'tractor run {path}'") from None
        self.path = path

    def run(self) -> None:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives the prompt editing and history)
        self.write()
        self.say(*views.heading(self.game), "Type 'help' for the commands.")
        was_over = self.game.over
        while self.step():
            was_over &= self.game.over
        self.say(*views.standing_lines(self.game.state))
        if self.game.over and not was_over and any(ship.party for ship in self.game.state.ships.values()):
            self.keep(None)
        if self.path:
            self.say(f"Saved in {self.path}")

    def step(self) -> bool:
        """Tell the news, then ask until something changes. False to stop."""
        events = self.game.events
        self.say(*views.story(events[self.told :], events[self.told - 1].round if self.told else 0))
        if any(event.kind == "cards" for event in events[self.told :]):
            self.standings = []
        self.told = len(events)
        question = self.game.pending
        automatic = question and self.rolls and not question.is_decision
        if not automatic:
            self.show(question)
        while True:
            line = "" if automatic else self.read()
            if line.lower() in ("quit", "q", "exit") or not (question or line):
                if self.path or not question or not self.game.can_undo() or self.warned:
                    return False
                self.warned = True
                self.say("This encounter is not saved. Type 'save FILE.json', or 'quit' again to leave it.")
                continue
            try:
                self.obey(line)
                self.write()
            except InputError as error:
                self.say(f"error: {error}", colour="red")
                if isinstance(error, MalformedError):
                    self.say("Type 'help' for the commands.")
            if self.game.pending is not question:
                self.warned = False
                return True

    def read(self) -> str:
        # Line editing needs input() to print the prompt itself, which it can do only on standard output.
        editing = self.out is sys.stdout and sys.stdin.isatty()
        typer.echo("" if editing else "> ", self.out, nl=False)
        try:
            line = input("> " if editing else "").strip()
        except (EOFError, KeyboardInterrupt):
            self.say("")
            return "quit"
        if not sys.stdin.isatty():
            self.say(line)
        return line

    def show(self, question: Prompt | None) -> None:
        self.say("")
        if not question:
            self.say("The encounter is over. Enter leaves; 'undo', 'log' and 'save' still work.", bold=True)
            return
        if question.kind == "next":
            self.show_standings()
        self.say(str(question), bold=True)
        if question.choices:
            rows = [
                ["*" if choice.id == question.suggested else "", str(number), choice.id, choice.label]
                for number, choice in enumerate(question.choices, 1)
            ]
            self.say(*columns(rows, "<><<"), *filter(None, [question.explain()]))
        else:
            self.say(
                "Type the final total or the faces; Enter rolls."
                if question.roll
                else "Type cards like KS 10H joker; Enter deals."
            )

    def show_standings(self) -> None:
        """Several rulings between two rounds need not repeat those that stay the same."""
        before, self.standings = self.standings, views.standing_lines(self.game.state)
        self.say(*(line for line in self.standings if line not in before))

    def obey(self, line: str) -> None:
        game = self.game
        word, _, rest = " ".join(line.split()).partition(" ")
        match word.lower():
            case "help" | "?":
                self.say(HELP)
            case "status":
                self.say(*views.ship_lines(game.state), "", *views.standing_lines(game.state))
                self.say(views.bennies_line(game.state))
            case "notes":
                self.say(*views.notes(game) or ["There are no notes yet. Type 'note' and your text."])
            case "log":
                self.say(game.log())
            case "odds":
                self.odds(rest)
            case "undo":
                self.undo()
            case "auto":
                if not re.fullmatch("[0-9]{0,9}", rest):
                    raise MalformedError("type 'auto', or 'auto' and a number of rounds")
                game.play(int(rest or 1), may_end=False)
            case "save":
                self.save(rest.removesuffix("--overwrite").strip("'\" "), rest.endswith("--overwrite"))
            case "keep":
                self.keep(rest or None)
            case "roll" if not rest and game.pending and game.pending.roll:
                game.answer()
            case ruling if ruling in RULINGS:
                rule(game, ruling, rest)
            case _:
                choices = game.pending.choices if game.pending else ()
                numbered = {str(number): choice.id for number, choice in enumerate(choices, 1)}
                if choices and line.isdecimal() and line not in numbered:
                    raise MalformedError(f"type a choice from 1 to {len(choices)}")
                game.answer(numbered.get(line, line) or None)

    def undo(self) -> None:
        self.game.undo()
        # Dice that roll unasked would only be rolled again.
        while self.rolls and self.game.can_undo() and self.game.pending and not self.game.pending.is_decision:
            self.game.undo()
        self.told = len(self.game.events)
        self.standings = views.standing_lines(self.game.state)
        self.say("Undone.", *self.standings)

    def save(self, name: str, overwrite: bool) -> None:
        if not (path := Path(os.path.expanduser(name)) if name else self.path):  # noqa: PTH111  (Path's raises)
            raise MalformedError("name the file, as in 'save thorn.json'")
        self.write_to(path, overwrite)
        self.say(f"Saved in {path}, and again after every step.")

    def odds(self, text: str) -> None:
        """Of the whole scene, unless the question is about one attacker."""
        game, words = self.game, r"\b(?:with|and|bennies|advised|always|jokers?|[0-9]{1,3} rounds?)\b"
        asked = [word.lower() for word in re.findall(words, text, re.IGNORECASE)]
        rounds = next((int(word.split()[0]) for word in asked if word[0].isdigit()), 3)
        bennies = "always" if "always" in asked else "advised" if {"bennies", "advised"} & {*asked} else "none"
        jokers, state = any(word.startswith("joker") for word in asked), game.state
        rest, by = split(" ".join(re.sub(words, " ", text, flags=re.IGNORECASE).split()), "by")
        plan, at = split(rest, "at")
        alone = len(state.present) == 2 and len(state.attackers) == 1 and not game.scenario.options.range_rolls
        if not (plan or by) and (not alone or bennies != "none" or jokers):
            if at:
                state.target(at)  # The scene's odds have every ship's, but a slip is still refused.
            self.say(str(game.scene_odds(rounds=rounds, bennies=bennies, jokers=jokers)))
        elif bennies != "none" or jokers:
            raise MalformedError("Bennies and Jokers are counted for the whole scene; leave out the plan and 'by'")
        else:
            self.say(game.odds(by, at, plan=plan or (), rounds=rounds).text())
            if len(state.attackers) > 1:
                self.say("The other ships' fire is left out too; 'odds' alone has it.")

    def keep(self, ship: str | None) -> None:
        if not (kept := self.hangar.keep(self.game, ship)):
            raise MalformedError("no ship is the party's; name one, as in 'keep thorn', or set its party = true")
        self.say(*(f"{name} is saved as it stands, for its next scene." for name in kept))
