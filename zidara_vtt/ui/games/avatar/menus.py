"""The quick controls of a character, on their token and on their card."""

from functools import partial

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import counted
from zidara_vtt.rules.avatar.actions import marks
from zidara_vtt.rules.avatar.actions.fighting import Disengage, EditEffect, Engage, Invoke
from zidara_vtt.rules.avatar.actions.moves import LoseBalance, Recover, ShiftBalance
from zidara_vtt.rules.avatar.actions.sheets import RemoveCharacter
from zidara_vtt.rules.avatar.gm_views import GmEffect, SheetView
from zidara_vtt.rules.avatar.play.harm import clearable
from zidara_vtt.rules.avatar.records import Character, Npc
from zidara_vtt.rules.avatar.terms import STATUS_RULES, STATUSES, StatusName
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.games.avatar.common import Picks, edit, everyone, is_here
from zidara_vtt.ui.games.avatar.sheets.quick import quick_bonus

_MOST_AT_ONCE = 5


def status_uses(view: SheetView) -> dict[StatusName, tuple[str, Action]]:
    """What someone can do about the statuses that they have."""
    uses: dict[StatusName, tuple[str, Action]] = {
        "Trapped": ("Break free", marks.BreakFree(who=view.id)),
        "Stunned": ("Steady", marks.Steady(who=view.id)),
        "Inspired": ("Spend Inspired", marks.UseInspired(who=view.id)),
    }
    return {name: use for name, use in uses.items() if any(each.name == name for each in view.statuses)}


def engagement(view: SheetView, other: int) -> Action:
    """Makes it, or ends it."""
    return (Disengage if other in view.engaged else Engage)(who=view.id, targets=(other,))


def fill_conditions(view: SheetView, menu: Entries) -> None:
    who = view.sheet
    for each in view.conditions:
        clear = marks.Clear(who=who.id, conditions=(each.name,))
        action = clear if each.marked else marks.MarkCondition(who=who.id, condition=each.name)
        menu.do(each.name, action, on=each.marked, tip=each.cleared_by)
    menu.rule()
    menu.do("Inflict a condition…", marks.Inflict(who=who.id, conditions=1), tip="Prepared can avoid it")


def fill_statuses(view: SheetView, menu: Entries) -> None:
    has = {status.name for status in view.statuses}
    for name in STATUSES:
        action = (marks.ClearStatus if name in has else marks.AddStatus)(who=view.id, status=name)
        menu.do(name, action, on=name in has, tip=STATUS_RULES[name])
    menu.rule()
    for count in (1, 2):
        timed = menu.under(f"For {counted(count, 'exchange')}")
        for name in STATUSES:
            timed.do(name, marks.AddStatus(who=view.id, status=name, exchanges=count))


def fill_marks(view: SheetView, menu: Entries) -> None:
    fill_conditions(view, menu)
    menu.rule()
    fill_statuses(view, menu)


def fill_status(view: SheetView, name: StatusName, menu: Entries) -> None:
    if use := status_uses(view).get(name):
        menu.do(*use, tip=STATUS_RULES[name])
    if name == "Doomed":
        menu.do("A few seconds pass: 1 fatigue", marks.Inflict(who=view.id, fatigue=1))
    menu.do(f"Clear {name}", marks.ClearStatus(who=view.id, status=name))


def fill_effect(effect: GmEffect, menu: Entries) -> None:
    if effect.invokable:
        menu.do("Invoke it", Invoke(who=effect.owner, effect=effect.number), tip=effect.view.text)
    if hold := effect.view.hold:
        menu.do("Spend 1", EditEffect(who=effect.owner, effect=effect.number, hold=hold - 1))
        menu.do("Add 1", EditEffect(who=effect.owner, effect=effect.number, hold=hold + 1))
    menu.do("End it", EditEffect(who=effect.owner, effect=effect.number))


def _fill_balance(view: SheetView, menu: Entries) -> None:
    who = view.sheet
    for principle in who.principles if isinstance(who, Character) else ():
        menu.do(f"Toward {principle}", ShiftBalance(who=who.id, toward=principle))
    menu.do("Away from center", ShiftBalance(who=who.id))
    menu.do("Back toward center", ShiftBalance(who=who.id, toward="back"))
    menu.rule()
    menu.do("The other side knows the principle", edit(who, known=not who.known), on=who.known)
    menu.do("Lose their balance", LoseBalance(who=who.id))


def fill_actor(view: SheetView, picks: Picks, menu: Entries, *, of_token: bool = False) -> None:
    who = view.sheet
    if (who.out, who.lost) != ("no", "no"):
        menu.do("Recover", Recover(who=who.id))
    for words, action in status_uses(view).values():
        menu.do(words, action)
    fatigue = menu.under("Fatigue")
    for count in range(1, _MOST_AT_ONCE + 1):
        fatigue.do(f"Inflict {count}", marks.Inflict(who=who.id, fatigue=count))
    fatigue.rule()
    marked = min(clearable(who), 99)
    fatigue.do("Clear all", marks.Clear(who=who.id, fatigue=marked)).setEnabled(marked > 0)
    if isinstance(who, Npc):
        fatigue.do(
            "The players see the track", edit(who, track_known=not who.track_known), on=who.track_known
        )
    fill_conditions(view, menu.under("Conditions"))
    fill_statuses(view, menu.under("Statuses"))
    _fill_balance(view, menu.under("Balance"))
    engaged = menu.under("Engaged with")
    for other in everyone(menu.session).values():
        if other.id != who.id and is_here(other):
            engaged.do(other.sheet.name, engagement(view, other.id), on=other.id in view.engaged)
    engaged.rule()
    engaged.do("Nobody", Disengage(who=who.id)).setEnabled(bool(view.engaged))
    for effect in view.effects:
        fill_effect(effect, menu.under(effect.view.name))
    if isinstance(who, Character):
        menu.call("Make a move", partial(picks.make_move.emit, who.id))
        menu.ask("Forward or ongoing…", partial(quick_bonus, who))
    if of_token:
        return
    menu.rule()
    menu.call("Open the sheet", partial(picks.open_sheet.emit, who.id))
    if isinstance(who, Character):
        menu.do("Is here tonight", edit(who, present=not who.present), on=who.present)
    else:
        menu.do("Hidden from the players", edit(who, hidden=not who.hidden), on=who.hidden)
    menu.do(f"Remove {who.name}", RemoveCharacter(who=who.id))
