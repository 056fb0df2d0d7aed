"""The rules of tractor beams in Future Perfect. `api/tractor.py` has the calls that use them."""

# Raise it when the same answers and dice would play differently.
RULES_VERSION = 1
