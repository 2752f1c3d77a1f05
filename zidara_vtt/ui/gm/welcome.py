"""The page shown while no campaign is open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from zidara_vtt.locate import resource
from zidara_vtt.render import theme
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.files import Files
from zidara_vtt.ui.gm.game_entry import Game
from zidara_vtt.ui.gm.map_files import MapFiles
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.flow import FlowLayout, clear

_WIDTH = 1000
_ACROSS = 3


class Welcome(QScrollArea):
    """`cards` goes by an example's name, by "new." and a game's key, and by "open"."""

    def __init__(
        self, games: Mapping[str, Game], files: Files, maps: MapFiles, reopen: Callable[[Path], object]
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._reopen = reopen
        self.cards: dict[str, QPushButton] = {}
        self.games: dict[str, QPushButton] = {}
        self._games = games
        self._files = files
        examples, own, choice = [], QHBoxLayout(), QHBoxLayout()
        choice.addWidget(label("YOUR OWN GAME", "heading"))
        for key, game in games.items():
            for name, (title, about) in game.examples.items():
                start = partial(files.start_example, game, name)
                examples.append(self._card(name, "play", title, f"{game.title}. {about}", start))
            title, start = f"New {game.title} campaign", partial(files.start_empty, game)
            own.addWidget(self._card(f"new.{key}", "plus", title, "Start from an empty grid.", start))
            self.games[key] = chip(game.title, partial(self._choose, key), checked=False)
            choice.addWidget(self.games[key])
        choice.addStretch()
        own.addWidget(
            self._card("open", "folder-open", "Open a campaign…", "A .zidara file.", files.ask_open)
        )
        self._recent_heading = label("CARRY ON", "heading")
        self.recent = FlowLayout()

        column = QVBoxLayout(sheet := QWidget())
        sheet.setFixedWidth(_WIDTH)
        column.setSpacing(10)
        column.addStretch(2)
        column.addLayout(_masthead())
        if examples:
            column.addSpacing(8)
            column.addWidget(label("PLAY AN EXAMPLE", "heading"))
            column.addLayout(_in_rows(examples))
        column.addSpacing(8)
        column.addLayout(choice)
        column.addLayout(own)
        column.addWidget(_drop_place(maps))
        column.addSpacing(12)
        column.addWidget(self._recent_heading)
        column.addLayout(self.recent)
        column.addStretch(3)
        QHBoxLayout(page := QWidget()).addWidget(sheet)
        self.setWidget(page)
        self.setFocusProxy(next(iter(self.cards.values())))
        self._choose(next(key for key, game in games.items() if game is files.game))

    def _choose(self, chosen: str) -> None:
        """The game of a new campaign, also of one that starts from a dropped map."""
        self._files.game = self._games[chosen]
        for key, button in self.games.items():
            button.setChecked(key == chosen)
            self.cards[f"new.{key}"].setVisible(key == chosen)

    def show_recent(self, paths: Sequence[Path]) -> None:
        clear(self.recent)
        for path in paths:
            self.recent.addWidget(chip(shorten(path.stem, 40), partial(self._reopen, path), tip=str(path)))
        self._recent_heading.setVisible(bool(paths))

    def _card(self, key: str, icon: str, title: str, about: str, run: Callable[[], object]) -> QPushButton:
        card = self.cards[key] = chip("", run, role="card")
        card.setAccessibleName(title)
        card.setStyleSheet("QPushButton { min-height: 84px; }")
        card.setAccessibleDescription(about)
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        grid = QGridLayout(card)
        grid.setContentsMargins(16, 12, 16, 12)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        grid.addWidget(_picture(theme.icon(icon, theme.GOLD), 26), 0, 0, 2, 1)
        grid.addWidget(label(title, "title"), 0, 1)
        grid.addWidget(words := label(about, "muted"), 1, 1)
        words.setWordWrap(True)
        return card


def _picture(icon: QIcon, side: int) -> QLabel:
    result = QLabel()
    result.setPixmap(icon.pixmap(side))
    return result


def _masthead() -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    grid.setHorizontalSpacing(16)
    grid.setColumnStretch(1, 1)
    grid.addWidget(_picture(QIcon(str(resource("icons", "app.svg"))), 68), 0, 0, 2, 1)
    grid.addWidget(label("Zidara VTT", "display"), 0, 1)
    grid.addWidget(label("You run the night from here. The players watch the TV.", "muted"), 1, 1)
    return grid


def _in_rows(cards: Sequence[QPushButton]) -> QVBoxLayout:
    rows = QVBoxLayout()
    for first in range(0, len(cards), _ACROSS):
        rows.addLayout(row := QHBoxLayout())
        for card in cards[first : first + _ACROSS]:
            row.addWidget(card)
    return rows


def _drop_place(maps: MapFiles) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "drop")
    frame.setAccessibleName("Drop a map here")
    column = QVBoxLayout(frame)
    column.setContentsMargins(20, 12, 20, 12)
    for widget in (
        _picture(theme.icon("map"), 32),
        label("Drop a map here to play on it", "title"),
        label("A picture or PDF, Universal VTT, a Tiled map, or a dungeon from Watabou or donjon.", "muted"),
    ):
        column.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
    row = QHBoxLayout()
    row.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    row.addWidget(chip("Choose a map…", maps.ask_import))
    row.addWidget(chip("Import a photo of a map…", maps.ask_photo))
    column.addLayout(row)
    return frame
