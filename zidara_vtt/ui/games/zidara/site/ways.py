"""The ways on from a place, and what stirs the alarm."""

from typing import Literal, NamedTuple

from zidara_vtt.model.actions.boxes import LinkBoxes
from zidara_vtt.model.scene import Link, Zone
from zidara_vtt.rules.zidara.gm_views import PlaceView, SiteView

# The words and the key for each cause.
STIRS: dict[Literal["time", "noise"], tuple[str, str]] = {
    "time": ("Wasted time", "Shift+W"),
    "noise": ("Noise", "Shift+N"),
}


class Way(NamedTuple):
    link: Link
    to: Zone

    @property
    def backwards(self) -> bool:
        return self.link.one_way and self.link.a == self.to.id

    @property
    def passable(self) -> bool:
        return not (self.link.hidden or self.backwards)

    @property
    def edit(self) -> LinkBoxes:
        return LinkBoxes(a=self.link.a, b=self.link.b)


def ways_from(site: SiteView, place: PlaceView) -> tuple[Way, ...]:
    boxes = {other.id: other.box for other in site.places}
    touching = (link for link in site.links if place.id in (link.a, link.b))
    return tuple(Way(link, boxes[link.b if link.a == place.id else link.a]) for link in touching)
