"""Gathers the recap of a night, for `export --recap` and for the window."""

from datetime import date
from itertools import groupby

from zidara_vtt.formats.writers import recap
from zidara_vtt.model.scene import Scene
from zidara_vtt.table import Table
from zidara_vtt.timeline.checkpoints import checkpoints
from zidara_vtt.timeline.recap import Beat, night
from zidara_vtt.views.log import gm_log, player_log
from zidara_vtt.views.screens import LogLine


def recap_text(table: Table, since: int | None, *, public: bool) -> str:
    beats = night(table, since, public=public)
    days = [date.fromtimestamp(beat.moment.made) for beat in beats if beat.events]
    gauges = table.system.gauges(table.state, table.state.campaign.showing)
    if public:
        return recap.write("Recap", days, _for_players(beats), gauges.unit)
    title = f"{table.state.campaign.name}: the GM's recap"
    return recap.write(title, days, _for_gm(table, beats), gauges.unit, gauges.readings)


def _for_players(beats: list[Beat]) -> list[recap.Part]:
    """Scenes are numbered as they come up, because a scene's name or place in the list may be a secret."""
    numbers: dict[int, int] = {}
    return [
        recap.Part(
            f"Scene {numbers.setdefault(scene, len(numbers) + 1)}",
            player_log((0, 0, event) for beat in run for event in beat.events),
        )
        for scene, run in groupby(beats, lambda beat: beat.showing)
    ]


def _for_gm(table: Table, beats: list[Beat]) -> list[recap.Part]:
    names = {each.change: each.name for each in checkpoints(table)}
    lines: list[tuple[int, LogLine | str]] = []
    for beat in beats:
        told = gm_log((0, 0, event) for event in beat.events)
        lines += zip((event.scene for event in beat.events), told, strict=True)
        if name := names.get(beat.moment.id):
            lines.append((lines[-1][0] if lines else beat.showing, name))
    scenes = {scene.id: scene.name for scene in table.state.all(Scene)}
    return [
        recap.Part(scenes.get(scene, "A scene that was removed"), [line for _, line in run])
        for scene, run in groupby(lines, lambda pair: pair[0])
    ]
