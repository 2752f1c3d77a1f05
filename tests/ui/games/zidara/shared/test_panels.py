from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF

from tests.ui.games.zidara.shared.tables import MANOR, crowded, tag, view_of
from tests.ui.widgets.gestures import words
from zidara_vtt.ui.games.zidara.shared.crew import crew_card
from zidara_vtt.ui.games.zidara.shared.panels import ZidaraPanels
from zidara_vtt.views.canvas import Badge

LONG = "<b>& " + "very long " * 19


def shown(*tables, scale=1.0):
    panels = ZidaraPanels()
    panels.set_scale(scale)
    width, height = round(1920 * scale), round(1080 * scale)
    panels.top.resize(width, panels.top.height())
    panels.bottom.resize(width, panels.bottom.height())
    panels.side.resize(panels.side.width(), height - panels.top.height() - panels.bottom.height())
    for table in tables:
        panels.show_view(view_of(table))
        pixels(panels)
    return panels


def boards(panels):
    return panels.top, panels.side, panels.bottom


def pixels(panels):
    return [board.grab().toImage() for board in boards(panels)]


def said(board):
    return [text for _, laid in board.spread() for text in words(laid)]


def with_long_names(table):
    conditions = tuple(Badge(f"Condition {n}", 8, False) for n in range(9))
    return replace(
        table,
        waiting_for=LONG,
        scene_clock=replace(table.scene_clock, name=LONG, die=0, sentence=LONG),
        telegraphs=tuple(replace(each, intent=f"{LONG}!", dice=(12,) * 12) for each in table.telegraphs),
        threats=tuple(replace(each, name=LONG, tags=(tag(LONG),)) for each in table.threats),
        crew=tuple(replace(each, name=LONG, bars=12, conditions=conditions) for each in table.crew),
    )


@pytest.mark.parametrize("scale", [0.5, 1, 2])
@pytest.mark.parametrize("table", [MANOR, crowded(2), crowded(6), with_long_names(MANOR)])
def test_everything_fits_whole(table, scale):
    panels = shown(table, scale=scale)
    for board in boards(panels):
        boxes = [QRectF(at, QSizeF(laid.width, laid.needs)) for at, laid in board.spread()]
        assert boxes and all(QRectF(board.rect()).contains(box) for box in boxes)
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
        texts = [p for _, laid in board.spread() for p in laid.placed if hasattr(p.leaf, "text")]
        assert not any(placed.leaf.broken_at(placed.width).cut for placed in texts)
    assert sum(text in {each.intent for each in table.telegraphs} for text in said(panels.side)) == len(
        table.telegraphs
    )
    assert len(panels.bottom.spread()) == len(table.crew)


def test_the_letters_stay_large_in_the_manor_and_legible_in_twice_that():
    assert shown(MANOR).side.spread()[0][1].scale >= 1.35
    assert shown(crowded(2)).side.spread()[0][1].scale >= 1.1


def test_it_says_all_that_players_plan_with():
    panels = shown(crowded(1))
    assert said(panels.top) == ["Round 1", "Bram still to act", "The household wakes"]
    side = set(said(panels.side))
    assert {"Left Warden → Bram", "Heavy Load", "stands at 4", "◆ Bound to a Place", "Tough 20"} <= side
    assert {"The stair is alight.", "Candlelight", "Buy back the theatre"} <= side
    assert {"Warded d6", "Cracked ribs", "1 action"} <= set(said(panels.bottom))


def test_identical_threats_share_a_card_but_keep_their_own_rolls():
    assert {"Left Warden, Right Warden", "Right Warden stands at 3"} <= set(said(shown(MANOR).side))
    bandits = tuple(replace(MANOR.threats[2], name=f"Bandit {n}", fallen=n == 3) for n in range(1, 5))
    assert {"Bandit 1, 2, 4", "Bandit 3"} <= set(said(shown(replace(MANOR, threats=bandits)).side))


def test_the_pixels_depend_on_neither_ids_nor_earlier_views():
    lists = ("telegraphs", "stakes", "threats", "ground", "crew")
    other_ids = {
        name: tuple(replace(each, id=900 - each.id) for each in getattr(MANOR, name)) for name in lists
    }
    assert pixels(shown(crowded(3), replace(MANOR, **other_ids))) == pixels(shown(MANOR))


def test_sizes_come_from_the_scale_alone():
    full, empty = shown(crowded(4)), shown(None)
    assert [board.minimumSize() for board in boards(full)] == [board.minimumSize() for board in boards(empty)]
    assert [board.spread() for board in boards(empty)] == [[], [], []]


@pytest.mark.parametrize("width", [330, 230, 190, 150, 110])
def test_a_crew_card_names_its_dice_and_pools_however_narrow(width):
    said = words(crew_card(MANOR.crew[0]).body.lay(width))
    assert {"Armour", "Confidence", "Aura", "Resolve"} <= {word.strip() for word in said}
