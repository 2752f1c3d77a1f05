import shutil
from datetime import datetime, timedelta
from threading import Event, Thread

import pytest

from tests.plain_game import PlainGame
from tests.storage.campaign import everything, reopened, scribble, tamper
from zidara_vtt.errors import DamagedError
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.storage import backups
from zidara_vtt.storage.backups import backups_of, campaigns_backed_up, prune, shelf_of
from zidara_vtt.storage.check import verify
from zidara_vtt.storage.opening import newest_good_backup

RAT = AddToken(name="Rat", at=(1, 1))


def back_up(table):
    return backups.back_up(table.store.file, "", table.store.file.inspect)[0]


def test_a_backup_is_the_whole_campaign_and_an_unchanged_one_is_kept_once(plain_table):
    plain_table.play(RAT)
    back_up(plain_table)
    backup = back_up(plain_table)
    assert (backups_of(plain_table.path), campaigns_backed_up()) == ([backup], [plain_table.path.resolve()])
    with reopened(backup.path) as copy:
        assert everything(copy) == everything(plain_table)
        assert copy.undo() == ["Added Rat."]


def test_a_backup_made_in_a_thread_during_play_is_sound(plain_table, monkeypatch):
    monkeypatch.setattr("zidara_vtt.storage.file._PAGES_AT_ONCE", 1)
    made, done = [], Event()
    plain_table.play(AddToken(name="Big", at=(1, 1), portrait=plain_table.stage_picture(bytes(400_000))))
    Thread(target=lambda: (made.append(back_up(plain_table)), done.set())).start()
    for number in range(30):
        plain_table.play(AddToken(name=f"Rat {number}", at=(1, 1)))
    assert done.wait(60)
    with reopened(made[0].path) as copy:
        assert verify(copy.store, copy.history).changes >= 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: scribble(path, "changes"),
        lambda path: tamper(path, "UPDATE records SET body = '{' WHERE id = 4"),
        lambda path: tamper(path, "UPDATE changes SET body = '{' WHERE id = 1"),
        lambda path: tamper(path, "INSERT INTO pictures VALUES ('abc', x'00')"),
    ],
)
def test_damage_that_opening_does_not_reach_is_neither_written_to_nor_backed_up(plain_table, spoil):
    path = plain_table.path
    plain_table.play(AddScene(name="Cellar"))
    plain_table.play(AddToken(scene="Cellar", name="Rat", at=(1, 1)))
    good = back_up(plain_table)
    spoil(path)
    data = path.read_bytes()
    with reopened(path) as table:
        for write in (lambda: back_up(table), lambda: table.play(RAT), lambda: table.set_setting("a", 1)):
            with pytest.raises(DamagedError, match=r"plain\.zidara is damaged"):
                write()
    assert path.read_bytes() == data
    assert {each.name for each in shelf_of(path).iterdir()} == {good.path.name, "campaign.txt"}


def test_the_newest_good_backup_passes_over_one_that_has_since_been_spoilt(plain_table):
    good = back_up(plain_table)
    plain_table.play(RAT)
    scribble(back_up(plain_table).path, "events")
    assert newest_good_backup(plain_table.path, {"plain": PlainGame()}) == good


def test_pruning_keeps_the_latest_then_one_a_day_then_one_a_month(plain_table, monkeypatch):
    path, real = plain_table.path, back_up(plain_table).path
    start = datetime.fromisoformat("2020-12-20T22:00:00+00:00")
    for hours in range(0, 300 * 24, 8):
        real.with_name(f"{start - timedelta(hours=hours):%Y-%m-%d %H.%M.%S%z}.zidara").write_text("x")
    shutil.move(real, real.with_name("2019-01-01 10.00.00+0000 unsaved.zidara"))
    real.with_name("My own.zidara").touch()
    prune(path)
    latest = ["12-20 22", "12-20 14", "12-20 06", "12-19 22", "12-19 14", "12-19 06"]
    days = [f"12-{day} 22" for day in (18, 17, 16, 15, 14)]
    months = [f"{day} 22" for day in ("11-30", "10-31", "09-30", "08-31", "07-31")]
    assert [f"{each.made:%m-%d %H}" for each in backups_of(path)] == [*latest, *days, *months, "01-01 10"]
    monkeypatch.setattr(backups, "KEPT_BYTES", 0)
    prune(path)
    assert [f"{each.made:%m-%d %H}" for each in backups_of(path)] == [*latest[:2], "01-01 10"]
    assert real.with_name("My own.zidara").exists()
