"""The part of the history that the timeline's track shows."""

from bisect import bisect_left
from itertools import islice

from zidara_vtt.model.gauges import round_begun
from zidara_vtt.storage.annals import Moment
from zidara_vtt.table import Table

USUAL = 500
# Any more, and the rounds would be too close together to tell apart.
_MARKED = 3_000


class Stretch:
    """Consecutive `moments`, oldest first. It is read from its end backwards, and only as far as is asked."""

    def __init__(self, table: Table, around: int | None = None) -> None:
        """Around the present, with what redo would bring back; or else around any other moment."""
        annals, head = table.history.annals, table.history.head
        self._annals = annals
        self._earlier = annals.back_from(head if around is None else around)
        self.moments: list[Moment] = [next(self._earlier)]
        while len(self.moments) <= USUAL and (later := annals.after(self.moments[-1].id)):
            self.moments.append(later)
        self.extend(USUAL)

    @property
    def has_earlier(self) -> bool:
        return self.moments[0].id != 0

    def extend(self, count: int) -> None:
        self.moments[:0] = reversed(list(islice(self._earlier, count)))

    def place_of(self, change: int) -> int | None:
        place = bisect_left(self.moments, change, key=lambda moment: moment.id)
        return place if place < len(self.moments) and self.moments[place].id == change else None

    def rounds(self, unit: str) -> dict[int, str]:
        """The places at which the latest rounds begin. `unit` is the game's word for one."""
        told = self._annals.told(self.moments[-_MARKED:][0].id, self.moments[-1].id)
        return {
            place: begun
            for _, change, event in told
            if event.tone == "turn" and (begun := round_begun(unit, event.gm.text))
            if (place := self.place_of(change)) is not None
        }
