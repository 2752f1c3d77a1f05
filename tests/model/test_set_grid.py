from math import dist

import pytest

from zidara_vtt.model.actions.grid import SetGrid
from zidara_vtt.model.actions.tokens import AddToken


def canvas(table):
    return table.gm_view(table.state.campaign.showing).canvas


def middles(table):
    view = canvas(table)
    return [view.map.lattice.centre(token.at, token.size) for token in view.tokens]


@pytest.mark.parametrize("change", [{"kind": "hex"}, {"kind": "hex", "flat_top": True}, {"kind": "none"}])
def test_tokens_keep_their_place_when_the_kind_of_grid_changes(plain_table, change):
    for n, at in enumerate([(0, 0), (29, 19), (7, 12), (7, 13), (8, 12), (20, 3)]):
        plain_table.play(AddToken(name=f"Rat {n}", at=at, size=1 + 2 * (n == 5)))
    before = middles(plain_table)
    plain_table.play(SetGrid(**change))
    after = middles(plain_table)
    assert max(map(dist, before, after)) < (1 if change["kind"] == "hex" else 0.01)
    assert len(set(after)) == len(after)
    plain_table.play(SetGrid(kind="square"))
    assert canvas(plain_table).map.size == (30, 20)


def test_scale_and_diagonals_move_nothing_and_reach_the_ruler(plain_table):
    plain_table.play(AddToken(name="Rat", at=(3.25, 4)))
    plain_table.play(SetGrid(diagonals="alternate", scale=1.5, unit="m"))
    ruler = plain_table.measurer(canvas(plain_table).scene, public=True).ruler((0, 0), (2, 2))
    assert (ruler.squares, ruler.scaled, canvas(plain_table).tokens[0].at) == (3, "4.5 m", (3.25, 4))
