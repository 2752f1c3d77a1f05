"""What the GM sees and can do when the disk fails."""

import os
import shutil
import sys
from random import Random

import pytest

from tests.storage.campaign import full_disk, scribble
from tests.storage.spoiling import spoilt
from tests.ui.gm.gestures import answer_dialog, choose, click, drop, log, press
from tests.ui.gm.plain_desk import GAMES, TalkingGame, Tell
from zidara_vtt.folders import folder
from zidara_vtt.storage.backups import backups_of, shelf_of
from zidara_vtt.table import Table
from zidara_vtt.ui.gm.keeping import backing
from zidara_vtt.ui.gm.keeping.restore_page import RestorePage

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows can't move an open file")


@pytest.fixture
def window(plain_window):
    plain_window.session.submit(Tell(text="One."))
    tick(plain_window)
    return plain_window


@pytest.fixture
def finish(qtbot):
    return lambda window: qtbot.waitUntil(lambda: not window.jobs.busy, timeout=60_000)


def tick(window):
    """A second passes, and any backup that it starts is made."""
    window.keeper.tick()
    window.keeper.backing.finish()
    window.session.follow_file()


def told(path):
    table = Table.open(path, {"plain": TalkingGame()})
    try:
        return [line.text for line in table.gm_view(table.state.campaign.showing).log]
    finally:
        table.close()


def test_a_file_that_goes_is_told_at_once_and_gets_everything_when_it_is_back(
    window, plain_path, map_file, finish
):
    away, bar = plain_path.rename(plain_path.with_name("away")), window.keeper.bar
    tick(window)
    assert "Not saved: The job.zidara has been moved or deleted." in bar.message
    assert window.status.text() == "The job · not saved"
    window.session.submit(Tell(text="Two."))
    press("Ctrl+Z", "Ctrl+Y", "Esc")
    drop(window, window.desk.footer, map_file)
    finish(window)
    assert (bar.isVisible(), window.status.text()) == (True, "The job · 4 changes not saved")
    away.rename(plain_path)
    tick(window)
    assert (bar.isVisible(), window.status.text()) == (False, "The job · saved")
    assert "saved again" in window.banner.message
    assert told(plain_path) == log(window) and len(log(window)) == 3
    assert [backup.note for backup in backups_of(plain_path)] == [""]


def test_with_a_full_disk_only_the_button_that_says_so_loses_play(window, plain_path):
    with full_disk():
        window.session.submit(Tell(text="Two."))
        closed = window.close(), window.close()
        message = window.keeper.bar.message
        click(window.keeper.bar.buttons["Close and lose it"])
    assert (closed, window.isVisible(), told(plain_path)) == ((False, False), False, ["One."])
    assert "closing now loses play" in message


def test_saving_elsewhere_goes_on_there_with_the_history(window, plain_path, tmp_path):
    plain_path.unlink()
    window.session.submit(Tell(text="Two."))
    click(window.keeper.bar.buttons["Save elsewhere…"])
    answer_dialog(window, tmp_path / "Safe")
    safe = tmp_path / "Safe.zidara"
    assert (window.status.text(), told(safe), window.memory.recent()[0]) == (
        "The job · saved",
        log(window),
        safe,
    )
    press("Ctrl+Z", "Ctrl+Z")
    assert (told(safe), window.keeper.bar.isVisible(), plain_path.exists()) == ([], False, False)


def test_closing_asks_first_and_the_next_opening_offers_what_was_unsaved(window, plain_path, finish):
    plain_path.chmod(0o444)
    window.session.submit(Tell(text="Two."))
    press("Ctrl+W")
    click(window.keeper.bar.buttons["Play on"])
    press("Ctrl+W")
    assert "kept only in a backup" in window.keeper.bar.message
    click(window.keeper.bar.buttons["Close anyway"])
    assert window.session is None
    plain_path.chmod(0o644)
    window.open_campaign(plain_path)
    assert (log(window), "lacks what was played last" in window.banner.message) == (["One."], True)
    click(window.banner.offer_button)
    finish(window)
    assert (log(window), told(plain_path)) == (["One.", "Two."], ["One."])


