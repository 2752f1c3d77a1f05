import os
import shutil
import socket
import subprocess
import sys

import pytest

from zidara_vtt.errors import UserError
from zidara_vtt.ui import display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Qt brings what it needs elsewhere")
MISSING = ["libEGL.so.1", "libxcb-cursor.so.0"]


@pytest.fixture
def environment(monkeypatch):
    """No display of whoever runs the tests, and no library missing."""
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(display, "missing_libraries", lambda _: [])
    return monkeypatch


@pytest.mark.parametrize(
    ("distribution", "command"),
    [
        ({"linuxmint", "ubuntu"}, "sudo apt install libegl1 libxcb-cursor0"),
        ({"fedora"}, "sudo dnf install libglvnd-egl xcb-util-cursor"),
        ({"manjaro", "arch"}, "sudo pacman -S libglvnd xcb-util-cursor"),
    ],
)
def test_the_cure_is_in_the_words_of_the_distribution(distribution, command):
    assert display.cure(MISSING, distribution).splitlines()[1] == f"Install them with: {command}"
    assert command in display.cure(MISSING, {"unknown"})


def test_a_library_that_we_do_not_know_is_still_named():
    assert display.cure(["libnew.so.1"], {"debian"}).endswith("\nFind the package that holds libnew.so.1.")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_every_missing_library_is_found_and_not_only_the_first(tmp_path):
    def library(name, *needs):
        command = [
            "cc",
            "-shared",
            "-o",
            name,
            f"-Wl,-soname,{name},--no-as-needed",
            *needs,
            "-xc",
            os.devnull,
        ]
        subprocess.run(command, cwd=tmp_path, check=True)
        return tmp_path / name

    gone = [library("libgone-a.so.1"), library("libgone-b.so.1")]
    plugin = library("plugin.so", *gone)
    assert display.missing_libraries([plugin]) == ["libgone-a.so.1", "libgone-b.so.1"]
    assert display.missing_libraries([library("whole.so")]) == []


def test_missing_libraries_stop_drawing_offscreen(environment):
    environment.setattr(display, "missing_libraries", lambda _: MISSING)
    with pytest.raises(UserError, match=r"missing: libEGL\.so\.1, libxcb-cursor\.so\.0"):
        display.require_offscreen()


def test_the_windows_need_a_display_unless_they_are_offscreen(environment):
    with pytest.raises(UserError, match="neither DISPLAY nor WAYLAND_DISPLAY"):
        display.require_display()
    environment.setenv("QT_QPA_PLATFORM", "offscreen:configfile=screens.json")
    display.require_display()


def test_a_platform_that_qt_lacks_is_named(environment):
    environment.setenv("QT_QPA_PLATFORM", "cocoa")
    with pytest.raises(UserError, match='no platform called "cocoa"'):
        display.require_display()


def test_a_display_that_is_set_but_dead_is_reported(environment):
    environment.setenv("DISPLAY", "gone")
    with pytest.raises(UserError, match="DISPLAY is gone, but nothing there"):
        display.require_display()


def test_one_display_that_answers_is_enough(environment, tmp_path):
    environment.chdir(tmp_path)
    environment.setenv("XDG_RUNTIME_DIR", ".")
    environment.setenv("WAYLAND_DISPLAY", "ours")
    environment.setenv("DISPLAY", "gone")
    with pytest.raises(UserError, match="WAYLAND_DISPLAY is ours, but nothing there"):
        display.require_display()
    with socket.socket(socket.AF_UNIX) as compositor:
        compositor.bind("ours")
        compositor.listen()
        display.require_display()
