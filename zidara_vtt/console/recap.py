"""Gathers the recap of a night, for `export --recap` and for the window."""

from collections.abc import Callable
from datetime import date
from itertools import groupby

from zidara_vtt.errors import FileError
from zidara_vtt.formats.writers import recap
from zidara_vtt.model.scene import Scene
from zidara_vtt.storage.file import Stopped
from zidara_vtt.storage.history import History
from zidara_vtt.storage.store import Store
from zidara_vtt.table import Table
from zidara_vtt.timeline.checkpoints import checkpoints
from zidara_vtt.timeline.recap import Beat, Now, night
from zidara_vtt.views.log import gm_log, player_log
from zidara_vtt.views.screens import LogLine
from zidara_vtt.writing import Progress


def prepare_recap(table: Table, since: int | None, *, public: bool) -> Callable[[Progress], str]:
    """Notes how things stand. What it returns reads the history, in any thread."""
    file, campaign = table.store.file, table.state.campaign
    now, gauges = (
        Now(table.history.head, campaign.showing),
        table.system.gauges(table.state, campaign.showing),
    )
    names = {each.change: each.name for each in checkpoints(table)}
    scenes = {scene.id: scene.name for scene in table.state.all(Scene)}

    def gather(progress: Progress) -> str:
        try:
            with file.apart() as own:
                beats = night(History(Store(own, table.codec)), now, since, progress, public=public)
        except Stopped:
            raise FileError(
                "The recap was not written, since the campaign's file changed meanwhile."
            ) from None
        days = [date.fromtimestamp(beat.moment.made) for beat in beats if beat.events]
        if public:
            return recap.write("Recap", days, _for_players(beats), gauges.unit)
        title = f"{campaign.name}: the GM's recap"
        return recap.write(title, days, _for_gm(beats, names, scenes), gauges.unit, gauges.readings)

    return gather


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


def _for_gm(beats: list[Beat], names: dict[int, str], scenes: dict[int, str]) -> list[recap.Part]:
    lines: list[tuple[int, LogLine | str]] = []
    for beat in beats:
        told = gm_log((0, 0, event) for event in beat.events)
        lines += zip((event.scene for event in beat.events), told, strict=True)
        if name := names.get(beat.moment.id):
            lines.append((lines[-1][0] if lines else beat.showing, name))
    return [
        recap.Part(scenes.get(scene, "A scene that was removed"), [line for _, line in run])
        for scene, run in groupby(lines, lambda pair: pair[0])
    ]
