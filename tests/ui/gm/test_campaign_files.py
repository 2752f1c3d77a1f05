from threading import Event

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QProgressBar

from tests.ui.gm.gestures import answer_dialog, choose, click, drop, log, press, write
from tests.ui.gm.plain_desk import GAMES, Tell
from zidara_vtt.folders import folder
from zidara_vtt.formats.progress import report
from zidara_vtt.model.actions.tokens import AddToken


@pytest.fixture
def finish(qtbot):
    return lambda window: qtbot.waitUntil(lambda: not window.jobs.busy, timeout=60_000)


def scenes(window):
    return [scene.name for scene in window.session.gm.scenes]


def test_each_click_on_new_campaign_makes_another_file(open_window):
    window = open_window(None, GAMES)
    for _ in range(2):
        click(window.welcome.cards["new.plain"])
        assert window.board.canvas.hasFocus()
        press("Ctrl+W")
    names = {path.name for path in folder("campaigns").iterdir()}
    assert names == {"Plain campaign.zidara", "Plain campaign 2.zidara"}
    click(window.welcome.recent.itemAt(1).widget())
    assert window.session.table.path.name == "Plain campaign.zidara"


def test_a_map_dropped_on_the_welcome_page_starts_a_campaign(open_window, map_file, finish):
    window = open_window(None, GAMES)
    drop(window, window.welcome, map_file)
    finish(window)
    assert (scenes(window), window.session.on_show) == (["Meadow"], True)
    assert window.session.table.path == folder("campaigns") / "Meadow.zidara"


def test_an_untouched_scene_takes_a_map_and_the_next_map_gets_its_own(plain_window, map_file, finish):
    drop(plain_window, plain_window.board.canvas, map_file)
    finish(plain_window)
    assert (scenes(plain_window), plain_window.session.gm.canvas.map.image_px) == (["Scene 1"], (700, 420))
    shown = plain_window.session.player
    drop(plain_window, plain_window.desk.footer, map_file)
    finish(plain_window)
    assert (scenes(plain_window), plain_window.session.on_show) == (["Scene 1", "Meadow"], False)
    assert plain_window.session.player == shown


def test_one_bad_map_adds_none(plain_window, map_file, finish):
    (bad := map_file.with_name("notes.png")).write_text("no picture")
    drop(plain_window, plain_window.desk.footer, map_file, bad)
    finish(plain_window)
    assert "notes.png is not a format" in plain_window.banner.message
    assert (scenes(plain_window), log(plain_window)) == (["Scene 1"], [])


def test_play_goes_on_during_an_import_and_cancel_stops_it(plain_window, map_file, monkeypatch, qtbot):
    stopped = Event()

    def endless(path):
        try:
            while not stopped.wait(0.005):
                report("decoding", 0.4)
        finally:
            stopped.set()

    monkeypatch.setattr("zidara_vtt.ui.gm.importing.pages.map_or_book", endless)
    drop(plain_window, plain_window.desk.footer, map_file)
    press("Return")
    qtbot.waitUntil(lambda: plain_window.banner.findChild(QProgressBar).value() == 40, timeout=60_000)
    click(plain_window.banner.cancel_button)
    qtbot.waitUntil(stopped.is_set, timeout=60_000)
    assert not plain_window.jobs.busy
    assert (plain_window.desk.calls, log(plain_window)) == (["confirm"], [])


def test_replacing_the_map_keeps_the_tokens(plain_window, map_file, finish):
    plain_window.session.submit(AddToken(name="Rat", at=(1, 1)))
    choose(plain_window, "Map", "Replace this scene's map")
    answer_dialog(plain_window, map_file)
    finish(plain_window)
    canvas = plain_window.session.gm.canvas
    assert (canvas.map.image_px, [token.name for token in canvas.tokens]) == ((700, 420), ["Rat"])


def test_a_copy_opens_when_dropped_and_never_overwrites(plain_window, tmp_path):
    plain_window.session.submit(Tell(text="Kept."))
    for message in ("Saved a copy", "never overwritten"):
        choose(plain_window, "Campaign", "Save a copy")
        answer_dialog(plain_window, tmp_path / "Spare")
        assert message in plain_window.banner.message
    drop(plain_window, plain_window.board.canvas, tmp_path / "Spare.zidara")
    assert (plain_window.session.table.path.stem, log(plain_window)) == ("Spare", ["Kept."])


def test_new_asks_where(plain_window, tmp_path):
    press("Ctrl+N")
    answer_dialog(plain_window, tmp_path / "Winter")
    assert plain_window.status.text() == "Winter · saved"


def test_a_file_that_wont_open_leaves_the_window_as_it_was(plain_window, tmp_path):
    session = plain_window.session
    (tmp_path / "letter.zidara").write_text("Dear all, " * 100)
    press("Ctrl+O")
    answer_dialog(plain_window, tmp_path / "letter.zidara")
    assert "letter.zidara is not a Zidara VTT campaign" in plain_window.banner.message
    assert plain_window.session is session
    assert session.submit(Tell(text="Still here."))


def test_the_players_picture_leaves_out_a_hidden_token(plain_window, tmp_path, map_file, finish):
    def export(whose, name):
        choose(plain_window, "Campaign", f"Export the {whose}", "Picture")
        answer_dialog(plain_window, tmp_path / name)
        finish(plain_window)
        assert plain_window.banner.message == f"Wrote {tmp_path / name}."
        return QImage(str(tmp_path / name))

    drop(plain_window, plain_window.desk.footer, map_file)
    finish(plain_window)
    before = export("players", "a.png"), export("GM", "b.png")
    plain_window.session.submit(AddToken(name="Rat", at=(1, 1), hidden=True))
    assert export("players", "c.png") == before[0]
    assert export("GM", "d.png") != before[1]


def test_the_campaign_is_renamed_in_a_popup(plain_window):
    for name, key in (("Dropped", "Esc"), ("<b>& co", "Return")):
        choose(plain_window, "Campaign", "Rename")
        write(name)
        press(key)
    assert (plain_window.status.text(), len(log(plain_window))) == ("<b>& co · saved", 1)
