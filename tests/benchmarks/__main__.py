"""Runs benchmarks, each in a process of its own: python -m tests.benchmarks [NAME[:ROW,ROW] ...]

Every module in this folder is one. Without a name, it runs those behind docs/performance.md.
"""

import pkgutil
import subprocess
import sys
from pathlib import Path

_HERE = Path(__file__).parent
_TARGETS = "drawing", "actions", "opening", "memory"


def main(wanted):
    modules = pkgutil.iter_modules([str(_HERE)])
    names = [module.name for module in modules if not (module.ispkg or module.name.startswith("_"))]
    chosen = [each.partition(":")[::2] for each in wanted or _TARGETS]
    if unknown := [name for name, _ in chosen if name not in names]:
        return f"There is no benchmark called {unknown[0]}. There are: {', '.join(names)}."
    failed = []
    for name, rows in chosen:
        print(f"\n== {name}", flush=True)
        command = [sys.executable, "-m", f"{__package__}.{name}", *filter(None, rows.split(","))]
        if subprocess.run(command, cwd=_HERE.parent.parent).returncode:
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
