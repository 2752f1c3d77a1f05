"""The open campaign: the only place where anything is written."""

import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from zidara_vtt.errors import FileError, Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.changes import Change
from zidara_vtt.model.codec import Codec
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.order import in_order
from zidara_vtt.model.pending import Given, Pending, Resumer
from zidara_vtt.model.prompts import Answer, Prompt
from zidara_vtt.model.runner import Outcome, Script, run
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign, Scene
from zidara_vtt.model.state import Patch, State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.storage.annals import PAGE, Moment
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.history import History
from zidara_vtt.storage.opening import make_ready
from zidara_vtt.storage.queuing import QueuingFile
from zidara_vtt.storage.store import Store, picture_hash
from zidara_vtt.views.log import Entry
from zidara_vtt.views.measuring import Measurer
from zidara_vtt.views.screen_projection import gm_screen, player_screen
from zidara_vtt.views.screens import GmView, PlayerView

REAL_DICE = "real_dice"
_PENDING = "pending"
_GM_LOG_LINES = 300
_PLAYER_LOG_LINES = 20
# Above any stored id, for the lines of an action that is still being answered.
_UNFINISHED = 1 << 60
_log = logging.getLogger(__name__)
# Or the command line would print a traceback.
_log.addHandler(logging.NullHandler())


