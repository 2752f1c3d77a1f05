"""Who stands in a burst, cone or line that the GM has dragged out."""

from zidara_vtt.geometry.grid import Point, nearest_cell
from zidara_vtt.geometry.templates import template
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.rules.zidara.play.areas import Template
from zidara_vtt.rules.zidara.play.table import Actor
from zidara_vtt.ui.games.zidara.editors.common import actors_of
from zidara_vtt.ui.session import Session


def within(at: Point, corner: Point, size: Point) -> bool:
    return all(start <= value < start + span for value, start, span in zip(at, corner, size, strict=True))


def figures_in(session: Session, area: Template) -> list[Actor]:
    terrain, actors = terrain_of(session.table.state, session.scene), actors_of(session)
    covered = template(terrain, area.shape, area.at, area.toward or area.at, area.length)
    tokens = (token for token in session.gm.canvas.tokens if token.owner in actors and not token.down)
    return [actors[token.owner] for token in tokens if covered.catches(token.at, token.size)]


def source_of(session: Session, area: Template) -> int:
    """The threat that it starts from, or else the one selected; or 0."""
    lattice = session.gm.canvas.map.lattice
    aiming = [token for token in session.gm.canvas.tokens if token.aims]
    at_origin = [
        token for token in aiming if area.at in lattice.footprint(nearest_cell(token.at), token.size)
    ]
    selected = [token for token in aiming if token.id in session.selection]
    return next((token.owner for token in (*at_origin, *selected)), 0)
