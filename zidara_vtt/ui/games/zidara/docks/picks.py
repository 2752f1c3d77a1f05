"""What Zi'Dara's cards say to the tray."""

from PySide6.QtCore import QPoint, Signal

from zidara_vtt.ui.desk.picks import CardPicks


class Picks(CardPicks):
    """A part's key is "tag:NAME" or "condition:NAME"."""

    compose = Signal(int)
    """Start a new telegraph from this source, or from nothing if it is 0."""
    edit_telegraph = Signal(int)
    show_odds = Signal(object, QPoint)
    rehearse = Signal()
