import subprocess
import sys

import pytest
from PySide6.QtGui import QColor

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.plots import PlotView
from zidara_vtt.views.odds import percent
from zidara_vtt.views.plots import Plot, Series


def inked(view, colour):
    """The places of the pixels of one colour in the plot's area."""
    image, wanted = view.area.grab().toImage(), QColor(colour).rgb()
    return [
        (x, y) for x in range(image.width()) for y in range(image.height()) if image.pixel(x, y) == wanted
    ]


def shown(qtbot, plot):
    view = PlotView(plot)
    qtbot.addWidget(view)
    view.resize(300, 200)
    view.show()
    return view


@pytest.mark.parametrize("kind", ["bars", "rows"])
def test_a_bar_of_three_times_the_value_takes_three_times_the_ink(qtbot, kind):
    series = Series("", (0.25, 0.75), inks=("foe", "good"))
    view = shown(qtbot, Plot("Outcome", kind, ("Miss", "Hit"), (series,), shares=True))
    assert len(inked(view, theme.GOOD)) / len(inked(view, theme.FOE)) == pytest.approx(3, rel=0.1)
    assert view.accessibleDescription() == "Outcome: Miss 25%, Hit 75%"


def test_a_falling_line_is_drawn_from_the_top_left_to_the_bottom_right(qtbot):
    view = shown(qtbot, Plot("Aura", "lines", ("1", "2", "3"), (Series("Bram", (6, 3, 0), "crew"),)))
    ink = inked(view, theme.CREW)
    (left, top), (right, bottom) = min(ink), max(ink)
    assert right - left > 150 and bottom - top > 80


def test_a_new_plot_replaces_the_old(qtbot):
    view = shown(qtbot, Plot("", "bars", ("a",), (Series("", (1,), "foe"),)))
    view.show_plot(Plot("", "bars", ("a",), (Series("", (1,), "good"),)))
    assert inked(view, theme.GOOD) and not inked(view, theme.FOE)


@pytest.mark.parametrize("kind", ["bars", "rows", "lines"])
def test_a_plot_without_values_draws_none(qtbot, kind):
    view = shown(qtbot, Plot("", kind, (), (Series("", (), "foe"),)))
    view.show_plot(Plot("", kind, ("a",), (Series("", (None,), "foe"),)))
    assert not inked(view, theme.FOE)


def test_only_the_certain_and_the_impossible_read_as_such():
    assert [percent(share) for share in (0, 0.001, 0.125, 0.999, 1)] == ["0%", "<1%", "13%", ">99%", "100%"]


def test_the_program_starts_without_pyqtgraph():
    code = "import sys, zidara_vtt.app; sys.exit('pyqtgraph' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
