"""Choosing a backup to restore."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from zidara_vtt.errors import FileError
from zidara_vtt.storage.backups import UNSAVED, Backup, backups_of, campaigns_backed_up, shelf_of
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.ui.gm.elided import ElidedLabel, shorten
from zidara_vtt.ui.widgets.chips import chip, label

_NONE = "There are no backups yet. One is made when a campaign is opened, and every ten minutes of play."


class RestorePage(QDialog):
    def __init__(
        self, window: QWidget, campaign: Path | None, then: Callable[[Path, Backup], object]
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Restore a backup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._then = then
        self._campaigns = campaigns_backed_up()
        self._backups: list[Backup] = []
        self.campaign = QComboBox()
        self.campaign.setAccessibleName("Campaign")
        self.campaign.addItems([shorten(path.stem, 40) for path in self._campaigns])
        self._place = ElidedLabel("muted")
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName("Backups")
        self.list.setHeaderLabels(["Made", "Actions", "The last action"])
        self.list.setStyleSheet("QTreeView::item { padding: 5px 14px 5px 4px; }")
        for column in (0, 1):
            self.list.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self.use = chip("Restore", self._use, role="primary")
        self.use.setDefault(True)
        self.list.itemDoubleClicked.connect(self._use)
        self.campaign.currentIndexChanged.connect(self._fill)
        self._lay_out()
        shelves = [shelf_of(path) for path in self._campaigns]
        if campaign and shelf_of(campaign) in shelves:
            self.campaign.setCurrentIndex(shelves.index(shelf_of(campaign)))
        self._fill()

    def _lay_out(self) -> None:
        page, row = QVBoxLayout(self), QHBoxLayout()
        page.setContentsMargins(16, 14, 16, 14)
        page.setSpacing(10)
        if self._campaigns:
            page.addLayout(top := QHBoxLayout())
            top.setSpacing(10)
            top.addWidget(label("Backups of", "title"))
            top.addWidget(self.campaign)
            top.addWidget(self._place, 1)
            page.addWidget(self.list, 1)
            row.addWidget(
                label("It opens as a new campaign, beside this one. Nothing is overwritten.", "muted")
            )
            self.resize(780, 460)
            self.list.setFocus()
        else:
            page.addWidget(label(_NONE))
        row.addStretch(1)
        row.addWidget(chip("Cancel" if self._campaigns else "Close", self.reject))
        if self._campaigns:
            row.addWidget(self.use)
        page.addLayout(row)

    def _fill(self) -> None:
        if not self._campaigns:
            return
        campaign = self._campaigns[self.campaign.currentIndex()]
        self._place.setText(f"in {campaign.parent}")
        self._backups = backups_of(campaign)
        self.list.clear()
        for backup in self._backups:
            note = (
                "never saved to the file" if backup.note == UNSAVED else backup.note and f"in {backup.note}"
            )
            made = f"{backup.when} · {note}" if note else backup.when
            self.list.addTopLevelItem(QTreeWidgetItem([made, *_contents(backup)]))
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self.use.setEnabled(bool(self._backups))

    def _use(self) -> None:
        if self._backups:
            chosen = (
                self._campaigns[self.campaign.currentIndex()],
                self._backups[self.list.currentIndex().row()],
            )
            self.accept()
            self._then(*chosen)


def _contents(backup: Backup) -> tuple[str, str]:
    try:
        with closing(CampaignFile.open(backup.path)) as file:
            last = file.value("SELECT label FROM changes WHERE id = ?", file.counter("head"))
            count = file.value("SELECT max(id) FROM changes") or 0
    except FileError as error:
        return "", str(error).replace(str(backup.path), "This backup")
    return f"{count:,}", shorten(str(last or "None yet"), 200)
