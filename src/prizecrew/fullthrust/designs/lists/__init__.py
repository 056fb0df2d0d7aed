"""The parts of reading a list of ships.

A line is cut into tokens, which between them hold every word and number in it. Each token is then given a meaning,
noted as passed over, or refused: there is no other way out of `entries.py`.
"""
