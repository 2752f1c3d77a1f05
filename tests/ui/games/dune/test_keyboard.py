"""Dune without a pointer."""

from PySide6.QtCore import Qt


def test_tab_goes_from_the_map_through_the_trays_chips_as_they_are_read(on_the_raid):
    gm = on_the_raid()
    gm.key(Qt.Key.Key_1)
    stops = []
    while gm.window.focusWidget() is not gm.tray.page.button and len(stops) < 40:
        gm.key(Qt.Key.Key_Tab)
        stops.append(gm.window.focusWidget().objectName())
    assert stops[:5] == ["who", "test", "move", "attack", "more"]
    assert stops.index("skill") < stops.index("dice:3") < stops.index("difficulty") < stops.index("text")
