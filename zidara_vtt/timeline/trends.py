"""A scene's resources and clocks over its rounds, as plots."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from zidara_vtt.model.gauges import Gauges
from zidara_vtt.storage.annals import Moment
from zidara_vtt.table import Table
from zidara_vtt.timeline.past import Past
from zidara_vtt.views.plots import Plot, Series

_MOST_POINTS = 120


@dataclass(frozen=True)
class _Point:
    place: int
    label: str
    gauges: Gauges


class Trends:
    """`plots` is empty until `measure` has run out."""

    def __init__(self, table: Table, moments: Sequence[Moment], scene: int) -> None:
        self.scene = scene
        self.plots: list[Plot] = []
        self._table = table
        self._moments = tuple(moments)
        self._places: list[int] = []

    def measure(self) -> Iterator[object]:
        """Yields after each moment, so that a long stretch can be measured in parts."""
        past, system = Past(self._table), self._table.system
        yield from past.walk_to(self._moments[-1].id)
        last = len(self._moments) - 1
        # Only the moments at which something changed, newest first until they are turned round.
        changes, now = [], system.gauges(past.state, self.scene)
        for place, patches in zip(range(last, 0, -1), past.walk_to(self._moments[0].id, 1), strict=True):
            counted = any(isinstance(p.before or p.after, system.records) for p in patches)
            if counted and (before := system.gauges(past.state, self.scene)) != now:
                changes.append(_Point(place, "", now))
                now = before
            yield None
        changes = [_Point(0, "Earlier" if self._moments[0].id else "Start", now), *reversed(changes)]
        in_rounds = any(point.gauges.round for point in changes)
        points = (_by_round(changes, last) if in_rounds else _by_change(changes))[-_MOST_POINTS:]
        self._places = [point.place for point in points]
        self.plots = _plots(
            points, f"After {now.unit.lower()}" if in_rounds else "Each change, outside rounds"
        )

    def marker(self, place: int) -> float | None:
        """Where a moment of the stretch falls among the plots' labels."""
        index = bisect_right(self._places, place) - 1
        if index < 0 or index == len(self._places) - 1:
            return max(index, 0) if self._places else None
        before, after = self._places[index : index + 2]
        return index + (place - before) / (after - before)


def _by_round(changes: list[_Point], last: int) -> list[_Point]:
    points = changes[:1] if changes[0].gauges.round else []
    for before, after in pairwise(changes):
        ended, begun = before.gauges.round, after.gauges.round
        if ended and begun and ended != begun:
            # What a round costs often lands in the action that begins the next.
            points.append(_Point(after.place, str(ended), after.gauges))
        elif ended and not begun:
            # Ending a scene may give everything back, which is not how its last round went.
            points.append(_Point(after.place - 1, str(ended), before.gauges))
        elif begun and not ended:
            points.append(_Point(after.place, "Start", after.gauges))
    now = changes[-1].gauges
    if now.round or now.readings != points[-1].gauges.readings:
        points.append(_Point(last, f"{now.round} so far" if now.round else "Since", now))
    return points


def _by_change(changes: list[_Point]) -> list[_Point]:
    return [_Point(p.place, p.label or str(number), p.gauges) for number, p in enumerate(changes)]


def _plots(points: list[_Point], axis: str) -> list[Plot]:
    # The newest first, so that a line has its latest name, and the plots have the game's order.
    lines: dict[str, dict[int, tuple[str, list[float | None]]]] = {}
    for index, point in reversed(list(enumerate(points))):
        for reading in point.gauges.readings:
            gauge = lines.setdefault(reading.gauge, {})
            gauge.setdefault(reading.key, (reading.name, [None] * len(points)))[1][index] = reading.value
    labels = tuple(point.label for point in points)
    return [
        Plot(title, "lines", labels, tuple(Series(name, tuple(v)) for name, v in gauge.values()), axis=axis)
        for title, gauge in lines.items()
    ]
