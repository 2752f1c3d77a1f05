"""Long work, done in a thread with progress and Cancel in the banner."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Event, Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from zidara_vtt.errors import UserError
from zidara_vtt.ui.gm.banner import Banner

T = TypeVar("T")
# What to say while it is done, and the work, which must touch neither the campaign nor a widget.
Step = tuple[str, Callable[[], T]]


@dataclass
class _Job:
    steps: Sequence[Step[Any]]
    then: Callable[[list[Any]], object]
    cancelled: Event
    results: list[Any] = field(default_factory=list)


class Jobs(QObject):
    """Jobs run one after another. A cancelled step runs to its end unseen, and its result is dropped."""

    def __init__(self, banner: Banner) -> None:
        super().__init__(banner)
        self._banner = banner
        self._queue: deque[_Job] = deque()
        self._running: Future[Any] | None = None
        self._timer = QTimer(self, interval=15)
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
        doing, work = job.steps[len(job.results)]
        count = f" ({len(job.results) + 1} of {len(job.steps)})" if len(job.steps) > 1 else ""
        self._banner.show_work(f"{doing}{count}…")
        self._running = Future()
        Thread(target=_fulfil, args=(self._running, work), daemon=True).start()
        self._timer.start()

    def _poll(self) -> None:
        future = self._running
        if future is None or not future.done():
            return
        job = self._queue[0]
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


def _fulfil(future: Future[T], work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
