"""What's in this place? The d8's eight entries, and whole sites made from our word lists."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import TypeVar

import msgspec
from msgspec import Struct

from zidara_vtt.locate import resource
from zidara_vtt.model.actions.boxes import add_box, put_in, tidy
from zidara_vtt.model.boxes import boxes, links_from
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import unused
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import GroundTag, Link, Zone
from zidara_vtt.rules.zidara.play.table import current
from zidara_vtt.rules.zidara.records.site import Thing, ThingKind
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Tag, Threat, Trap
from zidara_vtt.rules.zidara.sites.site import is_empty, set_site, site_of

T = TypeVar("T")
TRAP_DIE = 8
ENTRIES = (
    "a sleeper, helpless until it wakes",
    "an unfound trap",
    "an earlier visitor, gear and all",
    "a way on with a price",
    "a clue that points to the secret",
    "a prize that is awkward to carry off",
    "a fork with one false branch",
    "nothing, and signs of a regular passer-by",
)


class Place(Struct, frozen=True):
    name: str
    sentence: str
    tags: tuple[str, str]


class Theme(Struct, frozen=True):
    """Each pair is a name and what goes with it: an alarm's sentence, a secret's clue, or what is waiting."""

    names: tuple[str, ...]
    entrances: tuple[Place, ...]
    places: tuple[Place, ...]
    stakes: tuple[str, ...]
    obstacles: tuple[str, ...]
    alarms: tuple[tuple[str, str], ...]
    secrets: tuple[tuple[str, str], ...]
    ways_out: tuple[tuple[str, str], ...]


class Words(Struct, frozen=True):
    themes: tuple[Theme, ...]
    sleepers: tuple[tuple[str, tuple[str, ...]], ...]
    traps: tuple[tuple[str, str], ...]
    remains: tuple[tuple[str, str], ...]
    costs: tuple[str, ...]
    clues: tuple[str, ...]
    prizes: tuple[str, ...]
    dead_ends: tuple[Place, ...]
    signs: tuple[str, ...]


@cache
def words() -> Words:
    return msgspec.json.decode(resource("rules", "zidara", "sites.json").read_bytes(), type=Words)


class Stocker:
    def __init__(self, draft: Draft, random: Random) -> None:
        self._draft, self._random = draft, random

    def _taken(self) -> list[str]:
        return [
            record.name
            for record in self._draft.everything_in(self._draft.scene)
            if isinstance(record, Named)
        ]

    def _fresh(self, options: Sequence[T], name: Callable[[T], str] = str) -> T:
        """One that the site doesn't have yet, while there are any."""
        taken = self._taken()
        return self._random.choice([option for option in options if name(option) not in taken] or options)

    def _box(self, place: Place) -> Zone:
        tags = tuple(GroundTag(name=tag) for tag in place.tags)
        return add_box(self._draft, place.name, sentence=place.sentence, tags=tags)

    def _thing(self, place: Zone, kind: ThingKind, name: str, **fields: object) -> str:
        self._draft.add(Thing, name=unused(name, self._taken()), place=place.id, kind=kind, **fields)
        return name

    def stock(self, place: Zone, face: int) -> None:
        makers = (self._sleeper, self._trap, self._remains, self._costly_way, self._clue, self._prize)
        made = (*makers, self._fork, self._sign)[face - 1](place)
        self._draft.note(f"{place.name}: d8 rolls {face}, {ENTRIES[face - 1]}. {made}.")

    def _sleeper(self, place: Zone) -> str:
        name, tags = self._fresh(words().sleepers, lambda sleeper: sleeper[0])
        threat = self._draft.add(
            Threat,
            name=unused(name, self._taken()),
            challenge=max(current(self._draft).challenge - self._random.randint(0, 1), 1),
            rank="named",
            tags=tuple(Tag(name=tag, kind="going" if n < 2 else "drive") for n, tag in enumerate(tags)),
            asleep=True,
        )
        put_in(self._draft, threat, place)
        return threat.name

    def _trap(self, place: Zone) -> str:
        name, intent = self._fresh(words().traps, lambda trap: trap[0])
        trap, challenge = (
            Trap(place=place.id, intent=intent, dice=(TRAP_DIE,)),
            current(self._draft).challenge,
        )
        return self._draft.add(
            Stake, name=unused(name, self._taken()), challenge=challenge, trap=trap, hidden=True
        ).name

    def _remains(self, place: Zone) -> str:
        name, item = self._fresh(words().remains, lambda remains: remains[0])
        return self._thing(place, "remains", name, item=item)

    def _onward(self, place: Zone) -> list[tuple[Link, int]]:
        return [
            (link, other)
            for link, other in links_from(self._draft, place.scene, place.id)
            if other > place.id
        ]

    def _new_way(self, place: Zone, to: Place) -> Link:
        return self._draft.add(Link, a=place.id, b=self._box(to).id)

    def _any_place(self) -> Place:
        return self._fresh(
            [place for theme in words().themes for place in theme.places], lambda place: place.name
        )

    def _costly_way(self, place: Zone) -> str:
        ways = self._onward(place) or links_from(self._draft, place.scene, place.id)
        link = self._random.choice(ways)[0] if ways else self._new_way(place, self._any_place())
        cost = self._fresh(words().costs)
        self._draft.update(link, cost=cost)
        return self._thing(place, "choice", cost)

    def _clue(self, place: Zone) -> str:
        secret = site_of(self._draft, self._draft.scene).secret
        fitting = [clue for theme in words().themes for known, clue in theme.secrets if known == secret]
        name = self._fresh([clue for clue in fitting if clue not in self._taken()] or words().clues)
        return self._thing(
            place, "clue", name, text=secret and f"It points to the secret: {secret}", hidden=True
        )

    def _prize(self, place: Zone) -> str:
        name = self._fresh(words().prizes)
        return self._thing(place, "prize", name, item=name, loud=True)

    def _fork(self, place: Zone) -> str:
        if not links_from(self._draft, place.scene, place.id):
            self._new_way(place, self._any_place())
        wrong = self._draft.get(
            Zone, self._new_way(place, self._fresh(words().dead_ends, lambda end: end.name)).b
        )
        self._thing(wrong, "sign", "The wrong way", text="Finding that out wastes time.")
        return self._thing(place, "choice", "Two ways on", text=f"The one to {wrong.name} is wrong.")

    def _sign(self, place: Zone) -> str:
        return self._thing(
            place, "sign", self._fresh(words().signs), text="Something comes through here often."
        )

    def generate(self, theme: Theme, count: int) -> None:
        """Places with a loop and a hidden way, a stake at the far end, an alarm, a secret and contents."""
        draft, random = self._draft, self._random
        places = [self._box(random.choice(theme.entrances))]
        for _ in range(count - 1):
            places.append(self._box(self._fresh(theme.places, lambda place: place.name)))
            draft.add(Link, a=random.choice(places[-3:-1]).id, b=places[-1].id)
        joined = {(link.a, link.b) for link in draft.all(Link, draft.scene)}
        spare = [
            (a.id, b.id)
            for n, a in enumerate(places)
            for b in places[n + 2 : n + 4]
            if (a.id, b.id) not in joined
        ]
        for hidden, (a, b) in zip(
            (True, False), random.sample(spare, min(len(spare), count // 3, 2)), strict=False
        ):
            draft.add(Link, a=a, b=b, hidden=hidden)
        obstacles = zip(
            random.sample(theme.obstacles, 2),
            (random.choice(places[1:-1] or places), places[-1]),
            strict=True,
        )
        tags = tuple(Tag(name=name, place=place.id, hidden=True) for name, place in obstacles)
        draft.add(Stake, name=random.choice(theme.stakes), challenge=current(draft).challenge, tags=tags)
        (alarm, sentence), die = random.choice(theme.alarms), random.choice((6, 8, 8, 10))
        draft.add(Clock, name=alarm, kind="alarm", die=die, start=die, sentence=sentence)
        way_out, waiting = random.choice(theme.ways_out)
        set_site(
            draft,
            secret=random.choice(theme.secrets)[0],
            way_out=way_out,
            waiting=waiting,
            entrance=places[0].id,
        )
        # Some entries add a place, which needs contents in its turn.
        while empty := [place for place in boxes(draft, draft.scene) if is_empty(draft, place)]:
            self.stock(empty[0], random.randint(1, len(ENTRIES)))
        tidy(draft, places[0].id)
