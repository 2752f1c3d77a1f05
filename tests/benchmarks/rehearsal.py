"""Times 1,000 runs of the manor through the command line: python -m tests.benchmarks rehearsal"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from zidara_vtt.rules.zidara.rehearsal.stage import PLANS

RUNS, WORKERS, TARGET_S = 1000, 2, 10


def program(*arguments):
    """Seconds by the clock, and of CPU in it and its workers, from its start to its exit."""
    before, start = os.times(), perf_counter()
    subprocess.run(
        [sys.executable, "-m", "zidara_vtt", *map(str, arguments)], check=True, capture_output=True
    )
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return perf_counter() - start, cpu


def main():
    print(f"{RUNS} runs on {WORKERS} workers. The target is {TARGET_S} s by the clock.")
    with tempfile.TemporaryDirectory() as folder:
        program("new", campaign := Path(folder, "manor.zidara"), "--example", "vane-manor")
        for plan, title in PLANS.items():
            clock, cpu = program("rehearse", campaign, "--runs", RUNS, "--workers", WORKERS, "--plan", plan)
            print(f"{title:20}{clock:6.1f} s by the clock{cpu:6.1f} s of CPU", flush=True)
    if hasattr(os, "getloadavg"):
        print(f"The load was {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
