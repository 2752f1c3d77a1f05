"""The entries of a quick menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.zones import AddGroundTag, EditGroundTag
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.widgets.chips import menu_text
from zidara_vtt.views.canvas import BoxView, ZoneView


class Entries:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench

    def _add(
        self, menu: QMenu, text: str, do: Action | Callable[[], object], checked: bool | None = None
    ) -> None:
        run = partial(self._bench.session.submit, do) if isinstance(do, Action) else do
        entry = menu.addAction(menu_text(text))
        entry.setCheckable(checked is not None)
        entry.setChecked(bool(checked))
        entry.triggered.connect(lambda: run())

    def _tags(self, menu: QMenu, zone: ZoneView | BoxView, at: Point) -> None:
        word = self._bench.wording.tag

        def add_tag(*, hidden: bool) -> None:
            def then(text: str) -> None:
                if action := AddGroundTag.typed(text, zone.id, hidden=hidden):
                    self._bench.session.submit(action)

            self._bench.ask_name(word.capitalize(), "", at, then)

        for tag in zone.tags:
            controls = menu.addMenu(menu_text(f"hidden: {tag.name}" if tag.hidden else tag.name))
            flip = EditGroundTag(zone=zone.id, tag=tag.name, hidden=not tag.hidden)
            self._add(controls, "Reveal" if tag.hidden else "Hide", flip)
            self._add(controls, "Remove", EditGroundTag(zone=zone.id, tag=tag.name, remove=True))
        self._add(menu, f"Add a {word}", lambda: add_tag(hidden=False))
        self._add(menu, f"Add a hidden {word}", lambda: add_tag(hidden=True))
