"""A countdown in real seconds. It is kept outside history, so undo never moves it."""

import msgspec
from msgspec import Struct

COUNTDOWN = "countdown"


class Countdown(Struct, frozen=True):
    """Of one `round` in one `scene`. `left` and `length` are in seconds."""

    scene: int
    round: int
    left: int
    length: int
    running: bool = False

    @property
    def words(self) -> str:
        return f"{self.left // 60}:{self.left % 60:02}"


def as_countdown(setting: object, scene: int | None = None) -> Countdown | None:
    """None also if it belongs to a scene other than the one asked about."""
    try:
        countdown = msgspec.convert(setting, Countdown)
    except msgspec.ValidationError:
        return None
    return countdown if scene in (None, countdown.scene) and 0 <= countdown.left <= countdown.length else None
