"""The sheets of characters and foes."""

import dataclasses
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.records import Named
from zidara_vtt.render import theme
from zidara_vtt.rules.limitless import shorthand
from zidara_vtt.rules.limitless.dice import USAGE, rank
from zidara_vtt.rules.limitless.play.blows import damage_dice
from zidara_vtt.rules.limitless.projection import limbs
from zidara_vtt.rules.limitless.records import STATS, Character, Fighter, Foe, Stat, Weapon
from zidara_vtt.rules.limitless.views import Limb
from zidara_vtt.rules.limitless.wording import STATUSES
from zidara_vtt.ui.desk.form import Form, Panel, labelled, note, panel, removal, swapped
from zidara_vtt.ui.desk.sheets import SheetDock
from zidara_vtt.ui.games.limitless.common import edit, remove, table_of
from zidara_vtt.ui.games.limitless.menus import fill_limb, set_limb
from zidara_vtt.ui.games.limitless.shared.body import figure
from zidara_vtt.ui.games.limitless.table_rules import rules_page
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Offer, type_name
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Leaf, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Text
from zidara_vtt.ui.widgets.cards.tracks import captioned, pips

_SCORES, _RATINGS, _SMALL = range(3, 19), range(13), range(100)
_FACES = {"head": "18–19", "body": "10–17", "arms": "6–9", "legs": "1–5"}
_MOST_PIPS = 6


class Sheets(SheetDock):
    def __init__(self, session: Session) -> None:
        super().__init__(session, rules_page(session))

    def subjects(self) -> Mapping[int, Named]:
        table = table_of(self._session)
        return {who.id: who for who in (*table.characters, *table.foes)}

    def panels(self, form: Form, record: Named) -> list[Panel]:
        assert isinstance(record, Fighter)
        panels = [_top(form, record), _stats(form, record), _body(form, record), _weapons(form, record)]
        if form.paper:
            return panels
        notes = form.prose("notes", record.notes, "Only you see these", lambda text: edit(record, notes=text))
        return [*panels, panel("notes", "Notes", [notes]), removal(form, record.noun, remove(record))]


def _top(form: Form, who: Fighter) -> Panel:
    portrait = form.portrait(
        who, theme.FOE if isinstance(who, Foe) else theme.CREW, lambda p: edit(who, portrait=p)
    )
    states = [
        form.control(
            form.chooser("status", STATUSES, who.status, lambda new: edit(who, status=new), "Where")
        ),
        form.switch("staggered", "Staggered", who.staggered, edit(who, staggered=not who.staggered)),
    ]
    if isinstance(who, Foe):
        states.append(form.switch("hidden", "Hidden", who.hidden, edit(who, hidden=not who.hidden)))
    name = form.name(who.name, lambda name: edit(who, name=name))
    return panel("top", "", [Row([portrait, Column([name, Flow(states)], grow=True)], gap=10)])


def _stats(form: Form, who: Fighter) -> Panel:
    def change(stat: Stat, score: int | None) -> Action:
        if stat.name in STATS:
            return edit(who, **{stat.name.lower(): score})
        new = None if score is None else replace(stat, score=score)
        return edit(who, other_stats=swapped(who.other_stats, who.other_stats.index(stat), new))

    def shown(stat: Stat) -> Part:
        number = form.number(f"stat:{stat.name}", stat.name, stat.score, _SCORES, partial(change, stat))
        remover = (
            None if stat.name in STATS else form.remover(f"drop:{stat.name}", stat.name, change(stat, None))
        )
        below = Text(f"Rank {rank(stat.score)}", theme.MUTED, 11)
        return Column([Text(stat.name, size=12), Row([number, remover], gap=0), below], gap=2, centred=True)

    add = type_name("", lambda name: edit(who, other_stats=(*who.other_stats, Stat(name=name))), "Its name")
    return panel(
        "stats",
        "Stats",
        [Flow(list(map(shown, who.stats)), gap=16)],
        beside=form.adder("add_stat", "Stat", add),
    )


