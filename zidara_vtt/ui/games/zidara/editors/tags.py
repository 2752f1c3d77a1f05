"""Editing a tag or a standing roll, wherever it is shown."""

from functools import partial

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.zidara.actions.stakes import EditStake
from zidara_vtt.rules.zidara.actions.threats import EditTag, EditThreat, RevealTag
from zidara_vtt.rules.zidara.records.threats import Stake, Tag, Threat
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.games.zidara.editors.common import table_of
from zidara_vtt.ui.games.zidara.editors.looks import TAG_KINDS
from zidara_vtt.ui.games.zidara.editors.quick import quick_value
from zidara_vtt.ui.widgets.cards.acts import Type, type_name, type_number

_MOST = 9_999


def type_stands(target: Threat | Stake) -> Type:
    def make(roll: int) -> Action:
        if isinstance(target, Threat):
            return EditThreat(threat=target.id, stands=roll)
        return EditStake(stake=target.id, stands=roll)

    return type_number("The roll that stands (0 for none)", target.stands, 0, _MOST, make)


def type_tag_name(target: Threat | Stake, tag: Tag) -> Type:
    return type_name(tag.name, lambda name: EditTag(target=target.id, tag=tag.name, name=name))


def type_tough(target: Threat | Stake, tag: Tag) -> Type:
    edit = partial(EditTag, target=target.id, tag=tag.name)
    return type_number("What is left of Tough", tag.tough, 0, _MOST, lambda left: edit(tough=left))


def fill_tag_menu(target: Threat | Stake, tag: Tag, menu: Entries) -> None:
    edit = partial(EditTag, target=target.id, tag=tag.name)
    if tag.secret:
        words = "Reveal it" if tag.hidden else "Reveal it as a weak point"
        menu.do(words, RevealTag(target=target.id, tag=tag.name))
    menu.do("Stripped", edit(stripped=not tag.stripped), on=tag.stripped)
    menu.rule()
    menu.do("Hidden", edit(hidden=not tag.hidden), on=tag.hidden)
    menu.do("A weak point", edit(weak=not tag.weak, weak_known=False), on=tag.weak)
    if tag.weak:
        menu.do("Known as a weak point", edit(weak_known=not tag.weak_known), on=tag.weak_known)
    menu.ask("Tough…", partial(quick_value, "Tough", type_tough(target, tag)))
    if tag.tough:
        menu.do("Goes first", edit(first=not tag.first), on=tag.first)
    if isinstance(target, Threat) and not tag.tough:
        menu.rule()
        for kind, words in TAG_KINDS.items():
            menu.do(words, edit(kind=kind), on=kind == tag.kind)
    if isinstance(target, Stake) and (site := table_of(menu.session).site):
        places = menu.under("It lies in")
        for key, name in {0: "No one place", **{place.id: place.box.name for place in site.places}}.items():
            places.do(name, edit(place=key or ""), on=key == tag.place)
    menu.rule()
    menu.do("Remove", edit(remove=True))