class Table:
    """A method that raises has changed nothing, in memory or on disk."""

    def __init__(self, file: CampaignFile, system: RuleSystem) -> None:
        self.system = system
        self.codec = Codec(system)
        self.random = Random()
        self.store = Store(file, self.codec)
        self.history = History(self.store)
        self.state = State(self.store.records, file.counter("next_id"))
        self._file = file
        self._settings = self.store.settings()
        self._staged: dict[str, bytes] = {}
        self._pending: Pending | None = None
        self._waiting: Outcome | None = None

    @classmethod
    def create(cls, path: Path, system: RuleSystem, name: str, prepare: Callable[["Table"], object]) -> None:
        """Write a new campaign, whole or not at all. `prepare` must add a scene, and is not undoable."""
        if path.exists():
            raise FileError(f"{path} already exists, and is never overwritten.")
        with closing(CampaignFile.blank(path)) as file:
            codec = Codec(system)
            campaign = codec.checked(Campaign(id=CAMPAIGN_ID, name=name, system=system.key))
            Store(file, codec).write([Patch(None, campaign)])
            file.set_counter("next_id", CAMPAIGN_ID + 1)
            table = cls(file, system)
            prepare(table)
            table.history.forget()
            file.save_new(path)

    @classmethod
    def open(cls, path: Path, systems: Mapping[str, RuleSystem], *, queuing: bool = False) -> "Table":
        """If it is `queuing`, a write that the disk won't take is kept in memory instead of refused."""
        file = CampaignFile.open(path)
        try:
            system = make_ready(file, systems)
            file = QueuingFile(file) if queuing else file
            table = cls(file, system)
            if table.state.find(Campaign, CAMPAIGN_ID) is None:
                raise file.damaged("its first record is filed in the wrong place")
            if (showing := table.state.find(Scene, table.state.campaign.showing)) is None:
                raise file.damaged("the scene on show is missing")
            if showing.within and showing.within not in [scene.id for scene in in_order(table.state)]:
                raise file.damaged("the scene on show lies within one that is not in the list")
            table._resume()
        except BaseException:
            file.close()
            raise
        return table

    def close(self) -> None:
        self._file.close()

    @property
    def path(self) -> Path:
        return self._file.path

    # Acting

    def play(self, action: Action, script: Script | None = None) -> Change:
        """Carry out an action with all its answers given up front, and store it."""
        script = script or Script(random=self.random)
        action = self.codec.decode_action(self.codec.encode_action(action))
        outcome = run(action, self.state, self.system, script)
        script.finish()
        change = self._commit(action, outcome.draft, self._pending)
        self._replay()
        return change

    def submit(self, action: Action) -> Change | None:
        """Start an action for a person to answer. None means that it waits at `prompt`.

        While another action waits, only one that asks nothing can be taken: an edit in mid-roll.
        """
        pending = Pending(msgspec.Raw(self.codec.encode_action(action)))
        if self._pending is None:
            return self._advance(pending)
        waiting = self.codec.decode_action(self._pending.action)
        if not waiting.overrule and action == msgspec.structs.replace(waiting, overrule=True):
            # Refused part of the way through and now overruled, it keeps the dice that it has rolled.
            return self._advance(Pending(pending.action, self._pending.answers))
        return self.edit(action)

    def edit(self, action: Action, continues: int = 0) -> Change:
        """Take an action that asks nothing. If the change that it `continues` is still the last, the two
        become one step of undo, as when a note is stored at each pause in the typing."""
        action = self.codec.decode_action(self.codec.encode_action(action))
        outcome = run(action, self.state, self.system, Resumer((), None))
        if outcome.waiting:
            raise Refusal("Finish or cancel what is in the tray first.")
        change = self._commit(action, outcome.draft, self._pending, continues)
        self._replay()
        return change

    @property
    def prompt(self) -> Prompt | None:
        return self._waiting.waiting if self._waiting else None

    @property
    def waiting_action(self) -> Action | None:
        return self.codec.decode_action(self._pending.action) if self._pending else None

    def answer(self, answer: Answer) -> Change | None:
        prompt, pending = self.prompt, self._pending
        if prompt is None or pending is None:
            raise Refusal("Nothing is waiting for an answer.")
        given = Given(prompt.key, prompt.check(answer), by_hand=True)
        return self._advance(Pending(pending.action, (*pending.answers, given)))

    def cancel(self) -> None:
        """Drop the action that is waiting."""
        self._hold(None, None)

    def _advance(self, pending: Pending) -> Change | None:
        action = self.codec.decode_action(pending.action)
        resumer = Resumer(pending.answers, None if self.setting(REAL_DICE) else self.random)
        outcome = run(action, self.state, self.system, resumer)
        if outcome.waiting:
            self._hold(Pending(pending.action, tuple(resumer.answers.values())), outcome)
            return None
        return self._commit(action, outcome.draft, None)

    def _hold(self, pending: Pending | None, waiting: Outcome | None) -> None:
        with self._file.transaction():
            self.store.set_setting(_PENDING, pending)
        self._pending, self._waiting = pending, waiting

    def _resume(self) -> None:
        with suppress(msgspec.DecodeError):
            stored = self._settings.pop(_PENDING, None)
            self._pending = msgspec.json.decode(msgspec.json.encode(stored), type=Pending | None)
        self._replay()

    def _replay(self) -> None:
        """Bring the waiting action up to the present state, without rolling or writing.

        It is dropped if the rules now refuse it. If it now needs no more answers, its last prompts are asked
        again, so that nothing lands unbidden.
        """
        pending, self._pending, self._waiting = self._pending, None, None
        if pending is None:
            return
        try:
            action = self.codec.decode_action(pending.action)
            for kept in range(len(pending.answers), -1, -1):
                outcome = run(action, self.state, self.system, Resumer(pending.answers[:kept], None))
                if outcome.waiting:
                    self._pending, self._waiting = Pending(pending.action, pending.answers[:kept]), outcome
                    return
        except Refusal:
            pass
        except Exception:
            # What was just stored stands, and a campaign must open even if a rule fails on its last roll.
            _log.exception("A waiting action failed", extra={"tell": "What was in the tray was dropped."})

    def _commit(
        self, action: Action, draft: Draft, still_pending: Pending | None, continues: int = 0
    ) -> Change:
        change = draft.change(action.key().replace("_", " ").capitalize())
        patches = tuple(Patch(p.before, p.after and self.codec.checked(p.after)) for p in change.patches)
        change = msgspec.structs.replace(change, patches=patches)
        with self._file.transaction() as revision:
            for picture in change.pictures:
                if picture in self._staged:
                    self.store.add_picture(picture, self._staged[picture])
                elif not self.store.has_picture(picture):
                    raise Refusal("That picture is not in the campaign.")
            if self.history.can_extend(continues):
                self.history.extend(change)
            else:
                self.history.append(change, revision)
            self._file.set_counter("next_id", draft.next_id)
            self.store.set_setting(_PENDING, still_pending)
        self.state.apply(patches)
        self.state.next_id = draft.next_id
        self._pending, self._waiting = still_pending, None
        for picture in change.pictures:
            self._staged.pop(picture, None)
        return change

    # Going back

    def undo(self, steps: int = 1) -> list[str]:
        """Undo whole actions, all or none, and return their labels. A waiting action is dropped."""
        back = self.history.latest(steps)
        if len(back) < steps:
            raise Refusal(
                f"Only {len(back)} can be undone, not {steps}." if back else "There is nothing to undo."
            )
        self._travel((back[start : start + PAGE], False) for start in range(0, steps, PAGE))
        return [step.label for step in back]

    def withdraw(self) -> None:
        """Take back the last answer that a person gave, or else the waiting action. Rolled faces stay."""
        pending = self._pending
        # After an edit in mid-roll, some answers may be to prompts that are no longer asked.
        counting = self._waiting.answered if self._waiting else ()
        by_hand = {given.key for given in pending.answers if given.by_hand} if pending else set()
        last = next((key for key in reversed(counting) if key in by_hand), None)
        if pending is None or last is None:
            self.cancel()
            return
        kept = Pending(pending.action, tuple(given for given in pending.answers if given.key != last))
        self._hold(kept, None)
        self._replay()

    def redo(self) -> str:
        step = self.history.next()
        if step is None:
            raise Refusal("There is nothing to redo.")
        self._travel([([step], True)])
        return step.label

    def restore(self, change: int) -> None:
        """Go to any change in the history, such as the tip of an abandoned branch."""
        self._travel(self.history.annals.way(self.history.head, change))

    def _travel(self, way: Iterable[tuple[list[Moment], bool]]) -> None:
        patches: list[Patch] = []
        with self._file.transaction() as revision:
            for changes, forward in way:
                patches += self.history.travel(changes, revision, forward=forward) if changes else []
            self.store.set_setting(_PENDING, None)
        self.state.apply(patches)
        self._pending, self._waiting = None, None

    # Outside history

    def setting(self, key: str) -> Any:
        """Cameras, blackout and the like, which undo must not move."""
        return self._settings.get(key)

    def set_setting(self, key: str, value: Any) -> None:
        value = msgspec.json.decode(msgspec.json.encode(value))
        if value != self.setting(key):
            with self._file.transaction():
                self.store.set_setting(key, value)
            self._settings[key] = value

    def stage_picture(self, data: bytes) -> str:
        """The hash that actions name a picture by. It is stored with the first action that uses it."""
        picture = picture_hash(data)
        self._staged[picture] = data
        return picture

    def picture(self, picture: str) -> bytes:
        """A stranger's file may hold anything under a picture's name, so its kind and size are checked."""
        if staged := self._staged.get(picture):
            return staged
        # Imported here, since most commands need no pictures and pyvips is slow to load.
        from zidara_vtt.formats.picture import pages_in

        data = self.store.picture(picture)
        pages_in(data, f"A picture in {self.path}")
        return data

    # The two ways out

    @property
    def shown(self) -> State | Draft:
        """The state with as much of the waiting action as has been answered."""
        return self._waiting.draft if self._waiting else self.state

    def measurer(self, scene: int, *, public: bool) -> Measurer:
        return Measurer(self.shown, self.system, scene, public=public)

    def gm_view(self, scene: int, selected_token: int = 0) -> GmView:
        log = self._entries(scene, _GM_LOG_LINES, public=False)
        return gm_screen(self.shown, self.system, scene, selected_token, log)

    def player_view(self, scene: int | None = None, selected_token: int = 0) -> PlayerView:
        """Of the scene on show, unless another is asked for."""
        scene = scene or self.shown.campaign.showing
        log = self._entries(scene, _PLAYER_LOG_LINES, public=True)
        prompt = self.prompt if self._waiting and self._waiting.draft.scene == scene else None
        return player_screen(self.shown, self.system, scene, selected_token, log, prompt, self.setting)

    def _entries(self, scene: int, limit: int, *, public: bool) -> list[Entry]:
        unfinished = enumerate(self._waiting.draft.events if self._waiting else [], _UNFINISHED)
        fresh = [(line, _UNFINISHED, event) for line, event in unfinished if event.scene == scene]
        return self.history.log(scene, limit, public=public) + fresh
