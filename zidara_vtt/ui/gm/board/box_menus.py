"""The quick controls of boxes, the lines between them, and pins."""

from functools import partial

from PySide6.QtWidgets import QMenu

from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.attached import AttachMap, OpenMap
from zidara_vtt.model.actions.boxes import LinkBoxes
from zidara_vtt.model.actions.notes import AddNote, EditNote
from zidara_vtt.model.actions.zones import EditZone, RemoveZone
from zidara_vtt.model.naming import unused
from zidara_vtt.model.scene import Zone
from zidara_vtt.render.boxes import box_middle
from zidara_vtt.render.links import ends_between
from zidara_vtt.ui.gm.board.entries import Entries
from zidara_vtt.ui.gm.scenes import PREPARE
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.places import name_new_box, rename_box
from zidara_vtt.ui.widgets.chips import menu_text
from zidara_vtt.views.canvas import BoxView, LinkView, PinView


def rename_pin(bench: Bench, pin: PinView) -> None:
    def then(name: str) -> None:
        if name != pin.name:
            bench.session.submit(EditNote(note=pin.id, name=name))

    bench.ask_name("Note's name", pin.name, pin.at, then)


def pin_note(bench: Bench, at: Point) -> None:
    known = {pin.id for pin in bench.view.pins}
    name = unused("Note", (pin.name for pin in bench.view.pins))
    bench.session.submit(AddNote(name=name, at=bench.corner(at, snap=False)))
    for pin in (pin for pin in bench.view.pins if pin.id not in known):
        bench.pick_item(pin.id)


class BoxMenus(Entries):
    def box(self, menu: QMenu, box: BoxView) -> None:
        bench, at = self._bench, box_middle(box)
        bench.select_item(box.id)
        bench.desk.fill_box_menu(menu, box)
        menu.addSeparator()
        self._add(menu, "Rename", lambda: rename_box(bench, box))
        self._add(
            menu, "Change its sentence" if box.sentence else "Write its sentence", partial(self._say, box)
        )
        self._tags(menu.addMenu(f"{bench.wording.tag.capitalize()}s"), box, at)
        self._add(menu, "Hidden from the players", EditZone(zone=box.id, hidden=not box.hidden), box.hidden)
        menu.addSeparator()
        self._map(menu, box)
        self._ways(menu, box)
        menu.addSeparator()
        self._add(menu, f"Remove the {bench.wording.box}", RemoveZone(zone=box.id))

    def link(self, menu: QMenu, link: LinkView) -> None:
        edit, boxes = partial(LinkBoxes, a=link.a, b=link.b), {box.id: box for box in self._bench.view.boxes}
        (x0, y0), (x1, y1) = ends_between(boxes[link.a], boxes[link.b])

        def ask_cost() -> None:
            def then(cost: str) -> None:
                if cost != link.cost:
                    self._bench.session.submit(edit(cost=cost))

            self._bench.ask_words("What it costs to pass", link.cost, ((x0 + x1) / 2, (y0 + y1) / 2), then)

        self._add(menu, "Hidden from the players", edit(hidden=not link.hidden), link.hidden)
        self._add(menu, f"One way, to {boxes[link.b].name}", edit(one_way=not link.one_way), link.one_way)
        back = "Reverse it" if link.one_way else f"One way, to {boxes[link.a].name}"
        self._add(menu, back, edit(a=link.b, b=link.a, one_way=True), None if link.one_way else False)
        self._add(menu, "Change its cost" if link.cost else "Give it a cost", ask_cost)
        menu.addSeparator()
        self._add(menu, "Remove the line", edit(remove=True))

    def pin(self, menu: QMenu, pin: PinView) -> None:
        self._bench.select_item(pin.id)
        self._add(menu, "Open the note", lambda: self._bench.pick_item(pin.id))
        self._add(menu, "Rename", lambda: rename_pin(self._bench, pin))
        self._add(menu, "Hidden from the players", EditNote(note=pin.id, shown=pin.hidden), pin.hidden)
        menu.addSeparator()
        self._add(menu, "Remove the note", EditNote(note=pin.id, remove=True))

    def _say(self, box: BoxView) -> None:
        def then(sentence: str) -> None:
            if sentence != box.sentence:
                self._bench.session.submit(EditZone(zone=box.id, sentence=sentence))

        self._bench.ask_words("In one sentence", box.sentence, box_middle(box), then)

    def _map(self, menu: QMenu, box: BoxView) -> None:
        if box.has_map:
            self._add(menu, "Open its map", OpenMap(box=box.id))
            session = self._bench.session
            attached = session.table.shown.get(Zone, box.id).map
            self._add(menu, PREPARE, partial(session.look_at, attached))
            self._add(menu, "Take its map off", AttachMap(box=box.id))
            return
        session, maps = self._bench.session, menu.addMenu("Attach a map")
        for scene in (scene for scene in session.gm.scenes if scene.id != session.scene):
            self._add(maps, scene.name, AttachMap(box=box.id, map=scene.id))
        if maps.isEmpty():
            maps.addAction("Draw or import it as another scene first").setEnabled(False)

    def _ways(self, menu: QMenu, box: BoxView) -> None:
        """All that a drag does too, for the keyboard."""
        bench, view = self._bench, self._bench.view
        links = {link.a + link.b - box.id: link for link in view.links if box.id in (link.a, link.b)}
        others = [other for other in view.boxes if other.id != box.id]
        join = menu.addMenu("Join to")
        for other in (other for other in others if other.id not in links):
            self._add(join, other.name, LinkBoxes(a=box.id, b=other.id))
        self._add(join, f"A new {bench.wording.box}", lambda: name_new_box(bench, before=box))
        if links:
            lines = menu.addMenu("Its lines")
            for other in (other for other in others if other.id in links):
                self.link(lines.addMenu(menu_text(other.name)), links[other.id])
        groups = [other.markers for other in others if other.markers]
        if groups:
            bring = menu.addMenu("Bring here")
            for group in groups:
                for going in dict.fromkeys([group, *((member,) for member in group)]):
                    travel = partial(bench.desk.travel, tuple(member.figure for member in going), box.id)
                    self._add(bring, ", ".join(member.name for member in going), travel)
