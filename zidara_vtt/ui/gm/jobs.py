"""Long work, done in a thread with progress and Cancel in the banner."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Event, Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from zidara_vtt.errors import UserError
from zidara_vtt.formats.progress import Progress, reporting_to
from zidara_vtt.ui.gm.banner import Banner

T = TypeVar("T")
_POLL_MS = 15
# What to say while it is done, and the work, which must touch neither the campaign nor a widget.
Step = tuple[str, Callable[[], T]]


@dataclass
class _Job:
    steps: Sequence[Step[Any]]
    then: Callable[[list[Any]], object]
    cancelled: Event
    results: list[Any] = field(default_factory=list)


class Jobs(QObject):
    """Jobs run one after another. A cancelled step stops when it next reports progress."""

    def __init__(self, banner: Banner) -> None:
        super().__init__(banner)
        self._banner = banner
        self._queue: deque[_Job] = deque()
        self._running: Future[Any] | None = None
        self._progress = Progress()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        banner.cancel_button.clicked.connect(self.cancel)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def start(
        self, steps: Sequence[Step[T]], then: Callable[[list[T]], object], cancelled: Event | None = None
    ) -> None:
        """`then` gets every step's result, in the window's thread; or is not called, if one fails."""
        self._queue.append(_Job(steps, then, cancelled or Event()))
        if self._running is None:
            self._next()

    def cancel(self) -> None:
        while self._queue:
            self._queue.pop().cancelled.set()
        self._next()

    def _next(self) -> None:
        if not self._queue:
            self._running = None
            self._timer.stop()
            self._banner.show_work("")
            return
        job = self._queue[0]
        self._progress = Progress(job.cancelled)
        self._running = begin(job.steps[len(job.results)][1], self._progress)
        self._show_progress(job)
        self._timer.start()

    def _show_progress(self, job: _Job) -> None:
        stage, done = self._progress.stage, self._progress.done
        count = f" ({len(job.results) + 1} of {len(job.steps)})" if len(job.steps) > 1 else ""
        self._banner.show_work(f"{job.steps[len(job.results)][0]}{count}{stage and f': {stage}'}…", done)

    def _poll(self) -> None:
        future = self._running
        if future is None:
            return
        job = self._queue[0]
        if not future.done():
            self._show_progress(job)
            return
        if future.exception() is None and len(job.results) + 1 < len(job.steps):
            job.results.append(future.result())
            self._next()
            return
        self._queue.popleft()
        self._next()
        try:
            job.then([*job.results, future.result()])
        except UserError as error:
            self._banner.warn(str(error))


class Errand(QObject):
    """A panel's own background work, of which only the latest matters. It stops when its panel is gone."""

    def __init__(self, parent: QObject, failed: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._failed = failed
        self._running: tuple[Future[Any], Progress, Callable[[Any], object]] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self.cancel()
        progress = Progress()
        self._ending = self.destroyed.connect(lambda: progress.cancelled.set())
        self._running = begin(work, progress), progress, then
        self._timer.start()

    def cancel(self) -> bool:
        """False if there was nothing to stop."""
        running, self._running = self._running, None
        if running:
            self._timer.stop()
            QObject.disconnect(self._ending)
            running[1].cancelled.set()
        return running is not None

    def _poll(self) -> None:
        if self._running and self._running[0].done():
            future, _, then = self._running
            self.cancel()
            try:
                then(future.result())
            except UserError as error:
                self._failed(str(error))


def begin(work: Callable[[], T], progress: Progress) -> Future[T]:
    """Starts the work in a thread of its own."""
    future: Future[T] = Future()

    def fulfil() -> None:
        try:
            with reporting_to(progress):
                future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=fulfil, daemon=True).start()
    return future
