"""The look of every widget: Fusion, a dark palette, the bundled font and resources/theme.qss."""

from string import Template

from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from zidara_vtt.locate import resource
from zidara_vtt.render import theme

_Role = QPalette.ColorRole
_PALETTE = {
    theme.WINDOW: (_Role.Window,),
    theme.WELL: (_Role.Base, _Role.Dark),
    theme.CARD: (_Role.Button, _Role.AlternateBase, _Role.ToolTipBase),
    theme.CARD_HOVER: (_Role.Midlight,),
    theme.LINE: (_Role.Light, _Role.Mid),
    theme.TEXT: (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.BrightText, _Role.ToolTipText),
    theme.FAINT: (_Role.PlaceholderText,),
    theme.GOLD: (_Role.Highlight, _Role.Accent),
    theme.BLACK: (_Role.HighlightedText, _Role.Shadow),
    theme.CREW: (_Role.Link, _Role.LinkVisited),
}


def apply_style(app: QApplication) -> None:
    if not app.styleSheet():
        apply_basics(app)
        apply_sheet()


def apply_basics(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.setPalette(_palette())
    app.setFont(theme.font(13))
    app.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))


def apply_sheet() -> None:
    """Best once the widgets are made: under a sheet, each is styled again whenever it gains an ancestor."""
    app = QApplication.instance()
    if isinstance(app, QApplication) and not app.styleSheet():
        app.setStyleSheet(_style_sheet())


def _palette() -> QPalette:
    palette = QPalette()
    for colour, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.FAINT))
    return palette


def _style_sheet() -> str:
    values = {"ICONS": resource("icons").as_posix().replace('"', '\\"')}
    for name, colour in vars(theme).items():
        if name.isupper() and isinstance(colour, str) and colour.startswith("#"):
            values[name] = colour
            values[f"{name}_WASH"] = theme.tint(colour, 0.18).name(QColor.NameFormat.HexArgb)
            values[f"{name}_LIGHT"] = QColor(colour).lighter(115).name()
    return Template(resource("theme.qss").read_text(encoding="utf-8")).substitute(values)
