"""Whom each telegraph will land on, once hits are taken and Defenders have pulled what they can."""

from typing import Literal, NamedTuple

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.play.position import within_stride
from zidara_vtt.rules.zidara.play.table import Actor, called, crew, open_telegraphs, round_of
from zidara_vtt.rules.zidara.play.telegraphing import source_is_unseen, unsettled
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Defence, Telegraph


class Blow(NamedTuple):
    telegraph: Telegraph
    aimed_at: int
    victim: int
    how: Literal["aimed", "taken", "pulled"]


def covers(state: Reader, scene: int, who: Character, defence: Defence, friend: int, *, public: bool) -> bool:
    if friend in defence.leaves or friend == who.id:
        return False
    return friend in defence.covers or bool(within_stride(state, scene, who, friend, public=public))


def blows(
    state: Reader, scene: int, *, public: bool = False, among: list[Telegraph] | None = None
) -> list[Blow]:
    """With `public`, as far as the players can tell. `among` stands in for the telegraphs on the table."""
    now, present = round_of(state, scene), crew(state)
    defenders = {who.id: (who, defence) for who in present if (defence := now.turn(who.id).defence)}

    def puller(telegraph: Telegraph, friend: int) -> int:
        # A blow at a place is not aimed at anyone, and a friend who Defends keeps their own.
        if friend not in telegraph.targets or friend in defenders or not state.find(Character, friend):
            return 0
        source = 0 if public and source_is_unseen(state, telegraph) else telegraph.source
        for who, defence in defenders.values():
            draws = "Guardian" in who.archetypes or (source and defence.pulls == source)
            if draws and covers(state, scene, who, defence, friend, public=public):
                return who.id
        return 0

    found = []
    for telegraph in among or open_telegraphs(state, scene):
        for target in unsettled(telegraph):
            if taker := dict(telegraph.taken).get(target):
                found.append(Blow(telegraph, target, taker, "taken"))
            elif defender := puller(telegraph, target):
                found.append(Blow(telegraph, target, defender, "pulled"))
            else:
                found.append(Blow(telegraph, target, target, "aimed"))
    return found


def take_for(draft: Draft, telegraph: Telegraph, target: Actor, taker: Actor) -> None:
    taken = dict(telegraph.taken) | {target.id: taker.id}
    draft.update(telegraph, taken=tuple(taken.items()))
    draft.tell(f"{called(taker)} will take the hit for {called(target)}: {telegraph.name}.")


def settle_target(draft: Draft, telegraph: Telegraph, target: int, *, stopped: bool = False) -> None:
    if not stopped:
        draft.update(telegraph, got_through=True)
    telegraph = draft.fresh(telegraph)
    telegraph = draft.update(telegraph, settled=tuple(dict.fromkeys((*telegraph.settled, target))))
    if telegraph.state == "open" and not unsettled(telegraph):
        draft.update(telegraph, state="landed" if telegraph.got_through else "stopped")
