"""A seeded sample of what fuzz.py and soak.py do at length."""

import pytest
from fuzz import PARSERS, attempt
from soak import soak


@pytest.mark.parametrize("name", PARSERS)
def test_mangled_text_is_read_or_refused_plainly(name):
    parse, texts = PARSERS[name]
    parse(texts[0])
    assert sum(attempt(name, seed) for seed in range(60)) < 60


@pytest.mark.slow
def test_a_short_soak_keeps_every_invariant():
    assert soak(2070, 1000).total() == 1000
