"""Moved to beam_dice.py."""

from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS as NO_REROLLS
from prizecrew.fullthrust.systems.beam_dice import beam_score as beam_score
from prizecrew.fullthrust.systems.beam_dice import mean_score as mean_score
from prizecrew.fullthrust.systems.beam_dice import roll_beam_dice as roll_beam_dice
