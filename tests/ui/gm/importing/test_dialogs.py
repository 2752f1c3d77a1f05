import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.formats.samples import BLUE_PAGE, RED_PAGE, colour, pdf, photo
from tests.ui.gm.gestures import answer_dialog, choose, click, drop, log
from zidara_vtt.ui.gm.importing.pages import PagesDialog
from zidara_vtt.ui.gm.importing.photo import PhotoDialog

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def pages(plain_window, tmp_path, until):
    (tmp_path / "Keep.pdf").write_bytes(pdf(RED_PAGE, BLUE_PAGE, *[RED_PAGE] * 60))
    drop(plain_window, plain_window.board.canvas, tmp_path / "Keep.pdf")
    until(lambda: plain_window.findChild(PagesDialog))
    return plain_window.findChild(PagesDialog)


@pytest.fixture
def straightening(plain_window, tmp_path, until):
    (tmp_path / "sheet.jpg").write_bytes(photo())
    choose(plain_window, "Campaign", "Import a photo")
    answer_dialog(plain_window, tmp_path / "sheet.jpg")
    until(lambda: plain_window.findChild(PhotoDialog))
    dialog = plain_window.findChild(PhotoDialog)
    until(dialog.use.isEnabled)
    return dialog


def hold(view, start, end):
    QTest.mousePress(view, LEFT, pos=view.on_screen(start).toPoint())
    QTest.mouseMove(view, view.on_screen(end).toPoint())
    return lambda: QTest.mouseRelease(view, LEFT, pos=view.on_screen(end).toPoint())


def test_a_page_is_chosen_by_its_thumbnail(plain_window, pages, until):
    second = pages.pages.item(1)
    until(lambda: second.icon().pixmap(100).toImage().pixelColor(50, 50).name() == "#0000ff")
    assert not pages.isModal() and 61 not in pages.drawn
    click(pages.pages.viewport(), pages.pages.visualItemRect(second).center())
    QTest.keyClick(pages.pages, Qt.Key.Key_Return)
    until(lambda: plain_window.session.gm.canvas.map.picture)
    assert colour(plain_window.session.table.picture(plain_window.session.gm.canvas.map.picture), 5, 5) == [
        0,
        0,
        255,
    ]
    assert "page 2 of 62" in plain_window.banner.message


def test_esc_imports_no_page(plain_window, pages):
    QTest.keyClick(pages.pages, Qt.Key.Key_Escape)
    assert not pages.isVisible() and not plain_window.jobs.busy and not log(plain_window)


def test_a_photo_starts_upright_with_its_corners_guessed(straightening):
    assert not straightening.isModal() and straightening.status.text() == "16 × 12 cells."
    assert straightening.view.corners[2] == pytest.approx((720, 540), abs=4)


def test_dragged_corners_and_typed_cells_make_the_scene(plain_window, straightening, until):
    hold(straightening.view, (720, 60), (400, 60))()
    hold(straightening.view, (720, 540), (400, 540))()
    click(straightening.turn)
    QTest.keyClicks(straightening.across, "12")
    until(lambda: "both across and down" in straightening.status.text())
    QTest.keyClicks(straightening.down, "8")
    until(straightening.use.isEnabled)
    click(straightening.use)
    until(lambda: plain_window.session.gm.canvas.map.picture)
    map = plain_window.session.gm.canvas.map
    assert (map.size, map.cell_px) == ((12, 8), pytest.approx(40, abs=2))


def test_crossed_corners_are_refused_in_the_dialog(straightening, until):
    hold(straightening.view, (80, 60), (780, 300))()
    until(lambda: "crosses itself" in straightening.status.text())
    assert not straightening.use.isEnabled()


def test_keys_move_a_corner_and_esc_drops_a_drag_and_then_the_photo(plain_window, straightening):
    view, before = straightening.view, list(straightening.view.corners)
    release = hold(view, (80, 60), (200, 200))
    QTest.keyClick(view, Qt.Key.Key_Escape)
    release()
    assert view.corners == before and straightening.isVisible()
    QTest.keyClick(view, "3")
    QTest.keyClick(view, Qt.Key.Key_Left)
    assert view.corners[:2] == before[:2] and view.corners[2][0] < before[2][0]
    QTest.keyClick(view, Qt.Key.Key_Escape)
    assert not straightening.isVisible() and not log(plain_window)


def test_a_picture_with_no_grid_offers_to_fit_one(plain_window, map_file, until):
    drop(plain_window, plain_window.board.canvas, map_file)
    until(lambda: plain_window.banner.offer)
    assert "no grid found" in plain_window.banner.message
    click(plain_window.banner.offer_button)
    panel = plain_window.board.grid_panel
    assert panel.isVisible() and plain_window.board.is_using(panel.tool)
