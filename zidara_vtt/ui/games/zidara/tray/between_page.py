"""The tray between turns: what just happened, and what comes next."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from zidara_vtt.model.actions.attached import CloseMap, OpenMap
from zidara_vtt.model.naming import listing
from zidara_vtt.rules.zidara.actions.hurt import Downtime
from zidara_vtt.rules.zidara.actions.rounds import EndScene, LeaveRounds, StartRound, StartScene
from zidara_vtt.rules.zidara.actions.telegraphs import TurnUpTelegraphs
from zidara_vtt.rules.zidara.gm_views import GmTable, PlaceView, SiteView
from zidara_vtt.rules.zidara.play.table import is_foe
from zidara_vtt.rules.zidara.sites.actions import Go, StirAlarm
from zidara_vtt.ui.desk.tray import TrayPage, menu_pill, pill
from zidara_vtt.ui.games.zidara.editors.downtime import SLOTS, Slot, slots_of
from zidara_vtt.ui.games.zidara.pacing import Pacing
from zidara_vtt.ui.games.zidara.site.ways import STIRS, ways_from
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.menus import entry
from zidara_vtt.ui.widgets.story import last_throw
from zidara_vtt.views.screens import LogLine

_LONGEST_STORY = 220
_MOST_SLOT_CHIPS = 4


class BetweenPage(TrayPage[GmTable]):
    def __init__(self, session: Session, pacing: Pacing, compose: Callable[[], object]) -> None:
        super().__init__(session, rows=2)
        self._pacing, self._compose = pacing, compose
        self._built_from: object = None
        self.resting = False
        """Whether downtime has been called, so that its slots are on offer until the next scene."""
        self.story = label(role="muted")
        self.story.setWordWrap(True)
        self.put_fixed_row(2, self.story)

    def refresh(self) -> None:
        self.story.setText(_story(self.session.gm.log, self._pacing.passed))
        self.resting &= not (self.table.round.started or self.table.round.in_rounds)
        # A move or an edit of a sheet changes only the story, and new chips would take longer than the rest.
        crew = [(view.sheet.name, view.ready) for view in self.table.crew]
        grounds = (
            replace(self.table, crew=()),
            crew,
            self.session.on_show,
            self._pacing.private,
            self._slots(),
        )
        if grounds != self._built_from:
            self._built_from = grounds
            super().refresh()
        else:
            self.show_odds()

    def build(self) -> None:
        table, submit = self.table, self.session.submit
        now = table.round
        states = {view.telegraph.state for view in table.telegraphs}
        ready = [view.sheet.name for view in table.crew if view.ready]
        won = now.phase in ("telegraph", "act") and _nothing_left(table)
        title, advice = ("No threat is left", "The fight is over.") if won else self._advice(ready)
        exploring = table.site if now.phase == "free" and table.crew else None
        if exploring and any(place.crew for place in exploring.places):
            self._build_site(exploring)
        elif (slots := self._slots()) is not None:
            self._build_downtime(slots)
        else:
            self.put(0, label(title, "title"), label(advice, "muted"))
        if table.site and any(place.is_open for place in table.site.places):
            self.put(1, pill("close_map", "Back to the places", partial(submit, CloseMap())))
        if now.phase != "landing" and not self.resting:
            self.put(1, pill("telegraph", "+ Telegraph", self._compose, tip="T"))
        if now.phase == "telegraph":
            private = self._pacing.private
            self.put(1, pill("private", "Draft in private", self._pacing.switch_private, on=private))
            if table.can_repeat:
                self.put(1, pill("repeat", "Repeat last round", self._pacing.repeat))
            if "open" not in states and not won:
                self.put(1, pill("leave", "Leave rounds", partial(submit, LeaveRounds())))
        if now.phase == "free" and not now.started and table.crew and not self.resting:
            tip = f"All Resolve returns. {SLOTS}"
            self.put(1, pill("downtime", "Downtime", partial(submit, Downtime()), tip=tip))
        if table.settled and not table.site and (now.started or now.number) and now.phase != "landing":
            end = partial(submit, EndScene())
            self.put(1, pill("end_scene", "Stakes settled: end the scene", end, on=True))
        if now.phase == "landing" or (now.phase == "free" and table.next_landing):
            self.offer(
                f"Land on {table.next_landing}" if table.next_landing else "Next round",
                self._pacing.land_next,
            )
        elif won:
            self._offer_to_leave(ready)
        elif "draft" in states and now.phase != "act":
            self.offer("Turn face up", partial(submit, TurnUpTelegraphs()))
        elif now.phase == "act" and not ready:
            self.offer("End round", self._pacing.end_round)
        elif exploring and (way_in := _way_in(exploring)):
            self.offer("Go in", partial(submit, Go(to=way_in.id)))
            self.say(f"The way in: {way_in.box.name}")
        elif not self.session.on_show:
            # No offer: a stray Enter must neither show this scene nor start it.
            self.say("The players see another scene.")
        elif now.phase == "free" and table.crew and now.started:
            self.offer("Start a round", partial(submit, StartRound()))
        elif now.phase == "free" and table.crew:
            self.offer("Start the scene", partial(submit, StartScene()))

    def _offer_to_leave(self, ready: list[str]) -> None:
        if self.table.round.phase == "telegraph":
            self.offer("Leave rounds", partial(self.session.submit, LeaveRounds()))
            return
        self.put(1, pill("again", "Another round", self._pacing.end_round))
        self.say(f"{listing(ready)} could still act." if ready else "")
        self.offer("Leave rounds", partial(self._pacing.end_round, last=True))

    def _slots(self) -> dict[str, list[Slot]] | None:
        """By the name of whoever could spend them. None outside downtime."""
        if not self.resting:
            return None
        crew = [view.sheet for view in self.table.crew if view.sheet.present]
        return {who.name: slots for who in crew if (slots := list(slots_of(who, crew)))}

    def _build_downtime(self, slots: dict[str, list[Slot]]) -> None:
        def fill(theirs: list[Slot], menu: QMenu) -> None:
            for slot in theirs:
                entry(menu, slot.words, partial(self.session.submit, slot.action))

        advice = SLOTS if slots else "Nobody has a Catch to heal or Armour to restore."
        self.put(0, label("Downtime", "title"), label(advice, "muted"))
        few = sum(map(len, slots.values())) <= _MOST_SLOT_CHIPS
        for name, theirs in slots.items():
            if not few:
                self.put(1, menu_pill(f"slots:{name}", name, partial(fill, theirs)))
            for slot in theirs if few else ():
                spend = partial(self.session.submit, slot.action)
                self.put(1, pill(f"slot:{name}:{slot.key}", f"{name}: {slot.words}", spend))

    def _build_site(self, site: SiteView) -> None:
        submit, groups = self.session.submit, [place for place in site.places if place.crew]
        for place in groups:
            who = listing([each.name for each in place.crew]) if len(groups) > 1 else ""
            words = f"{who}: {place.box.name}" if who else place.box.name
            self.put(0, label(shorten(words, 30 if who else 40), "" if who else "title"))
            party = tuple(each.id for each in place.crew if each.present) if who else ()
            for way in (way for way in ways_from(site, place) if way.passable):
                go, tip = (
                    partial(submit, Go(to=way.to.id, who=party)),
                    way.link.cost and f"It costs: {way.link.cost}",
                )
                key = f"go:{way.to.name}" + f":{place.box.name}" * bool(who)
                self.put(0, pill(key, f"→ {way.to.name}", go, role="line", tip=tip))
            if place.box.map and not place.is_open:
                self.put(
                    0, pill(f"map:{place.box.name}", "Open its map", partial(submit, OpenMap(box=place.id)))
                )
        if site.alarm and site.alarm.die:
            for cause, (words, key) in STIRS.items():
                tip = f"{site.alarm.name} steps down ({key})"
                self.put(1, pill(cause, words, partial(submit, StirAlarm(cause=cause)), tip=tip))
        leave = partial(submit, EndScene())
        self.put(1, pill("leave_site", "Leave the site", leave, on=self.table.settled, tip="The scene ends"))

    def _advice(self, ready: list[str]) -> tuple[str, str]:
        table = self.table
        if not table.crew:
            return "No crew yet", "Add a character with + below, and a threat with a right-click on the map."
        match table.round.phase:
            case "telegraph":
                return (
                    "Telegraph",
                    "Drag from a threat to its target. When the table is set, click whoever acts first.",
                )
            case "act" if ready:
                return "Act", f"{listing(ready)} still to act. Click one, then what they go at."
            case "act":
                return "Everyone has acted", "What nobody answered lands when the round ends."
            case "landing":
                return "The telegraphs land", "One target at a time; then clocks and conditions step down."
        if table.site and not any(place.crew for place in table.site.places):
            return "Outside the site", "Aura fills when the crew goes in, and not again until they come out."
        return "Outside rounds", "Click a character to roll. Go into rounds when timing matters."


def _story(log: Sequence[LogLine], passed: Container[int]) -> str:
    """The last action, after any that it followed too fast to be read."""
    last = [line for line in log if line.beat == log[-1].beat]
    before = (line for line in reversed(log) if line.beat != log[-1].beat)
    unread = list(takewhile(lambda line: line.beat in passed, before))[::-1]
    if not unread:
        return _ending(last, _LONGEST_STORY)
    spare = _LONGEST_STORY - sum(len(line.text) + 1 for line in unread)
    end = _ending(last, max(spare, _LONGEST_STORY // 3))
    return f"{_ending(unread, _LONGEST_STORY - len(end))} {end}"


def _ending(lines: list[LogLine], room: int) -> str:
    """A story's end is its outcome, so a long one loses its first lines, but a split's dice go last.
    The log has it all."""
    kept, throw = list(lines), last_throw(lines)
    split = len(throw) > 1 or any(len(line.dice) > 2 for line in throw)
    # Beside a split there is little room, and the weightiest news, like a fall, is the shortest.
    by_need = sorted(lines[:-1], key=lambda line: (line in throw, -len(line.text))) if split else lines[:-1]
    for line in by_need:
        if len(" ".join(each.text for each in kept)) > room:
            kept.remove(line)
    story = " ".join(line.text for line in kept)
    if len(story) > room:
        return f"…{story[-room:].partition(' ')[2]}"
    return "… " * (len(kept) < len(lines)) + story


def _nothing_left(table: GmTable) -> bool:
    """The foes have all fallen, and no stake or telegraph needs another round."""
    foes = [view.threat for view in table.threats if is_foe(view.threat) and not view.elsewhere]
    coming = any(view.telegraph.state in ("draft", "open") for view in table.telegraphs)
    at_stake = any(stake.state == "open" for stake in table.stakes)
    return bool(foes) and all(foe.fallen for foe in foes) and not (coming or at_stake)


def _way_in(site: SiteView) -> PlaceView | None:
    """None once anyone is inside."""
    outside = not any(place.crew for place in site.places)
    return next((place for place in site.places if place.is_entrance and outside), None)
