"""The sheet of a player's character, and of one of the GM's."""

from functools import partial

from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.growth import MarkGrowth, TakeAdvancement
from zidara_vtt.rules.avatar.actions.sheets import RemoveCharacter
from zidara_vtt.rules.avatar.gm_views import SheetView
from zidara_vtt.rules.avatar.records import Character, Npc
from zidara_vtt.rules.avatar.terms import GROWTH_FOR_ADVANCEMENT, STATS, TIERS
from zidara_vtt.ui.desk.form import Form, Panel, labelled, note, panel, removal, swapped
from zidara_vtt.ui.games.avatar import vitals
from zidara_vtt.ui.games.avatar.common import edit
from zidara_vtt.ui.games.avatar.shared.pieces import score
from zidara_vtt.ui.games.avatar.sheets import parts
from zidara_vtt.ui.games.avatar.sheets.quick import quick_bonus
from zidara_vtt.ui.widgets.cards.acts import Open, Type, type_name
from zidara_vtt.ui.widgets.cards.layout import Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Text
from zidara_vtt.ui.widgets.cards.tracks import captioned, pips


def _set(who: Character | Npc, field: str, value: object) -> Action:
    return edit(who, **{field: value})


def character_sheet(form: Form, view: SheetView, who: Character) -> list[Panel]:
    stats = [
        captioned(
            parts.signed_number(s, s.capitalize(), getattr(who, s), partial(_set, who, s), 16),
            s.capitalize(),
            11,
        )
        for s in STATS
    ]
    playbook = form.prose("playbook", who.playbook, "Playbook", partial(_set, who, "playbook"))
    bonus = form.adder(
        "add_bonus", "Forward or ongoing", Open(partial(quick_bonus, who, form.session, form.owner))
    )
    present = form.switch("present", "Is here tonight", who.present, edit(who, present=not who.present))
    sheet = [
        panel("head", "", [parts.head(form, who, theme.CREW, playbook), Flow(stats, gap=16), bonus]),
        _balance(form, who),
        parts.harm(form, view),
        parts.techniques(form, view),
        parts.training(form, who),
        _growth(form, who),
        parts.notes(form, who),
    ]
    lengths = panel("lengths", "Lengths of the tracks", [parts.lengths(form, who), present])
    return sheet if form.paper else [*sheet, lengths, removal(form, "character", RemoveCharacter(who=who.id))]


def _balance(form: Form, who: Character) -> Panel:
    def principle(side: int) -> Part:
        name = who.principles[side]
        click = type_name(
            name, lambda new: edit(who, principles=swapped(who.principles, side, new)), "Principle"
        )
        return Chip(name, edge=theme.MIND, key=f"principle:{side}", tip="Rename", click=click)

    reach = range(who.most_balance, -who.most_balance - 1, -1)
    centers = {n: f"{who.principles[n < 0]} {score(abs(n))}" if n else "The middle" for n in reach}
    committed = note(f"Committed: living up to {who.committed} costs no fatigue, once.")
    return panel(
        "balance",
        "Balance",
        [
            vitals.balance(form.session, who, 21, 12),
            form.control(labelled("Principles", Flow([principle(0), principle(1)]))),
            labelled(
                "Center", form.chooser("center", centers, who.center, partial(_set, who, "center"), "Center")
            ),
            committed if who.committed else None,
        ],
    )


def _growth(form: Form, who: Character) -> Panel:
    def grow(to: int) -> Action:
        return MarkGrowth(who=who.id, marks=to - who.growth) if to > who.growth else edit(who, growth=to)

    def change(place: int, name: str | None) -> Action:
        return edit(who, advancements=swapped(who.advancements, place, name))

    take = Type(
        "", lambda text: TakeAdvancement(who=who.id, advancement=text) if text else None, "Advancement"
    )
    taken = [
        form.named(f"advancement{n}", name, partial(change, n)) for n, name in enumerate(who.advancements)
    ]
    due = Text(f"{who.advancements_due} to take", theme.GOLD, 12, bold=True) if who.advancements_due else None
    question = partial(_set, who, "growth_question")
    rows = [
        form.prose("growth_question", who.growth_question, "The playbook's growth question", question),
        Flow([*taken, form.adder("advance", "Advancement", take), due]),
    ]
    track = pips("Growth", who.growth, GROWTH_FOR_ADVANCEMENT, theme.GOOD, grow, size=18)
    return panel("growth", "Growth", rows, beside=track)


def npc_sheet(form: Form, view: SheetView, who: Npc) -> list[Panel]:
    drive = form.prose("drive", who.drive, "What drives them", partial(_set, who, "drive"))
    flags = [
        form.switch(field, words, getattr(who, field), _set(who, field, not getattr(who, field)))
        for field, words in (("group", "A group"), ("ally", "An ally"), ("hidden", "Hidden"))
    ]
    tier = form.one_of("tier", {t: t.capitalize() for t in TIERS}, who.tier, partial(_set, who, "tier"))
    principle = form.prose("principle", who.principle, "Name it", partial(_set, who, "principle"))
    balance = [labelled("Principle", principle), Row([vitals.npc_balance(who, 20)])]
    return [
        panel("head", "", [parts.head(form, who, theme.FOE, drive), tier, Flow(flags)]),
        panel("balance", "Balance", [*balance, note("In an exchange they use 1 + balance techniques.")]),
        parts.harm(form, view),
        parts.techniques(form, view),
        parts.training(form, who),
        parts.notes(form, who),
        panel("lengths", "Lengths of the tracks", [parts.lengths(form, who)]),
        removal(form, "group" if who.group else "character", RemoveCharacter(who=who.id)),
    ]
