"""`export`."""

import os
from pathlib import Path

from zidara_vtt.console.games import Games, opened, scene_called
from zidara_vtt.console.output import one_line, say
from zidara_vtt.errors import FileError
from zidara_vtt.ui.display import require_offscreen

_PICTURES = (".png", ".jpg", ".jpeg")


def export(
    games: Games, campaign: Path, out: Path, scene: str | None, public: bool, cell: int | None
) -> None:
    if out.suffix.lower() not in _PICTURES:
        raise FileError(f"{out} is not a kind of file that this version exports. It writes .png and .jpg.")
    with opened(games, campaign) as table:
        if out.exists() and out.samefile(campaign):
            raise FileError(f"{out} is the campaign itself, and is never overwritten.")
        chosen = scene_called(table, scene)
        canvas = (table.player_view if public else table.gm_view)(chosen.id).canvas
        _start_qt()
        from zidara_vtt.render.export import export_picture

        export_picture(canvas, table.picture, out, cell_px=cell, for_players=public)
    say(one_line(f"Wrote {out}: {chosen.name}, as {'the players see' if public else 'the GM sees'} it."))


def _start_qt() -> None:
    """Offscreen whatever the environment says, because only the windows need a display."""
    require_offscreen()
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        # A desktop's theme plug-in would look for the display all the same.
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        # Qt's remarks on locales and fonts would be taken for errors.
        qInstallMessageHandler(lambda *_: None)
        QGuiApplication(["zidara-vtt", "-platform", "offscreen"])
