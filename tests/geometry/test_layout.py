from random import Random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from zidara_vtt.geometry.layout import arrange, slots_for


def site(count, seed):
    """A branching way in, with a loop for every six places."""
    chance = Random(seed)
    ways = [(chance.randrange(max(0, n - 4), n), n) for n in range(1, count)]
    return sorted({*ways, *((n, n + 2) for n in chance.sample(range(count - 2), count // 6))})


@pytest.mark.parametrize("count", [3, 7, 15, 30])
@pytest.mark.parametrize("seed", range(3))
def test_no_line_crosses_another_or_runs_behind_a_box(count, seed):
    edges = site(count, seed)
    slots = arrange(range(count), edges)
    lines = {edge: shapely.LineString([slots[end] for end in edge]) for edge in edges}
    for edge, line in lines.items():
        others = (at for node, at in slots.items() if node not in edge)
        assert not any(line.intersects(shapely.box(x - 0.4, y - 0.36, x + 0.4, y + 0.36)) for x, y in others)
        assert not any(line.crosses(other) for other in lines.values())


@settings(max_examples=20)
@given(st.integers(1, 8), st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=10))
def test_any_boxes_get_a_slot_each_with_the_first_at_the_way_in(count, edges):
    slots = arrange(range(count), [edge for edge in edges if max(edge) < count])
    columns, rows = slots_for(count)
    assert len(set(slots.values())) == count
    assert slots[0] == (0, rows // 2)
    assert all(0 <= x < columns and 0 <= y < rows for x, y in slots.values())


def test_tidying_twice_changes_nothing():
    assert arrange(range(9), site(9, 1)) == arrange(range(9), site(9, 1)[::-1])
    assert arrange([], []) == {}
