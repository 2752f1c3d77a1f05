"""The whole of what each window shows."""

from typing import Literal

from msgspec import Struct

from zidara_vtt.views.canvas import CanvasView, OverlayView
from zidara_vtt.views.countdown import Countdown
from zidara_vtt.views.pages import Shown


class FaceView(Struct, frozen=True):
    sides: int
    face: int
    side: Literal["crew", "foe"]


class LogLine(Struct, frozen=True):
    """Lines of one action share a `beat`. `secret` marks, for the GM, a line that the players don't get.

    A `knell` is a clock's sentence as it runs out. In the log it is bad news like any other. A `summary`
    stands for all the rolls before it in its beat.
    """

    id: int
    beat: int
    text: str
    tone: Literal["plain", "good", "bad", "turn"]
    dice: tuple[FaceView, ...]
    secret: bool = False
    knell: bool = False
    summary: bool = False


class SceneEntry(Struct, frozen=True):
    """`maps` are those attached to its boxes."""

    id: int
    name: str
    on_show: bool
    maps: tuple["SceneEntry", ...] = ()


class NoteView(Struct, frozen=True):
    id: int
    name: str
    text: str
    picture: str
    pinned: bool
    secret: bool
    of_scene: bool


class GmView(Struct, frozen=True):
    """`game` is the game's own view type. `log` runs from oldest to newest."""

    campaign: str
    scenes: tuple[SceneEntry, ...]
    canvas: CanvasView
    overlay: OverlayView | None
    game: object
    log: tuple[LogLine, ...]
    notes: tuple[NoteView, ...] = ()


class PlayerView(Struct, frozen=True):
    """All that the shared screen knows. `rolling` describes a roll that waits for real dice.

    `shown` covers the whole screen. `knells` are the sentences of clocks that have just run out.
    `odds` are those of the roll that is being built or awaited, if the GM shares them.
    """

    canvas: CanvasView
    overlay: OverlayView | None
    game: object
    log: tuple[LogLine, ...]
    rolling: str
    shown: Shown | None = None
    knells: tuple[str, ...] = ()
    countdown: Countdown | None = None
    odds: str = ""
