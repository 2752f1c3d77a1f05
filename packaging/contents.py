"""What goes into the bundle: all of the program, and only what it uses of Qt and of the system."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath

from product import ROOT, output

# PyInstaller's: the place in the bundle, the source (or a link's target) and the kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "Qml", "Quick", "Test")),
    *("numpy.f2py", "numpy.testing", "PIL", "pydoc_data", "setuptools", "ssl", "_ssl", "readline", "tkinter"),
]
# pyqtgraph won't load without these, though it draws without them, and asks for them by name.
UNSEEN_MODULES = ["PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"]
_USED_PLUGINS = re.compile(
    r"platforms/(lib)?q(cocoa|offscreen|wayland.*|windows|xcb)\."
    r"|imageformats/(lib)?q(gif|ico|jpeg|svg|tiff|webp)\."
    r"|iconengines/"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-(decoration-client/|shell-integration/libxdg-shell|graphics-integration-client/.*wayland-egl)"
)
_UNUSED_QT = re.compile(r"/translations/|opengl32sw|Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard)")
# Every Linux desktop has these, and an older copy of ours would break its drivers, fonts or keyboard.
# Each has its Debian package, on which the .deb depends.
SYSTEM_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libstdc++.so.6": "libstdc++6",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libwayland-egl.so.1": "libwayland-egl1",
    "libxcb.so.1": "libxcb1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}


def modules(root: Path = ROOT) -> list[str]:
    """All of them, however they come to be imported."""
    files = sorted((root / "zidara_vtt").rglob("*.py"))
    names = (".".join(file.relative_to(root).with_suffix("").parts) for file in files)
    return [name.removesuffix(".__init__") for name in names if not name.endswith(".__main__")]


def data(root: Path = ROOT) -> list[tuple[str, str]]:
    """Each file, and its folder in the bundle, which is where it would be in a wheel."""
    front = [(str(root / name), "zidara_vtt") for name in ("README.md", "LICENSE") if (root / name).is_file()]
    return front + [
        (str(file), (place / file.parent.relative_to(root / top)).as_posix())
        for top in ("zidara_vtt", "resources", "maps", "docs")
        for place in [Path("zidara_vtt", "" if top == "zidara_vtt" else top)]
        for file in sorted((root / top).rglob("*"))
        if file.is_file() and file.suffix not in (".py", ".pyc") and not file.name.startswith(".")
    ]


def is_used(place: str) -> bool:
    path = PurePath(place).as_posix()
    if path.startswith("zidara_vtt/"):
        return True
    if path.startswith(("pyqtgraph/colors/maps/", "pyqtgraph/icons/peegee/")):
        return False
    if path.startswith("PySide6/") and "/plugins/" in path:
        return bool(_USED_PLUGINS.match(path.partition("/plugins/")[2]))
    # Windows 10 has its own of these.
    return not (_UNUSED_QT.search(path) or path.lower().startswith(("api-ms-win-", "ucrtbase", "bcrypt")))


def needs(library: str | Path) -> list[str]:
    """What a Linux binary itself links to."""
    return re.findall(r"NEEDED\s+(\S+)", output("objdump", "-p", library))


def linked(binaries: Iterable[Entry], needs: Callable[[str], list[str]] = needs) -> list[Entry]:
    """For Linux: without the system's libraries, and without those that nothing left links to."""
    ours = [entry for entry in binaries if PurePath(entry[0]).name not in SYSTEM_LIBRARIES]
    sources = {PurePath(place).name: source for place, source, kind in ours if kind != "SYMLINK"}
    waiting = [
        (PurePath(place).name, source)
        for place, source, kind in ours
        if kind == "EXTENSION" or (kind == "BINARY" and re.search("/plugins/|libpython|libpdfium", place))
    ]
    reached = {name for name, _ in waiting}
    while waiting:
        found = (sources.keys() & needs(waiting.pop()[1])) - reached
        reached |= found
        waiting += [(name, sources[name]) for name in found]
    return [entry for entry in ours if PurePath(entry[0]).name in reached]


def without_loose_links(entries: list[Entry]) -> list[Entry]:
    files = [PurePath(place) for place, _, kind in entries if kind != "SYMLINK"]
    names = {file.name for file in files}
    # Only those at the top: a macOS framework has links to folders, and to other links.
    return [
        (place, source, kind)
        for place, source, kind in entries
        if kind != "SYMLINK" or len(PurePath(place).parts) > 1 or PurePath(source).name in names
    ]
