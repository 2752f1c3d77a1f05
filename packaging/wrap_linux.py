"""The .deb and the portable tarball."""

import os
import platform
import shutil
import tarfile
from pathlib import Path

from contents import SYSTEM_LIBRARIES
from product import (
    AUTHORS,
    COMMAND,
    HERE,
    ROOT,
    SUMMARY,
    VERSION,
    bundle,
    download,
    emptied,
    output,
    require,
    run,
    work,
)

_OPT = Path("opt", COMMAND)


def require_tools() -> None:
    require("objdump", "On Debian or Ubuntu: sudo apt install binutils")
    require("xz", "On Debian or Ubuntu: sudo apt install xz-utils")


def wrap() -> list[Path]:
    # Every user must be able to read what is installed, whatever the builder's own habits.
    os.umask(0o022)
    _require_xcb()
    tree = emptied(work() / "tree")
    shutil.copytree(bundle(), tree / _OPT, symlinks=True)
    made = [_tarball(tree / _OPT)]
    if shutil.which("dpkg-deb"):
        made.append(_deb(tree))
    else:
        print("There is no dpkg-deb here, so only the tarball is made.")
    shutil.rmtree(tree)
    return made


def _require_xcb() -> None:
    """PyInstaller only warns of a library that it can't find, and the windows would then never open."""
    names = ("cursor", "icccm", "image", "keysyms", "render-util", "util")
    if missing := [name for name in names if not any(bundle().glob(f"_internal/libxcb-{name}.so*"))]:
        raise SystemExit(
            f"The bundle lacks libxcb-{', libxcb-'.join(missing)}, which it copies from this machine.\n"
            "Install the packages in packaging/linux/build-packages.txt, and build again."
        )


def _desktop_files(share: Path) -> None:
    icons = "icons/hicolor"
    for source, place in {
        HERE / "linux" / f"{COMMAND}.desktop": f"applications/{COMMAND}.desktop",
        HERE / "linux" / f"{COMMAND}.xml": f"mime/packages/{COMMAND}.xml",
        ROOT / "resources" / "icons" / "app.svg": f"{icons}/scalable/apps/{COMMAND}.svg",
        work() / "extras" / "app.png": f"{icons}/256x256/apps/{COMMAND}.png",
    }.items():
        (share / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, share / place)


def _tarball(program: Path) -> Path:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = "root"
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        return member

    _desktop_files(share := emptied(work() / "share"))
    plain = download(".tar")
    with tarfile.open(plain, "w") as archive:
        archive.add(program, COMMAND, filter=anonymous)
        archive.add(share, f"{COMMAND}/share", filter=anonymous)
        archive.add(HERE / "linux" / "menu-entry.sh", f"{COMMAND}/menu-entry.sh", filter=anonymous)
    run("xz", "--force", "--threads=0", plain)
    return download(".tar.xz")


def _deb(tree: Path) -> Path:
    """It needs no scripts: dpkg's triggers refresh the menus, icons and file types."""
    _desktop_files(tree / "usr" / "share")
    emptied(tree / "usr" / "bin").joinpath(COMMAND).symlink_to("/" / _OPT / COMMAND)
    emptied(tree / "usr" / "share" / "doc" / COMMAND).joinpath("copyright").write_text(
        f"{(ROOT / 'LICENSE').read_text('utf-8')}\nThe libraries' licences: /{_OPT}/_internal/licences\n"
    )
    size = sum(file.lstat().st_size for file in tree.rglob("*"))
    architecture = output("dpkg", "--print-architecture").strip()
    emptied(tree / "DEBIAN").joinpath("control").write_text(control(architecture, size))
    run("chmod", "-R", "u=rwX,go=rX", tree)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, made := download(".deb"))
    return made


def control(architecture: str, size: int) -> str:
    # Python and the copied libraries need a C library as new as the builder's.
    depends = [f"libc6 (>= {platform.libc_ver()[1]})", *sorted(set(SYSTEM_LIBRARIES.values()))]
    return f"""\
Package: {COMMAND}
Version: {VERSION}
Architecture: {architecture}
Maintainer: {AUTHORS}
Installed-Size: {size // 1024}
Depends: {", ".join(depends)}
Recommends: desktop-file-utils, hicolor-icon-theme, shared-mime-info
Section: games
Priority: optional
Description: {SUMMARY}
 Prepare with drawn or imported maps, then run the night from a laptop while
 the players watch a TV.
"""
