"""Who stands in a burst, cone or line that the GM has dragged out."""

from msgspec.structs import replace

from zidara_vtt.geometry.grid import Point, nearest_cell
from zidara_vtt.geometry.templates import template
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.rules.zidara.play.areas import Template, longest
from zidara_vtt.rules.zidara.play.preview import preview
from zidara_vtt.rules.zidara.play.table import Actor
from zidara_vtt.ui.games.zidara.editors.common import actors_of
from zidara_vtt.ui.games.zidara.tray.roll_builder import RollBuilder
from zidara_vtt.ui.session import Session
from zidara_vtt.views.templates import TemplateView


def within(at: Point, corner: Point, size: Point) -> bool:
    return all(start <= value < start + span for value, start, span in zip(at, corner, size, strict=True))


def figures_in(session: Session, area: Template) -> list[Actor]:
    terrain, actors = terrain_of(session.table.state, session.scene), actors_of(session)
    covered = template(terrain, area.shape, area.at, area.toward or area.at, area.length)
    tokens = (token for token in session.gm.canvas.tokens if token.owner in actors and not token.down)
    return [actors[token.owner] for token in tokens if covered.catches(token.at, token.size)]


def drawn(session: Session, area: Template | None) -> TemplateView | None:
    if area is None:
        return None
    return session.measurer().template(area.shape, area.at, area.toward or area.at, area.length)


def area_at_most(session: Session, builder: RollBuilder) -> TemplateView | None:
    """The area that is being aimed, as its die's top face would make it."""
    if (index := builder.area) is None:
        return None
    intent, table = builder.roll.intents[index], session.table
    token = session.token_of(int(builder.roll.who))
    origin = intent.at or (token.at if token else None)
    aims = preview(table.state, table.system, session.scene, builder.roll).aims
    if origin is None or not aims or not aims[index].dice:
        return None
    length = longest(intent.shape, max(aims[index].dice))
    view = session.measurer().template(intent.shape, origin, intent.toward or origin, length)
    # An Elementalist's own area passes them by.
    caught = tuple(key for key in view.caught if token is None or key != token.id)
    return replace(view, label=f"{intent.shape.title()}, up to {length}", caught=caught)


def source_of(session: Session, area: Template) -> int:
    """The threat that it starts from, or else the one selected; or 0."""
    lattice = session.gm.canvas.map.lattice
    aiming = [token for token in session.gm.canvas.tokens if token.aims]
    at_origin = [
        token for token in aiming if area.at in lattice.footprint(nearest_cell(token.at), token.size)
    ]
    selected = [token for token in aiming if token.id in session.selection]
    return next((token.owner for token in (*at_origin, *selected)), 0)
