"""What there is to find in a place, besides its ground tags."""

from collections.abc import Callable
from functools import partial

from zidara_vtt.model.boxes import links_from
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.records import Record
from zidara_vtt.model.scene import Zone
from zidara_vtt.rules.zidara.play import wins
from zidara_vtt.rules.zidara.sites.site import set_site, site_of, tags_in, things_in, threats_in, traps_in

Secret = tuple[str, Callable[[], None]]


def unhide(draft: Draft, record: Record, news: str) -> None:
    draft.update(record, hidden=False)
    draft.tell(news, "good")


def secrets_in(draft: Draft, place: Zone) -> list[Secret]:
    def found(record: Record, name: str, news: str) -> Secret:
        return name, partial(unhide, draft, record, news)

    traps = [trap for trap in traps_in(draft, place) if trap.hidden and trap.state == "open"]
    secrets = [found(trap, trap.name, f"The crew finds a trap: {trap.name}.") for trap in traps]
    lurking = [threat for threat in threats_in(draft, place) if threat.hidden and not threat.fallen]
    secrets += [found(threat, threat.name, f"The crew notices {threat.name}.") for threat in lurking]
    things = [thing for thing in things_in(draft, place) if thing.hidden]
    secrets += [found(thing, thing.name, f"The crew finds {thing.name}.") for thing in things]
    for link, other in links_from(draft, place.scene, place.id):
        if link.hidden:
            name = f"A way to {draft.get(Zone, other).name}"
            secrets.append(found(link, name, f"The crew finds a hidden way from {place.name}."))
    return secrets + [
        (tag.name, partial(wins.reveal, draft, stake, tag))
        for stake, tag in tags_in(draft, place)
        if tag.secret
    ]


def the_secret(draft: Draft) -> list[Secret]:
    site = site_of(draft, draft.scene)
    return [(site.secret, partial(tell_secret, draft))] if site.secret and not site.secret_known else []


def tell_secret(draft: Draft) -> None:
    draft.tell(
        f"The crew learns the secret of this place: {set_site(draft, secret_known=True).secret}", "good"
    )
