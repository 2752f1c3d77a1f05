"""A drawn map under fog. Unlike a picture's, its floor and walls are cut to what the players know."""

from itertools import product

from zidara_vtt.cli import games
from zidara_vtt.table import Table

_ACROSS, _DOWN, _PITCH = 6, 4, 10


def _middle(column, row):
    return column * _PITCH + 6, row * _PITCH + 6


def campaign(folder):
    """Square and round rooms, joined by corridors. The crew has been through the upper two rows."""
    Table.create(path := folder / "dungeon.zidara", games()["zidara"], "Benchmark", _fill)
    return path


def way_on(count):
    """From where the crew stands, along the third row."""
    x, y = _middle(0, 2)
    return [(x + step, y) for step in range(count)]


def _fill(table):
    def do(action, **fields):
        table.play(table.codec.action({"do": action, **fields}))

    do("add_scene", name="Dungeon", size=(_ACROSS * _PITCH + 3, _DOWN * _PITCH + 3))
    do("show_scene", scene="Dungeon")
    for column, row in product(range(_ACROSS), range(_DOWN)):
        x, y = _middle(column, row)
        form = "rectangle" if (column + row) % 3 else "round"
        do("draw_shape", form=form, points=((x - 3, y - 3), (x + 4, y + 4)))
        for before in ((column - 1, row), (column, row - 1)):
            if min(before) >= 0:
                ends = [(at[0] + 0.5, at[1] + 0.5) for at in (_middle(*before), (x, y))]
                do("draw_shape", form="corridor", points=ends)
    do("add_character", name="Ash", at=_middle(0, 0))
    do("set_fog", sight=True)
    for row, column in (*product(range(2), range(_ACROSS)), (2, 0)):
        do("move_token", token="Ash", to=_middle(column, row))
