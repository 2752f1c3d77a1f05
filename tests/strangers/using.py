"""All that happens to a map or an action once it has been accepted."""

from contextlib import closing, redirect_stdout
from io import StringIO

from tests.plain_game import PlainGame
from zidara_vtt.campaigns import create_from_maps
from zidara_vtt.console.check import check
from zidara_vtt.render.export import export_picture
from zidara_vtt.render.markdown import document
from zidara_vtt.script import play_line
from zidara_vtt.table import Table

_SIDE_PX = 200
_PLAY = (
    '{"do": "add_token", "name": "Scout", "at": [0, 0]}',
    '{"do": "set_sight", "token": "Scout", "sees": true}',
    '{"do": "set_fog", "sight": true}',
)


def use_map(imported, folder, *, sight=True):
    """Store it, open it again, draw what each side sees, look round it in the fog, and check the file."""
    path, games = folder / "used.zidara", {"plain": PlainGame()}
    path.unlink(missing_ok=True)
    create_from_maps(path, PlainGame(), [imported])
    with closing(Table.open(path, games)) as table:
        draw(table, folder)
        if sight:
            for line in _PLAY:
                play_line(table, line, folder)
            draw(table, folder)
    for note in imported.map.notes:
        document(note.text, 14).size()
    sound(path, games)


def sound(path, games):
    with redirect_stdout(StringIO()):
        check(games, path)


def draw(table, folder):
    scene = table.state.campaign.showing
    for public, view in ((False, table.gm_view(scene)), (True, table.player_view(scene))):
        cell = max(_SIDE_PX // max(view.canvas.map.size), 1)
        export_picture(view.canvas, table.picture, folder / "used.jpg", cell_px=cell, for_players=public)