def test_both_versions_survive_a_sync(window, plain_path, tmp_path):
    older = shutil.copy(plain_path, tmp_path / "older")
    window.session.submit(Tell(text="Two."))
    os.replace(older, plain_path)  # noqa: PTH105
    tick(window)
    assert (log(window), "replaced" in window.keeper.bar.message) == (["One.", "Two."], True)
    click(window.keeper.bar.buttons["Open the other version"])
    assert (log(window), window.status.text()) == (["One."], "The job · saved")
    assert told(backups_of(plain_path)[0].path) == ["One.", "Two."]


def test_a_sync_before_the_first_backup_is_told_and_play_goes_on(plain_window, plain_path, tmp_path):
    window, older = plain_window, plain_path.read_bytes()
    window.session.submit(Tell(text="One."))
    plain_path.write_bytes(older)
    os.utime(plain_path, (1, 1))
    assert window.session.submit(Tell(text="Two."))
    assert "replaced" in window.keeper.bar.message
    click(window.keeper.bar.buttons["Save elsewhere…"])
    answer_dialog(window, tmp_path / "Safe")
    assert (told(tmp_path / "Safe.zidara"), plain_path.read_bytes()) == (["One.", "Two."], older)


def test_backups_are_made_on_opening_and_in_play_and_restored_under_a_new_name(
    window, plain_path, monkeypatch, finish
):
    window.session.submit(Tell(text="Two."))
    tick(window)
    assert len(backups_of(plain_path)) == 1
    monkeypatch.setattr(backing, "EVERY_S", 0)
    tick(window)
    window.displays.open_ordinary()
    choose(window, "Campaign", "Restore a backup")
    page = window.findChild(RestorePage)
    assert [page.list.topLevelItem(row).text(2) for row in range(page.list.topLevelItemCount())] == [
        "Two.",
        "One.",
    ]
    page.list.setCurrentItem(page.list.topLevelItem(1))
    click(page.use)
    finish(window)
    assert window.session.table.path.name.startswith("The job from 2")
    assert window.player_window.content.is_black
    assert (log(window), told(plain_path)) == (["One."], ["One.", "Two."])


def test_a_damaged_file_is_left_alone_and_the_last_good_state_is_offered(window, plain_path, finish):
    window.session.submit(Tell(text="Two."))
    press("Ctrl+W")
    scribble(plain_path)
    data = plain_path.read_bytes()
    assert not window.open_campaign(plain_path)
    finish(window)
    assert "is damaged" in window.banner.message
    click(window.banner.offer_button)
    finish(window)
    assert (log(window), plain_path.read_bytes()) == (["One.", "Two."], data)


def test_damage_deep_in_a_file_is_found_after_opening(window, plain_path, qtbot):
    press("Ctrl+W")
    scribble(plain_path, "pictures")
    data, bar = plain_path.read_bytes(), window.keeper.bar
    assert window.open_campaign(plain_path)
    tick(window)
    qtbot.waitUntil(lambda: len(bar.buttons) == 2, timeout=60_000)
    assert "is damaged" in bar.message and next(iter(bar.buttons)).startswith("Restore the backup of")
    assert window.session.submit(Tell(text="Two."))
    assert (window.status.text(), plain_path.read_bytes()) == ("The job · 1 change not saved", data)
    assert (window.close(), window.close()) == (False, True)


def test_a_backup_that_cant_be_made_is_told(open_window, plain_path):
    folder("backups").parent.mkdir(exist_ok=True)
    folder("backups").write_text("in the way")
    window = open_window(plain_path, GAMES)
    tick(window)
    assert (window.banner.message[:24], window.status.text()) == (
        "No backup could be made.",
        "The job · saved",
    )


def test_a_backup_on_a_full_disk_says_why_first_and_leaves_nothing_behind(window, plain_path):
    before = sorted(shelf_of(plain_path).iterdir())
    with full_disk():
        press("Ctrl+S")
        window.keeper.backing.finish()
    assert "the disk is full" in window.banner.message[:90]
    assert (sorted(shelf_of(plain_path).iterdir()), window.status.text()) == (before, "The job · saved")


def test_spoilt_samples_open_or_are_refused_in_the_window(open_window, tmp_path):
    window = open_window(None)
    for seed in range(100, 106):
        what = spoilt(path := tmp_path / f"{seed}.zidara", Random(seed))
        data = path.read_bytes()
        assert window.open_campaign(path) or str(path) in window.banner.message, what
        window.grab()
        assert path.read_bytes() == data, what
