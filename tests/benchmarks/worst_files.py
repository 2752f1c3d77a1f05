"""What the worst files cost, each in a process of its own. For Linux.

python -m tests.benchmarks.worst_files [--seconds N] [--sight] [PART OF A NAME]...
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

_MOST_BYTES = 8 << 30


def _spent():
    uses = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(use.ru_utime + use.ru_stime for use in uses), sum(use.ru_maxrss for use in uses) // 1024


def _make(name, folder):
    from tests.formats.samples import flat
    from tests.strangers.worst import WORST

    flat(64, 64).bandjoin(128).write_to_file(folder / "tile.png")
    (folder / name).write_bytes(WORST[name]())


def _measure(name, folder, sight):
    from PySide6.QtGui import QGuiApplication

    from tests.strangers.using import use_map
    from zidara_vtt.errors import UserError
    from zidara_vtt.formats import read_map

    QGuiApplication(["worst", "-platform", "offscreen"])
    start = _spent()[0]
    try:
        imported = read_map(folder / name)
    except UserError as error:
        seconds, peak = _spent()
        print(f"refused {seconds - start:5.1f} s {peak:5} MB {str(error).replace(str(folder), '')[-90:]}")
        return
    read, peak = _spent()
    print(f"read    {read - start:5.1f} s {peak:5} MB", end=" ", flush=True)
    try:
        use_map(imported, folder, sight=sight)
    except UserError as error:
        print(f"then refused in {_spent()[0] - read:.1f} s more, {_spent()[1]} MB: {error}")
        return
    print(f"stored and drawn in {_spent()[0] - read:.1f} s more, {_spent()[1]} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--seconds", type=int, default=120, help="of CPU, after which a case is stopped")
    parser.add_argument("--sight", action="store_true", help="also switch on fog and the tokens' sight")
    parser.add_argument("--step", nargs=3, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.step:
        step, name, folder = given.step
        if step == "make":
            return _make(name, Path(folder))
        resource.setrlimit(resource.RLIMIT_CPU, (given.seconds, given.seconds))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
        return _measure(name, Path(folder), given.sight)
    from tests.strangers.worst import WORST

    print("Seconds are of CPU, and memory is the peak of the whole program.")
    for name in (name for name in WORST if any(part in name for part in given.names)):
        with TemporaryDirectory() as folder:
            run = [sys.executable, "-m", __spec__.name, "--seconds", str(given.seconds)]
            run += [*["--sight"] * given.sight, "--step"]
            subprocess.run([*run, "make", name, folder], check=True)
            print(f"{name:22}{(Path(folder) / name).stat().st_size / 1e6:7.2f} MB", end="  ", flush=True)
            start, home = time.monotonic(), os.environ | {"ZIDARA_VTT_HOME": folder}
            if subprocess.run([*run, "measure", name, folder], env=home).returncode:
                print(f"STOPPED after {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
