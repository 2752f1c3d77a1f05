"""The kinds of grid."""

from dataclasses import dataclass
from typing import Literal

GridKind = Literal["square", "hex", "none"]
# What a diagonal step costs on squares: 1, 1 and 2 by turns, 2, or its true length.
Diagonals = Literal["one", "alternate", "two", "true"]


@dataclass(frozen=True)
class Lattice:
    kind: GridKind = "square"
    flat_top: bool = False
    diagonals: Diagonals = "one"