def _body(form: Form, who: Fighter) -> Panel:
    def offer(limb: Limb) -> Offer:
        return form.offer(partial(fill_limb, who, limb.part))

    def row(limb: Limb) -> Part:
        part, wound = limb.part, partial(set_limb, who, "wounds", limb.part)
        armour = form.number(
            f"armour:{part}", "Armour", limb.armour, _RATINGS, partial(set_limb, who, "armour", part)
        )
        if limb.wounds < _MOST_PIPS:
            wounds = pips(
                "Wounds", limb.wounds, max(limb.wounds + 1, 3), theme.FOE, wound, shape="box", size=15
            )
        else:
            wounds = form.number("wounds", "Wounds", limb.wounds, _SMALL, wound)
        name = Column([Text(part.title(), size=13), Text(_FACES[part], theme.FAINT, 10)], gap=-2)
        return Row([Wide(name, 40), Wide(armour, 40), _keyed(wounds, part)], gap=4)

    heads = Row([Wide(note(""), 40), Wide(note("Armour"), 44), note("Wounds")], gap=2)
    table = Column([heads, *map(row, limbs(who))], gap=3, grow=True)
    shield = form.number(
        "shield", "The shield's Defense", who.shield, _RATINGS, lambda n: edit(who, shield=n)
    )
    lines = [Row([figure(limbs(who), 150, offer), table], gap=16), labelled("Shield", shield)]
    if isinstance(who, Character):
        load = form.number(
            "load", "Burden that is not from Wounds", who.load, _SMALL, lambda n: edit(who, load=n)
        )
        lines.append(
            labelled("Burden", Row([load, note(f"+ {who.burden - who.load} from Wounds = {who.burden}")]))
        )
    elif isinstance(who, Foe):
        falls = form.number("falls_at", "Wounds", who.falls_at, _SMALL, lambda n: edit(who, falls_at=n))
        lines.append(
            labelled("Down at", Row([falls, note("Wounds" if who.falls_at else "means that you say when")]))
        )
    return panel("body", "Armour and Wounds", lines)


def _keyed(part: Part, prefix: str) -> Part:
    """Every body part has pips of the same name, and a key is unique in its card."""
    if isinstance(part, Row):
        return Row([_keyed(each, prefix) for each in part.members], gap=part.gap)
    assert isinstance(part, Leaf)
    return dataclasses.replace(part, key=f"{prefix}:{part.key}")


def _weapons(form: Form, who: Fighter) -> Panel:
    add = form.entry("Like “sword 3” or “bow 2 d8”", lambda text: _with_weapon(who, text))
    rows = [_weapon(form, who, place, weapon) for place, weapon in enumerate(who.weapons)]
    adder = form.adder("add_weapon", "Weapon", add)
    return panel("weapons", "Weapons", rows or [note("Bare hands: Attack Power 1.")], beside=adder, gap=9)


def _with_weapon(who: Fighter, text: str) -> Action | None:
    return edit(who, weapons=(*who.weapons, shorthand.weapon(text))) if text else None


def _weapon(form: Form, who: Fighter, place: int, weapon: Weapon) -> Part:
    def change(**fields: Any) -> Action:
        return edit(who, weapons=swapped(who.weapons, place, replace(weapon, **fields)))

    key, rename = f"weapon:{place}", type_name(weapon.name, lambda name: change(name=name))
    head = [
        Text(weapon.name, size=14, bold=True, grow=True, key=key, tip="Rename", click=rename),
        Text(
            f"best of {damage_dice(who, weapon)}d10", theme.GOLD, 12, tip="The lower of Attack Power and Rank"
        ),
        form.remover(f"{key}:remove", weapon.name, edit(who, weapons=swapped(who.weapons, place, None))),
    ]
    usual = "Dexterity" if weapon.ranged else "Agility"
    stats = {stat.name: stat.name for stat in who.stats}
    stat = who.stat(weapon.stat or usual)
    usages: dict[str | None, str] = {None: "None", **{usage: usage for usage in USAGE}}
    power = form.number(f"{key}:power", "Attack Power", weapon.power, _RATINGS[1:], lambda n: change(power=n))
    defense = form.number(f"{key}:defense", "Defense", weapon.defense, _RATINGS, lambda n: change(defense=n))
    kinds = {False: "Melee", True: "Ranged"}
    kind = form.chooser(
        f"{key}:ranged", kinds, weapon.ranged, lambda ranged: change(ranged=ranged), "Its kind"
    )
    limit = form.chooser(
        f"{key}:stat",
        stats,
        stat.name if stat else usual,
        lambda name: change(stat=None if name == usual else name),
        "The Stat whose Rank limits its dice",
    )
    usage = form.chooser(f"{key}:usage", usages, weapon.usage, lambda die: change(usage=die), "Its Usage die")
    parts = {"Power": power, "Defense": defense, "Kind": kind, "Rank": limit}
    parts |= {"Usage": usage} if weapon.ranged or weapon.usage else {}
    return Column([Row(head), Flow([captioned(part, words) for words, part in parts.items()], gap=6)], gap=3)
