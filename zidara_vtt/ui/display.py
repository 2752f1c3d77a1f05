"""Finds what would make Qt abort on Linux, and says how to cure it. Qt itself can't be asked: it aborts."""

import ctypes
import os
import platform
import re
import socket
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from zidara_vtt.errors import UserError

_INSTALL = ("sudo apt install", "sudo dnf install", "sudo pacman -S")
_FAMILIES = ({"debian", "ubuntu"}, {"fedora", "rhel", "centos"}, {"arch"})
# Each library's package for apt, dnf and pacman.
_PACKAGES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libOpenGL.so.0": ("libopengl0", "libglvnd-opengl", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libX11", "libx11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libwayland-client.so.0": ("libwayland-client0", "libwayland-client", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor", "wayland"),
    "libxcb.so.1": ("libxcb1", "libxcb", "libxcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libz.so.1": ("zlib1g", "zlib", "zlib"),
    "libzstd.so.1": ("libzstd1", "libzstd", "zstd"),
}
_WITHOUT_A_DISPLAY = (
    "Run it on a desktop, or over ssh -X. For --screenshot, set QT_QPA_PLATFORM=offscreen. "
    "The commands (see --help) need no display."
)


def require_offscreen() -> None:
    """For drawing without windows."""
    if sys.platform == "linux":
        _require("offscreen")


def require_display() -> None:
    """Qt tries its platforms in turn, so one that works is enough."""
    if sys.platform != "linux":
        return
    faults = []
    for name in _platforms():
        try:
            return _require(name)
        except UserError as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    raise UserError(f"There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.\n{_WITHOUT_A_DISPLAY}")


def _platforms() -> list[str]:
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [each.partition(":")[0].lower() for each in chosen.split(";") if each]
    wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return [name for name, wanted in (("wayland", wayland), ("xcb", os.environ.get("DISPLAY"))) if wanted]


def _require(name: str) -> None:
    if missing := missing_libraries(_qt_files(name)):
        raise UserError(cure(missing, _distribution()))
    if name == "xcb" and not _x_answers():
        raise _no_answer("DISPLAY")
    if name.startswith("wayland") and not _wayland_answers():
        raise _no_answer("WAYLAND_DISPLAY")


def _no_answer(variable: str) -> UserError:
    value = os.environ.get(variable)
    cause = f"{variable} is {value}, but nothing there lets us in" if value else f"{variable} is not set"
    return UserError(f"There is no display: {cause}.\n{_WITHOUT_A_DISPLAY}")


def _qt_files(name: str) -> list[Path]:
    """None where Qt came from a package manager, which has seen to its libraries."""
    spec = find_spec("PySide6")
    if spec is None or spec.origin is None:
        raise UserError("PySide6 is not installed.\nInstall it with: pip install PySide6-Essentials")
    qt = Path(spec.origin).parent / "Qt"
    if not (plugins := qt / "plugins" / "platforms").is_dir():
        return []
    # Wayland's is libqwayland-generic.so before Qt 6.10.
    names = (f"libq{name}.so", f"libq{name}-generic.so", f"libq{name.removesuffix('-egl')}.so")
    plugin = next((plugins / each for each in names if (plugins / each).is_file()), None)
    if plugin is None:
        raise UserError(f'Qt has no platform called "{name}".\nUnset QT_QPA_PLATFORM, which asks for it.')
    return [plugin, *(qt / "lib").glob("libQt6Widgets.so.6")]


def missing_libraries(files: Iterable[Path]) -> list[str]:
    missing: set[str] = set()
    for file in files:
        try:
            ctypes.CDLL(str(file))
        except OSError as error:
            # The loader names only the first that it misses, and ldd all of them.
            found = re.findall(r"(\S+): cannot open shared object file", str(error))
            with suppress(OSError):
                listed = subprocess.run(["ldd", file], capture_output=True, text=True, errors="replace")
                found += re.findall(r"(\S+) => not found", listed.stdout)
            if not found:
                raise UserError(f"Qt can't be loaded: {error}") from None
            missing.update(found)
    return sorted(missing)


def cure(missing: Sequence[str], distribution: set[str]) -> str:
    """`distribution` holds the ID and ID_LIKE of os-release. An unknown one gets all three commands."""
    known = [_PACKAGES[library] for library in missing if library in _PACKAGES]
    managers = [index for index, family in enumerate(_FAMILIES) if family & distribution] or [0, 1, 2]
    commands = [f"{_INSTALL[at]} {' '.join(sorted({row[at] for row in known}))}" for at in managers if known]
    advice = [f"Install them with: {'   or: '.join(commands)}"] if commands else []
    if others := [library for library in missing if library not in _PACKAGES]:
        advice.insert(0, f"Find the package that holds {', '.join(others)}.")
    return f"Qt needs system libraries that are missing: {', '.join(missing)}.\n{' '.join(advice)}"


def _distribution() -> set[str]:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return set()
    return {release["ID"], *release.get("ID_LIKE", "").split()}


def _x_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        xcb.xcb_disconnect(connection)
        return False
    # Left open: an X server resets when its last client leaves, and would turn Qt away meanwhile.
    return True


def _wayland_answers() -> bool:
    # Connecting would use up a socket that was handed to us.
    if "WAYLAND_SOCKET" in os.environ:
        return True
    path = Path(os.environ.get("XDG_RUNTIME_DIR", "/"), os.environ.get("WAYLAND_DISPLAY") or "wayland-0")
    with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
        connection.connect(str(path))
        return True
    return False


if __name__ == "__main__":
    # For the bootstrap script, which runs the tests offscreen.
    try:
        require_offscreen()
    except UserError as error:
        sys.exit(str(error))
