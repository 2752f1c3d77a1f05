"""Runs benchmarks, each in a process of its own: python -m tests.benchmarks [NAME ...]

Every module in this folder is one. What they share is in rig/.
"""

import pkgutil
import subprocess
import sys
from pathlib import Path

_HERE = Path(__file__).parent


def main(wanted):
    modules = pkgutil.iter_modules([str(_HERE)])
    names = [module.name for module in modules if not (module.ispkg or module.name.startswith("_"))]
    if unknown := [name for name in wanted if name not in names]:
        return f"There is no benchmark called {unknown[0]}. There are: {', '.join(names)}."
    failed = []
    for name in wanted or names:
        print(f"\n== {name}", flush=True)
        if subprocess.run(
            [sys.executable, "-m", f"{__package__}.{name}"], cwd=_HERE.parent.parent
        ).returncode:
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
