"""The GM's search over all that has a name or words in a campaign, whatever the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from zidara_vtt.model.contents import words_in
from zidara_vtt.model.naming import fold
from zidara_vtt.model.order import in_order, with_maps
from zidara_vtt.model.records import CAMPAIGN_WIDE, Named, Record
from zidara_vtt.model.scene import Campaign, Scene, Token, Zone
from zidara_vtt.model.state import State

_BEFORE, _LENGTH = 20, 90


@dataclass(frozen=True)
class Findable:
    """`scene` is the listed scene that it is in, and `where` that scene's name; or 0 and nothing."""

    record: Record
    name: str
    kind: str
    text: str
    scene: int
    where: str

    @cached_property
    def folded(self) -> tuple[str, str]:
        return fold(self.name), fold(f"{self.name} {self.kind} {self.text}")

    def excerpt(self, query: str) -> str:
        """Its words from just before the first that was asked for and isn't in its name."""
        wanted = [word for word in fold(query).split() if word not in self.folded[0]]
        text = " ".join(self.text.split())
        found = fold(text).find(wanted[0]) if wanted else 0
        start = text.rfind(" ", 0, found - _BEFORE) + 1 if found > _BEFORE else 0
        return ("…" if start else "") + text[start : start + _LENGTH]


def findables(state: State, first: int, box: str = "place") -> list[Findable]:
    """Those of the scene `first` come before other scenes'. It loads every scene. `box` is what the game
    calls one."""
    scenes = in_order(state)
    found = [Findable(scene, scene.name, "scene", "", scene.id, "") for scene in scenes]
    found += _within(state, CAMPAIGN_WIDE, CAMPAIGN_WIDE, "", box)
    for scene in sorted(scenes, key=lambda scene: scene.id != first):
        for part in with_maps(state, scene.id):
            found += _within(state, part.id, scene.id, scene.name, box)
    return found


def search(things: Sequence[Findable], query: str) -> list[Findable]:
    """Those that hold every word typed: first by their whole name, then by its start, then by its words."""
    query = fold(query)
    words = query.split()

    def rank(thing: Findable) -> tuple[bool, ...]:
        name = thing.folded[0]
        return name != query, not name.startswith(query), not all(word in name for word in words)

    return sorted((thing for thing in things if all(word in thing.folded[1] for word in words)), key=rank)


def _within(state: State, home: int, scene: int, where: str, box: str) -> Iterator[Findable]:
    for record in state.everything_in(home):
        # A figure's token is found by way of its figure.
        if isinstance(record, Campaign | Scene) or (isinstance(record, Token) and record.owner):
            continue
        words = list(dict.fromkeys(words_in(record)))
        kind = box if isinstance(record, Zone) and record.box else record.noun
        if words:
            name = record.name if isinstance(record, Named) else " ".join(words[0][:_LENGTH].split())
            yield Findable(record, name, kind, " · ".join(w for w in words if w != name), scene, where)
