"""Finding things out."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from zidara_vtt.model.actions.zones import GROUND
from zidara_vtt.model.boxes import box_of, zones_in
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import GroundTag, Zone
from zidara_vtt.rules.zidara.play import wins
from zidara_vtt.rules.zidara.play.table import is_fogged
from zidara_vtt.rules.zidara.records.threats import Stake, Threat
from zidara_vtt.rules.zidara.sites import finding
from zidara_vtt.rules.zidara.sites.site import crew_places

STRAIGHT_ANSWER = "answer"


def _secrets(draft: Draft, among: list[Named]) -> list[tuple[str, Named, Callable[[], None]]]:
    found: list[tuple[str, Named, Callable[[], None]]] = []
    for holder in map(draft.fresh, among):
        if isinstance(holder, Zone):
            found += [
                (t.name, holder, partial(reveal_ground, draft, holder, t)) for t in holder.tags if t.hidden
            ]
            found += [(name, holder, reveal) for name, reveal in finding.secrets_in(draft, holder)]
        elif isinstance(holder, Threat | Stake):
            found += [
                (t.name, holder, partial(wins.reveal, draft, holder, t)) for t in holder.tags if t.secret
            ]
    if ground := next((holder for holder in among if isinstance(holder, Zone)), None):
        found += [(name, ground, reveal) for name, reveal in finding.the_secret(draft)]
    return found


def reveal_ground(draft: Draft, zone: Zone, tag: GroundTag) -> None:
    tags = tuple(replace(old, hidden=False) if old == tag else old for old in draft.fresh(zone).tags)
    draft.update(zone, tags=tags)
    draft.tell(f"The crew learns of {tag.name}.", "good")


def put_ground_tag(draft: Draft, zone: Zone, name: str) -> None:
    """A tag that everyone can see, in place of any hidden one of that name."""
    others = (tag for tag in draft.fresh(zone).tags if not same(tag.name, name))
    draft.update(zone, tags=(*others, GroundTag(name=name)))


def ground(draft: Draft, who: Named | None = None) -> list[Named]:
    """In a site, only the place where they are; or where any of the crew is."""
    here = [box_of(draft, draft.scene, who.id)] if who else crew_places(draft, draft.scene)
    zones = sorted(zones_in(draft, draft.scene), key=lambda zone: not zone.box)
    known = (zone for zone in zones if not (zone.hidden or is_fogged(draft, zone)))
    return [zone for zone in known if zone in here or not zone.box]


def open_ground(draft: Draft) -> Zone:
    """The ground of the whole scene as the crew knows it, which is made when first needed."""
    zones = draft.all(Zone, draft.scene)
    known = next((zone for zone in zones if not (zone.outline or zone.hidden)), None)
    return known or draft.add(Zone, scene=draft.scene, name=GROUND)


def anywhere(draft: Draft) -> list[Named]:
    stakes = [stake for stake in draft.all(Stake, draft.scene) if not stake.hidden]
    threats = [threat for threat in draft.all(Threat, draft.scene) if not (threat.hidden or threat.fallen)]
    return [*stakes, *threats, *ground(draft)]


def learn(draft: Draft, learner: str, among: list[Named], wanted: str = "") -> Steps[None]:
    """A hidden tag or a straight answer."""
    secrets = _secrets(draft, among)
    reveals: dict[str, tuple[str, Callable[[], None]]] = {}
    for name, holder, reveal in secrets:
        # Kin share their secrets, so one entry serves them all.
        kin = isinstance(holder, Threat) and holder.kin
        if name not in reveals or not kin:
            label = name if len(among) == 1 else f"{name} ({holder.name})"
            reveals[label if name in reveals else name] = label, reveal
    value = next((value for value in reveals if same(value, wanted)), "")
    if not value:
        options = [
            *((value, label) for value, (label, _) in reveals.items()),
            (STRAIGHT_ANSWER, "A straight answer"),
        ]
        value = yield from draft.choose("learn", f"What does {learner} learn?", options)
    if value in reveals:
        reveals[value][1]()
    else:
        draft.tell(f"{learner} gets a straight answer.", "good")
