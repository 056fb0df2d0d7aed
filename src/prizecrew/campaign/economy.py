"""The numbers of the house rules. economy.toml has their values, and says what each means."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

Difficulty = Literal["easy", "normal", "hard"]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
_Few = Annotated[int, Field(ge=0, le=12)]
_Rate = Annotated[float, Field(ge=0, le=1000, allow_inf_nan=False)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Pace = Annotated[int, Field(ge=1, le=10_000)]
_Scale = Annotated[float, Field(ge=0.1, le=5)]
_Points = Annotated[int, Field(ge=0, le=10_000)]
_Span = tuple[_Points, _Points]


@dataclass(frozen=True, kw_only=True)
class Economy:
    fleet: str
    funds: Count
    hands: Count
    berths: _Few
    grant: _Points
    volunteers: _Few
    prize_crew: _Share
    retaken_on: Annotated[int, Field(ge=1, le=7)]
    cargo: _Rate
    sale: _Rate
    commission: _Rate
    alien: _Rate
    plate: _Rate
    hull_dice: _Few
    box: _Points
    reload: _Points
    refit: _Rate
    refit_pace: _Pace
    build: _Rate
    build_pace: _Pace
    builds: Annotated[tuple[str, ...], Field(max_length=30)]
    berth: Count
    weapon: str
    weeks: Annotated[int, Field(ge=1, le=100)]
    colonies: Annotated[int, Field(ge=0, le=8)]
    militia: str
    convoy: _Span
    escort: _Span
    patrol: _Span
    picket: _Span
    depot: _Span
    station: str
    depot_stores: Count
    raid: _Span
    raid_chance: _Share
    gratitude: _Few
    growth: _Share
    cooling: _Few
    escort_heat: _Share
    hunters_from: Count
    hunters_chance: _Share
    hunters: _Points
    waves: Annotated[tuple[tuple[Count, _Points], ...], Field(max_length=100)]
    last_battle: _Points
    stragglers: _Share
    easy: _Scale
    normal: _Scale
    hard: _Scale


def shipped_text(name: str) -> str:
    """One of this package's data files."""
    return Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")


@cache
def shipped(name: str) -> dict[str, Any]:
    return tomllib.loads(shipped_text(name))
