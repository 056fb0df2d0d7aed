"""Ship status displays, fleet pages and the quick reference. Each is drawn once, as `shapes`, for SVG and PDF."""

from prizecrew.views.sheets.ship import ship_svg

__all__ = ["ship_svg"]
