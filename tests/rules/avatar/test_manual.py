import runpy
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def test_the_manuals_tables_are_current():
    page = (DOCS / "avatar.md").read_text(encoding="utf-8")
    assert runpy.run_path(str(DOCS / "make_avatar.py"))["filled"](page) == page, "Run docs/make_avatar.py."
