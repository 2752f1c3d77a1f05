import gc

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from zidara_vtt.ui.style import apply_sheet, apply_style
from zidara_vtt.ui.widgets.cards.view import CardList


@pytest.fixture(scope="session", autouse=True)
def styled(qapp):
    """Every widget under test looks, and so measures, as it does in the program."""
    apply_style(qapp)
    # No test waits for a click to prove a single one.
    CardList.hold_ms = staticmethod(lambda: 0)
    return qapp


@pytest.fixture(autouse=True)
def collecting_between_tests():
    """As in the program: a worker that collected would destroy an earlier test's widgets in its thread."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def open_window(qtbot):
    """`open_window(path, games=None)` gives the GM's window, shown and active at 1600 × 900.

    Without a path it starts as the program does. Afterwards no window or timer may be left behind.
    """
    from zidara_vtt.ui.gm.window import MainWindow

    _collect()
    widgets_before, timers_before = set(QApplication.topLevelWidgets()), _app_timers()
    windows = []

    def open_window(path=None, games=None):
        if games is None:
            from zidara_vtt.app import GAMES

            games = GAMES
        if path is not None and not windows:
            # As in the program, which styles the window once it is built.
            QApplication.instance().setStyleSheet("")
        window = MainWindow(games)
        windows.append(window)
        window.resize(1600, 900)
        if path is None:
            window.show()
            window.resume()
            window.showNormal()
            window.resize(1600, 900)
        else:
            # Before it shows, as in the program, so that no welcome page is built.
            try:
                assert window.open_campaign(path), window.banner.message
            finally:
                apply_sheet()
            window.show()
            window.displays.resume()
        window.activateWindow()
        # Which is usually enough, and spares a wait.
        QApplication.processEvents()
        qtbot.waitUntil(window.isActiveWindow)
        QApplication.processEvents()
        return window

    yield open_window
    for window in windows:
        if window.isVisible():
            window.close()
        window.deleteLater()
    _collect()
    # The window took over collecting, and the tests that follow may have none.
    gc.collect(1)
    gc.enable()
    leaked = [each for each in QApplication.topLevelWidgets() if each not in widgets_before]
    assert not [each for each in leaked if each.isVisible()], "a window outlived the GM's"
    timers = {timer for each in leaked for timer in each.findChildren(QTimer) if timer.isActive()}
    assert not timers | (_app_timers() - timers_before), "a timer outlived the GM's window"


def _app_timers():
    return {timer for timer in QApplication.instance().findChildren(QTimer) if timer.isActive()}


def _collect():
    QApplication.processEvents()
    # A collection that starts inside one Qt destructor and runs another can deadlock on Qt's own lock.
    collecting = gc.isenabled()
    gc.disable()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if collecting:
        gc.enable()
