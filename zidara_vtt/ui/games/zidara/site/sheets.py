"""The sheets of a place, a trap and a thing."""

from functools import partial

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.zones import AddGroundTag, EditZone, RemoveZone
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.stakes import EditStake, RemoveStake
from zidara_vtt.rules.zidara.dice import SIZES, die_name
from zidara_vtt.rules.zidara.gm_views import PlaceView, SiteView
from zidara_vtt.rules.zidara.play.telegraphing import effect_words
from zidara_vtt.rules.zidara.records.site import Thing
from zidara_vtt.rules.zidara.records.threats import Against, Effect, Stake, Trap
from zidara_vtt.rules.zidara.sites.actions import EditSite
from zidara_vtt.rules.zidara.sites.contents import EditThing, EditTrap
from zidara_vtt.ui.desk.form import (
    HIDDEN,
    Form,
    Panel,
    labelled,
    menu_chip,
    note,
    panel,
    removal,
)
from zidara_vtt.ui.games.zidara.docks.cards import Cards
from zidara_vtt.ui.games.zidara.docks.threats import ground_tag
from zidara_vtt.ui.games.zidara.editors.common import challenge_part, dice_row
from zidara_vtt.ui.games.zidara.editors.effects import fill_effects
from zidara_vtt.ui.games.zidara.editors.looks import THING_KINDS, TRAP_STATES
from zidara_vtt.ui.games.zidara.shared.pieces import AGAINST_COLOUR
from zidara_vtt.ui.games.zidara.site import menus
from zidara_vtt.ui.games.zidara.site.cards import contents, ways
from zidara_vtt.ui.widgets.cards.acts import PickDie
from zidara_vtt.ui.widgets.cards.layout import Flow, Row
from zidara_vtt.ui.widgets.cards.tracks import captioned

_AGAINST: dict[Against, str] = {"armour": "Armour", "confidence": "Confidence"}


def _place(site: SiteView, key: int) -> PlaceView:
    return next(place for place in site.places if place.id == key)


def place_sheet(form: Form, cards: Cards, site: SiteView, key: int) -> list[Panel]:
    view = _place(site, key)
    box, edit = view.box, partial(EditZone, zone=key)

    def add_tag(text: str) -> Action:
        return AddGroundTag(zone=key, name=text.lstrip("? "), hidden=text.startswith("?"))

    flags = [
        form.switch("hidden", HIDDEN, box.hidden, edit(hidden=not box.hidden)),
        form.switch("entrance", "The way in", view.is_entrance, EditSite(entrance=key)),
    ]
    maps = menu_chip("attach", "Attached" if box.map else "None", form.offer(partial(menus.fill_map, view)))
    head = [
        form.name(box.name, lambda name: edit(name=name)),
        form.prose("sentence", box.sentence, "One sentence about it", lambda text: edit(sentence=text)),
        Flow(flags),
        labelled("Its map", maps),
    ]
    adder = form.adder("add_tag", "Tag", form.entry("A tag, then Enter. A ? hides it", add_tag))
    return [
        panel("head", "", head),
        panel("tags", "Ground tags", [Flow([*(ground_tag(cards, key, tag) for tag in box.tags), adder])]),
        panel("contents", "In it", [contents(cards, view)]),
        panel("ways", "Ways on", [ways(cards, site, view)]),
        removal(form, "place", RemoveZone(zone=key)),
    ]


def trap_sheet(form: Form, site: SiteView, stake: Stake, trap: Trap) -> list[Panel]:
    edit, edit_stake = partial(EditTrap, trap=stake.id), partial(EditStake, stake=stake.id)

    def set_effect(effect: Effect | None) -> Action:
        return edit(effect=effect, no_effect=effect is None)

    die = challenge_part(stake.challenge, theme.GOOD, lambda challenge: edit_stake(challenge=challenge), 40)
    places = {place.id: place.box.name for place in site.places}
    spring = form.offer(partial(menus.fill_springing, _place(site, trap.place), stake))
    head = [
        Row([form.name(stake.name, lambda name: edit_stake(name=name)), captioned(die, "to disarm")]),
        labelled(
            "It lies in", form.chooser("place", places, trap.place, lambda key: edit(place=key), "Its place")
        ),
        labelled(
            "It is", form.one_of("state", TRAP_STATES, stake.state, lambda state: edit_stake(state=state))
        ),
        Flow(
            [
                form.switch("hidden", HIDDEN, stake.hidden, edit_stake(hidden=not stake.hidden)),
                menu_chip("spring", "Someone sets it off", spring) if stake.state == "open" else None,
            ]
        ),
    ]
    effects = form.offer(lambda menu: fill_effects(trap.effect, set_effect, menu, ("condition",)))
    sizes = PickDie(
        (0, *SIZES), trap.runs, lambda sides: edit(runs=die_name(sides) if sides else "none"), theme.GOLD
    )
    dice = dice_row("trap_die", trap.dice, AGAINST_COLOUR[trap.against], lambda names: edit(dice=names), 30)
    telegraphs = [
        labelled("Its die", dice),
        labelled("Against", form.one_of("against", _AGAINST, trap.against, lambda it: edit(against=it))),
        labelled(
            "Effect", menu_chip("effect", effect_words(trap.effect) or "Decided when it lands", effects)
        ),
    ]
    told = form.prose(
        "sentence", stake.sentence, "What the players are told", lambda text: edit_stake(sentence=text)
    )
    sprung = [
        form.prose("intent", trap.intent, "What it does", lambda text: edit(intent=text) if text else None),
        labelled(
            "Clock",
            menu_chip(
                "runs", f"An event, from d{trap.runs}" if trap.runs else "None: it strikes at once", sizes
            ),
        ),
        *([labelled("At its end", told)] if trap.runs else telegraphs),
    ]
    return [
        panel("head", "", head),
        panel("sprung", "When it is sprung", sprung),
        removal(form, "trap", RemoveStake(stake=stake.id)),
    ]


def thing_sheet(form: Form, site: SiteView, thing: Thing) -> list[Panel]:
    edit, place = partial(EditThing, thing=thing.id), _place(site, thing.place)
    places = {view.id: view.box.name for view in site.places}
    head = [
        form.name(thing.name, lambda name: edit(name=name)),
        labelled(
            "It lies in", form.chooser("place", places, thing.place, lambda key: edit(place=key), "Its place")
        ),
        labelled("Kind", form.one_of("kind", THING_KINDS, thing.kind, lambda kind: edit(kind=kind))),
        labelled("Note", form.prose("text", thing.text, "For you alone", lambda text: edit(text=text))),
        form.switch("hidden", HIDDEN, thing.hidden, edit(hidden=not thing.hidden), "Study finds it"),
    ]
    controls = [
        form.switch("loud", "Loud to move", thing.loud, edit(loud=not thing.loud), "The alarm steps down"),
        menu_chip("take", "Someone takes it", form.offer(partial(menus.fill_taking, place, thing))),
    ]
    item = form.prose("item", thing.item, "An item", lambda text: edit(item=text))
    taking = [item, Flow(controls) if thing.item else note("Whoever takes it gets it on their sheet.")]
    return [
        panel("head", "", head),
        panel("item", "To take", taking),
        removal(form, "thing", edit(remove=True)),
    ]
