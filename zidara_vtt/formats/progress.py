"""How far the work in this thread has got, and the way to stop it. Unwatched work reports to no one."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Event
from typing import Any

import pyvips


class Cancelled(Exception):
    pass


@dataclass
class Progress:
    """`done` is the share of the present stage, or None if that can't be told."""

    cancelled: Event = field(default_factory=Event)
    stage: str = ""
    done: float | None = None


_current: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def reporting_to(progress: Progress) -> Iterator[None]:
    token = _current.set(progress)
    try:
        yield
    finally:
        _current.reset(token)


def check() -> None:
    if (progress := _current.get()) and progress.cancelled.is_set():
        raise Cancelled


def report(stage: str, done: float | None = None) -> None:
    """Also a place to stop."""
    check()
    if progress := _current.get():
        progress.stage, progress.done = stage, done


@contextmanager
def watched(image: pyvips.Image, stage: str) -> Iterator[pyvips.Image]:
    """The same pixels. Computing them reports progress, and fails with a pyvips.Error once cancelled.

    Nothing made from them may be computed after the block: pyvips frees the handler with the image.
    """
    report(stage)
    if (progress := _current.get()) is None:
        yield image
        return

    def step(running: pyvips.Image, figures: Any) -> None:
        progress.done = figures.percent / 100
        if progress.cancelled.is_set():
            running.set_kill(True)

    # libvips shares images between callers, but never a copy.
    image = image.copy()
    image.set_progress(True)
    image.signal_connect("eval", step)
    yield image
