"""An unexpected exception is written down and told to the GM, and play goes on."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from types import TracebackType

from zidara_vtt import folders
from zidara_vtt.errors import UserError

_log = logging.getLogger("zidara_vtt")


@contextmanager
def reported_to(tell: Callable[[str], object]) -> Iterator[None]:
    """Qt hands an exception in a slot or an event to `sys.excepthook`, and carries on."""
    path = folders.folder("logs") / "errors.log"
    handler: logging.Handler
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        handler = RotatingFileHandler(path, maxBytes=1 << 20, backupCount=1, encoding="utf-8")
        where = f"The details are in {path}."
    except OSError:
        handler, where = logging.StreamHandler(), f"The details could not be written to {path}."
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        _log.error("Unexpected error", exc_info=(kind, error, trace))
        unexpected = f"Something went wrong ({kind.__name__}), but you can play on. {where}"
        tell(str(error) if isinstance(error, UserError) else unexpected)

    _log.addHandler(handler)
    previous, sys.excepthook = sys.excepthook, report
    try:
        yield
    finally:
        sys.excepthook = previous
        _log.removeHandler(handler)
        handler.close()
