"""What the cards say to the tray, and what the tray says back."""

from PySide6.QtCore import QObject, Signal

# A record's id and a part key, which is "" for the whole card.
Mark = tuple[int, str]


class CardPicks(QObject):
    chosen = Signal(int, str)
    """A card or one of its parts was clicked as the subject or target of what the tray is building."""
    open_sheet = Signal(int)
    marked_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.marked: frozenset[Mark] = frozenset()

    def set_marked(self, marked: frozenset[Mark]) -> None:
        """What the tray has chosen, which the cards ring in gold."""
        if marked != self.marked:
            self.marked = marked
            self.marked_changed.emit()
