from contextlib import closing
from itertools import islice

import pytest

from tests.strangers.fuzz import TARGETS, cases

# SVG and PDF start a process each time.
TRIES = {"svg": 1, "pdf": 1, "actions": 40, "shorthand": 600}


@pytest.mark.parametrize("target", TARGETS)
def test_a_changed_sample_is_refused_in_plain_words_or_can_be_used(qapp, target):
    with closing(cases(target)) as results:
        verdicts = [accepted for _, accepted in islice(results, TRIES.get(target, 6))]
        assert any(verdicts) or any(accepted for _, accepted in islice(results, 100))
