"""The search over the campaign, which takes the GM to what it finds."""

from zidara_vtt.errors import UserError
from zidara_vtt.geometry.grid import Point, bounding
from zidara_vtt.model.records import Record
from zidara_vtt.model.scene import Link, Note, Scene, Zone
from zidara_vtt.model.wording import wording_of
from zidara_vtt.ui.gm.popups import ListPopup
from zidara_vtt.ui.gm.workspace import Workspace
from zidara_vtt.views.canvas import CanvasView
from zidara_vtt.views.search import Findable, findables, search

_MOST_ROWS = 100


def find(workspace: Workspace, query: str = "") -> None:
    session = workspace.session
    workspace.notes.writing.store()
    try:
        things = findables(session.table.state, session.scene, wording_of(session.table.system).box)
    except UserError as error:
        session.refused.emit(str(error), None)
    else:
        popup = CampaignSearch(workspace, things)
        popup.field.setText(query)
        popup.pop_up()


class CampaignSearch(ListPopup[Findable]):
    def __init__(self, workspace: Workspace, things: list[Findable]) -> None:
        self._workspace = workspace
        self._things = things
        prompt = "A note, a scene, somebody, or any of their words"
        super().__init__(
            workspace.window(), "Search the campaign", prompt, "Nothing has those words.", (220, 350)
        )

    def matches(self, query: str) -> list[Findable]:
        return search(self._things, query)[:_MOST_ROWS]

    def columns(self, found: Findable) -> list[str]:
        place = f"{found.kind} in {found.where}" if found.where else found.kind
        return [found.name, found.excerpt(self.field.text()), place]

    def take(self, found: Findable) -> None:
        workspace, record = self._workspace, found.record
        session, canvas = workspace.session, workspace.board.canvas
        if found.scene not in (0, session.scene) and not session.look_at(found.scene):
            return
        if spot := _spot(session.gm.canvas, record) or self._by_its_box(record):
            canvas.centre_on(spot, secret=True)
            canvas.ping(spot)
        session.select(tuple(t.id for t in session.gm.canvas.tokens if record.id in (t.id, t.owner))[:1])
        workspace.take_focus()
        if isinstance(record, Note):
            workspace.notes.open(record.id)
        elif type(record) in session.table.system.records or (isinstance(record, Zone) and record.box):
            workspace.desk.open_sheet(record.id)

    def _by_its_box(self, record: Record) -> Point | None:
        """What is on the map of a box is found at the box, while that map is shut."""
        session = self._workspace.session
        if isinstance(record, Scene) or not record.scene:
            return None
        boxes = (zone for zone in session.table.state.all(Zone, session.scene) if zone.map == record.scene)
        return next((_spot(session.gm.canvas, box) for box in boxes), None)


def _spot(canvas: CanvasView, record: Record) -> Point | None:
    for token in canvas.tokens:
        if record.id in (token.id, token.owner):
            return canvas.map.lattice.centre(token.at, token.size)
    wanted = record.a if isinstance(record, Link) else record.id
    for box in canvas.boxes:
        if wanted in (box.id, *(thing.of for thing in box.contents), *(one.figure for one in box.markers)):
            return box.at[0] + box.size[0] / 2, box.at[1] + box.size[1] / 2
    if record.scene != canvas.scene:
        return None
    if isinstance(record, Zone) and record.outline:
        (left, top), (right, bottom) = bounding(record.outline)
        return (left + right) / 2, (top + bottom) / 2
    at: Point | None = getattr(record, "at", None)
    return at
