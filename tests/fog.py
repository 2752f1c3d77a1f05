"""A house under fog: a hall, and behind its door a vault, which is where the secrets go."""

import numpy as np
import pyvips

from zidara_vtt.campaigns import create_empty
from zidara_vtt.cli import games
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.fog_sight import known_of
from zidara_vtt.model.map_source import Map
from zidara_vtt.model.scene import Grid
from zidara_vtt.table import Table

HALL, VAULT, DOOR = [3.5, 3.5], [12.5, 3.5], [9, 4.5]
HOUSE = [
    {"do": "add_wall", "points": [[1, 1], [17, 1], [17, 9], [1, 9], [1, 1]]},
    {"do": "add_wall", "points": [[9, 1], [9, 9]]},
    {"do": "add_door", "ends": [9, 4, 9, 5]},
]
DRAWN_HALL = [
    {"do": "set_grid", "size": [20, 12]},
    {"do": "draw_shape", "form": "rectangle", "points": [[1, 1], [9, 9]]},
    {"do": "add_wall", "points": [[9, 1], [9, 9]]},
    {"do": "add_door", "ends": [9, 4, 9, 5]},
]
WAYS = {"by hand": {"do": "reveal_area", "room": HALL}, "by sight": {"do": "set_fog", "sight": True}}


def do(table, *actions):
    """Returns the last change."""
    return [table.play(table.codec.action(action)) for action in actions][-1]


def known(table):
    return known_of(table.shown, table.state.campaign.showing)


def seen_tokens(table):
    return {token.name for token in table.player_view().canvas.tokens}


def lay_art(table, colour, cell_px=40, wall=0):
    """A picture of 20 × 12 cells that is grey in the hall and `wall` pixels round it, and else this
    colour."""
    hall = (pyvips.Image.black(8 * cell_px + 2 * wall, 8 * cell_px + 2 * wall, bands=3) + 170).cast("uchar")
    art = hall.embed(cell_px - wall, cell_px - wall, 20 * cell_px, 12 * cell_px, background=colour)
    picture = table.stage_picture(art.copy(interpretation="srgb").pngsave_buffer(compression=1))
    grid = Grid(cell_px=cell_px, drawn=False)
    map = Map(name="House", size=(20, 12), grid=grid, picture=picture, image_px=(art.width, art.height))
    table.play(ReplaceMap(map=map))


def pixels(image):
    image = image.convertToFormat(image.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def _secrets(which, drawn):
    """Two sets, alike in nothing that the players may not know."""
    n, name = which, ("Ghoul", "Wight")[which]
    common = [
        {"do": "add_threat", "name": name, "challenge": 3 + n, "at": [9 + 4 * n, 4], "tags": [f"{name}ish"]},
        {"do": "add_token", "name": f"{name}'s chest", "at": [14, 2 + n]},
        {"do": "add_wall", "points": [[9, 2 + 4.5 * n], [12, 2.5 + 4 * n]]},
        {"do": "add_door", "ends": [9, 7 + n, 10, 7 + n]},
        {"do": "add_light", "at": [11 + n, 6]},
        {"do": "add_zone", "name": f"{name} pit", "outline": [[9, 3], [11 + n, 3], [11, 6], [9, 6]],
         "difficult": True, "tags": [f"Deep {n}"]},
        {"do": "add_zone", "name": "Rug", "outline": [[7, 6], [11 + 3 * n, 6], [11 + 3 * n, 8], [7, 8]]},
        {"do": "add_note", "name": f"Of the {name}", "text": name, "at": [12, 5 + n], "shown": True},
        {"do": "add_stamp", "name": ("chest", "barrel")[n], "at": [9.5, 2.5 + n]},
        {"do": "add_label", "text": name, "at": [10.5, 5.5]},
        {"do": "add_scene", "name": f"{name}'s lair"},
        {"do": "add_token", "scene": f"{name}'s lair", "name": name, "at": [3, 3]},
        {"do": "start_scene"},
        {"do": "start_round"},
        {"do": "telegraph", "source": name, "intent": "Claw", "targets": ["Bram"], "dice": ["d8"]},
    ]  # fmt: skip
    floor = [
        {"do": "draw_shape", "form": "rectangle", "points": [[9, 1 + 2 * n], [17 + 9 * n, 9]]},
        {"do": "draw_shape", "form": "rectangle", "points": [[9, 3], [11 + n, 6]], "surface": "water"},
    ]
    secret_door = [{"do": "add_door", "ends": [9, 2, 9, 3], "secret": True}] * n
    return floor * drawn + secret_door + common


def twin(folder, which, way, *, drawn):
    """The path of one of two campaigns of Zi'Dara that differ only in what the fog covers."""
    path = folder / f"twin {which}.zidara"
    create_empty(path, games()["zidara"])
    table = Table.open(path, games())
    if not drawn:
        lay_art(table, ([255, 0, 255], [0, 255, 0])[which])
    do(table, *(DRAWN_HALL if drawn else HOUSE), {"do": "add_character", "name": "Bram", "at": [7, 3]})
    do(table, WAYS[way], *_secrets(which, drawn))
    table.close()
    return path
