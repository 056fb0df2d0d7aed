"""The lab gives no verdict on what has no effect in play, since it could only ever find it worthless."""

from prizecrew.api import matchups
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.legality import inert
from prizecrew.fullthrust.options import Options
from prizecrew.views.words import series


def require_effect(kind: SystemKind) -> None:
    if not kind.plays:
        raise IllegalError(f"Prize Crew does not play the {kind.label}, so it cannot price one")
    if not kind.has_effect:
        raise IllegalError(f"the {kind.label} has no effect in play, so these battles cannot say what it is worth")


def require_effective(design: Design, rules: Options) -> None:
    if idle := inert(design, rules.kinds):
        raise IllegalError(
            f"{design.name} cannot be priced: it carries what has no effect in play ({series(idle)}), "
            "so these battles cannot say what it is worth; take that off to price the rest"
        )


def require_measurable(refit: matchups.RefitLike | None, prices: matchups.PricesLike | None, rules: Options) -> None:
    """Of the kinds in a change. Nobody expects a hold to fight, so it may be swapped for guns."""
    swapped = () if refit is None else matchups.swapped_kinds(refit, rules)
    priced = () if prices is None else matchups.multiples(prices, rules)
    for name in (*swapped, *priced):
        if not rules.kinds[name].peaceful:
            require_effect(rules.kinds[name])
