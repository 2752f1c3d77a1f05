"""What goes into an installer. Building one is too slow for the suite: see docs/installing.md."""

import re
import runpy
import shutil
import struct
import tomllib

import contents
import icons
import product
import pytest
import wrap_windows
from PySide6.QtGui import QImageReader


def test_every_dependency_is_pinned_and_shipped():
    project = tomllib.loads((product.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]} <= set(product.shipped())
    assert "pyinstaller" not in product.shipped()


def test_a_new_game_is_bundled_unasked_where_the_locator_looks(tmp_path):
    source, bundle = tmp_path / "source", tmp_path / "bundle"
    code = ("__init__.py", "__main__.py", "rules/new/__init__.py", "rules/new/system.py")
    for name in (*(f"zidara_vtt/{each}" for each in code), "resources/rules/new/moves.json", "maps/new.uvtt"):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).touch()
    assert contents.modules(source) == ["zidara_vtt", "zidara_vtt.rules.new", "zidara_vtt.rules.new.system"]
    for file, folder in contents.data(source):
        (bundle / folder).mkdir(parents=True)
        shutil.copy(file, bundle / folder)
    locate = runpy.run_path(str(shutil.copy(product.ROOT / "zidara_vtt/locate.py", bundle / "zidara_vtt")))
    assert locate["resource"]("rules", "new", "moves.json").is_file()
    assert locate["sample_map"]("new.uvtt").is_file()


def test_the_program_uses_no_part_of_qt_that_is_left_out():
    sources = "".join(file.read_text("utf-8") for file in (product.ROOT / "zidara_vtt").rglob("*.py"))
    used = set(re.findall(r"PySide6\.Qt\w+", sources))
    assert used and not used & set(contents.UNUSED_MODULES)
    assert all(contents.is_used(f"{name.replace('.', '/')}.pyd") for name in used)


@pytest.mark.parametrize(
    ("place", "used"),
    [
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforms/libqwayland-generic.so", True),
        ("PySide6/plugins/platforms/qoffscreen.dll", True),
        ("PySide6/plugins/iconengines/qsvgicon.dll", True),
        ("zidara_vtt/resources/translations/plugins/moves.json", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/lib/QtNetwork.framework/Versions/A/QtNetwork", False),
        ("PySide6/opengl32sw.dll", False),
        ("PySide6/Qt6OpenGLWidgets.dll", True),
        ("pyqtgraph/icons/auto.png", True),
        ("pyqtgraph/colors/maps/viridis.csv", False),
    ],
)
def test_only_what_is_used_of_qt_is_kept(place, used):
    assert contents.is_used(place) == used


def test_linux_keeps_only_libraries_that_are_linked_to_and_not_the_systems():
    links = {"Gui.so": ["libQt.so", "libglib-2.0.so.0"], "libglib-2.0.so.0": ["libpcre.so"]}
    links["libQt.so"] = ["libicu.so"]
    libraries = ("libQt.so", "libicu.so", "libglib-2.0.so.0", "libpcre.so", "libspare.so")
    found = [("Gui.so", "Gui.so", "EXTENSION"), *((name, name, "BINARY") for name in libraries)]
    kept = contents.linked(found, lambda source: links.get(source, []))
    assert [place for place, _, _ in kept] == ["Gui.so", "libQt.so", "libicu.so"]


def test_the_icon_has_every_size_for_windows_and_macos(qapp, tmp_path):
    def widths(name):
        reader = QImageReader(str(tmp_path / name))
        return [reader.read().width() for index in range(reader.imageCount()) if reader.jumpToImage(index)]

    icons.write_icons(tmp_path)
    assert widths("app.ico") == [16, 24, 32, 48, 64, 256]
    assert sorted(widths("app.icns")) == [32, 64, 128, 256, 512, 1024]
    icns = (tmp_path / "app.icns").read_bytes()
    assert struct.unpack_from(">4sI", icns) == (b"icns", len(icns))


@pytest.mark.parametrize(("version", "numbers"), [("1.2", (1, 2, 0, 0)), ("1.2.3rc4", (1, 2, 3, 0))])
def test_windows_gets_a_version_of_four_numbers(version, numbers):
    assert wrap_windows.numbers(version) == numbers
