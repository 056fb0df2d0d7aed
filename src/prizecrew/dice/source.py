"""Where faces come from, and the seeded source.

Compiled by mypyc.
"""

import hashlib
import os
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

# Everything is masked to 32 bits, so compiled and interpreted builds give the same stream.
MASK: Final = 0xFFFFFFFF
GOLDEN: Final = 0x9E3779B9


def fresh_seed() -> int:
    """A seed short enough to read out and type back."""
    return int.from_bytes(os.urandom(4), "big") % 1_000_000_000


@mypyc_attr(allow_interpreted_subclasses=True)
class Dice:
    """A source of faces. A rule says what it is about to roll with `call`, then takes that many faces."""

    def open(self, turn: i64, ship: i64, purpose: i64) -> None:
        """Move to the dice kept for one ship's purpose (0 to 31) in one turn. Open each only once."""

    def call(self, count: i64, sides: i64, what: str, name: str, detail: str) -> None:
        """Announce a roll. `what` may hold {dice}, {name} and {detail}: only a source that asks fills them in."""

    def face(self, sides: i64) -> i64:
        raise NotImplementedError

    def copy(self) -> "Dice":
        """A source that will give the same faces from here on."""
        raise TypeError("only seeded dice can be copied")

    def d6(self) -> i64:
        return self.face(6)

    def one(self, what: str, name: str, detail: str = "") -> i64:
        """Announce and roll a single D6."""
        self.call(1, 6, what, name, detail)
        return self.d6()

    def roll(self, count: i64, sides: i64, what: str) -> list[int]:
        """Announce and roll a handful, described in plain text."""
        self.call(count, sides, "{detail}", "", what)
        return [self.face(sides) for _ in range(count)]


def _mix(word: i64) -> i64:
    """Chris Wellons's 32-bit integer hash; both multipliers are below 2**31, so nothing overflows."""
    word &= MASK
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & MASK
    word = ((word ^ (word >> 15)) * 0x735A2D97) & MASK
    return word ^ (word >> 15)


@final
class SeededDice(Dice):
    """Blackman and Vigna's xoshiro128**, keyed by seed, battle, turn, ship and purpose.

    Each key has a stream of its own, so undo meets the same dice again, and two battles that differ in one
    thing stay in step everywhere else.
    """

    def __init__(self, seed: int | str, battle: i64 = 0) -> None:
        digest = hashlib.blake2s(f"{seed}/{battle}".encode(), digest_size=16).digest()
        self.k0: i64 = _word(digest, 0)
        self.k1: i64 = _word(digest, 4)
        self.k2: i64 = _word(digest, 8)
        self.k3: i64 = _word(digest, 12)
        self.s0: i64 = self.k0
        self.s1: i64 = self.k1
        self.s2: i64 = self.k2
        self.s3: i64 = self.k3 | 1

    def open(self, turn: i64, ship: i64, purpose: i64) -> None:
        key = _mix((turn << 19) ^ (ship << 5) ^ purpose)
        self.s0 = _mix(self.k0 ^ key)
        self.s1 = _mix(self.k1 + key)
        self.s2 = _mix(self.k2 ^ (key + GOLDEN))
        self.s3 = _mix(self.k3 + key + GOLDEN) | 1

    def copy(self) -> "SeededDice":
        dice = SeededDice(0)
        dice.k0, dice.k1, dice.k2, dice.k3 = self.k0, self.k1, self.k2, self.k3
        dice.s0, dice.s1, dice.s2, dice.s3 = self.s0, self.s1, self.s2, self.s3
        return dice

    def word(self) -> i64:
        s0 = self.s0
        s1 = self.s1
        s2 = self.s2 ^ s0
        s3 = self.s3 ^ s1
        self.s0 = s0 ^ s3
        self.s1 = s1 ^ s2
        self.s2 = s2 ^ ((s1 << 9) & MASK)
        self.s3 = ((s3 << 11) | (s3 >> 21)) & MASK
        scaled = (s1 * 5) & MASK
        return ((((scaled << 7) | (scaled >> 25)) & MASK) * 9) & MASK

    def face(self, sides: i64) -> i64:
        return 1 + ((self.word() * sides) >> 32)

    def d6(self) -> i64:
        return 1 + ((self.word() * 6) >> 32)

    def between(self, low: i64, high: i64) -> i64:
        """A whole number from `low` to `high`, both included."""
        return low - 1 + self.face(high - low + 1)

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return float(self.word()) / 4294967296.0


def _word(digest: bytes, start: i64) -> i64:
    word: i64 = 0
    for index in range(start, start + 4):
        word = (word << 8) | digest[index]
    return word
