"""Puts the command on a Windows user's PATH. The setup can't: NSIS cuts strings at 1024 characters."""

import ntpath
import sys


def changed(path: str, folder: str, *, wanted: bool) -> str:
    """Every other entry stays exactly as it was."""

    def plain(entry: str) -> str:
        return ntpath.normcase(entry).rstrip("\\")

    entries = path.split(";") if path else []
    others = [entry for entry in entries if plain(entry) != plain(folder)]
    if not wanted:
        return ";".join(others)
    return ";".join([*entries, folder]) if others == entries else path


def change_user_path(folder: str, *, wanted: bool) -> None:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
            try:
                path, kind = winreg.QueryValueEx(key, "Path")
            except FileNotFoundError:
                path, kind = "", winreg.REG_EXPAND_SZ
            if (new := changed(path, folder, wanted=wanted)) != path:
                winreg.SetValueEx(key, "Path", 0, kind, new)
