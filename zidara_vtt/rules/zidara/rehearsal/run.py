"""One run of a scene, from where it stands to its end."""

from random import Random
from typing import Literal

from msgspec import Struct

from zidara_vtt.rules.zidara.actions.rounds import EndRound, Land, StartRound, StartScene
from zidara_vtt.rules.zidara.play.table import crew, current, open_telegraphs
from zidara_vtt.rules.zidara.records.threats import Clock, Stake
from zidara_vtt.rules.zidara.rehearsal.calls import Calls
from zidara_vtt.rules.zidara.rehearsal.crew import Crew
from zidara_vtt.rules.zidara.rehearsal.floor import Floor
from zidara_vtt.rules.zidara.rehearsal.gm import Gm
from zidara_vtt.rules.zidara.rehearsal.stage import MOST_ROUNDS, Setup, Stage
from zidara_vtt.rules.zidara.sites.site import is_at_hand

Ending = Literal["won", "lost", "clock", "down", "unfinished"]


class Run(Struct, frozen=True):
    """Its tuples go with the stage's `stakes`, `foes`, `timed` and `crew`. `ran_out` holds the round in which
    each clock did, or 0. `spent` and `advised` are the GM's steps, over all the rounds."""

    rounds: int
    ending: Ending
    won: tuple[bool, ...]
    fell: tuple[bool, ...]
    ran_out: tuple[int, ...]
    hurt: tuple[int, ...]
    blazed: tuple[bool, ...]
    spent: int
    advised: int
    met: tuple[bool, ...] = ()


def dice_for(seed: int, index: int) -> Random:
    """Each run has its own, so that it doesn't matter who plays it, or after which other."""
    return Random(f"{seed} {index}")


def play(stage: Stage, setup: Setup, random: Random, floor: Floor | None = None) -> Run:
    """The stage is one that already has the setup's changes."""
    floor = floor or Floor(stage, Calls(setup.plan, random))
    gm, players = Gm(floor, stage, random), Crew(floor, stage, setup, random)
    if not current(floor).in_rounds:
        if not current(floor).started:
            floor.play(StartScene())
        floor.play(StartRound())
    timed = stage.timed
    ran_out: dict[int, int] = {}
    met: set[int] = set()
    rounds = spent = advised = 0
    while rounds < MOST_ROUNDS and crew(floor) and not (players.finished or players.late):
        rounds += 1
        if current(floor).phase == "telegraph":
            players.travel()
            steps, budget = gm.telegraph()
            spent, advised = spent + steps, advised + budget
        met |= {foe.id for foe in stage.foes if foe.id not in met and is_at_hand(floor, foe)}
        if current(floor).phase != "landing":
            players.act()
        if not (in_time := players.finished):
            gm.announce()
            floor.play(EndRound())
        ran_out = {each.id: rounds for each in timed if _has_run_out(floor.fresh(each))} | ran_out
        if in_time and open_telegraphs(floor, floor.scene):
            # What is on the table still lands, but the clocks no longer matter.
            floor.play(Land(all=True))
    ending: Ending = "unfinished"
    if players.finished:
        ending = "won" if all(floor.fresh(stake).state == "won" for stake in stage.open_stakes) else "lost"
    elif not crew(floor):
        ending = "down"
    elif players.late:
        ending = "clock"
    after = [(floor.fresh(who), who) for who in stage.crew]
    return Run(
        rounds,
        ending,
        tuple(floor.fresh(stake).state == "won" for stake in stage.stakes),
        tuple(floor.fresh(foe).fallen for foe in stage.foes),
        tuple(ran_out.get(each.id, 0) for each in timed),
        tuple(who.hurt if who.present else before.boxes for who, before in after),
        tuple(not who.present for who, _ in after),
        spent,
        advised,
        tuple(foe.id in met for foe in stage.foes),
    )


def _has_run_out(timed: Clock | Stake) -> bool:
    return not (timed.die if isinstance(timed, Clock) else timed.clock)
