import sys
from pathlib import Path

PACKAGING = Path(__file__).resolve().parents[2] / "packaging"
# The scripts import one another by their bare names.
sys.path += [str(PACKAGING), str(PACKAGING / "frozen")]
