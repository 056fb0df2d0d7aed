"""A campaign on the Rim, or a club's ledger."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from prizecrew.api import lookup
from prizecrew.api.battles import Account
from prizecrew.api.companion import Companion
from prizecrew.api.games import Game
from prizecrew.api.saved import SavedGame
from prizecrew.campaign import commodore, contacts, game, orders, results, rim, umpire
from prizecrew.campaign.books import Meeting, Vessel
from prizecrew.campaign.economy import Difficulty, Economy, shipped_text
from prizecrew.campaign.setting import Setting
from prizecrew.campaign.week import Who, free_name
from prizecrew.dice.source import fresh_seed
from prizecrew.errors import IllegalError, MalformedError, unknown, whole
from prizecrew.formats.campaigns import CAMPAIGN, economy_from_record
from prizecrew.formats.files import read_text
from prizecrew.formats.parsing import parse_toml, unpasted
from prizecrew.fullthrust.designs.design import Fleet, FleetShip
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.record import to_record
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.views import campaign as views

if TYPE_CHECKING:
    from prizecrew.api.sheets import Sheets

EconomyLike = Economy | Mapping[str, Any] | str | Path | None
Fought = Account | Game | Companion
_UNTYPED = ("die", "systems")
SQUADRON = "The Lantern Squadron"


class Campaign(game.Campaign, SavedGame):
    FORMAT = CAMPAIGN

    @property
    def title(self) -> str:
        return views.title(self)

    @property
    def status(self) -> str:
        return views.status(self)

    @property
    def week(self) -> int:
        return self.books.week

    @property
    def ships(self) -> list[Vessel]:
        """As they now stand. Ask again after each order."""
        return self.books.ships

    def ship(self, who: Who) -> Vessel:
        return self.now.ship(who)

    def history(self, who: Who | None = None) -> list[tuple[int, str]]:
        """Each line of the log, or each that is about one ship, with its week."""
        id = None if who is None else self.ship(who).id
        lines = ((week, entry) for week, entries in enumerate(self.log(), 1) for entry in entries)
        return [(week, entry.text) for week, entry in lines if id is None or id in entry.ships]

    def news(self, since: tuple[int, int] = (1, 0)) -> str:
        """The log from a week, after so many of its lines."""
        return views.lines([entry for entries in self.log(since[0]) for entry in entries][since[1] :])

    @property
    def _place(self) -> tuple[int, int]:
        return self.week, len(self.stages[-1].opening + self.stages[-1].events)

    def text(self, *, accounts: bool = False) -> str:
        return views.story(self, accounts=accounts)

    def standing(self) -> str:
        """The fleets and this week's contacts."""
        return views.standing(self)

    def summary(self) -> dict[str, Any]:
        return views.summary(self)

    def do(self, order: str, /, *given: Any, **fields: Any) -> str:
        """Give an order, and hear what came of it. A list of ships may be one text, with commas."""
        action = orders.ORDERS[name := game.order_named(order)]
        keys = [key for key in list(signature(action).parameters)[1:] if key not in _UNTYPED]
        if len(given) > len(keys) or fields.keys() & keys[: len(given)]:
            raise MalformedError(f"{name} takes {', '.join(keys) or 'nothing more'}, each at most once")
        fields.update(zip(keys, given, strict=False))
        if name == "send" and isinstance(fields.get("ships"), str):
            fields["ships"] = fields["ships"].split(",")
        if name == "refit" and fields.get("design") is not None:
            options = self.setting.options
            fields["design"] = to_record(lookup.ship(fields["design"], options), options.kinds)
        return self._heard({"do": name} | fields)

    def _heard(self, order: orders.Order) -> str:
        since = self._place
        self.answer(order)
        return self.news(since)

    def add(self, ships: lookup.FleetLike, to: str = "") -> str:
        """Add a fleet, or add ships `to` one. They bring any damage that they carry."""
        fleet = lookup.fleet_to_fight(ships, self.setting.options)
        taken = {name.casefold() for name in self.books.bases}
        name = to or (self.now.fleet() if self.setting.difficulty else free_name([fleet.title], taken))
        recruits = [umpire.Recruit(each.design, each.name, each.condition) for each in fleet.ships]
        return self._heard(self.question().written({"do": "join", "fleet": name, "ships": recruits}))

    def auto(self, weeks: int | None = None, policy: str = "sensible") -> str:
        """Let the bot commodore end so many weeks, or play the Rim to its end."""
        commodore.policy_named(policy)
        if weeks is None and not self.setting.difficulty:
            raise MalformedError("a club's ledger has no end, so say how many weeks")
        until = self.week + (game.MAX_WEEKS if weeks is None else whole("the number of weeks", weeks, 0, 1_000_000))
        since = self._place
        while not self.over and self.week < until:
            self.answer(self.suggestion(policy))
        return self.news(since)

    def roster(self, fleet: str = "", ships: Iterable[Who] | None = None) -> Fleet:
        """A fleet's ships in service, or just some, with their damage. It serves wherever a fleet does."""
        week = self.now
        picked = None if ships is None else list({ship.id: ship for ship in map(week.ship, ships)}.values())
        name = picked[0].fleet if picked and not fleet else week.fleet(fleet)
        serving = [ship for ship in self.books.of(name) if ship.serves]
        if idle := [ship.name for ship in picked or () if ship not in serving]:
            raise IllegalError(f"{idle[0]} is not in service with {name}")
        if not (going := serving if picked is None else picked):
            raise IllegalError(f"{name} has no ship to send")
        return week.roster(going, name)

    def sheets(self, fleet: str = "", **given: Any) -> "Sheets":
        """Of a fleet's ships, prizes included, or of every fleet's. The keywords are those of `sheet`."""
        from prizecrew.api.sheets import sheet

        ships = self.books.of(self.now.fleet(fleet)) if fleet else self.ships
        if not ships:
            raise IllegalError(f"{fleet or 'the campaign'} has no ships to print")
        return sheet(self.now.roster(ships, fleet or self.title[:80]), options=self.setting.options, **given)

    def battle(self) -> Game:
        """Join battle with the enemy in sight, with you in command. `report` it when it is over."""
        meeting = self._joined()
        return Game(contacts.engagement(self.now, meeting), [None, "veteran"], self.battle_seed)

    def companion(self) -> Companion:
        """The same, on a real table."""
        meeting = self._joined()
        return Companion(contacts.engagement(self.now, meeting).fleets, self.setting.options, self.battle_seed)

    @property
    def battle_seed(self) -> int:
        """For the next battle, so that undo meets the same dice. It tells nothing of the campaign's own seed."""
        number = rim.number_of(self.now) if self.books.meeting else self.books.battles
        return int.from_bytes(sha256(f"{self.seed} {number}".encode()).digest()[:6])

    def _joined(self) -> Meeting:
        if not rim.met(self.now)[0].joined:
            self.answer({"do": "engage"})
        return rim.met(self.now)[0]

    def report(self, fought: Fought, winner: str | None = None) -> str:
        """Write back a battle that began from this campaign's rosters. A second time, it is refused.

        A game on a real table may be called off between two actions, with a side's name as its `winner`, or with none.
        """
        result = self.result_of(fought, winner)
        if fought.pending if isinstance(fought, Companion) else not battle_in(fought).over:
            raise IllegalError("that battle is not over")
        return self._heard(self.question().written({"do": "report", "result": result}))

    def result_of(self, fought: Fought, winner: str | None = None) -> results.Result:
        if not isinstance(fought, Account | Game | Companion):
            raise MalformedError("only a battle or a companion game can be written back")
        battle, ours = battle_in(fought), results.enrolled(self.now, listed_in(fought))
        if winner is None:
            return results.result_of(battle, ours)
        if battle.over:
            raise IllegalError("that battle is over, and has its own winner")
        names = [plain(side.name) for side in battle.sides]
        if plain(winner) not in names:
            raise unknown("side", winner, (side.name for side in battle.sides))
        return results.result_of(battle, ours, 1 if names.index(plain(winner)) else 0)

    def _check_story(self) -> None:
        self.text()
        self.summary()


