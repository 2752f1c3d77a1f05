"""The per-user setup. It is signed if WINDOWS_CERTIFICATE names a .pfx file."""

import os
import re
import shutil
from pathlib import Path

from product import AUTHORS, COMMAND, HERE, MIME_TYPE, TITLE, VERSION, bundle, download, require, run, work

_PROGRAMS = Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"))
_TIMESTAMPS = "http://timestamp.digicert.com"


def require_tools() -> None:
    _makensis()


def wrap() -> list[Path]:
    folder, made = bundle("windows"), download("-setup.exe", "windows")
    _sign(folder / f"{TITLE}.exe", folder / f"{COMMAND}.exe")
    values = {
        "TITLE": TITLE,
        "COMMAND": COMMAND,
        "AUTHORS": AUTHORS,
        "VERSION": VERSION,
        "NUMBERS": ".".join(map(str, numbers())),
        "MIME_TYPE": MIME_TYPE,
        "FILES": folder / "*",
        "KILOBYTES": sum(file.stat().st_size for file in folder.rglob("*")) // 1024,
        "ICON": work("windows") / "extras" / "app.ico",
        "OUT": made,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    run(_makensis(), "-V2", "-WX", *defines, HERE / "windows" / "setup.nsi")
    _sign(made)
    return [made]


def numbers(version: str = VERSION) -> tuple[int, ...]:
    """Windows wants exactly four."""
    release = re.split(r"[^\d.]", version)[0].strip(".")
    return (*map(int, release.split(".")), 0, 0, 0)[:4]


def version_resource() -> str:
    """In PyInstaller's notation."""
    texts = {
        "CompanyName": AUTHORS,
        "FileDescription": TITLE,
        "FileVersion": VERSION,
        "LegalCopyright": AUTHORS,
        "ProductName": TITLE,
        "ProductVersion": VERSION,
    }
    table = ", ".join(f"StringStruct{pair!r}" for pair in texts.items())
    return (
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers()}, prodvers={numbers()}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{table}])]), "
        "VarFileInfo([VarStruct('Translation', [1033, 1200])])])"
    )


def _makensis() -> str:
    usual = shutil.which("makensis", path=_PROGRAMS / "NSIS")
    return usual or require("makensis", "Install NSIS 3, from https://nsis.sourceforge.io")


def _sign(*files: Path) -> None:
    if not (certificate := os.environ.get("WINDOWS_CERTIFICATE")):
        return
    kits = sorted(_PROGRAMS.glob("Windows Kits/10/bin/*/x64/signtool.exe"))
    signtool = kits[-1] if kits else require("signtool", "Install the Windows SDK.")
    password = os.environ.get("WINDOWS_CERTIFICATE_PASSWORD")
    key = ("/f", certificate, *(("/p", password) if password else ()))
    run(signtool, "sign", *key, "/fd", "SHA256", "/tr", _TIMESTAMPS, "/td", "SHA256", *files)
