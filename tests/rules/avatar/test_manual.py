import json
import runpy
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def test_the_manuals_tables_are_current():
    page = (DOCS / "avatar.md").read_text(encoding="utf-8")
    assert runpy.run_path(str(DOCS / "make_avatar.py"))["filled"](page) == page, "Run docs/make_avatar.py."


def test_the_manuals_own_technique_works_as_it_says(game):
    page = (DOCS / "avatar.md").read_text(encoding="utf-8")
    game.do(**json.JSONDecoder().raw_decode(page[page.index('{"do": "add_technique"') :])[0])
    game.set("Ash", techniques=["Sling Stone"])
    game.set("Foe", statuses=["Impaired"])
    game.exchange("attack")
    game.use("Sling Stone", "Foe")
    game.shows(Ash="1", Foe="2 Impaired Stunned")