def order_list() -> list[dict[str, Any]]:
    """Those that can be typed. Ships are added, and battles written back, by calls of their own."""
    listed = []
    for name, action in orders.ORDERS.items():
        _, *fields = signature(action).parameters.values()
        words = [
            it.name.upper() if it.default is it.empty else f"[{it.name}]" for it in fields if it.name not in _UNTYPED
        ]
        listed.append({"order": name.replace("_", "-"), "fields": words, "about": action.__doc__})
    return [each for each in listed if each["order"] not in ("report", "join", "engage")]


def battle_in(fought: Fought) -> Battle:
    return fought.state if isinstance(fought, Account) else fought.battle


def listed_in(fought: Fought) -> list[FleetShip]:
    forces = fought.fleets if isinstance(fought, Companion) else fought.engagement.forces
    return [*forces[0].ships, *forces[1].ships]


def economy_of(given: EconomyLike, options: Options) -> Economy:
    """From a file of changes, or a table of them."""
    if isinstance(given, str | Path):
        return economy_from_text(read_text(given), options, str(given))
    return given if isinstance(given, Economy) else economy_from_record(given or {}, options)


def economy_text() -> str:
    """The numbers as shipped, with what each means."""
    return shipped_text("economy")


def economy_from_text(text: str, options: Options, place: str = "the economy") -> Economy:
    return economy_from_record(parse_toml(unpasted(text), place), options, place)


