from PySide6.QtWidgets import QFileDialog, QTreeView, QWidget

from zidara_vtt.ui.gm.dialogs import ask_files


def test_the_stock_file_dialog_has_room_for_its_columns(qtbot, tmp_path):
    (tmp_path / "The long night at the manor.zidara").write_bytes(bytes(123_456))
    qtbot.addWidget(window := QWidget())
    ask_files(window, "Open", tmp_path, "*.zidara", print, many=False)
    dialog = window.findChild(QFileDialog)
    dialog.setViewMode(QFileDialog.ViewMode.Detail)
    files = dialog.findChild(QTreeView)
    shown = [column for column in range(4) if not files.isColumnHidden(column)]
    qtbot.waitUntil(lambda: files.model().rowCount(files.rootIndex()) == 1)
    qtbot.waitUntil(lambda: all(files.columnWidth(n) >= files.sizeHintForColumn(n) > 0 for n in shown))
    assert not files.horizontalScrollBar().maximum()
    dialog.reject()
