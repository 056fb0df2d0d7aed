"""The rules of tractor beams in Future Perfect. To use them, `from prizecrew.api import tractor`."""
