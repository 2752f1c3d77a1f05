import subprocess
import sys
from pathlib import Path


def test_a_writer_killed_at_any_moment_leaves_every_reported_step_and_no_half_of_one():
    """A few of the benchmark's kills. Where they land varies, and what must hold does not."""
    command = [sys.executable, "-m", "tests.benchmarks.kills", "8"]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    rows = [line.split() for line in ran.stdout.splitlines()[1:]]
    assert [sum(int(row[column]) for row in rows) for column in (1, 3)] == [8, 0]
