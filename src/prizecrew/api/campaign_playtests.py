"""Many whole campaigns, played by the bot commodore."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from prizecrew.api import lookup
from prizecrew.api.campaigns import EconomyLike, difficulty_named, economy_of, squadron
from prizecrew.api.results import Result
from prizecrew.campaign.commodore import POLICIES, policy_named
from prizecrew.campaign.setting import Setting
from prizecrew.dice.source import fresh_seed
from prizecrew.errors import whole
from prizecrew.formats.campaigns import economy_from_record
from prizecrew.lab.campaigns import MAX_CAMPAIGNS, Job, Record, Variant, play_many
from prizecrew.lab.workers import Cancel, Progress, Workers, unheard
from prizecrew.views.lab import campaigns as view

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay


class CampaignPlaytest(Record, Result):
    _view = view

    def _replays(self) -> "list[Replay]":
        return []


def playtest_campaign(
    fleet: lookup.FleetLike | None = None,
    *,
    campaigns: int = 1000,
    policy: str | Sequence[str] = "sensible",
    against: Mapping[str, Mapping[str, Any]] | None = None,
    difficulty: str = "normal",
    economy: EconomyLike = None,
    options: lookup.OptionsLike = None,
    seed: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> CampaignPlaytest:
    """Play The Rim so many times under each `policy`, or "all". Every row plays the same seeds.

    `against` adds rows for the first policy: each is a label and its changes to the economy, such as
    `{"beams": {"weapon": "beam"}}`.
    """
    rules, level = lookup.rules(options), difficulty_named(difficulty)
    numbers = economy_of(economy, rules)
    names = [name.strip().casefold() for name in (policy.split(",") if isinstance(policy, str) else policy)]
    names = list(POLICIES if names == ["all"] else dict.fromkeys(names or [""]))
    for name in names:
        policy_named(name)
    setting, ships = Setting(numbers, rules, level), squadron(fleet, numbers, rules)
    variants = [Variant(name, setting, ships, name) for name in names]
    for label, changes in (against or {}).items():
        changed = economy_from_record(changes, rules, label, under=asdict(numbers))
        variants.append(Variant(label, Setting(changed, rules, level), squadron(fleet, changed, rules), names[0]))
    whole("the number of campaigns", campaigns, 1, MAX_CAMPAIGNS)
    job = Job(variants, fresh_seed() if seed is None else seed)
    with Workers(workers, cluster, cancel) as crew:
        return CampaignPlaytest(variants, *play_many(job, campaigns, crew, progress or unheard))
