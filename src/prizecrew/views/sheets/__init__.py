"""Ship status displays, fleet pages and the quick reference."""

from prizecrew.views.sheets.ship import ship_svg

__all__ = ["ship_svg"]
