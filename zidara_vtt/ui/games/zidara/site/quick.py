"""Adding a site, a place, a trap or a thing in one typed line."""

from collections.abc import Callable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import AddBox
from zidara_vtt.model.actions.zones import typed_ground
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.dice import dice_name, die_name
from zidara_vtt.rules.zidara.records.site import ThingKind
from zidara_vtt.rules.zidara.shorthand import parse_telegraph
from zidara_vtt.rules.zidara.sites.actions import AddSite, GenerateSite
from zidara_vtt.rules.zidara.sites.contents import AddThing, AddTrap
from zidara_vtt.rules.zidara.sites.stocking import TRAP_DIE
from zidara_vtt.ui.desk.form import labelled
from zidara_vtt.ui.desk.line import QuickLine, Reading
from zidara_vtt.ui.games.zidara.editors.looks import THING_KINDS, ground_chips
from zidara_vtt.ui.games.zidara.editors.quick import parse_line
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.layout import Part
from zidara_vtt.ui.widgets.cards.parts import Text

_CHALLENGES = {challenge: str(challenge) for challenge in range(1, 7)}
_PLACES = {count: str(count) for count in (3, 4, 5, 6, 7, 9, 12)}
_USUAL_CHALLENGE, _USUAL_PLACES = 4, 5


def _title(name: str, *, hidden: bool = False) -> Part:
    return Text(name, theme.SECRET if hidden else theme.TEXT, 14, bold=True, lines=2)


def _look_at_newest(session: Session) -> bool:
    return session.look_at(session.gm.scenes[-1].id)


def make_site(session: Session, action: Action) -> bool:
    """The GM is taken to it. The shared screen stays as it is."""
    if made := session.submit(action):
        _look_at_newest(session)
    return made


def quick_site(
    session: Session, parent: QWidget, screen_point: QPoint, then: Callable[[], object], *, generated: bool
) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        typed = None if ":" in text else parse_line(text)[0]
        name, usual = (typed.name, typed.dice[0] // 2) if typed and typed.dice else (text, _USUAL_CHALLENGE)
        challenge, die = line.choose("challenge", _CHALLENGES, usual)
        challenges = labelled("Challenge", die)
        if not generated:
            return Reading(AddSite(name=name, challenge=challenge) if name else None, [challenges])
        count, counts = line.choose("places", _PLACES, _USUAL_PLACES)
        return Reading(
            GenerateSite(name=name or None, places=count, challenge=challenge),
            [labelled("Places", counts), challenges],
        )

    title, hint = "New site", "It becomes a scene of its own."
    if generated:
        title, hint = "Generate a site", f"Leave the name out, and one is made up. {hint}"
    line = QuickLine(session, parent, title, "Its name", hint, read)
    line.then = lambda: (_look_at_newest(session), then())
    return line.ask(screen_point)


def quick_place(joined: int | None, session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    def read(_: QuickLine, text: str) -> Reading:
        name, tags, _hidden = typed_ground(text)
        action = AddBox(name=name, tags=tags, from_box=joined)
        return Reading(action, [_title(name), ground_chips(tags)]) if name else Reading(None)

    hint = "Its name; then a colon and its ground tags. A ? in front of a tag hides it."
    return QuickLine(session, parent, "New place", "The cistern: Knee Deep, Echoes", hint, read).ask(
        screen_point
    )


def quick_trap(place: int, session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    def read(_: QuickLine, text: str) -> Reading:
        name, colon, rest = (part.strip() for part in text.partition(":"))
        does = parse_telegraph(rest if colon else name)
        if not (name := name if colon else does.intent):
            return Reading(None)
        dice, intent, against = does.dice or (TRAP_DIE,), does.intent or name, does.against or "armour"
        action = AddTrap(
            place=place, name=name, intent=intent, dice=tuple(map(die_name, dice)), against=against
        )
        words = Text(f"{intent}, {dice_name(dice)} against {against.title()}", size=12, lines=2)
        return Reading(action, [_title(name, hidden=True), words])

    hint = "Its name; then a colon, what it does and its die. It is hidden until it is found or sprung."
    return QuickLine(session, parent, "New trap", "Loose flagstone: A long drop d8", hint, read).ask(
        screen_point
    )


def quick_thing(place: int, session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        name, _colon, rest = (part.strip() for part in text.lstrip("? ").partition(":"))
        usual: ThingKind = "clue"
        (kind, kinds), hidden = line.choose("kind", THING_KINDS, usual), text.startswith("?")
        if not name:
            return Reading(None, [kinds])
        item = name if kind == "prize" else ""
        action = AddThing(place=place, name=name, kind=kind, text=rest, item=item, hidden=hidden)
        return Reading(action, [_title(name, hidden=hidden), kinds])

    hint = "Its name; then a colon and a note for yourself. A ? in front hides it until it is Studied."
    return QuickLine(session, parent, "New thing", "Wet footprints: They lead in", hint, read).ask(
        screen_point
    )
