"""An unexpected exception is written down and told to the GM, and play goes on."""

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path
from time import monotonic
from traceback import walk_tb
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from zidara_vtt import __version__, folders
from zidara_vtt.errors import FileError, UserError

_log = logging.getLogger("zidara_vtt")
# Or the command line would print a traceback.
_log.addHandler(logging.NullHandler())
_REPEAT_S = 10


class _Messenger(QObject):
    """Carries a message to the window's thread, and out of whatever painting is going on."""

    sent = Signal(str)

    def __init__(self, tell: Callable[[str], object]) -> None:
        super().__init__()
        self._tell = tell
        self.sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, message: str) -> None:
        self._tell(message)


class _Teller(logging.Handler):
    """Passes on what is logged with a `tell`: the words for what became of the GM's action."""

    def __init__(self, tell: Callable[[str], object], where: str) -> None:
        super().__init__()
        self._messenger = _Messenger(tell)
        self._where = where

    def emit(self, record: logging.LogRecord) -> None:
        outcome, error = getattr(record, "tell", None), record.exc_info and record.exc_info[1]
        if outcome is not None and error:
            unexpected = f"Something went wrong ({type(error).__name__}), but you can play on."
            words = (
                (str(error), outcome) if isinstance(error, UserError) else (unexpected, outcome, self._where)
            )
            self._messenger.sent.emit(" ".join(filter(None, words)))


@contextmanager
def reported_to(tell: Callable[[str], object]) -> Iterator[None]:
    """Qt hands an exception in a slot or an event to `sys.excepthook`, and carries on."""
    path = folders.folder("logs") / "errors.log"
    written: logging.Handler
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        written = RotatingFileHandler(
            path, maxBytes=1 << 20, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
        where = f"The details are in {path}."
    except OSError:
        written, where = logging.StreamHandler(), f"The details could not be written to {path}."
    written.setFormatter(logging.Formatter(f"%(asctime)s version {__version__} %(name)s %(message)s"))
    handlers = written, _Teller(tell, where)
    last_told: dict[object, float] = {}

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        outcome = " ".join(getattr(error, "__notes__", ()))
        # One that comes with every frame would fill the log, and the banner could never be dismissed.
        place = kind, tuple((frame.f_code, line) for frame, line in walk_tb(trace))
        if outcome or monotonic() - last_told.get(place, -_REPEAT_S) >= _REPEAT_S:
            last_told[place] = monotonic()
            _log.error("Unexpected error", exc_info=(kind, error, trace), extra={"tell": outcome})

    def report_thread(ended: threading.ExceptHookArgs) -> None:
        if ended.exc_value:
            report(ended.exc_type, ended.exc_value, ended.exc_traceback)

    for handler in handlers:
        _log.addHandler(handler)
    previous = sys.excepthook, threading.excepthook
    sys.excepthook, threading.excepthook = report, report_thread
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook = previous
        for handler in handlers:
            _log.removeHandler(handler)
            handler.close()


def unshowable(campaign: Path, error: Exception) -> FileError:
    """For records that can each be read, but that make no sense together."""
    _log.error("A campaign could not be shown", exc_info=error)
    return FileError(f"{campaign} can't be shown, and may be damaged ({type(error).__name__}).")
