"""Tokens as they appear: one that stands for a figure takes on the figure's name, portrait and secrecy."""

from msgspec.structs import replace

from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.records import Figure
from zidara_vtt.model.scene import Scene, Token
from zidara_vtt.model.state import Reader


def dressed(state: Reader, token: Token) -> Token:
    figure = state.find(Figure, token.owner)
    if figure is None:
        # An owner that isn't at hand might be a secret.
        return replace(token, hidden=True) if token.owner else token
    hidden, fogged = token.hidden or figure.hidden, figure.fogged and not token.withheld
    return replace(token, name=figure.name, portrait=figure.portrait, hidden=hidden, fogged=fogged)


def _on_table(state: Reader, scene: int) -> list[Token]:
    # Asking for the scene loads it, with the figures that an opened map's tokens stand for. A shut one's
    # may stand for those of the scene that it lies within.
    state.all(Token, state.get(Scene, scene).within)
    own, opened = state.all(Token, scene), map_of(state, scene)
    return own if opened == scene else state.all(Token, opened)


def tokens_in(state: Reader, scene: int) -> list[Token]:
    return list(state.derived(_dressed_on_table, scene))


def _dressed_on_table(state: Reader, scene: int) -> list[Token]:
    return [dressed(state, token) if token.owner else token for token in _on_table(state, scene)]


def token_of(state: Reader, scene: int, figure: int) -> Token | None:
    return next((dressed(state, token) for token in _on_table(state, scene) if token.owner == figure), None)
