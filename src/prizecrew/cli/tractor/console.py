"""The game master's prompt for `tractor run`."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

import typer

from prizecrew.api.tractor import Encounter
from prizecrew.errors import InputError, MalformedError, printable
from prizecrew.formats.files import ExistsError
from prizecrew.tractor.questions import Prompt
from prizecrew.views import tractor as views
from prizecrew.views.figures import columns

HELP = """\
Enter                    roll the dice, deal the cards, or take the choice marked *
23                       a roll's final total, with all modifiers
6 3 4  or  dice 5        its faces; a top face is followed by its next roll, and the Wild Die comes last
2 large + medium at SHIP an attack; or type a choice's number
odds [PLAN]              exact odds from here, of every plan or one like large+medium / large;
                         with several ships, add 'at SHIP' and 'by SHIP'
status, log              how things stand; the whole story, ready to paste
undo                     take back one step
auto [ROUNDS]            play on unasked, by default to the end of this round
plant [SHIP] POWER       Power Plant damage: the new maximum
source [SHIP] POWER      restart a deactivated ship on a separate power source
tow [SHIP] [by SHIP]     take a ship in tow
release [SHIP] [by SHIP] let it go
set [SHIP] NAME = VALUE  such as recovery = 50, pilot.wounds = 1, range = long, goal = snare
bennies WHO COUNT        give or take Bennies
save FILE.json           save now, and after every step; add --overwrite to replace another file
quit"""


class Console:
    def __init__(self, game: Encounter, path: Path | None, rolls: bool, out: TextIO) -> None:
        self.game, self.path, self.rolls, self.out = game, path, rolls, out
        self.told = 0
        self.warned = False

    def say(self, *lines: str, bold: bool = False, colour: str | None = None) -> None:
        for line in lines:
            typer.secho(printable(line), file=self.out, bold=bold or None, fg=colour)

    def keep(self) -> None:
        if self.path:
            self.game.save(self.path)

    def keep_in(self, path: Path, overwrite: bool) -> None:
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
        self.keep()
        self.say(*views.heading(self.game), "Type 'help' for the commands.")
        while self.step():
            pass
        self.say(*views.standing_lines(self.game.state))
        if self.path:
            self.say(f"Saved in {self.path}")

    def step(self) -> bool:
        """Tell the news, then ask until something changes. False to stop."""
        events = self.game.events
        self.say(*views.story(events[self.told :], events[self.told - 1].round if self.told else 0))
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
                self.keep()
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
            self.say(*views.standing_lines(self.game.state))
        self.say(str(question), bold=True)
        if question.choices:
            rows = [
                ["*" if choice.id == question.suggested else "", str(number), choice.id, choice.label]
                for number, choice in enumerate(question.choices, 1)
            ]
            self.say(*columns(rows, "<><<"))
        else:
            self.say(
                "Type the final total or the faces; Enter rolls."
                if question.roll
                else "Type cards like KS 10H joker; Enter deals."
            )

    def obey(self, line: str) -> None:
        game = self.game
        word, _, rest = " ".join(line.split()).partition(" ")
        match word.lower():
            case "help" | "?":
                self.say(HELP)
            case "status":
                self.say(*views.standing_lines(game.state), views.bennies_line(game.state))
            case "log":
                self.say(game.log())
            case "odds":
                rest, by = _split(rest, "by")
                plan, at = _split(rest, "at")
                self.say(game.odds(by, at, plan=plan or ()).text())
                if len(game.state.attackers) > 1:
                    self.say("The other attackers' fire is left out too.")
            case "undo":
                self.undo()
            case "auto":
                if not re.fullmatch("[0-9]{0,9}", rest):
                    raise MalformedError("type 'auto', or 'auto' and a number of rounds")
                game.play(int(rest or 1), may_end=False)
            case "save":
                self.save(rest.removesuffix("--overwrite").strip("'\" "), rest.endswith("--overwrite"))
            case "plant" | "source" | "bennies":
                who, _, number = rest.rpartition(" ")
                game.rule(word, who, number)
            case "tow" | "release":
                ship, by = _split(rest, "by")
                game.rule(word, ship, by=by)
            case "set":
                left, equals, value = rest.partition("=")
                if not equals:
                    raise MalformedError("type it like 'set recovery = 50' or 'set thorn pilot.wounds = 1'")
                ship, _, setting = left.strip().rpartition(" ")
                game.rule("set", ship, value.strip(), setting=setting)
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
        self.say("Undone.", *views.standing_lines(self.game.state))

    def save(self, name: str, overwrite: bool) -> None:
        if not (path := Path(os.path.expanduser(name)) if name else self.path):  # noqa: PTH111  (Path's raises)
            raise MalformedError("name the file, as in 'save thorn.json'")
        self.keep_in(path, overwrite)
        self.say(f"Saved in {path}, and again after every step.")


def _split(text: str, word: str) -> tuple[str, str | None]:
    before, *after = re.split(rf"(?:^| ){word} ", text, maxsplit=1, flags=re.IGNORECASE)
    return before, after[0] if after else None
