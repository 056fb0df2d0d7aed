"""Moved to `decisions`."""

from prizecrew.fullthrust.decisions.guns import Fire, bearing_weapons, take_aims

__all__ = ["Fire", "bearing_weapons", "take_aims"]
