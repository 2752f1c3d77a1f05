"""What the cards say to the tray, and what the tray says back."""

from PySide6.QtCore import QObject, Signal

# A record's id and a part key: "" for the whole card, "tag:NAME" or "condition:NAME".
Mark = tuple[int, str]


class Picks(QObject):
    chosen = Signal(int, str)
    """A card, tag or condition was clicked as the subject or target of what the tray is building."""
    compose = Signal(int)
    """Start a new telegraph from this source, or from nothing if it is 0."""
    edit_telegraph = Signal(int)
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
