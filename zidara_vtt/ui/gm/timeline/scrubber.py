"""Keeps the view of the past at the moment that the track points to. Long ways are taken in slices."""

from collections.abc import Iterator
from datetime import datetime
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from zidara_vtt.errors import UserError
from zidara_vtt.model.naming import counted
from zidara_vtt.storage.annals import Moment
from zidara_vtt.timeline.checkpoints import checkpoints
from zidara_vtt.timeline.past import Past
from zidara_vtt.timeline.stretch import Stretch
from zidara_vtt.timeline.trends import Trends
from zidara_vtt.ui.gm.timeline.past_view import PastView
from zidara_vtt.ui.gm.timeline.track import Marks
from zidara_vtt.ui.session import Session

_SLICE_S = 0.025
_FURTHER = 3


class Scrubber(QObject):
    failed = Signal(str)
    """The history can't be read."""

    def __init__(self, session: Session, view: PastView) -> None:
        super().__init__(view)
        self._session = session
        self._view = view
        self._past = Past(session.table)
        self._trends: dict[int, Trends] = {}
        self._measuring: dict[int, Iterator[object]] = {}
        self._work: Iterator[object] = iter(())
        # The session's, because its timers are stopped when the campaign closes.
        self._timer = QTimer(session, interval=0)
        self._timer.timeout.connect(self._go_on)
        self.destroyed.connect(self._timer.deleteLater)
        self.stretch = Stretch(session.table)
        self._lay_track(session.table.history.head)
        view.track.valueChanged.connect(self.catch_up)
        view.track.ran_out.connect(self.reach_further)

    @property
    def moment(self) -> Moment:
        return self.stretch.moments[self._view.track.value()]

    @property
    def is_settled(self) -> bool:
        return not self._timer.isActive()

    def stop(self) -> None:
        self._timer.stop()
        self._view.track.blockSignals(True)

    def seek(self, change: int) -> None:
        """To any moment, on any branch."""
        if (place := self.stretch.place_of(change)) is not None:
            self._view.track.setValue(place)
        else:
            self.stretch = Stretch(self._session.table, change)
            self._lay_track(change)

    def reach_further(self) -> None:
        if self.stretch.has_earlier:
            change = self.moment.id
            try:
                self.stretch.extend(_FURTHER * len(self.stretch.moments))
            except UserError as error:
                self.failed.emit(str(error))
            else:
                self._lay_track(change)

    def start_afresh(self) -> None:
        """The present has changed, by a timer, a touch on the TV or another program."""
        table, change = self._session.table, self.moment.id
        self._past = Past(table)
        self.stretch = Stretch(table)
        if self._past.annals.moment(change) is None:
            change = self._past.at
        elif self.stretch.place_of(change) is None:
            self.stretch = Stretch(table, change)
        self._lay_track(change)

    def mark_track(self) -> None:
        table, stretch = self._session.table, self.stretch
        named = ((stretch.place_of(each.change), each.name) for each in checkpoints(table))
        self._view.track.marks = Marks(
            stretch.rounds(table.system.gauges(table.state, self._session.scene).unit),
            {place: name for place, name in named if place is not None},
            sum(moment.live for moment in stretch.moments) - 1,
            stretch.place_of(table.history.head),
        )
        self._view.track.update()
        self._tell()

    def catch_up(self) -> None:
        self._work = self._all_to_do()
        self._timer.start()
        self._tell()

    def _lay_track(self, change: int) -> None:
        track = self._view.track
        self._trends, self._measuring = {}, {}
        track.blockSignals(True)
        track.setMaximum(len(self.stretch.moments) - 1)
        track.setValue(self.stretch.place_of(change) or 0)
        track.blockSignals(False)
        self._view.buttons["timeline.earlier"].setVisible(self.stretch.has_earlier)
        self.mark_track()
        self.catch_up()

    def _go_on(self) -> None:
        until = monotonic() + _SLICE_S
        try:
            for _ in self._work:
                if monotonic() > until:
                    if left := abs(self._past.at - self.moment.id):
                        self._view.badge.setText(f"ON THE WAY · {left:,} TO GO")
                    return
        except UserError as error:
            self.failed.emit(str(error))
        self._timer.stop()

    def _all_to_do(self) -> Iterator[object]:
        past, view = self._past, self._view
        yield from past.walk_to(self.moment.id)
        present = past.at == self._session.table.history.head
        looked_at = self._session.scene
        scene = looked_at if present else past.scene_of_moment(looked_at)
        view.session.turn(past, scene)
        self._tell()
        if not view.shows_plots:
            return
        if scene not in self._trends:
            self._trends[scene] = Trends(self._session.table, self.stretch.moments, scene)
            self._measuring[scene] = self._trends[scene].measure()
            view.plots.show_plots(None)
        # Not `yield from`, which would close the measuring when a drag drops this work.
        for _ in self._measuring[scene]:
            yield None
        view.plots.show_plots(self._trends[scene].plots, self._trends[scene].marker(view.track.value()))

    def _tell(self) -> None:
        view, moment = self._view, self.moment
        place, marks = view.track.value(), view.track.marks
        present = place == marks.now
        view.badge.setText(f"{'NOW' if present else 'THE PAST' if moment.live else 'UNDONE'} · READ-ONLY")
        facts = [f"{datetime.fromtimestamp(moment.made):%d %b %H:%M}"] if moment.id else []
        if marks.now is not None and place < marks.now:
            facts.append(f"{counted(marks.now - place, 'action')} ago")
        view.when.setText(" · ".join(facts))
        view.when.setVisible(bool(facts))
        view.what.setText(moment.label)
        view.track.setAccessibleDescription(". ".join([*facts, moment.label]))
        name, go = view.buttons["timeline.name"], view.buttons["timeline.go"]
        name.setText("Rename…" if place in marks.checkpoints else "Name this moment…")
        go.setText("Go back to this moment" if moment.live else "Restore this moment")
        go.setEnabled(not present)
