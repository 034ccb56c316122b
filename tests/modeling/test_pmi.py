import math
from collections import Counter

import pytest

from modeling.baselines.pmi import Pmi
from modeling.config import PmiSettings


def test_pmi_has_the_textbook_value():
    pairs = Counter({("a", "b"): 3, ("b", "a"): 3, ("a", "c"): 1, ("c", "a"): 1})
    assert Pmi(PmiSettings(discount=False), pairs).association("a", "b") == pytest.approx(math.log(2))
    assert Pmi(PmiSettings(), pairs).association("a", "b") == pytest.approx(math.log(2) * 3 / 4 * 3 / 4)
    assert Pmi(PmiSettings(), pairs).association("b", "c") == 0
