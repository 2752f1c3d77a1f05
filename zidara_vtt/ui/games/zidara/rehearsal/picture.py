"""A rehearsal's plots as one picture, for the command line."""

import os
from pathlib import Path

from PySide6.QtCore import Qt, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget
from shiboken6 import delete

from zidara_vtt.render.saving import save_pixmap
from zidara_vtt.rules.zidara.rehearsal.result import Result
from zidara_vtt.ui.games.zidara.rehearsal.results import Results, caveat
from zidara_vtt.ui.style import apply_style

_WIDTH = 1240


def write_picture(result: Result, before: Result | None, path: Path) -> None:
    if not isinstance(app := QApplication.instance(), QApplication):
        # Started as for an export: with no display, and none of Qt's remarks.
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        qInstallMessageHandler(lambda *_: None)
        app = QApplication(["zidara-vtt", "-platform", "offscreen"])
    apply_style(app)
    column, results = QVBoxLayout(page := QWidget()), Results()
    column.addWidget(caveat())
    column.addWidget(results)
    page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    page.setFixedWidth(_WIDTH)
    page.show()
    results.show_result(result, before)
    # Once for the columns to follow the width, and once for the plots to follow the columns.
    for _ in range(2):
        app.processEvents()
        page.resize(_WIDTH, page.heightForWidth(_WIDTH))
    app.processEvents()
    try:
        save_pixmap(page.grab(), path)
    finally:
        page.close()
        delete(page)
