"""The tabs at the right of the map."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from zidara_vtt.ui.gm.game import Dock

_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea


def docked(dock: Dock) -> QDockWidget:
    """It can't be closed or floated, so it is never lost, nor left on the TV."""
    result = QDockWidget(dock.title)
    result.setObjectName(dock.id)
    result.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
    result.setTitleBarWidget(QWidget())
    result.setWidget(dock.widget)
    result.setMinimumWidth(300)
    return result


def tab_together(window: QMainWindow, docks: Collection[QDockWidget], width: int) -> None:
    window.setDockOptions(QMainWindow.DockOption.ForceTabbedDocks | QMainWindow.DockOption.AllowTabbedDocks)
    window.setTabPosition(_RIGHT, QTabWidget.TabPosition.South)
    first, *others = docks
    for dock in docks:
        window.removeDockWidget(dock)
    for dock in docks:
        window.addDockWidget(_RIGHT, dock)
        dock.show()
    for dock in others:
        window.tabifyDockWidget(first, dock)
    first.raise_()
    for bar in window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
        bar.setAccessibleName("Tabs")
    window.resizeDocks([first], [width], Qt.Orientation.Horizontal)
