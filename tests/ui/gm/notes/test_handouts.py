"""Pictures of awkward sizes, from the drop to the shared screen."""

import pytest
import pyvips
from PySide6.QtCore import QSizeF, QUrl

from tests.ui.gm.gestures import click, press, write
from tests.ui.hands import WindowHands
from zidara_vtt.formats.picture import HANDOUT_PX, handout_from
from zidara_vtt.ui.player.close_ups import close_ups

RED, BLUE = "#ff0000", "#0000ff"


def red_over_blue(width, height):
    half = pyvips.Image.black(width, height // 2, bands=3)
    return (half + [255, 0, 0]).join(half + [0, 0, 255], "vertical").cast("uchar").copy(interpretation="srgb")  # noqa: RUF005


@pytest.fixture
def hand_out(plain_window, tmp_path, qtbot):
    def drop(picture):
        picture.write_to_file(path := tmp_path / "scan.png")
        plain_window.workspace.docks["notes"].raise_()
        gm, dock = WindowHands(plain_window), plain_window.workspace.notes
        carried = "text/uri-list", QUrl.fromLocalFile(str(path)).toEncoded()
        assert gm.drop(carried, dock.mapTo(plain_window, dock.rect().center()))
        qtbot.waitUntil(lambda: dock.note is not None)
        plain_window.player_window.show()
        return dock

    return drop


def colour_at(window, qtbot, across, down=0.45):
    qtbot.waitUntil(window.player_window.is_settled)
    image = window.player_window.grab().toImage()
    return image.pixelColor(round(image.width() * across), round(image.height() * down)).name()


def test_a_tall_picture_is_shown_whole_and_then_in_close_ups(plain_window, hand_out, qtbot):
    click(hand_out(red_over_blue(300, 1200)).show_button)
    bar = plain_window.workspace.showing
    assert len(plain_window.session.gm.scenes) == 1 and bar.place.text() == "1 of 5"
    assert colour_at(plain_window, qtbot, 0.4) != RED
    click(bar.forth)
    assert colour_at(plain_window, qtbot, 0.4) == RED
    bar.turn(3)
    assert colour_at(plain_window, qtbot, 0.4) == BLUE


def test_a_tiny_picture_is_not_blown_up_and_undo_takes_it_off_straight_after_typing(
    plain_window, hand_out, qtbot
):
    dock = hand_out(red_over_blue(48, 32))
    write("A ring")
    click(dock.show_button)
    assert colour_at(plain_window, qtbot, 0.5) == RED != colour_at(plain_window, qtbot, 0.3)
    press("Ctrl+Z")
    assert (plain_window.session.player.shown, dock.note.name, dock.note.secret) == (None, "A ring", True)


@pytest.mark.parametrize(
    ("size", "count"),
    [((3840, 2560), 0), ((2480, 3508), 0), ((40, 400), 0), ((3840, 400), 5), ((9, 3840), 8)],
)
def test_only_what_is_long_and_too_large_has_close_ups(size, count):
    assert len(close_ups(size, QSizeF(1740, 898))) == count


def test_a_large_photograph_stays_a_jpeg():
    kept = handout_from(red_over_blue(HANDOUT_PX + 200, 20).jpegsave_buffer(), "photo.jpg")
    assert kept.startswith(b"\xff\xd8") and pyvips.Image.new_from_buffer(kept, "").width == HANDOUT_PX
