"""Choosing the ready-made effect of a stock telegraph or a trap."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import counted
from zidara_vtt.rules.zidara.dice import FULL_DIE
from zidara_vtt.rules.zidara.records.threats import Effect, EffectKind
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.games.zidara.editors.common import table_of
from zidara_vtt.ui.games.zidara.editors.quick import quick_value
from zidara_vtt.ui.widgets.cards.acts import Type, type_name

_NAMED: dict[EffectKind, str] = {
    "tag": "Adds a tag",
    "condition": "Places a condition",
    "break": "Breaks its own condition",
}
_PLAIN: dict[EffectKind, str] = {"hurt": "A Hurt", "armour": "Armour down"}


def fill_effects(
    now: Effect | None,
    make: Callable[[Effect | None], Action],
    menu: Entries,
    kinds: tuple[EffectKind, ...] = get_args(EffectKind),
) -> None:
    def named(kind: EffectKind, name: str) -> Action:
        return make(Effect(kind=kind, name=name))

    menu.do("Decided when it lands", make(None), on=now is None)
    for kind, words in _PLAIN.items():
        menu.do(words, make(Effect(kind=kind)), on=now == Effect(kind=kind))
    conditions = [kind.name for kind in table_of(menu.session).conditions]
    for kind in (kind for kind in _NAMED if kind in kinds):
        typing = type_name(now.name if now else "", partial(named, kind))
        offered = Type(typing.text, typing.make, "Its name", () if kind == "tag" else conditions)
        menu.ask(f"{_NAMED[kind]}…", partial(quick_value, _NAMED[kind], offered))
    if "clock" in kinds:
        drops = menu.under("A clock drops")
        for effect in (Effect(kind="clock", sizes=sizes) for sizes in range(1, FULL_DIE + 1)):
            drops.do(counted(effect.sizes, "size"), make(effect), on=effect == now)