def difficulty_named(name: str) -> Difficulty:
    levels: tuple[Difficulty, ...] = get_args(Difficulty)
    if not (found := [level for level in levels if level == str(name).strip().casefold()]):
        raise unknown("difficulty", name, levels)
    return found[0]


def squadron(given: lookup.FleetLike | None, economy: Economy, options: Options) -> Fleet:
    found = lookup.fleet_to_fight(lookup.Beside(economy.fleet, ()) if given is None else given, options)
    return replace(found, name=found.name or SQUADRON)


def _begun(setting: Setting, fleets: Sequence[Fleet], seed: int | None) -> Campaign:
    seed = fresh_seed() if seed is None else seed
    # The same command makes the same file.
    id = sha256(f"{seed} {setting.difficulty} {list(map(str, fleets))}".encode()).hexdigest()[:10]
    week = orders.found(setting := replace(setting, id=id), fleets, seed)
    return Campaign(setting, [game.page_of(week, week.log)], seed)


def new_campaign(
    fleet: lookup.FleetLike | None = None,
    *,
    seed: int | None = None,
    difficulty: str = "normal",
    economy: EconomyLike = None,
    options: lookup.OptionsLike = None,
) -> Campaign:
    """Begin The Rim, with the usual squadron or your own. `economy` changes its numbers."""
    rules = lookup.rules(options)
    numbers = economy_of(economy, rules)
    return _begun(Setting(numbers, rules, difficulty_named(difficulty)), [squadron(fleet, numbers, rules)], seed)


def new_ledger(
    *fleets: lookup.FleetLike, seed: int | None = None, economy: EconomyLike = None, options: lookup.OptionsLike = None
) -> Campaign:
    """Begin the ledger of a club's own campaign. More fleets can be added at any time."""
    rules, named = lookup.rules(options), list[Fleet]()
    for fleet in (lookup.fleet_to_fight(each, rules) for each in fleets):
        named.append(replace(fleet, name=free_name([fleet.title], {each.name.casefold() for each in named})))
    return _begun(Setting(economy_of(economy, rules), rules, None), named, seed)
