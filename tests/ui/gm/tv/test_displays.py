"""Runs `on_a_tv.py` with a laptop and a 43-inch 4K TV, at each pixel ratio."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("ratio", "tv_is_primary", "which"),
    [(1, False, "inches"), (1.5, False, "not primary"), (2, True, "inches or primary")],
)
def test_on_a_laptop_and_a_4k_tv(tmp_path, ratio, tv_is_primary, which):
    # The offscreen platform makes the first name in the alphabet the primary display.
    laptop = {
        "name": "Work laptop" if tv_is_primary else "Laptop",
        "x": 0,
        "width": 1680,
        "height": 1050,
        "logicalDpi": 96,
    }
    tv = {"name": "TV", "x": 1680, "width": 3840, "height": 2160, "logicalDpi": int(96 * ratio)}
    alike = {"y": 0, "logicalBaseDpi": 96, "dpr": 1}
    screens = [laptop | alike, tv | alike]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    tests = Path(__file__).with_name("on_a_tv.py")
    result = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "--tb=short",
            "-p",
            "no:cacheprovider",
            str(tests),
            "-k",
            which,
        ],
        cwd=tmp_path,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "TV_RATIO": str(ratio)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
