"""Gathers the licences of everything in the bundle into one folder."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from product import HERE, ROOT, shipped

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def write_notices(folder: Path, libraries: Iterable[str]) -> None:
    """`libraries` are the paths that the bundle's binaries are copied from."""
    shutil.copytree(HERE / "licences", folder)
    _copy(ROOT / "LICENSE", folder / "Zidara VTT.txt")
    _copy(_python_licence(), folder / "Python.txt")
    for file in (ROOT / "resources").rglob("LICENSE*"):
        _copy(file, folder / file.relative_to(ROOT))
    versions = [f"Python {sys.version.split()[0]}"]
    # PyInstaller's own loader starts the program.
    for name in (*shipped(), "pyinstaller"):
        found = distribution(name)
        versions.append(f"{name} {found.version}")
        for each in found.files or ():
            if each.parts[0].endswith(".dist-info") and _LICENCE.search(str(each)):
                inside = [part for part in each.parts[1:] if part != "licenses"]
                _copy(Path(each.locate()), folder.joinpath(name, *inside))
    for package in _debian_packages(libraries):
        if (terms := Path("/usr/share/doc", package, "copyright")).is_file():
            _copy(terms, folder / "system" / f"{package}.txt")
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        readme.write("\nVersions\n\n" + "".join(f"  {line}\n" for line in versions))


def _python_licence() -> Path:
    base = Path(sys.base_prefix)
    stdlib = Path(sysconfig.get_path("stdlib"))
    for file in (stdlib / "LICENSE.txt", base / "LICENSE.txt", base / "LICENSE_PYTHON.txt"):
        if file.is_file():
            return file
    sys.exit(f"This Python has no LICENSE.txt in {stdlib} or {base}, and can't be shipped without it.")


def _debian_packages(libraries: Iterable[str]) -> set[str]:
    names = [f"*/{Path(each).name}" for each in libraries if each.startswith(("/lib", "/usr/lib"))]
    if not names or not shutil.which("dpkg-query"):
        return set()
    found = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True)
    return {line.partition(":")[0] for line in found.stdout.splitlines()}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
