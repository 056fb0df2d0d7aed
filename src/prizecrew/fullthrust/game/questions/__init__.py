"""Each decision of a captain as a question with a plain answer, which a person can give and a file can keep.

The engine judges whether an answer is legal. A question only turns it to and from the engine's own objects.
"""

from prizecrew.fullthrust.game.questions.base import Question, ShipQuestion
from prizecrew.fullthrust.game.questions.craft import Dash, Defend, Dogfight, Fly, Guard, Launch, Strike
from prizecrew.fullthrust.game.questions.crew import Board, Repair, SaveCore, Surrender
from prizecrew.fullthrust.game.questions.guns import Fire
from prizecrew.fullthrust.game.questions.helm import ComeBack, Orders

__all__ = [
    "Board",
    "ComeBack",
    "Dash",
    "Defend",
    "Dogfight",
    "Fire",
    "Fly",
    "Guard",
    "Launch",
    "Orders",
    "Question",
    "Repair",
    "SaveCore",
    "ShipQuestion",
    "Strike",
    "Surrender",
]
