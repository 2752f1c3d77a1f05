import re
import runpy
import shutil
import tomllib
from pathlib import Path

import pytest

from zidara_vtt.locate import bundled
from zidara_vtt.manual import FRONT, Place, anchors, contents, links_in, search, text_of

ROOT = Path(__file__).resolve().parents[1]


def targets(page):
    return {link: Place(page).follow(link) for link in links_in(text_of(page)) if "://" not in link}


def resolves(place):
    if place is None or not bundled(place.page).is_file():
        return False
    return not place.anchor or place in [section.place for section in contents().get(place.page, [])]


@pytest.mark.parametrize("page", contents())
def test_every_link_anchor_and_picture_resolves(page):
    assert [link for link, place in targets(page).items() if not resolves(place)] == []


def test_every_page_is_in_the_table_of_the_readme():
    listed = links_in("\n".join(re.findall(r"^\|.*", text_of(FRONT), re.MULTILINE)))
    assert {f"docs/{file.name}" for file in (ROOT / "docs").glob("*.md")} - set(listed) == set()


def test_all_that_the_manual_links_to_is_in_the_wheel_and_the_frozen_build(tmp_path, monkeypatch):
    needed = {FRONT, *(place.page for page in contents() for place in targets(page).values())}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert all(wheel.get(top) == f"zidara_vtt/{top}" for top in {path.split("/")[0] for path in needed})

    monkeypatch.syspath_prepend(ROOT / "packaging")
    for file, folder in runpy.run_path(str(ROOT / "packaging/contents.py"))["data"](ROOT):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / Path(file).name).touch()
    frozen = runpy.run_path(str(shutil.copy(ROOT / "zidara_vtt/locate.py", tmp_path / "zidara_vtt")))
    assert [path for path in needed if not frozen["bundled"](path).is_file()] == []


def test_anchors_are_those_of_github():
    titles = ["Lay the TV flat", "add_token", "Zi'Dara: who?", "Add_token"]
    assert list(anchors(titles)) == ["lay-the-tv-flat", "add_token", "zidara-who", "add_token-1"]


@pytest.mark.parametrize("link", ["https://example.org/a.md", "//example.org", "/a.md", "../../a.md"])
def test_no_link_leads_out_of_the_program(link):
    assert Place("docs/fog.md").follow(link) is None


def test_search_puts_headings_first_and_needs_every_word():
    assert search("SIGHT line")[0].place == Place("docs/fog.md", "line-of-sight")
    assert search("sight xyzzy") == search(" ") == []


def test_every_picture_is_small_shown_on_a_page_and_made_by_the_script():
    script = runpy.run_path(str(ROOT / "docs/make_pictures.py"))
    shown = {place.page for page in contents() for place in targets(page).values()}
    files = {file.stem: file for file in script["FOLDER"].iterdir()}
    assert files.keys() == script["PICTURES"].keys()
    for file in files.values():
        assert f"docs/pictures/{file.name}" in shown
        assert file.stat().st_size < script["LARGEST"]
