"""What the shared screen needs from a game."""

from typing import Protocol

from PySide6.QtWidgets import QWidget

from zidara_vtt.views.screens import PlayerView


class SharedPanels(Protocol):
    """Three panels round the map. They size themselves from the scale alone, so the map never jumps."""

    top: QWidget
    side: QWidget
    bottom: QWidget

    def show_view(self, view: PlayerView) -> None: ...

    def set_scale(self, scale: float) -> None:
        """1.0 suits a screen of 1920 × 1080 logical pixels."""
