"""Makes the installer for the system that it runs on, in dist/.

    python3 packaging/build.py

It needs the internet, and keeps its own environment under build/. See docs/installing.md.
"""

import platform
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

import wrap_linux
import wrap_macos
import wrap_windows
from product import HERE, OLDEST_MACOS, PINS, SYSTEM, output, run, work

WRAPPERS = {"linux": wrap_linux, "macos": wrap_macos, "windows": wrap_windows}


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    half = parser.add_mutually_exclusive_group().add_argument
    half("--freeze", action="store_true", help="only freeze, with this Python, which has pins.txt installed")
    half("--wrap", choices=WRAPPERS, help="only wrap what was frozen for this system")
    args = parser.parse_args()
    if SYSTEM not in WRAPPERS:
        sys.exit(f"There is no installer for {SYSTEM}. Use: python3 packaging/bootstrap.py run")
    if args.freeze:
        freeze(Path(sys.executable))
        return
    wrapper = WRAPPERS[args.wrap or SYSTEM]
    wrapper.require_tools()
    if not args.wrap:
        freeze(environment())
    for made in wrapper.wrap():
        print(f"{made} ({made.stat().st_size / 1e6:.0f} MB)")


def environment() -> Path:
    """Its Python."""
    folder = work() / "venv"
    python = folder / ("Scripts/python.exe" if SYSTEM == "windows" else "bin/python")
    stamp, wanted = folder / "pins.txt", f"{python}\n{sys.version}\n{PINS.read_text('utf-8')}"
    if stamp.is_file() and stamp.read_text("utf-8") == wanted:
        return python
    run(sys.executable, "-m", "venv", "--clear", folder)
    options = []
    if SYSTEM == "macos":
        # Left alone, pip takes wheels that need a macOS as new as this one.
        libraries = output(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
        tag = f"macosx_{OLDEST_MACOS.replace('.', '_')}_{platform.machine()}"
        options = ["--platform", tag, "--target", libraries, "--upgrade"]
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", "--no-deps", *options, "-r", PINS)
    stamp.write_text(wanted, "utf-8")
    return python


def freeze(python: Path) -> None:
    places = ("--workpath", work() / "pyinstaller", "--distpath", work() / "frozen")
    run(python, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, HERE / "zidara-vtt.spec")


if __name__ == "__main__":
    main()
