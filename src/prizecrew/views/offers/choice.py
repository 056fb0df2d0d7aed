"""One option of a question that is answered from a list."""

from typing import Any

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Craft, Salvo
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.views.munitions import sort_of
from prizecrew.views.plot import counter_key, spot

NEAREST_OFFERED = 4


def choice(label: str, value: Any, detail: str = "", at: Ship | Craft | None = None) -> dict[str, Any]:
    ship = at.index if isinstance(at, Ship) else None
    counter = counter_key(at) if isinstance(at, Craft) else None
    place: dict[str, Any] = {"at": at and spot(at.x, at.y), "ship": ship, "counter": counter}
    if isinstance(at, Salvo) and not at.munition.salvo:
        place["marker"] = {"sort": sort_of(at.munition), "side": at.side}
    return {"label": label, "value": value, "detail": detail, **place}


def changed(order: Order, **changes: Any) -> Order:
    parts = ("turn", "accelerate", "steps", "roll", "ftl", "launch", "recover", "shroud", "lines")
    return Order(**{part: getattr(order, part) for part in parts} | changes)


def nearest_enemies(battle: Battle, side: int, x: float, y: float) -> list[Ship]:
    return sorted(battle.enemies(side), key=lambda ship: (ship.x - x) ** 2 + (ship.y - y) ** 2)
