import runpy
from pathlib import Path

from zidara_vtt.cli import games
from zidara_vtt.model.codec import Codec

DOCS = Path(__file__).resolve().parents[1] / "docs"


def test_the_page_of_actions_is_current():
    page = runpy.run_path(str(DOCS / "make_actions.py"))["page"]()
    assert (DOCS / "actions.md").read_text("utf-8") == page, "Run: python docs/make_actions.py"


def test_every_action_is_explained_unless_it_is_internal():
    page = (DOCS / "actions.md").read_text("utf-8")
    for game in games().values():
        for key, action in Codec(game).actions.items():
            assert action.__doc__, key
            assert (f"### {key}\n" in page) != action.__doc__.startswith("Internal:"), key
