"""Importing the program quickly."""

import builtins
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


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
