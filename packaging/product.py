"""What every installer says about the program, and where a build keeps its files."""

import platform
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PINS = HERE / "pins.txt"
DIST = ROOT / "dist"

TITLE = "Zidara VTT"
COMMAND = "zidara-vtt"
AUTHORS = "The Zidara VTT authors"
VERSION: str = runpy.run_path(str(ROOT / "zidara_vtt" / "__init__.py"))["__version__"]
SUMMARY: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["description"]
MIME_TYPE = "application/x-zidara-campaign"
# That of pypdfium2's wheels.
OLDEST_MACOS = "13.0"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def work(system: str = SYSTEM) -> Path:
    return ROOT / "build" / system


def bundle(system: str = SYSTEM) -> Path:
    """What PyInstaller made."""
    return work(system) / "frozen" / (f"{TITLE}.app" if system == "macos" else COMMAND)


def download(ending: str, system: str = SYSTEM) -> Path:
    DIST.mkdir(exist_ok=True)
    machine = "x64" if system == "windows" else platform.machine()
    return DIST / f"{COMMAND}-{VERSION}-{system}-{machine}{ending}"


def shipped() -> list[str]:
    """The distributions that go into the bundle."""
    lines = PINS.read_text("utf-8").partition("# Tools")[0].splitlines()
    return [line.partition("==")[0] for line in lines if "==" in line]


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def require(program: str, cure: str) -> str:
    return shutil.which(program) or sys.exit(f"The build needs {program}. {cure}")


def run(*command: str | Path) -> None:
    # Only the program is named, because the arguments may hold a password.
    if code := subprocess.call(command, stdin=subprocess.DEVNULL):
        sys.exit(f"The build stopped: {Path(command[0]).name} ended with {code}.")


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)
