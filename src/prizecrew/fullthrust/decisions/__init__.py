"""Each decision of a captain as a value, with a plain answer that a person can give, a bot can try and a file can keep.

The engine judges whether an answer is legal. A decision only turns it to and from the engine's own objects.
"""

from prizecrew.fullthrust.decisions import craft, crew, guns, helm
from prizecrew.fullthrust.decisions.base import Decider, Decision

__all__ = ["Decider", "Decision", "craft", "crew", "guns", "helm"]
