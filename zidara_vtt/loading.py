"""Importing the program quickly."""

import builtins
import gc
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


class OnFirstUse(Mapping[K, T]):
    """Each value is made when it is first asked for."""

    def __init__(self, makers: Mapping[K, Callable[[], T]]) -> None:
        self._makers = {key: cache(make) for key, make in makers.items()}

    def __getitem__(self, key: K) -> T:
        return self._makers[key]()

    def __iter__(self) -> Iterator[K]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


@contextmanager
def loading() -> Iterator[None]:
    """Modules last for ever, so the collector needn't go through them: not now, nor later in a frame."""
    # Nothing here multiplies large matrices, and numpy would start a spinning thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if collecting:
            gc.enable()


def load_qt() -> None:
    """Without its hook that reads every later module's source, for a `__feature__` that we never use."""
    import_module("PySide6.QtCore")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
