# PyInstaller's recipe for all three systems. build.py runs it.
import logging
import sys

sys.path.insert(0, SPECPATH)

import contents
import wrap_macos
import wrap_windows
from icons import write_icons
from notices import write_notices
from product import COMMAND, HERE, ROOT, SYSTEM, TITLE, VERSION, emptied, work

logging.getLogger("pyvips").setLevel(logging.WARNING)
extras = emptied(work() / "extras")
write_icons(extras)

found = Analysis(
    [str(HERE / "frozen" / "launch.py")],
    pathex=[str(ROOT)],
    # Without _libvips, pyvips would quietly look for a libvips on the system.
    hiddenimports=[*contents.modules(), *contents.UNSEEN_MODULES, "_libvips", "_cffi_backend"],
    datas=contents.data(),
    excludes=contents.UNUSED_MODULES,
)
binaries = [entry for entry in found.binaries if contents.is_used(entry[0])]
if SYSTEM == "linux":
    binaries = contents.linked(binaries)
files = contents.without_loose_links(binaries + [entry for entry in found.datas if contents.is_used(entry[0])])

write_notices(extras / "licences", [source for _, source, _ in binaries])
files += Tree(str(extras / "licences"), prefix="licences")
code = PYZ(found.pure)


def program(name, **options):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if SYSTEM == "windows":
    # A Windows program either always has a console or never has one, so there are two.
    (extras / "version.txt").write_text(wrap_windows.version_resource(), "utf-8")
    looks = {"icon": str(extras / "app.ico"), "version": str(extras / "version.txt")}
    programs = [program(TITLE, console=False, **looks), program(COMMAND, console=True, **looks)]
elif SYSTEM == "macos":
    programs = [program(COMMAND, console=False, **wrap_macos.signing())]
else:
    programs = [program(COMMAND)]

folder = COLLECT(*programs, files, name=COMMAND, upx=False)
if SYSTEM == "macos":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=str(extras / "app.icns"),
        version=VERSION,
        bundle_identifier=wrap_macos.IDENTIFIER,
        info_plist=wrap_macos.info(),
    )
