"""The tray between turns: what just happened, and what comes next."""

from collections.abc import Callable
from functools import partial

from zidara_vtt.model.naming import listing
from zidara_vtt.rules.zidara.actions.hurt import Downtime
from zidara_vtt.rules.zidara.actions.rounds import EndScene, LeaveRounds, StartRound, StartScene
from zidara_vtt.rules.zidara.actions.telegraphs import TurnUpTelegraphs
from zidara_vtt.ui.games.zidara.pacing import Pacing
from zidara_vtt.ui.games.zidara.tray.page import Page, pill
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label


class BetweenPage(Page):
    def __init__(self, session: Session, pacing: Pacing, compose: Callable[[], object]) -> None:
        super().__init__(session, rows=2)
        self._pacing, self._compose = pacing, compose
        self.story = label(role="muted")
        self.story.setWordWrap(True)
        self.put_fixed_row(2, self.story)

    def build(self) -> None:
        table, submit = self.table, self.session.submit
        now = table.round
        states = {view.telegraph.state for view in table.telegraphs}
        ready = [view.sheet.name for view in table.crew if view.ready]
        title, advice = self._advice(ready)
        self.put(0, label(title, "title"), label(advice, "muted"))
        log = self.session.gm.log
        self.story.setText(" ".join(line.text for line in log if line.beat == log[-1].beat))
        if now.phase != "landing":
            self.put(1, pill("telegraph", "+ Telegraph", self._compose, tip="T"))
        if now.phase == "telegraph":
            private = self._pacing.private
            self.put(1, pill("private", "Draft in private", self._pacing.switch_private, on=private))
            if table.can_repeat:
                self.put(1, pill("repeat", "Repeat last round", self._pacing.repeat))
            if "open" not in states:
                self.put(1, pill("leave", "Leave rounds", partial(submit, LeaveRounds())))
        if now.phase == "free" and not now.started and table.crew:
            self.put(1, pill("downtime", "Downtime", partial(submit, Downtime()), tip="All Resolve returns"))
        if table.settled and (now.started or now.number) and now.phase != "landing":
            self.put(
                1,
                pill(
                    "end_scene", "All stakes are settled: end the scene", partial(submit, EndScene()), on=True
                ),
            )
        if now.phase == "landing" or (now.phase == "free" and table.next_landing):
            self.offer(
                f"Land on {table.next_landing}" if table.next_landing else "Next round",
                self._pacing.land_next,
            )
        elif "draft" in states and now.phase != "act":
            self.offer("Turn face up", partial(submit, TurnUpTelegraphs()))
        elif now.phase == "act" and not ready:
            self.offer("End round", self._pacing.end_round)
        elif now.phase == "free" and table.crew:
            self.offer(
                *(
                    ("Start a round", partial(submit, StartRound()))
                    if now.started
                    else ("Start the scene", partial(submit, StartScene()))
                )
            )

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
        return "Outside rounds", "Click a character to roll. Go into rounds when timing matters."
