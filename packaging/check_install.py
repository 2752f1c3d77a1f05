"""Installs the program outside the checkout, from a wheel and from a git URL, and opens the example.

    python3 packaging/check_install.py [FOLDER]

The wheel is built from the working tree, and the git URL gives the last commit. With a FOLDER, the
screenshots are kept there. It needs git and the internet, and takes a few minutes.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
# Runs in the installed program. Qt passes over an icon or font that it can't find without a word.
_INSPECT = """
import json, zidara_vtt
from PySide6.QtGui import QFontDatabase, QGuiApplication, QIcon, QImage
from zidara_vtt.locate import resource

app = QGuiApplication([])
root = resource().parent
images = [QImage(f"shots/{name}.png") for name in ("gm", "player")]
print(json.dumps({
    "package": zidara_vtt.__file__,
    "files": [file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file()],
    "icons": [not QIcon(str(file)).pixmap(24).isNull() for file in resource("icons").glob("*.svg")],
    "fonts": [QFontDatabase.addApplicationFont(str(file)) >= 0 for file in resource("fonts").glob("*.otf")],
    "colours": [
        len({image.pixel(x, y) for x in range(0, image.width(), 8) for y in range(0, image.height(), 8)})
        for image in images
    ],
}))
"""


def main(keep: Path | None) -> None:
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        run(scratch, sys.executable, "-m", "venv", "venv")
        scripts = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = (scripts / "python", "-m", "pip", "--disable-pip-version-check")
        run(scratch, *pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        sources = {"wheel": str(next(scratch.glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            (folder := scratch / name).mkdir()
            run(folder, *pip, "install", source)
            try_out(folder, scripts)
            run(folder, *pip, "uninstall", "--yes", "zidara-vtt")
            if keep:
                shutil.copytree(folder / "shots", keep / name, dirs_exist_ok=True)
            print(f"From {name}: the example opens with its icons, font and map.", flush=True)


def try_out(folder: Path, scripts: Path) -> None:
    program = scripts / "zidara-vtt"
    run(folder, program, "new", "x.zidara", "--example", "vane-manor")
    run(folder, program, "check", "x.zidara")
    run(folder, program, "x.zidara", "--screenshot", "shots")
    scene = json.loads(run(folder, program, "info", "x.zidara", "--json"))["scenes"][0]
    found = json.loads(run(folder, scripts / "python", "-c", _INSPECT))
    bundled = run(ROOT, "git", "ls-tree", "-r", "--name-only", "HEAD", "resources", "maps").splitlines()
    missing = sorted(set(bundled) - set(found["files"]))
    demands = {
        "it runs from the environment": Path(found["package"]).is_relative_to(scripts.parent),
        f"every bundled file is installed (missing: {missing})": not missing,
        "the icons draw": found["icons"] and all(found["icons"]),
        "the fonts load": found["fonts"] and all(found["fonts"]),
        "the example has its map": scene["image_px"] and scene["walls"],
        "both windows are drawn": min(found["colours"]) > 100,
    }
    if unmet := [demand for demand, met in demands.items() if not met]:
        sys.exit(f"From {folder.name}, it is not true that {'; or that '.join(unmet)}.")


def run(folder: Path, *command: str | Path) -> str:
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    environment |= {
        "QT_QPA_PLATFORM": "offscreen",
        "ZIDARA_VTT_HOME": str(folder / "home"),
        "PYTHONUTF8": "1",
    }
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
