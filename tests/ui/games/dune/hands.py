"""A GM at the real window, with Dune's pieces and cards."""

from PySide6.QtCore import Qt

from tests.ui.hands import WindowHands
from zidara_vtt.render.boxes import BoxMark, CrewMark
from zidara_vtt.rules.dune.records import Asset


class Hands(WindowHands):
    def __init__(self, window):
        super().__init__(window)
        self.refusals = []
        window.session.refused.connect(lambda reason, _: self.refusals.append(reason))

    @property
    def table(self):
        return self.window.session.gm.game

    def view(self, name, owner=None):
        """Of a character, asset, task or trait."""
        table = self.table
        named = [
            *((view.sheet.name, view) for view in table.characters),
            *((view.asset.name, view) for view in table.assets if owner in (None, view.owner)),
            *((view.task.name, view) for view in table.tasks),
            *((view.trait.name, view) for view in table.traits),
        ]
        return next(view for each, view in named if each == name)

    def zone_of(self, name, owner=None):
        return next(zone.name for zone in self.table.zones if zone.id == self.view(name, owner).zone)

    def piece(self, name, owner=None):
        """Where it is on the map."""
        key = self.view(name, owner).id
        for mark in self.window.board.canvas.stage.marks():
            if isinstance(mark, CrewMark) and mark.key == (key,):
                return self.cell(*mark.at)
            for writing in mark.card.writings if isinstance(mark, BoxMark) else ():
                if getattr(writing.of, "of", 0) == key:
                    at = writing.box.center() * mark.card.scale
                    return self.cell(mark.box.at[0] + at.x(), mark.box.at[1] + at.y())
        raise LookupError(f"{name} is not on the map")

    def card(self, name, part="name", owner=None):
        """An asset with an owner is a chip on their card."""
        view, desk = self.view(name, owner), self.window.desk
        holder = getattr(view, "asset", None)
        key, part = (
            (holder.owner, f"of:{view.id}") if isinstance(holder, Asset) and holder.owner else (view.id, part)
        )
        return self.part(
            desk.footer.cards if key in desk.footer.cards.ids() else desk.conflict.cards, key, part
        )

    def sheet(self, panel, key):
        self.click(self.part(self.window.desk.sheets.cards, panel, key))

    def pools(self, key):
        self.click(self.part(self.window.desk.footer.pools, 0, key))

    def set(self, key, *path):
        """Open one of the tray's menus, and click through it."""
        self.chip(key)
        self.pick(*path)

    def menu_at(self, point):
        self.click(point, Qt.MouseButton.RightButton)

    def line(self, text):
        self.type(text)
        self.enter()

    def roll(self, *throws):
        self.enter()
        for faces in throws:
            self.faces(faces)

    def lit(self, *, shared=False):
        """The boxes that are lit, and whether each is far."""
        session = self.window.session
        boxes = (session.player if shared else session.gm).canvas.boxes
        return {box.name: box.glow.far for box in boxes if box.glow}
