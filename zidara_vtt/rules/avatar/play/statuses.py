"""Gaining and losing statuses."""

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import fold
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play.facts import keeping, statuses_of
from zidara_vtt.rules.avatar.play.table import current, drop_lasting, say
from zidara_vtt.rules.avatar.records import Actor, Character, Status
from zidara_vtt.rules.avatar.terms import NEGATIVE, POSITIVE, STATUSES, StatusName


def statuses(draft: Draft, who: Actor) -> list[StatusName]:
    return statuses_of(draft, current(draft), who)


def give(draft: Draft, who: Actor, status: Status) -> None:
    """A second of the same name lasts as long as the longer of the two."""
    who, exchanges = draft.fresh(who), status.exchanges
    if status.name == "Favored" and not exchanges:
        exchanges = 2 if current(draft).revealed else 1
    if old := next((each for each in who.statuses if each.name == status.name), None):
        exchanges = max(exchanges, old.exchanges) if exchanges and old.exchanges else 0
        status = replace(
            status, lock=status.lock or old.lock, only=old.only if old.only == status.only else ""
        )
    others = (each for each in who.statuses if each is not old)
    draft.update(who, statuses=(*others, replace(status, exchanges=exchanges)))
    say(
        draft,
        who,
        f"is {status.name}{f', for {status.only} only' * bool(status.only)}.",
        "bad" if status.name in NEGATIVE else "good",
    )


def locked(who: Actor, name: StatusName) -> str:
    """Why it can't be cleared, if it can't."""
    lock = next((status.lock for status in who.statuses if status.name == name), "")
    if lock == "center" and who.balance != (who.center if isinstance(who, Character) else 0):
        return agreed(who, f"{who.name} stays {name} until their balance is at their center.")
    if lock == "metal" and "metalbending" not in map(fold, who.specialities):
        return f"{who.name} can't bend metal, and stays {name} until the fight ends."
    return ""


def clearable(draft: Draft, who: Actor, which: str) -> list[StatusName]:
    """Of those that they have: the one so named, the "negative" ones, the "positive" ones, or "any"."""
    wanted = {"negative": NEGATIVE, "positive": POSITIVE, "any": STATUSES}.get(which, (which,))
    return [name for name in statuses(draft, who) if name in wanted and not locked(who, name)]


def remove(draft: Draft, who: Actor, name: StatusName) -> None:
    """Whatever was keeping it on them ends too."""
    who = draft.fresh(who)
    if name in statuses(draft, who):
        drop_lasting(draft, [e for e in keeping(draft, current(draft), who) if e.form.keeps == name])
        draft.update(who, statuses=tuple(status for status in who.statuses if status.name != name))
        say(draft, who, f"is no longer {name}.")


def count_down(draft: Draft, who: Actor) -> None:
    """An exchange has ended."""
    who = draft.fresh(who)
    left = [
        replace(status, exchanges=max(status.exchanges - 1, 0))
        for status in who.statuses
        if status.exchanges != 1
    ]
    draft.update(who, statuses=tuple(left))
    for status in who.statuses:
        if status.name not in statuses(draft, who):
            say(draft, who, f"is no longer {status.name}.")
