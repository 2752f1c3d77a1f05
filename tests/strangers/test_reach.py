"""A stranger's file runs no code, fetches nothing, and reads or writes no file that is not its own."""

import json
import os
import socket
import sys

import pytest

from tests.formats.samples import RED, RED_PAGE, colour, flat, pdf
from tests.rules.zidara.game import Game, table_in_memory
from tests.strangers.worst import svg, tmx
from zidara_vtt.errors import FileError, Refusal
from zidara_vtt.formats import read_map, read_map_bytes
from zidara_vtt.render.markdown import document
from zidara_vtt.script import play_line

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
WHITE = [255, 255, 255]


@pytest.fixture
def address():
    """Of a listener of our own, which nothing may call."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/a.png"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.fixture
def red(tmp_path):
    flat(64, 64).write_to_file(tmp_path / "red.png")
    return tmp_path / "red.png"


def tiled(folder, link):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "map.tmx").write_bytes(tmx(f'<imagelayer><image source="{link}"/></imagelayer>', tile=32))
    return read_map(folder / "map.tmx")


def test_an_svg_fetches_nothing_and_takes_no_code_from_its_folder(address, red, monkeypatch):
    monkeypatch.chdir(red.parent)
    red.with_name("pyvips.py").write_text("open('ran', 'w')")
    part = red.with_name("part.svg")
    part.write_bytes(svg('<rect id="a" width="400" height="300"/>'))
    body = f'<style>@import url("{address}");</style><script>fetch("{address}")</script>'
    body += f'<image width="400" height="300" href="{address}"/><use href="{part.as_uri()}#a"/>'
    body += f'<i:include xmlns:i="http://www.w3.org/2001/XInclude" href="{part.as_uri()}">'
    body += "<i:fallback/></i:include>"
    imported = read_map_bytes(svg(body, f'<!DOCTYPE svg SYSTEM "{address}">'), "a.svg")
    assert colour(imported.picture, 9, 9) == WHITE and not red.with_name("ran").exists()


def test_a_pdf_is_drawn_without_doing_what_it_asks(address):
    asks = f"/OpenAction<</S/URI/URI({address})/Next<</S/JavaScript/JS(app.launchURL('{address}'))>>>>"
    data = pdf(RED_PAGE).replace(b"/Type/Catalog", f"/Type/Catalog{asks}".encode())
    assert colour(read_map_bytes(data, "a.pdf").picture, 9, 9) == [255, 0, 0]


def test_a_note_shows_no_picture_from_an_address_or_a_file(qapp, address, red):
    note = document(f'![one]({address}) ![two]({red}) <img src="{red}">', 14)
    assert note.toPlainText() == f'[one] [two] <img src="{red}">'


def test_a_tiled_map_fetches_nothing(tmp_path, address):
    with pytest.raises(FileError, match="which is missing"):
        tiled(tmp_path, address)


def test_a_tiled_map_reaches_three_folders_up_and_no_further(tmp_path, red):
    assert colour(tiled(tmp_path / "a/b/c", "../../../red.png").picture, 9, 9) == RED
    for link in ("../../../../red.png", "../../../../none.png", r"x\..\..\..\..\..\red.png"):
        with pytest.raises(FileError, match="too far outside the map's folder"):
            tiled(tmp_path / "a/b/c/d", link)


def test_a_tiled_map_does_not_climb_into_the_home_folder(tmp_path, red, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    with pytest.raises(FileError, match="too far outside"):
        tiled(tmp_path / "Downloads", "../red.png")
    assert colour(tiled(tmp_path, "red.png").picture, 9, 9) == RED


@posix_only
def test_a_tiled_map_follows_no_link(tmp_path, red):
    (folder := tmp_path / "maps").mkdir()
    (folder / "tile.png").symlink_to(red)
    (folder / "art").symlink_to(tmp_path)
    for link in ("tile.png", "art/red.png"):
        with pytest.raises(FileError, match="reached by a link"):
            tiled(folder, link)
    assert colour(tiled(folder / "art", "red.png").picture, 9, 9) == RED


@posix_only
def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "tile.png")
    with pytest.raises(FileError, match="is a pipe"):
        read_map(tmp_path / "tile.png")
    with pytest.raises(FileError, match="which is missing"):
        tiled(tmp_path, "tile.png")


@pytest.mark.parametrize("suffix", [".v", ".csv", ".svg"])
def test_a_tileset_is_given_to_no_other_decoder(tmp_path, red, suffix):
    other = tmp_path / f"other{suffix}"
    if suffix == ".svg":
        other.write_bytes(svg(f'<image width="9" height="9" href="{red.name}"/>'))
    else:
        flat(8, 8)[0].write_to_file(other)
    with pytest.raises(FileError, match="not a picture that this version reads"):
        tiled(tmp_path, other.name)


@pytest.mark.parametrize(("file", "overwrite"), [("start.sh", False), ("settings.json", True)])
def test_a_list_of_actions_writes_only_library_files(tmp_path, file, overwrite):
    game = Game(table_in_memory())
    game.do("define_condition", name="Soaked")
    with pytest.raises(Refusal, match=r"ends in \.zidara-library"):
        play_line(
            game.table, json.dumps({"do": "export_library", "file": file, "overwrite": overwrite}), tmp_path
        )
    game.table.close()
    assert not (tmp_path / file).exists()
