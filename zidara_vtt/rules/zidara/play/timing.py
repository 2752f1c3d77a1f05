"""Clocks running down, and stakes being settled."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.rules.zidara.dice import larger, smaller
from zidara_vtt.rules.zidara.play import telegraphing
from zidara_vtt.rules.zidara.play.table import clocks
from zidara_vtt.rules.zidara.records.threats import Clock, Stake


def running(draft: Draft) -> list[Clock | Stake]:
    stakes = [stake for stake in draft.all(Stake, draft.scene) if stake.clock and stake.state == "open"]
    return [*(clock for clock in clocks(draft, draft.scene) if clock.die), *stakes]


def tick(draft: Draft, timed: Clock | Stake, sizes: int = 1) -> None:
    timed = draft.fresh(timed)
    before = timed.die if isinstance(timed, Clock) else timed.clock
    if not before:
        return
    die = smaller(before, sizes)
    timed = draft.update(timed, **{"die" if isinstance(timed, Clock) else "clock": die})
    if die:
        draft.tell(f"{timed.name} steps down to d{die}.", secret=timed.hidden)
    elif isinstance(timed, Stake):
        settle(draft, timed, won=False)
    else:
        draft.tell(f"{timed.name.rstrip('.!')}! {timed.sentence}".strip(), "knell", secret=timed.hidden)


def slow(draft: Draft, clock: Clock) -> None:
    die = larger(draft.fresh(clock).die)
    draft.update(clock, die=die, start=max(clock.start, die))
    draft.tell(f"{clock.name} steps back up to d{die}.", "good", secret=clock.hidden)


def settle(draft: Draft, stake: Stake, *, won: bool) -> None:
    draft.update(stake, state="won" if won else "lost")
    text = f"{stake.name} is won." if won else f"{stake.name} is lost. {stake.sentence}".strip()
    draft.tell(text, "good" if won else "knell" if stake.clock_start else "bad", secret=stake.hidden)
    telegraphing.drop_target(draft, stake)


def step_clocks(draft: Draft) -> None:
    """At the end of a round: all that nobody worked, and a site's alarm whatever they did."""
    everything: list[Stake | Clock] = [*draft.all(Stake, draft.scene), *draft.all(Clock, draft.scene)]
    for timed in everything:
        restless = isinstance(timed, Clock) and timed.kind == "alarm"
        if (restless or not timed.worked) and (isinstance(timed, Clock) or timed.state == "open"):
            tick(draft, timed)
