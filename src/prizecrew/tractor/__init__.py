"""The rules of tractor beams in Future Perfect. To use them, `from prizecrew.api import tractor`."""

# Raise it when the same answers and dice would play differently.
RULES_VERSION = 1
