"""Where an installed program starts: the command line, and what only a desktop or a setup asks for."""

import ctypes
import multiprocessing
import os
import sys
from pathlib import Path

from zidara_vtt import cli, drawer


def main(arguments: list[str]) -> int:
    match arguments:
        case [drawer.FLAG]:
            return drawer.main()
        case ["--desktop", campaign]:
            return _open(campaign)
        case ["--desktop"]:
            return cli.main([])
        case [campaign] if sys.stderr is None and not campaign.startswith("-"):
            # "Open with" on Windows, or a file dropped on the icon.
            return _open(campaign)
        case ["--user-path", "add" | "remove" as change]:
            from user_path import change_user_path

            change_user_path(str(Path(sys.executable).parent), wanted=change == "add")
            return 0
    return cli.main(arguments)


def _open(campaign: str) -> int:
    """Nobody sees standard error after a double click, so the window says why a campaign won't open."""
    from zidara_vtt.app import run

    return run(Path(campaign), None)


if __name__ == "__main__":
    # A rehearsal's workers are this same program, and turn off here.
    multiprocessing.freeze_support()
    # Each finds the bundle's libraries afresh, whatever has been done to the environment below.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        # PyInstaller points it at the bundle, whose libraries would break the programs that Qt starts.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    elif sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        from PySide6.QtGui import QGuiApplication

        # Qt aborts as it asks wine 8 for the desktop's colours, which the program doesn't use.
        QGuiApplication.setDesktopSettingsAware(False)
    sys.exit(main(sys.argv[1:]))
