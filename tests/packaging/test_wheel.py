import runpy
import shutil
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_wheel_puts_resources_and_maps_where_the_locator_looks(tmp_path):
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"][
        "wheel"
    ]
    for source, target in wheel["force-include"].items():
        (tmp_path / target).parent.mkdir(parents=True, exist_ok=True)
        copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
        copy(ROOT / source, tmp_path / target)
    locate = runpy.run_path(str(shutil.copy(ROOT / "zidara_vtt" / "locate.py", tmp_path / "zidara_vtt")))
    for file in (locate["resource"]("fonts", "Inter-Regular.otf"), locate["sample_map"]("vane-manor.uvtt")):
        assert file.is_file()
        assert file.is_relative_to(tmp_path.resolve() / "zidara_vtt")
